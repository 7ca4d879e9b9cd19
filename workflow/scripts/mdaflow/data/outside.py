"""Outside databases, such as dbDEMC and miR2Disease, on the grid of a data set."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.arrays import Indices, Mask
from mdaflow.data.dataset import cells_of, pair_mask
from mdaflow.data.references import References
from mdaflow.names.lookup import Lookup
from mdaflow.names.resolution import Resolver
from mdaflow.readers.tables import read_columns

CONFIRMED, UNCONFIRMED, NOT_CHECKED = "confirmed", "unconfirmed", "not checked"
PARTIAL_EXTRACTS = (
    "dbdemc-extract.xlsx",
    "dbdemc-2.0-low-throughput.txt",
    "mir2disease-2009.txt",
    "mir2disease-14-diseases.txt",
)

_DIRECTIONS = {
    "up": r"(up|over|increase|high|elevate|\+)",
    "down": r"(down|under|decrease|low|reduce|-$)",
    "unchanged": r"(ns|n\.s\.?|normal|unchanged|no change|not significant)$",
}
_REPORTS = {"database": "str", "mirna": "int64", "disease": "int64", "direction": "str"}
_ANY, _EMPTY = "(any)", "(empty)"
_ACCOUNT = ["database", "file", "outcome", "name", "rows"]


@dataclass(frozen=True, eq=False)
class Outside:
    shape: tuple[int, int]
    # For each database, in the config's order: the diseases that it covers.
    covered: dict[str, Mask]
    # database, mirna, disease (positions in the grid), direction (up, down, both or "")
    reports: pd.DataFrame
    # database, file, outcome, name, rows: every row of every file, counted once.
    account: pd.DataFrame

    @cached_property
    def confirmed(self) -> Mask:
        """The cells that any database reports."""
        return pair_mask(self.reports, self.shape)

    @cached_property
    def checked(self) -> Mask:
        """The diseases that any database covers."""
        return reduce(np.logical_or, self.covered.values(), np.zeros(self.shape[1], bool))

    def table(self, mirnas: Indices, diseases: Indices) -> pd.DataFrame:
        """For these cells: `evidence` and `direction` over all databases, then each one's word."""
        cells = np.ravel_multi_index((mirnas, diseases), self.shape)
        directions = _merged(self.reports.assign(cell=cells_of(self.reports, self.shape)), ["cell"])
        table = {
            "evidence": _status(self.confirmed.flat[cells], self.checked[diseases]),
            "direction": directions.reindex(cells, fill_value="").to_numpy(),
        }
        for database, covered in self.covered.items():
            reported = pair_mask(self.reports[self.reports["database"] == database], self.shape)
            table[database] = _status(reported.flat[cells], covered[diseases])
        return pd.DataFrame(table, dtype=str)


def read_outside(
    entries: Iterable[Mapping[str, Any]],
    locate: Callable[[str], Path | None],
    mirnas: Sequence[str],
    diseases: Sequence[str],
    references: References,
) -> Outside:
    """`entries` is the config's `evidence`. `locate` gives an entry's file, or None if absent."""
    resolvers: dict[str, Resolver] = {
        "mirna": references.mirna_resolver,
        "disease": references.disease_resolver,
    }
    lookups = {
        side: Lookup(names, resolvers[side])
        for side, names in (("mirna", mirnas), ("disease", diseases))
    }
    covered: dict[str, Mask] = {}
    reports, account = [], []
    for entry in entries:
        database, source = entry["name"], (entry["name"], Path(entry["file"]).name)
        covered.setdefault(database, np.zeros(len(diseases), bool))
        path = locate(entry["file"])
        if path is None or not path.exists():
            account.append((*source, "the file is absent", _ANY, 0))
            continue
        rows = _read(entry, path)
        found = {side: {n: lookups[side].all(n) for n in rows[side].unique()} for side in lookups}
        for (mirna, disease, direction), count in Counter(map(tuple, rows.to_numpy())).items():
            at_mirnas, at_diseases = found["mirna"][mirna], found["disease"][disease]
            if not at_diseases:
                outcome = _why_not("disease", disease, resolvers["disease"]), disease or _EMPTY
            elif not at_mirnas:
                outcome = _why_not("miRNA", mirna, resolvers["mirna"]), mirna or _EMPTY
            elif direction == "unchanged":
                outcome = "reports no change", _ANY
            else:
                outcome = "used", _ANY
                reports += [(database, m, d, direction) for m in at_mirnas for d in at_diseases]
            if at_mirnas:
                covered[database][at_diseases] = True
            account.append((*source, *outcome, count))
    table = pd.DataFrame(reports, columns=list(_REPORTS)).astype(_REPORTS)
    counted = pd.DataFrame(account, columns=_ACCOUNT).groupby(_ACCOUNT[:-1], as_index=False).sum()
    merged = _merged(table, ["database", "mirna", "disease"]).reset_index()
    return Outside((len(mirnas), len(diseases)), covered, merged, counted)


def caveat(entries: Iterable[Mapping[str, Any]]) -> str:
    """What to say beside any count of confirmed candidates."""
    partial = any(entry["file"] in PARTIAL_EXTRACTS for entry in entries)
    extracts = "The default dbDEMC and miR2Disease files are partial extracts. " * partial
    return extracts + "Unconfirmed means not listed, not refuted."


def _read(entry: Mapping[str, Any], path: Path) -> pd.DataFrame:
    where = {key: entry[key] for key in ("mirna", "disease", "direction") if entry.get(key)}
    rows = read_columns(path, list(where), where=where)
    rows = rows.reindex(columns=["mirna", "disease", "direction"], fill_value="")
    directions = {cell: _direction(cell) for cell in rows["direction"].unique()}
    return rows.assign(direction=rows["direction"].map(directions))


def _direction(cell: str) -> str:
    return next((way for way, start in _DIRECTIONS.items() if re.match(start, cell.lower())), "")


def _merged(reports: pd.DataFrame, by: list[str]) -> "pd.Series[str]":
    """One direction for each group: `both` where reports disagree."""
    said = reports[by].assign(
        up=reports["direction"].isin(["up", "both"]),
        down=reports["direction"].isin(["down", "both"]),
    )
    ways = said.groupby(by).any()
    words = np.array(["", "up", "down", "both"])[ways["up"] + 2 * ways["down"].astype(int)]
    return pd.Series(words, ways.index, dtype=str, name="direction")


def _why_not(kind: str, name: str, resolver: Resolver) -> str:
    found = resolver.resolve(name)
    return f"{kind}: {'not in the data set' if found.name else found.rule}"


def _status(reported: Mask, covered: Mask) -> list[str]:
    return list(np.select([reported, covered], [CONFIRMED, UNCONFIRMED], NOT_CHECKED).tolist())
