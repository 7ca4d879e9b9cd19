"""The raw files of config/sources.yaml, and how one is downloaded."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from pathlib import Path

import yaml

from mdaflow.errors import InputError
from mdaflow.plan.fingerprints import sha256
from mdaflow.plan.project import ROOT
from mdaflow.storage.atomic import writing

# Called with the count of bytes that just arrived.
OnBytes = Callable[[int], None]

TRIES = 3
_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class RawFile:
    """One entry of config/sources.yaml."""

    bytes: int
    sha256: str
    urls: list[str]
    licence: str
    citation: str

    def matches(self, path: Path) -> bool:
        """Whether `path` holds exactly this file."""
        return path.is_file() and path.stat().st_size == self.bytes and sha256(path) == self.sha256


@cache
def manifest() -> dict[str, RawFile]:
    """Every raw file, by name."""
    entries = yaml.load((ROOT / "config/sources.yaml").read_bytes(), yaml.CSafeLoader)
    return {name: RawFile(**entry) for name, entry in entries.items()}


def download(raw: RawFile, path: Path, on_bytes: OnBytes | None = None, pause: float = 0.5) -> None:
    """Fetch `raw` to `path`, which appears whole and verified, or not at all."""
    failures = {}
    for attempt in range(TRIES):
        time.sleep(pause * attempt)
        for url in raw.urls:
            try:
                content = _fetch(url, raw, on_bytes)
            except _FetchError as error:
                failures[url] = error
            else:
                with writing(path) as file:
                    file.write(content)
                return
    tried = "".join(f"\n  {url}\n    {error}" for url, error in failures.items())
    raise InputError(
        f"Cannot download {path.name}. Tried:{tried}\n"
        f"Fetch it elsewhere and save it as {path}, or in a folder that MDAFLOW_DATA or the "
        "config's data_dir names. To try mdaflow offline on synthetic files, run `make demo`."
    )


class _FetchError(Exception):
    """The server's fault, or the network's; a full disk is not, and is not retried."""


def _fetch(url: str, raw: RawFile, on_bytes: OnBytes | None) -> bytes:
    from urllib.request import urlopen  # slow to import, and seldom needed

    content = bytearray()
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            while len(content) <= raw.bytes and (chunk := response.read(_CHUNK_BYTES)):
                content += chunk
                if on_bytes:
                    on_bytes(len(chunk))
    except (OSError, HTTPException) as error:
        raise _FetchError(error) from error
    if hashlib.sha256(content).hexdigest() != raw.sha256:
        page = content.lstrip()[:9].lower().startswith((b"<!doctype", b"<html"))
        got = "a web page" if page else f"{len(content):,} bytes"
        raise _FetchError(f"the checksum does not match: got {got}, not the {raw.bytes:,} bytes")
    return bytes(content)
