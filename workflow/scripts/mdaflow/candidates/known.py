"""The recorded pairs of a disease or a miRNA, with what their rows say."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import pandas as pd

from mdaflow.candidates.records import Records
from mdaflow.names.subjects import Kind
from mdaflow.readers.pmids import NO_PMID

COLUMNS = [
    *("disease", "mirna", "relation", "sources", "first_year", "papers", "pmids", "evidence"),
    *("direction", "causal", "recorded_as"),
]
EXACT, NARROWER = "exact", "narrower disease"
# HMDD ends a category with the way that expression changed: up, down, or not stated.
_WAY = re.compile(r"[-_ ](up|down|ns)$", re.IGNORECASE)
# The one source that says of every row whether it is causal.
_JUDGES_CAUSALITY = "HMDD v3.2"


@dataclass
class Reports:
    """What the evidence rows of one pair say."""

    sources: set[str] = field(default_factory=set)
    years: set[int] = field(default_factory=set)
    pmids: set[int] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    # The papers that found it up, and down.
    ways: dict[str, set[int]] = field(default_factory=dict)
    causal: bool = False

    def cells(self) -> dict[str, object]:
        """The columns from `sources` to `causal`."""
        ways = (f"{way} ({len(self.ways[way])})" for way in ("up", "down") if way in self.ways)
        return {
            "sources": "; ".join(sorted(self.sources)),
            "first_year": min(self.years, default=None),
            "papers": len(self.pmids),
            "pmids": "; ".join(map(str, sorted(self.pmids, reverse=True))),
            "evidence": "; ".join(sorted(self.kinds)),
            "direction": "; ".join(ways),
            "causal": "yes" if self.causal else "no" if _JUDGES_CAUSALITY in self.sources else "",
        }


def reports_of(evidence: pd.DataFrame) -> dict[tuple[int, int], Reports]:
    """Sum up evidence rows by the positions of their miRNA and disease."""
    pairs: dict[tuple[int, int], Reports] = defaultdict(Reports)
    names = ("mirna", "disease", "pmid", "category", "causality", "source", "year")
    for mirna, disease, pmid, category, causal, source, year in zip(
        *(evidence[name].tolist() for name in names), strict=True
    ):
        pair = pairs[mirna, disease]
        pair.sources.add(source)
        pair.causal |= causal
        pair.years.update([year] if year else [])
        pair.pmids.update([pmid] if pmid != NO_PMID else [])
        if category:
            pair.kinds.add(_WAY.sub("", category).replace("_", " "))
            if (way := _WAY.search(category)) and way[1].lower() != "ns":
                pair.ways.setdefault(way[1].lower(), set()).add(pmid)
    return dict(pairs)


def known_pairs(records: Records, kind: Kind, position: int) -> pd.DataFrame:
    """A row with `COLUMNS` for each pair of the subject, the most studied first.

    A disease's own pairs come first, then those of narrower diseases, then those that are held
    under another name, such as a family's. `relation` says which.
    """
    members = [position]
    if kind == "disease":
        below = records.ancestors[records.ancestors["heading"] == records.heading(position)]
        members += below["disease"].tolist()
    pairs = reports_of(records.evidence[records.evidence[kind].isin(members)])
    rows = [
        {"disease": records.diseases[disease], "mirna": records.mirnas[mirna]}
        | {"relation": NARROWER if kind == "disease" and disease != position else EXACT}
        | reports.cells()
        for (mirna, disease), reports in pairs.items()
    ]
    rows.sort(key=lambda row: (row["relation"] != EXACT, -int(str(row["papers"]))))
    recorded = records.recorded[records.recorded[kind] == position]
    if kind == "disease":
        recorded = recorded[~recorded["mirna"].isin([mirna for mirna, _ in pairs])]
    else:
        # Each pair is recorded under all the headings above it too, which is no news.
        recorded = recorded[
            (recorded["flag"] != "narrower heading") & (recorded["disease"] < records.fitted)
        ]
    rows += [
        {"disease": records.diseases[disease], "mirna": records.mirnas[mirna]}
        | {"relation": flag, "recorded_as": record}
        for mirna, disease, flag, record in recorded.to_numpy().tolist()
    ]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"first_year": "Int64", "papers": "Int64"})
    return table.fillna(dict.fromkeys(table.columns.drop(["first_year", "papers"]), ""))
