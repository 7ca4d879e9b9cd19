"""From a command's options to the workflow's config."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import yaml

from mdaflow.errors import InputError
from mdaflow.local.cache import cache_folder, remembered
from mdaflow.local.options import Options
from mdaflow.plan.config import (
    Config,
    checked_against,
    checked_config,
    default_config,
    merged,
    read_config,
)
from mdaflow.plan.fingerprints import digest, fingerprint, stamp
from mdaflow.plan.project import LIBRARY
from mdaflow.plan.sources import manifest
from mdaflow.storage import File

OWN_PAIRS = "your-pairs"


def config_of(options: Options, pairs: Sequence[File] = (), dataset: str | None = None) -> Config:
    """The checked config whose predictions rest on `pairs`, on `dataset`, or else on its own.

    Downloads and synthetic files go to the cache, not to the working directory.
    """
    names = {"aliases": options.aliases, "mesh_descriptors": options.mesh_descriptors}
    outside = [options.outside] if isinstance(options.outside, str | PathLike) else options.outside
    for path in filter(None, [*pairs, *outside, *names.values()]):
        require_file(Path(path))
    if options.data_dir and not Path(options.data_dir).is_dir():
        raise InputError(f"{options.data_dir} is not a folder.")
    if pairs and dataset:
        raise InputError("Give either your own pairs or a data set, not both.")

    own = read_config(options.configfile) if options.configfile else {}
    config = merged(default_config(), own)
    evidence = config.get("evidence", [])
    if not options.public_outside:
        evidence = [entry for entry in evidence if entry.get("file") not in manifest()]
    overrides = {
        "results": str(cache_folder() / f"synthetic-{fingerprint(LIBRARY / 'synthetic/files.py')}"),
        "downloads": str(cache_folder() / "downloads"),
        "data_dir": options.data_dir and str(options.data_dir),
        "synthetic": options.demo or None,
        "seed": options.seed,
        "names": {key: str(path) for key, path in names.items() if path},
        # An absolute path, so that no file of the user's is taken for a public one of that name.
        "evidence": evidence
        + [{"name": Path(path).stem, "file": str(Path(path).absolute())} for path in outside],
        "datasets": {OWN_PAIRS: {"pairs": list(map(str, pairs))}} if pairs else None,
        "predictions": {"dataset": dataset or OWN_PAIRS} if pairs or dataset else None,
    }
    return _checked(merged(config, {k: v for k, v in overrides.items() if v is not None}))


def require_file(path: Path) -> None:
    """Refuse a `path` that is no regular file."""
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        raise InputError(f"{path} {cause}.")


def _checked(config: Config) -> Config:
    """`checked_config`, which would add a third to the time of a cached answer."""

    def key() -> str:
        return digest(config, fingerprint(Path(__file__)), stamp(checked_against(config)))

    saved = remembered(
        "configs", key, lambda: {"yaml": yaml.safe_dump(checked_config(config), sort_keys=False)}
    )
    return dict(yaml.load(saved["yaml"], yaml.CSafeLoader))
