"""What a rule says of its job besides its files: its code, environment and resources."""

import os
from collections.abc import Callable
from math import ceil
from typing import Any

from mdaflow.plan.fingerprints import digest, fingerprint
from mdaflow.plan.methods import MethodSpec
from mdaflow.plan.project import LIBRARY, ROOT

# A number, or a function that finds it from a job's wildcards.
Amount = float | Callable[[Any], float]
# Snakemake calls this with the wildcards and, by name, the number of the attempt.
Resource = Callable[[Any, int], int]

# Python, NumPy, pandas and a data set, before any method runs.
_BASE_MEGABYTES = 300
_BRIEF_SECONDS = 20


def code(script: str, *methods: MethodSpec) -> str:
    """A hash of all that a script and these methods import. Snakemake tracks the script alone."""
    own = fingerprint(ROOT / "workflow/scripts" / f"{script}.py")
    return digest(own, *(method.fingerprint for method in methods))


def assets(folder: str) -> str:
    """A hash of the files in a folder of the library, such as those of a page."""
    return fingerprint(*sorted(LIBRARY.glob(f"{folder}/*.*")))


def shipped(path: str) -> Callable[[Any], str]:
    """An input function for a file of mdaflow's own, since the report prints a plain input's path.

    The path is relative, so moving the project reruns nothing.
    """
    return lambda wildcards: os.path.relpath(ROOT / path)


def environment(name: str) -> str:
    """The path of the conda environment `name` of envs/."""
    return str(ROOT / "envs" / f"{name}.yaml")


def memory(megabytes: Amount) -> Resource:
    """`mem_mb` for a job that needs this much for its work. A retry gets twice the last try's."""
    return lambda wildcards, attempt: (
        (ceil(_amount(megabytes, wildcards)) + _BASE_MEGABYTES) << (attempt - 1)
    )


def runtime(seconds: Amount) -> Resource:
    """`runtime` for a job of this length, with room for a slower machine and for conda to start."""
    return lambda wildcards, attempt: ceil(5 + _amount(seconds, wildcards) / 20) * attempt


def brief(seconds: float) -> str | None:
    """The group of a job of this length: on a cluster, brief jobs share a submission."""
    return "brief" if seconds < _BRIEF_SECONDS else None


def _amount(amount: Amount, wildcards: Any) -> float:
    return amount(wildcards) if callable(amount) else amount
