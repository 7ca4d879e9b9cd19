"""A text file or a workbook as rows of text cells."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mdaflow.errors import InputError
from mdaflow.readers.limits import MAX_BYTES, MAX_ROWS, check_size
from mdaflow.readers.workbooks import grids_of, is_workbook
from mdaflow.storage import File

# Tried in this order, after any byte-order mark. The last takes all bytes, so nothing is guessed.
_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
# In a tab file, quotes count only around a whole cell that does not span both rows and columns.
# Any other quote is text: HMDD's descriptions have stray ones, which would swallow rows.
_QUOTED = re.compile(r'(?<![^\t\n]) *"((?:[^"\n]|"")*+|(?:[^"\t]|"")*+)" *(?![^\t\n])')
# What R's write.table writes by default: quoted text and bare values, with spaces between.
_SPACED = re.compile(r'"[^"]*"( ("[^"]*"|[^\s",;]+))+\s*')
# Colour codes, control characters, soft hyphens and spaces of no width.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]")


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything, by the number that a spreadsheet shows beside them."""

    rows: dict[int, list[str]]
    separator: str | None = None
    # The row and position of each cell that follows a comma and a space, as the second half of a
    # name does, in a row whose other commas have no space.
    continuations: frozenset[tuple[int, int]] = frozenset()


def read_bytes(path: File) -> bytes:
    """Return the content of the file `path`, unless it is too large or cannot be read."""
    try:
        check_size(path, Path(path).stat().st_size, MAX_BYTES, "bytes")
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: File) -> str:
    """Return the text of the file `path`, with Unix line ends."""
    return _decode(read_bytes(path), path)


def read_sheets(path: File) -> list[Sheet]:
    """Return the sheets of the file `path` that hold anything. A text file is one sheet."""
    return sheets_of(read_bytes(path), path)


def sheets_of(content: bytes, path: File) -> list[Sheet]:
    """Return the sheets of `content` that hold anything. `path` only names it in messages."""
    if is_workbook(content):
        sheets = [Sheet(_numbered(grid)) for grid in grids_of(content, path)]
    else:
        sheets = [_delimited(_decode(content, path), path)]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise InputError(f"{path} is empty.")


def read_lines(path: File) -> Sheet:
    """Return the text file `path` as a sheet in which commas and semicolons separate nothing."""
    # A spreadsheet pads its lines with the separator.
    text = "\n".join(line.strip(",; ") for line in read_text(path).split("\n"))
    return Sheet(_numbered(_split(text, "\t", path)))


def number(cell: str) -> float:
    """Return the finite number in `cell`, which may have a decimal comma. Raises ValueError."""
    try:
        value = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("is not a number")
    return value


def _decode(content: bytes, path: File) -> str:
    from bs4 import UnicodeDammit  # A warm command reads no table.

    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup if content else ""
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text. Unpack it, or save it as CSV, TSV or Excel.")
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    check_size(path, text.count("\n"), MAX_ROWS, "rows")
    return text


def _delimited(text: str, path: File) -> Sheet:
    separator = _separator(text)
    rows = list(_split(text, separator, path))
    if separator != "," or ", " not in text:
        return Sheet(_numbered(rows), separator)
    continuations = frozenset(
        (number, at)
        for number, row in enumerate(rows, 1)
        if not all(cell.startswith(" ") for cell in row[1:])
        for at in range(1, len(row))
        if row[at].startswith(" ") and not row[at - 1].endswith(" ")
    )
    return Sheet(_numbered(rows), separator, continuations)


def _separator(text: str) -> str:
    """Tabs if half the lines have one; else whichever splits the most lines into equal parts."""
    lines = list(islice(filter(str.strip, io.StringIO(text[:1_000_000])), 200))
    if 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"
    if 2 * sum(bool(_SPACED.fullmatch(line)) for line in lines) >= len(lines):
        return " "

    def even_lines(separator: str) -> int:
        widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in lines)
        return max((count for width, count in widths.items() if width), default=0)

    return max("\t;,", key=even_lines)


def _split(text: str, separator: str, path: File) -> Iterator[list[str]]:
    if separator == "\t":
        if '"' in text:
            text = _QUOTED.sub(lambda cell: " ".join(cell[1].replace('""', '"').split()), text)
        yield from (line.split("\t") for line in text.split("\n"))
        return
    if separator != " " and '"' in text:
        # Spaces before a quoted cell move inside it, and one at its end shows that it is closed.
        quoted = rf'(?<![^{separator}\n])( *)"((?:[^"]|"")*+)" *(?![^{separator}\n])'
        text = re.sub(quoted, r'"\1\2 "', text)
    done = 0
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, strict=True):
            yield row
            done += 1
    except csv.Error as error:
        raise InputError(
            f"{path}, row {done + 1}: a quotation mark is not closed at the end of its cell "
            f"({error})."
        ) from error


def _numbered(rows: Iterable[list[str]]) -> dict[int, list[str]]:
    return {number: row for number, row in enumerate(map(_tidy_row, rows), 1) if any(row)}


def _tidy_row(row: list[str]) -> list[str]:
    # Most rows need nothing, which one look at them shows: no space ends a cell or follows another.
    line = " ".join(filter(None, row))
    is_tidy = line.isascii() and line.isprintable() and "  " not in f" {line} "
    return row if is_tidy else list(map(_tidy, row))


def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())
