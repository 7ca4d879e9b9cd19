"""Print every speed target beside its measurement. Exits with 1 if one is missed."""

import argparse
import platform
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import cases, workflow
from benchmarks.commands import commands
from benchmarks.measuring import Row, run
from mdaflow.errors import InputError

# miRNAs, diseases, pairs
SHAPES = {"ten times": (2700, 1900, 125_000), "HMDD v4 shape": (1900, 2400, 30_000)}


def speed(folder: Path) -> Iterator[Row]:
    baseline = cases.printed_seconds(folder)
    yield Row("MDSCMF as printed: seconds", baseline)
    cold = run(cases.cold_fit, folder, "mdscmf", 9)
    yield Row("Cold fit: seconds", cold["seconds"])
    yield Row("Cold fit: times faster", baseline / cold["seconds"], at_least=150)
    yield Row("Cold fit: MB", cold["megabytes"], at_most=500)
    refit = run(cases.refit, folder, ("train-only",))["seconds"]
    yield Row("Leave-one-out refit, train-only: seconds", refit)
    yield Row("Leave-one-out refit, train-only: times faster", baseline / refit, at_least=1500)
    both = run(cases.refit, folder, ("train-only", "all-labels"))["seconds"]
    yield Row("Leave-one-out refit, both settings: seconds", both)
    grid = run(cases.grid, folder)
    yield Row("7 x 7 grid on one fold: seconds", grid["seconds"])
    yield Row("7 x 7 grid on one fold: cold fits", grid["seconds"] / grid["cold"], at_most=8)
    dmapred = run(cases.dmapred, folder)
    yield Row("DMAPred's updates as printed: seconds", dmapred["printed"])
    yield Row("DMAPred's updates: seconds", dmapred["seconds"])
    yield Row("DMAPred: times faster", dmapred["printed"] / dmapred["seconds"], at_least=5)
    yield Row("DMAPred: relative gap between the objectives", dmapred["objective"], at_most=1e-4)


def scale(folder: Path) -> Iterator[Row]:
    for method in ("mdscmf", "dmapred"):
        small = run(cases.cold_fit, folder, method, 5)["seconds"]
        for name, shape in SHAPES.items():
            large, what = run(cases.cold_fit, shape, method, 1), f"{method}, {name} (SYNTHETIC)"
            yield Row(f"{what}: seconds", large["seconds"])
            yield Row(f"{what}: hmdd32 fits", large["seconds"] / small, at_most=40)
            yield Row(f"{what}: MB", large["megabytes"], at_most=2000)


def answers(folder: Path) -> Iterator[Row]:
    gaps, what = run(cases.warm_against_cold, folder, 200), "200 warm refits against cold float64"
    yield Row(f"{what}: gap in AUC", gaps["auc"], at_most=0.0002)
    yield Row(f"{what}: largest gap in rank, %", 100 * gaps["rank"], at_most=0.5)


def main() -> int:
    parts: dict[str, Callable[[Path], Iterator[Row]]] = {
        "speed": speed,
        "scale": scale,
        "answers": answers,
        "commands": lambda _: commands(arguments.data_dir),
        "heat-map": lambda folder: workflow.heat_map(folder, arguments.data_dir),
        "quick": lambda folder: workflow.quick(folder, arguments.data_dir),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+")
    parser.add_argument("--data-dir", help="searched for the raw files, as MDAFLOW_DATA is")
    arguments, missed = parser.parse_args(), False
    print(f"{platform.machine()}, Python {platform.python_version()}, NumPy {np.__version__}")
    print("Processor time on one thread; real hmdd32 unless marked.")
    with TemporaryDirectory() as folder:
        try:
            run(cases.prepare, Path(folder), arguments.data_dir)
        except InputError as error:
            sys.exit(f"Error: {error}")
        for name in arguments.only or parts:
            for row in parts[name](Path(folder)):
                print(row, flush=True)
                missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
