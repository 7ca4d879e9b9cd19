"""The raw files of config/sources.yaml."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from mdaflow.plan.fingerprints import sha256
from mdaflow.plan.project import ROOT

# A job must make its output, so the workflow saves this in place of a file that it can do without.
PLACEHOLDER = "This is not the data: mdaflow could not download it.\n"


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


def is_there(path: Path) -> bool:
    """Whether `path` is a file, and not the placeholder of a download that failed."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(PLACEHOLDER)) != PLACEHOLDER.encode()
