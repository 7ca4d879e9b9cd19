"""The pairs that are known or already recorded, as page/core.js reads them."""

from collections import defaultdict
from typing import Any

import pandas as pd

from mdaflow.candidates.annotation import Annotator
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.known import reports_of
from mdaflow.data.recorded import pair_rows
from mdaflow.explorer.packing import Numbering
from mdaflow.names.subjects import Subjects
from mdaflow.readers.pmids import NO_PMID

_SAID = ("sources", "first_year", "evidence", "direction", "causal")


def known_pairs(catalogue: Catalogue) -> dict[str, Any]:
    """Return `known`, with rows of miRNA, disease, a place in `reports`, and PMIDs newest first."""
    reports, known = Numbering(), []
    for pair, found in sorted(reports_of(catalogue.evidence).items()):
        cells = found.cells()
        said = reports[tuple(cells[column] for column in _SAID)]
        known.append([*pair, said, *sorted(found.pmids, reverse=True)])
    return {"known": known, "reports": [dict(zip(_SAID, said, strict=True)) for said in reports]}


def recorded_pairs(
    catalogue: Catalogue, subjects: Subjects, account: pd.DataFrame
) -> dict[str, Any]:
    """Return `recorded`, with columns of miRNA, disease, a place in `flags` and one in `records`.

    A record has its text, the positions that `account` gave its two names, and its PMIDs if it is
    no known pair, as a family's is not. A flag has the status that `mdaflow annotate` gives it.
    """
    recorded = catalogue.recorded
    flag, flags = pd.factorize(recorded["flag"])
    record, texts = pd.factorize(recorded["recorded_as"])
    examples = recorded.drop_duplicates("flag")[["mirna", "disease"]].to_numpy().tolist()
    statuses = [Annotator(catalogue, subjects, at).status(mirna)[0] for mirna, at in examples]
    positions: dict[str, list[int | None]] = defaultdict(lambda: [None, None])
    pmids: dict[str, set[int]] = defaultdict(set)
    rows = pair_rows(account)[["mirna", "disease", "to_mirna", "to_disease", "pmid"]]
    mirnas, diseases = catalogue.positions["mirna"], catalogue.positions["disease"]
    for mirna, disease, to_mirna, to_disease, pmid in rows.to_numpy().tolist():
        text = f"{mirna} with {disease}"
        row, column = positions[text] = [mirnas.get(to_mirna), diseases.get(to_disease)]
        is_known = row is not None and column is not None and catalogue.known[row, column]
        if not is_known and pd.notna(pmid) and pmid != NO_PMID:
            pmids[text].add(int(pmid))
    return {
        "recorded": [column.tolist() for column in (recorded["mirna"], recorded["disease"])]
        + [flag.tolist(), record.tolist()],
        "flags": list(zip(flags, statuses, strict=True)),
        "records": [[text, *positions[text], *sorted(pmids[text], reverse=True)] for text in texts],
    }
