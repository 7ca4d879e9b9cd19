"""Predict miRNA-disease associations, and measure the predictions honestly.

`rank`, `predict` and the rest of `mdaflow.api` load on first use: Snakemake imports this package
where NumPy and pandas may be missing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mdaflow.errors import InputError, UnresolvedNameError

if TYPE_CHECKING:
    from mdaflow.api import (
        Options,
        account,
        annotate,
        check,
        enrich,
        evaluate,
        known,
        pair,
        predict,
        rank,
    )

    __version__: str

__all__ = [
    "InputError",
    "Options",
    "UnresolvedNameError",
    "account",
    "annotate",
    "check",
    "enrich",
    "evaluate",
    "known",
    "pair",
    "predict",
    "rank",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
