"""The cells of a sweep. A cell is named by its values, so widening a grid keeps the old ones."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any
from urllib.parse import quote

from mdaflow.plan.config import Config, switched_on
from mdaflow.plan.runs import FittedRun, fitted_run, why_left_out
from mdaflow.plan.settings import ALL_LABELS


@dataclass(frozen=True)
class Sweep:
    """A run at its usual parameters, and the cells that vary them."""

    base: FittedRun
    # A row of the sweep's table each: `cell`, `varied`, and `values` of every swept parameter.
    rows: list[dict[str, Any]]
    # False if it runs on a seed of its own, as sweeps of unstated parameters do.
    reported: bool

    @cached_property
    def cells(self) -> dict[str, FittedRun]:
        """Each cell's run, by the cell's name."""
        return {
            row["cell"]: replace(self.base, method=self.base.method.changed(row["changed"]))
            for row in self.rows
        }

    def mirrors(self, tuned: FittedRun) -> bool:
        """Whether it measures just the cells that `tuned` chooses among, on the same test folds."""
        base = self.base
        runs = [(run.dataset, run.protocol, run.design, run.method.source) for run in (base, tuned)]
        swept = [run.method.values for run in self.cells.values()]
        tried = [tuned.method.values | cell for cell in tuned.method.cells]
        same_cells = all(cell in swept and cell in tried for cell in [*swept, *tried])
        return runs[0] == runs[1] and same_cells and tuned.similarities[0] in base.similarities

    @property
    def about(self) -> dict[str, Any]:
        """What a report says of it: the fields of `report.results.SavedSweep`."""
        base = self.base
        return {
            "method": base.name,
            "dataset": base.dataset,
            "protocol": base.protocol,
            "defaults": {name: base.method.values[name] for name in self.rows[0]["values"]},
            "reported": self.reported,
        }


def plan_sweeps(config: Config, *, under_conda: bool) -> dict[str, Sweep]:
    """The config's sweeps by name, less those of a method or a paper that is left out."""
    return {
        name: _sweep(config, entry)
        for name, entry in config["sweeps"].items()
        if switched_on(config, entry) and not why_left_out(config, entry["method"], under_conda)
    }


def _sweep(config: Config, entry: Config) -> Sweep:
    seed = entry.get("seed", config["seed"])
    effort = config["efforts"][entry["effort"]] | {"seed": seed}
    run = entry["dataset"], entry["protocol"], entry["method"]
    base = fitted_run(config, *run, effort, audits=(ALL_LABELS,))
    # A sweep sets the parameters itself, so nothing is tuned within it.
    base = replace(base, method=replace(base.method, grid={}))
    axes = entry.get("grid") or entry["each"]
    axes = {name: list(dict.fromkeys(values)) for name, values in axes.items()}
    usual = {name: base.method.values[name] for name in axes}
    if "grid" in entry:
        points = [("", dict(zip(axes, point, strict=True))) for point in product(*axes.values())]
    else:
        axes = {name: _with(usual[name], values) for name, values in axes.items()}
        points = [(name, usual | {name: value}) for name in axes for value in axes[name]]
    rows = []
    for varied, values in points:
        changed = {name: values[name] for name in sorted(values) if values[name] != usual[name]}
        # Not a comma: Snakemake splits a cluster job's wildcards there.
        cell = "+".join(f"{name}={quote(str(value), safe='')}" for name, value in changed.items())
        rows.append(
            {"cell": cell or "base", "varied": varied, "values": values, "changed": changed}
        )
    return Sweep(base, rows, reported=seed == config["seed"])


def _with(used: Any, values: list[Any]) -> list[Any]:
    """`values` and the one that is `used` outside the sweep, in its place among numbers."""
    if used in values:
        return values
    numbers = all(isinstance(value, int | float) for value in [used, *values])
    return sorted([used, *values]) if numbers else [used, *values]
