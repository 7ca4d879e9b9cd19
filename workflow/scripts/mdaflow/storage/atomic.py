"""Write a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from mdaflow.storage import File


def is_stream(path: Path) -> bool:
    """Whether `path` is a pipe or a device. /dev/stdout is one even if it points at a file."""
    return path.parent in (Path("/dev"), Path("/dev/fd")) or path.is_fifo()


@contextmanager
def writing(path: File) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once it is complete. A stream is appended to."""
    if is_stream(Path(path)):
        with Path(path).open("ab") as stream:
            yield stream
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
        with (partial := Path(folder, target.name)).open("wb") as file:
            yield file
        partial.replace(target)


def write_text(text: str, path: File) -> None:
    """Write `text` to `path` as UTF-8, with its line ends as they are."""
    with writing(path) as file:
        file.write(text.encode())
