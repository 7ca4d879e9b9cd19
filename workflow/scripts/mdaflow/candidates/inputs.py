"""The files behind a command, wherever they are: the user's own, downloaded, or synthetic."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from platformdirs import user_cache_path

from mdaflow.errors import InputError
from mdaflow.plan.fingerprints import fingerprint
from mdaflow.plan.project import LIBRARY, ROOT
from mdaflow.plan.sources import find, manifest, obtain

# Called with what is being done, and the share of the whole that is behind.
Progress = Callable[[str, float], None]

PUBLIC_DATASET = "hmdd32-full"
FETCHING_SHARE = 0.3


def silent(doing: str, done: float) -> None:
    """The `Progress` that shows nothing."""


def cache_folder() -> Path:
    return Path(os.environ.get("MDAFLOW_CACHE") or user_cache_path("mdaflow")).expanduser()


@dataclass(frozen=True)
class Inputs:
    # The user's own pairs, in the place of HMDD's.
    pairs: Path | None = None
    aliases: Path | None = None
    mesh_descriptors: Path | None = None
    # Outside databases of the user's own, and whether to consult those of the default config.
    outside: tuple[Path, ...] = ()
    public_outside: bool = True
    data_dir: Path | None = None
    # Synthetic files in the place of every public one.
    demo: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        for path in self.own_files.values():
            require_file(path)
        if self.data_dir and not self.data_dir.is_dir():
            raise InputError(f"{self.data_dir} is not a folder.")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"The seed must be from 0 to {2**31 - 1}.")

    @property
    def own_files(self) -> dict[str, Path]:
        files = {"pairs": self.pairs, "aliases": self.aliases, "mesh": self.mesh_descriptors}
        files |= {f"outside {number}": path for number, path in enumerate(self.outside)}
        return {role: path for role, path in files.items() if path}

    def databases(self) -> list[dict[str, Any]]:
        """Entries like those of the config's `evidence`."""
        defaults = yaml.load((ROOT / "config/config.yaml").read_bytes(), yaml.CSafeLoader)
        own = [
            {"name": path.stem, "file": f"outside {number}", "mirna": "mirna", "disease": "disease"}
            for number, path in enumerate(self.outside)
        ]
        return [*(defaults["evidence"] if self.public_outside else ()), *own]

    def fetch(self, names: Iterable[str], progress: Progress = silent) -> dict[str, Path]:
        """The user's files by role, and the public files of these names."""
        public = [name for name in dict.fromkeys(names) if name not in self.own_files]
        if self.demo:
            folder = _synthetic_files(progress)
            return self.own_files | {name: folder / name for name in public}
        data_dir = str(self.data_dir) if self.data_dir else None
        downloads = cache_folder() / "downloads"
        arrived = 0

        def advance(count: int) -> None:
            nonlocal arrived
            arrived += count
            total = sum(manifest()[name].bytes for name in public if not find(name, data_dir))
            progress("Downloading the public files", FETCHING_SHARE * min(arrived / total, 1))

        return self.own_files | {
            name: obtain(name, data_dir=data_dir, downloads=downloads, progress=advance)
            for name in public
        }


def require_file(path: Path) -> None:
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}.")


def _synthetic_files(progress: Progress) -> Path:
    folder = cache_folder() / f"synthetic-{fingerprint(LIBRARY / 'synthetic/files.py')}"
    if not folder.is_dir():
        from mdaflow.synthetic.files import write_synthetic_files

        progress("Writing synthetic files", 0)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
            (partial := Path(scratch, "raw")).mkdir()
            write_synthetic_files(partial)
            try:
                partial.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another call was first
                    raise
    return folder
