"""Tell a raw file that is cut short from another version of it, which a user may supply."""

import zlib
from functools import cache
from pathlib import Path

from mdaflow.errors import InputError
from mdaflow.plan.project import ROOT
from mdaflow.plan.sources import manifest

# A line for each raw file: its name, whether it ends a line, and the marks of its end and starts.
PARTS_FILE = ROOT / "config/source_parts.tsv"
_SHORTEST_START = 64
_END_BYTES = 64
# Zip, binary Excel, gzip and XML: their readers notice a cut.
_SELF_CHECKING = (b"PK", b"\xd0\xcf", b"\x1f\x8b", b"<")


def check_whole(name: str, path: Path) -> None:
    """Raise an `InputError` if `path`, given for the raw file `name`, is cut short.

    It is if it is smaller than the pinned file, and either stops within a line or has the pinned
    file's bytes for most of its length but not its end.
    """
    source, pinned = manifest().get(name), _pinned().get(name)
    if not source or not pinned or not path.is_file() or path.stat().st_size >= source.bytes:
        return
    content = path.read_bytes()
    ends_line, end, *starts = marks_of(content)
    pinned_ends_line, pinned_end, *pinned_starts = pinned
    is_start = starts and starts == pinned_starts[: len(starts)] and end != pinned_end
    is_text = not content.startswith(_SELF_CHECKING)
    if not content or is_start or (is_text and (ends_line, pinned_ends_line) == ("no", "yes")):
        other = "" if is_start or not content else " If it is whole, add a line break at its end."
        raise InputError(
            f"{path} is cut short: it stops after {len(content):,} bytes, and {name} has "
            f"{source.bytes:,}. Copy it again, or remove it so that it is downloaded.{other}"
        )


def marks_of(content: bytes) -> list[str]:
    """Return whether `content` ends a line, a checksum of its end, and those of its starts.

    Each start is a quarter longer than the one before, so the last covers 80% of it or more.
    """
    parts, size = [content[-_END_BYTES:]], _SHORTEST_START
    while size <= len(content):
        parts.append(content[:size])
        size += size // 4
    ends_line = content.rstrip(b"\0").endswith((b"\n", b"\r"))
    return ["yes" if ends_line else "no", *(f"{zlib.crc32(part):08x}" for part in parts)]


@cache
def _pinned() -> dict[str, list[str]]:
    lines = PARTS_FILE.read_text(encoding="utf-8").splitlines()
    return {name: marks for name, *marks in map(str.split, lines)}
