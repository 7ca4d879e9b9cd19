"""A folder of saved results, read as it is needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.plan.project import ROOT
from mdaflow.report.labels import level
from mdaflow.storage import File
from mdaflow.storage.tables import read_table

RUN = ["dataset", "protocol", "similarities", "method"]


def where(table: pd.DataFrame, **equal: object) -> pd.DataFrame:
    """The rows of `table` that have these values."""
    for column, value in equal.items():
        table = table[table[column] == value]
    return table


def read_filled(path: File, *text_columns: str) -> pd.DataFrame:
    """`read_table`, with "" in the empty cells of these columns so that they can be matched."""
    table = read_table(path)
    return table.assign(**{name: table[name].astype(object).fillna("") for name in text_columns})


def quoted_numbers() -> pd.DataFrame:
    """The two papers' numbers: config/quoted.tsv."""
    return read_filled(ROOT / "config/quoted.tsv", "protocol", "disease", "subject", "note")


def require_real(path: File, verb: str) -> None:
    """Refuse a table of synthetic results, saying that they cannot be `verb`."""
    if "synthetic" in pd.read_csv(path, sep="\t", nrows=0):
        raise InputError(f"{path} holds synthetic results, which cannot be {verb}")


@dataclass(frozen=True, eq=False)
class SavedSweep:
    """The table of the sweep `name`, saved at `path`, and what it swept."""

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
        """The rows in which `parameter` varies."""
        return self.table[self.table["varied"].isin([parameter, ""])]


@dataclass(frozen=True, eq=False)
class Results:
    """The tables in a results `folder`."""

    folder: Path
    # By name, the other fields of `SavedSweep`.
    swept: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def path(self, name: str) -> Path:
        """The file of the table `name`, which is a path within the folder, less its suffix."""
        return self.folder / f"{name}.tsv"

    def table(self, name: str) -> pd.DataFrame:
        """The table `name`."""
        return read_table(self.path(name))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Each method's figures."""
        return self.table("summary")

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """The paired differences."""
        return self.table("comparisons")

    @cached_property
    def costs(self) -> pd.DataFrame:
        """Each run's design, time and memory."""
        return self.table("costs")

    @cached_property
    def sweeps(self) -> list[SavedSweep]:
        """The sweeps of `swept`."""
        return [
            SavedSweep(name, path=self.path(f"sweeps/{name}"), **about)
            for name, about in self.swept.items()
        ]
