"""A folder of saved results, read as it is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.evaluation.columns import COLUMNS
from mdaflow.plan.project import ROOT
from mdaflow.report.labels import level
from mdaflow.storage import File
from mdaflow.storage.tables import read_table

RUN = ["dataset", "protocol", "similarities", "method"]


def where(table: pd.DataFrame, **equal: object) -> pd.DataFrame:
    for column, value in equal.items():
        table = table[table[column] == value]
    return table


def read_filled(path: File, *text_columns: str) -> pd.DataFrame:
    """`read_table`, with "" in the empty cells of these columns so that they can be matched."""
    table = read_table(path)
    return table.assign(**{name: table[name].astype(object).fillna("") for name in text_columns})


def require_real(path: File, verb: str) -> None:
    if "synthetic" in pd.read_csv(path, sep="\t", nrows=0):
        raise InputError(f"{path} holds synthetic results, which cannot be {verb}")


@dataclass(frozen=True, eq=False)
class SavedSweep:
    name: str
    method: str
    dataset: str
    protocol: str
    # Each swept parameter's value outside the sweep.
    defaults: dict[str, Any]
    # False if it runs on a seed of its own, as sweeps of unstated parameters do.
    reported: bool
    path: Path

    @cached_property
    def table(self) -> pd.DataFrame:
        """Parameters as text, in the config's order. One parameter alone is varied, not gridded."""
        table = read_filled(self.path, "varied", "best")
        if len(self.defaults) == 1:
            table["varied"] = next(iter(self.defaults))
        return table.assign(**{name: list(map(level, table[name])) for name in self.defaults})

    def along(self, parameter: str) -> pd.DataFrame:
        return self.table[self.table["varied"].isin([parameter, ""])]


@dataclass(frozen=True, eq=False)
class Results:
    folder: Path
    # The data sets and protocols that the config runs, whether or not they apply.
    protocols: Sequence[Sequence[str]] = ()
    # By name, the other fields of `SavedSweep`.
    swept: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Each paper's data set.
    papers: Mapping[str, str] = field(default_factory=dict)
    synthetic: bool = False

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.tsv"

    def table(self, name: str) -> pd.DataFrame:
        return read_table(self.path(name))

    @cached_property
    def summary(self) -> pd.DataFrame:
        return self.table("summary")

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        return self.table("comparisons")

    @cached_property
    def costs(self) -> pd.DataFrame:
        return self.table("costs")

    @cached_property
    def quoted(self) -> pd.DataFrame:
        """The two papers' numbers."""
        return read_filled(ROOT / "config/quoted.tsv", "protocol", "disease", "subject", "note")

    @cached_property
    def sweeps(self) -> list[SavedSweep]:
        return [
            SavedSweep(name, path=self.path(f"sweeps/{name}"), **about)
            for name, about in self.swept.items()
        ]

    def sweep_of(self, method: str, dataset: str, parameter: str) -> SavedSweep | None:
        for sweep in self.sweeps:
            alike = (sweep.method, sweep.dataset, sweep.protocol) == (method, dataset, "cv5")
            if alike and sweep.reported and parameter in sweep.defaults:
                return sweep
        return None

    def evaluation(self, dataset: str, protocol: str, name: str) -> pd.DataFrame:
        """Empty if the config does not run it, whatever an earlier run left on disk."""
        if [dataset, protocol] not in map(list, self.protocols):
            return pd.DataFrame(columns=COLUMNS[name])
        return self.table(f"evaluation/{dataset}/{protocol}/{name}")

    def why_missing(self, dataset: str, protocol: str) -> str:
        reasons = self.evaluation(dataset, protocol, "left_out")["reason"].unique()
        return "; ".join(reasons) or f"the config does not run {protocol} on {dataset}"
