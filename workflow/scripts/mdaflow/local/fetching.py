"""Get the raw files that a command lacks, as the rules `download` and `synthesise` would."""

import time
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from mdaflow.errors import InputError
from mdaflow.local.cache import cache_folder
from mdaflow.local.progress import Progress
from mdaflow.plan.files import Files
from mdaflow.plan.inputs import OPTIONAL_FILES
from mdaflow.plan.sources import download, manifest
from mdaflow.storage.atomic import write_text

FETCHING_SHARE = 0.2
# So that an offline machine does not wait for the network at every command.
_SECONDS_BETWEEN_TRIES = 3600


def obtain(files: Files, paths: Iterable[str], progress: Progress) -> None:
    """Download or synthesise those of `paths` that are lacking. Optional ones are not tried."""
    _fetch(files, [name for name in files.lacking(paths) if name not in OPTIONAL_FILES], progress)


def obtain_optional(files: Files, paths: Iterable[str], progress: Progress) -> list[str]:
    """Try to get the optional files among `paths`. Return, with a warning, those still missing."""
    paths, missing = set(paths), []
    for name, loss in OPTIONAL_FILES.items():
        if (path := files.raw(name)) in paths and not Path(path).exists():
            _try_to_fetch(files, name, progress)
            if not Path(path).exists():
                missing.append(name)
                warnings.warn(f"Cannot get {name}, so this goes without {loss}.", stacklevel=2)
    return missing


def _try_to_fetch(files: Files, name: str, progress: Progress) -> None:
    failure = cache_folder() / "failed-downloads" / name
    with suppress(OSError):
        tried = time.time() - failure.stat().st_mtime < _SECONDS_BETWEEN_TRIES
        if tried and not files.config["synthetic"]:
            return
    try:
        _fetch(files, files.lacking([files.raw(name)]), progress)
    except (InputError, OSError) as error:
        with suppress(OSError):
            write_text(f"{error}\n", failure)


def _fetch(files: Files, names: list[str], progress: Progress) -> None:
    if names and files.config["synthetic"]:
        from mdaflow.synthetic.files import write_synthetic_files

        progress("Writing synthetic files", 0)
        write_synthetic_files(Path(files.raw_folder))
        return
    arrived, total = 0, sum(manifest()[name].bytes for name in names)

    def advance(count: int) -> None:
        nonlocal arrived
        arrived += count
        progress("Downloading the public files", FETCHING_SHARE * min(arrived / total, 1))

    for name in names:
        download(manifest()[name], Path(files.raw(name)), advance)
