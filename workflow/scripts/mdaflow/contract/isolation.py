"""Fit a user's method in a process of its own, so that nothing in memory outlasts the fit.

A kernel kept in a global, a cache or an array of `data` would else reach the next fold.
"""

import sys
import warnings
from collections.abc import Mapping
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from mdaflow.contract.training import Training
from mdaflow.errors import InputError
from mdaflow.plan.own_code import OwnCode


def score_afresh(
    file: Path, class_name: str, code: OwnCode, data: Training, keywords: Mapping[str, Any]
) -> Any:
    """What `score` of the `file`, or of its class `class_name`, returns for `data`."""
    for module in code.installed:
        _preload(module)
    # A fork has the libraries loaded, and does not run the caller's script again.
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        try:
            scores, warned = pool.submit(_score, file, class_name, code, data, keywords).result()
        except BrokenProcessPool:
            raise InputError(f"{file} ended its process: it crashed or ran out of memory") from None
    for message in warned:
        warnings.warn(message, stacklevel=2)
    return scores


@cache
def _preload(module: str) -> None:
    """Once here, and not in each fit. If the import fails, the method meets the error itself."""
    with suppress(Exception):
        import_module(module)


def _score(
    file: Path, class_name: str, code: OwnCode, data: Training, keywords: Mapping[str, Any]
) -> tuple[Any, list[str]]:
    data.pairs.flags.writeable = False
    with warnings.catch_warnings(record=True) as caught:
        module = _load(file, code)
        owner = getattr(module, class_name)() if class_name else module
        with threadpool_limits(1):  # type: ignore[no-untyped-call]
            scores = np.asarray(owner.score(data, **keywords))
    return scores, [str(warning.message) for warning in caught]


def _load(file: Path, code: OwnCode) -> ModuleType:
    """As the files are now, even if the caller imported them before an edit."""
    for name in [name for name in sys.modules if name.partition(".")[0] in code.modules]:
        del sys.modules[name]
    sys.path[:0], sys.dont_write_bytecode = code.folders, True
    module = ModuleType(".".join([*code.packages, "_mdaflow_method"]))
    module.__file__, module.__package__ = str(file.resolve()), ".".join(code.packages)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), module.__file__, "exec"), vars(module))
    return module
