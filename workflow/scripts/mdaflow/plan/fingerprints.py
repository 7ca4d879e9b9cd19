"""Short hashes of code and files. A job or a cached fit is redone when its hash changes."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from mdaflow.plan.project import LIBRARY
from mdaflow.storage import File

# Parsing every file would add a second to each start of the workflow.
_IMPORT = re.compile(r"^ *(?:from +(\S+) +)?import +(\([^)]*\)|.*)", re.MULTILINE)
# Reading more than this, such as MeSH's XML, would hold up every command.
_HASHED_BYTES = 100_000_000


def digest(*parts: object) -> str:
    """A hash of these plain values."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def sha256(path: Path) -> str:
    """The checksum of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(files: Iterable[File]) -> str:
    """A hash of those of `files` that exist. Unlike a date, it notices an older replacement."""
    found = [path for path in map(Path, files) if path.is_file()]
    if sum(path.stat().st_size for path in found) > _HASHED_BYTES:
        return quick_stamp(found)
    return digest(*map(sha256, found))


def quick_stamp(files: Iterable[File]) -> str:
    """As `stamp`, without reading the files. It changes when they are copied, too."""
    found = [path.stat() for path in map(Path, files) if path.is_file()]
    # The change time cannot be copied or set back, as the modification time can.
    return digest(*((status.st_size, status.st_ino, status.st_ctime_ns) for status in found))


@cache
def fingerprint(*files: Path) -> str:
    """A hash of these files of mdaflow's, and of all that they import from the library."""
    return digest(*sorted(map(_checksum, imported_by(*files))))


def imported_by(*files: Path) -> set[Path]:
    """These files, and the library files that they import, however indirectly."""
    found: set[Path] = set()
    waiting = [file.resolve() for file in files]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _library_files(file)
    return found


def imports_in(file: Path) -> Iterator[str]:
    """Each dotted name that a Python file imports, and perhaps a few words that are no module."""
    for package, names in _IMPORT.findall(file.read_text(encoding="utf-8", errors="replace")):
        if package:
            yield package
        for name in re.findall(r"\w[\w.]*", names):
            yield f"{package}.{name}" if package else name


@cache
def library_file(module: str) -> Path | None:
    """The file of a dotted name such as `mdaflow.training`, if it is a module of the library."""
    package, *inner = module.split(".")
    path = LIBRARY.joinpath(*inner).with_suffix(".py") if all(inner) else LIBRARY
    return path if package == LIBRARY.name and path.is_file() else None


_checksum = cache(sha256)


@cache
def _library_files(file: Path) -> list[Path]:
    return list(filter(None, map(library_file, imports_in(file))))
