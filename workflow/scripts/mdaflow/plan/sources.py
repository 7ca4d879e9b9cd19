"""The raw files of config/sources.yaml: find them, or download and verify them."""

import hashlib
import logging
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from mdaflow.errors import InputError
from mdaflow.plan.project import ROOT

# Called with the count of bytes that just arrived.
Progress = Callable[[int], None]

TRIES = 3
_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    bytes: int
    sha256: str
    urls: list[str]
    licence: str
    citation: str

    def matches(self, path: Path) -> bool:
        return path.is_file() and sha256(path) == self.sha256


@cache
def manifest() -> dict[str, Source]:
    entries = yaml.safe_load((ROOT / "config/sources.yaml").read_bytes())
    return {name: Source(**entry) for name, entry in entries.items()}


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def find(name: str, data_dir: str | None) -> Path | None:
    """The user's own copy, which is taken as it is."""
    folders = filter(None, [data_dir, os.environ.get("MDAFLOW_DATA")])
    return next((path for folder in folders if (path := Path(folder, name)).is_file()), None)


def obtain(
    name: str, *, data_dir: str | None, downloads: Path, progress: Progress | None = None
) -> Path:
    if own := find(name, data_dir):
        return own
    path, source = downloads / name, manifest()[name]
    if not source.matches(path):
        set_aside_if_damaged(source, path)
        download(source, path, progress)
    return path


def set_aside_if_damaged(source: Source, path: Path) -> None:
    """Renamed, not deleted: it may be another version, which the user put there."""
    if path.is_file() and not source.matches(path):
        aside = path.replace(path.with_name(f"{path.name}.{sha256(path)[:8]}.unverified"))
        log.warning("%s does not match its checksum; moved to %s", path, aside.name)


def download(
    source: Source, path: Path, progress: Progress | None = None, pause: float = 0.5
) -> None:
    """`path` appears whole and verified, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    failures = {}
    with TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
        partial = Path(folder, path.name)
        for attempt in range(TRIES):
            time.sleep(pause * attempt)
            for url in source.urls:
                try:
                    partial.write_bytes(_fetch(url, source, progress))
                except _FetchError as error:
                    failures[url] = error
                else:
                    partial.replace(path)
                    return
    tried = "".join(f"\n  {url}\n    {error}" for url, error in failures.items())
    raise InputError(
        f"Cannot download {path.name}. Tried:{tried}\n"
        f"Fetch it elsewhere and save it as {path}, or in a folder that MDAFLOW_DATA or the "
        "config's data_dir names. To try mdaflow offline on synthetic files, run `make demo`."
    )


class _FetchError(Exception):
    """The server's fault, or the network's; a full disk is not, and is not retried."""


def _fetch(url: str, source: Source, progress: Progress | None) -> bytes:
    from urllib.request import urlopen  # slow to import, and seldom needed

    content = bytearray()
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            while len(content) <= source.bytes and (chunk := response.read(_CHUNK_BYTES)):
                content += chunk
                if progress:
                    progress(len(chunk))
    except (OSError, HTTPException) as error:
        raise _FetchError(error) from error
    if hashlib.sha256(content).hexdigest() != source.sha256:
        page = content.lstrip()[:9].lower().startswith((b"<!doctype", b"<html"))
        got = "a web page" if page else f"{len(content):,} bytes"
        raise _FetchError(f"the checksum does not match: got {got}, not the {source.bytes:,} bytes")
    return bytes(content)
