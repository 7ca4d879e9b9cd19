"""A text file or a workbook as rows of text cells."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from pathlib import Path

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook

from mdaflow.errors import InputError
from mdaflow.readers.limits import MAX_BYTES, MAX_NAMES, MAX_ROWS, check_size
from mdaflow.storage import File

# zipfile reports damage in all these ways.
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ZIP, _BINARY_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Left to choose among all, the detector reads a short file's `Sjögren` as Japanese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# In a tab file, quotes count only around a whole cell that does not span both rows and columns.
# Any other quote is text: HMDD's descriptions have stray ones, which would swallow rows.
_QUOTED = re.compile(r'(?<![^\t\n])"((?:[^"\n]|"")*+|(?:[^"\t]|"")*+)"(?![^\t\n])')
# Colour codes, control characters, soft hyphens and spaces of no width.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]")
_EXTENT = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything, by the number that a spreadsheet shows beside them."""

    rows: dict[int, list[str]]
    separator: str | None = None


def read_bytes(path: File) -> bytes:
    try:
        check_size(path, Path(path).stat().st_size, MAX_BYTES, "bytes")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: File) -> str:
    return decode(read_bytes(path), path)


def decode(content: bytes, path: File) -> str:
    match = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{path} is not text. Unpack it, or save it as CSV, TSV or Excel.")
    text = str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    check_size(path, text.count("\n"), MAX_ROWS, "rows")
    return text


def read_lines(path: File) -> list[str]:
    """The cells of a table with one column, in which a comma separates nothing."""
    content = read_bytes(path)
    if content.startswith((_ZIP, _BINARY_EXCEL)):
        rows = sheets_of(content, path)[0].rows
    else:
        # A spreadsheet pads its lines with the separator.
        text = "\n".join(line.rstrip(",; ") for line in decode(content, path).split("\n"))
        rows = _numbered(_split(text, "\t", path))
    for number, row in rows.items():
        if sum(map(bool, row)) > 1:
            raise InputError(f"{path}, row {number}: several cells. Give one name a line.")
    return [cell for row in rows.values() for cell in row if cell]


def read_sheets(path: File) -> list[Sheet]:
    return sheets_of(read_bytes(path), path)


def sheets_of(content: bytes, path: File) -> list[Sheet]:
    """The sheets that hold anything. The content tells the format; the file's name does not."""
    if content.startswith((_ZIP, _BINARY_EXCEL)):
        sheets = _workbook(content, path)
    else:
        sheets = [_delimited(decode(content, path), path)]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise InputError(f"{path} is empty.")


def _workbook(content: bytes, path: File) -> list[Sheet]:
    try:
        if content.startswith(_ZIP):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(content)), path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = [book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names]
    except (CalamineError, *DAMAGED_ZIP) as error:
        raise InputError(f"{path} is not a workbook that can be read: {error}.") from error
    except BaseException as error:
        # A cut-off .xls makes calamine panic, and the class of that error cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise InputError(f"{path} is not a workbook that can be read: it is damaged.") from error
    return [Sheet(_numbered(map(_as_text, row) for row in grid)) for grid in grids]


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


def _delimited(text: str, path: File) -> Sheet:
    separator = _separator(text)
    return Sheet(_numbered(_split(text, separator, path)), separator)


def _separator(text: str) -> str:
    """Tabs if half the lines have one; else whichever splits the most lines into equal parts."""
    lines = list(islice(filter(str.strip, io.StringIO(text[:1_000_000])), 200))
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def even_lines(separator: str) -> int:
        widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in lines)
        return max((count for width, count in widths.items() if width), default=0)

    return max("\t;,", key=even_lines)


def _split(text: str, separator: str, path: File) -> Iterator[list[str]]:
    if separator == "\t":
        plain = _QUOTED.sub(lambda cell: " ".join(cell[1].replace('""', '"').split()), text)
        yield from (line.split("\t") for line in plain.split("\n"))
        return
    done = 0
    try:
        for row in csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        ):
            yield row
            done += 1
    except csv.Error as error:
        raise InputError(
            f"{path}, row {done + 1}: a quotation mark is not closed at the end of its cell "
            f"({error})."
        ) from error


def _numbered(rows: Iterable[Iterable[str]]) -> dict[int, list[str]]:
    tidy = (list(map(_tidy, row)) for row in rows)
    return {number: row for number, row in enumerate(tidy, 1) if any(row)}


def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())
