"""Processor time and peak memory, on one thread, and the rows that report them."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

Figures = dict[str, float]


class Row(NamedTuple):
    """A measurement, and its target if it has one."""

    what: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or np.inf)

    def __str__(self) -> str:
        target = ""
        if limit := self.at_least or self.at_most:
            target = (
                f"{'>=' if self.at_least else '<='} {limit:<8g}{'met' if self.met else 'MISSED'}"
            )
        return f"{self.what:<66}{self.value:>10.4g}  {target}".rstrip()


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median processor time."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return float(np.median(times))


def _on_one_thread(case: Callable[..., Figures], *arguments: Any) -> Figures:
    with threadpool_limits(1):  # type: ignore[no-untyped-call]
        figures = case(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {**figures, "megabytes": peak / 1024 ** (2 if sys.platform == "darwin" else 1)}


def run(case: Callable[..., Figures], *arguments: Any) -> Figures:
    """In a new process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_on_one_thread, case, *arguments).result()
