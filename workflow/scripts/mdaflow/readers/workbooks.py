"""The cells of a workbook's sheets, as text."""

import io
import re
import zipfile
import zlib
from functools import reduce
from inspect import signature

from mdaflow.errors import InputError
from mdaflow.readers.limits import MAX_BYTES, MAX_NAMES, check_size
from mdaflow.storage import File

# zipfile reports damage in all these ways.
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ZIP, _BINARY_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')

Grid = list[list[str]]


def is_workbook(content: bytes) -> bool:
    """Say whether a file's bytes start as those of a workbook do."""
    return content.startswith((_ZIP, _BINARY_EXCEL))


def grids_of(content: bytes, path: File) -> list[Grid]:
    """Return the rows of each sheet of the workbook `content`, which messages call `path`."""
    try:
        return _zipped(content, path) if content.startswith(_ZIP) else _binary(content)
    except (InputError, KeyboardInterrupt, SystemExit, ImportError):
        raise
    # Damage shows as any error at all, and calamine's panic is not even an Exception.
    except BaseException as error:
        raise InputError(
            f"{path} is not a workbook that can be read: it is damaged, locked or another kind of "
            f"file ({str(error)[:100]})."
        ) from error


def _zipped(content: bytes, path: File) -> list[Grid]:
    from python_calamine import CalamineWorkbook

    _check_unpacked(zipfile.ZipFile(io.BytesIO(content)), path)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    # Newer versions warn unless they are given this option, which older ones lack.
    options = {"load_merged_cells"} & signature(book.get_sheet_by_name).parameters.keys()
    off = dict.fromkeys(options, False)
    sheets = (book.get_sheet_by_name(name, **off).to_python(False) for name in book.sheet_names)
    return [[list(map(_as_text, row)) for row in sheet] for sheet in sheets]


def _binary(content: bytes) -> list[Grid]:
    """xlrd is pure Python. Calamine aborts the whole process on some damaged .xls files."""
    from xlrd.biffh import XL_CELL_ERROR
    from xlrd.book import open_workbook_xls

    book = open_workbook_xls(  # type: ignore[no-untyped-call]
        file_contents=content, logfile=io.StringIO(), ragged_rows=True
    )
    return [
        [
            ["" if cell.ctype == XL_CELL_ERROR else _as_text(cell.value) for cell in row]
            for row in sheet
        ]
        for sheet in book
    ]


def _check_unpacked(archive: zipfile.ZipFile, path: File) -> None:
    members = archive.infolist()
    check_size(path, sum(member.file_size for member in members), MAX_BYTES, "bytes unpacked")
    for member in members:
        # One stray cell in a far corner would have the whole rectangle held in memory.
        with archive.open(member) as part:
            if extent := _EXTENT.search(part.read(4096)):
                width = reduce(lambda total, letter: 26 * total + letter - 64, extent[1], 0)
                check_size(path, width * int(extent[2]), MAX_NAMES**2, "cells in a sheet's range")


def _as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
