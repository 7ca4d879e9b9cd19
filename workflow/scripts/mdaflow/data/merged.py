"""The rows that Timely-MDA adds to HMDD v3.2, to make the data set `merged`."""

import pandas as pd

from mdaflow.data.account import drop
from mdaflow.data.references import References
from mdaflow.data.resolved import resolve_rows
from mdaflow.names.loci import without_locus
from mdaflow.plan.inputs import TIMELY_FILE
from mdaflow.readers.pmids import NO_PMID
from mdaflow.readers.timely import read_timely

TIMELY = "Timely-MDA"
_PAIR = ["to_mirna", "to_disease"]


def timely_rows(hmdd: pd.DataFrame, references: References) -> pd.DataFrame:
    """Return Timely-MDA's pairs as rows for `assemble`, each with its period's last year.

    A pair that the rows `hmdd` hold is dropped here: they date it more exactly, and often earlier.
    """
    pairs = read_timely(references.raw(TIMELY_FILE))
    pairs.index += 1
    loci = dict(references.loci[["accession", "locus"]].to_numpy().tolist())
    headings = pairs["disease"].map(references.disease_ids)
    # Names in place of ids, so that a record can be shown to people.
    written = pairs.assign(
        mirna=pairs["mirna"].map(loci).fillna(pairs["mirna"]),
        disease=headings.fillna(pairs["disease"]),
        dropped=headings.isna().map({True: "not a disease in MeSH", False: ""}),
        pmid=NO_PMID,
        category="",
        causality=False,
        mesh_name="",
    )
    rows = resolve_rows(
        written.assign(file=TIMELY_FILE, source=TIMELY), references, mirbase_only=True
    )
    held = pd.MultiIndex.from_frame(hmdd.loc[(hmdd["dropped"] == "").to_numpy(), _PAIR])
    in_hmdd = pd.Series(pd.MultiIndex.from_frame(rows[_PAIR]).isin(held), rows.index)
    rows = drop(rows, in_hmdd, "HMDD v3.2 holds this pair, with its papers")
    first = rows.groupby(_PAIR)["year"].transform("min")
    return drop(rows, rows["year"] > first, "a twin locus has this pair in an earlier period")


def every_gene(references: References) -> list[str]:
    """Return the identity of each human gene of miRBase."""
    return [without_locus(locus) for locus, _ in references.mirna_resolver.state()["loci"]]
