"""Fit once. A saved fit is named by all that went into it, so a stale one is never found."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from mdaflow.candidates.catalogue import Catalogue, load_catalogue, load_documents, save_catalogue
from mdaflow.candidates.inputs import PUBLIC_DATASET, Inputs, Progress, cache_folder, silent
from mdaflow.errors import InputError
from mdaflow.plan.fingerprints import fingerprint
from mdaflow.plan.inputs import DATASET_FILES, REFERENCE_FILES
from mdaflow.plan.sources import sha256

FITS_KEPT = 8
# Hashing a larger file, such as MeSH's XML, would take most of a second at every call.
_HASHED_BYTES = 30_000_000


@dataclass(frozen=True, eq=False)
class SavedFit:
    catalogue: Catalogue
    # As JSON text, since a call seldom needs them all.
    documents: Mapping[str, bytes]

    def document(self, name: str) -> Any:
        return json.loads(self.documents[name])


def saved_fit(inputs: Inputs, progress: Progress = silent, **added: list[str]) -> SavedFit:
    """`added` gives `mirnas` and `diseases` that join the grid without a pair."""
    databases = inputs.databases()
    public_pairs = () if inputs.pairs else DATASET_FILES[PUBLIC_DATASET]
    names = [*REFERENCE_FILES, *public_pairs, *(entry["file"] for entry in databases)]
    files = inputs.fetch(names, progress)
    options = [inputs.demo, inputs.seed, databases, added]
    path = _path(files, options)
    with suppress(FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):
        return _load(path)

    from mdaflow.candidates.fresh import fresh_fit  # the model's libraries load slowly

    catalogue, documents = fresh_fit(inputs, files, progress, **added)
    if path != _path(files, options):
        raise InputError("An input file changed while it was being read. Run the command again.")
    path.parent.mkdir(parents=True, exist_ok=True)
    save_catalogue(catalogue, path, **documents)
    fit = _load(path)
    _forget_the_least_used(path.parent)
    return fit


def _load(path: Path) -> SavedFit:
    fit = SavedFit(load_catalogue(path), load_documents(path))
    with suppress(OSError):  # a read-only cache still answers
        path.touch()
    return fit


def _path(files: Mapping[str, Path], options: object) -> Path:
    contents = {role: [path.name, _identity(path)] for role, path in files.items()}
    key = json.dumps([fingerprint(Path(__file__)), contents, options], sort_keys=True)
    return cache_folder() / "fits" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"


def _identity(path: Path) -> object:
    status = path.stat()
    if status.st_size <= _HASHED_BYTES:
        return sha256(path)
    # Unlike the modification time, the change time cannot be copied or set back.
    return [status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns]


def _forget_the_least_used(folder: Path) -> None:
    with suppress(FileNotFoundError):  # another call is doing the same
        fits = sorted(folder.glob("*.npz"), key=lambda path: path.stat().st_mtime_ns)
        for path in fits[:-FITS_KEPT]:
            path.unlink()
