"""The user's cache, which the workflow and the commands share."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """Where downloads, synthetic files and fits are kept."""
    from platformdirs import user_cache_path  # the jobs' conda environments lack it

    return Path(os.environ.get("MDAFLOW_CACHE") or user_cache_path("mdaflow")).expanduser()


def cached_downloads() -> Path:
    """The folder that keeps a copy of every download, so that no file is downloaded twice."""
    return cache_folder() / "downloads"
