"""Why a pair scores as it does. Needs no model, so a saved `Explanation` answers at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mdaflow.arrays import Indices, Mask, Matrix
from mdaflow.data.dataset import cells_of
from mdaflow.readers.pmids import NO_PMID

# Each names a witness: a known pair with the candidate's disease and a related miRNA, or with its
# miRNA and a related disease.
MIRNA_RELATIONS = {
    "twin": "its twin locus {mirna} is linked to this disease",
    "seed": "{mirna}, with the same seed, is linked to this disease",
    "cluster": "{mirna}, within 10 kb on the genome, is linked to this disease",
    "co-reported": "{mirna}, reported in the same studies, is linked to this disease",
    "mirna-extra": "{mirna}, similar by your matrix, is linked to this disease",
}
DISEASE_RELATIONS = {
    "mesh": "linked to {disease}, related in MeSH",
    "disease-profile": "linked to {disease}, which shares miRNAs with this disease",
    "disease-extra": "linked to {disease}, similar by your matrix",
}
RELATIONS = MIRNA_RELATIONS | DISEASE_RELATIONS
REASONS_A_PAIR = 3
PMIDS_A_REASON = 3
NO_REASON = -1
BEYOND_POPULARITY_RATIO = 1.5


@dataclass(frozen=True, eq=False)
class Explanation:
    """One fit, as plain arrays of miRNAs by diseases. No score here is a probability."""

    scores: Matrix
    # The second ordering: the excess over popularity, in units of its noise.
    lift: Matrix
    # The pair's rate over what its miRNA's and its disease's popularity would give.
    ratio: Matrix
    # A layer for each reason, strongest first: its place in RELATIONS (or NO_REASON), the related
    # miRNA or disease, and how far the score would fall if the relation gave only half
    # the vote that popularity predicts.
    relation: NDArray[np.int8]
    witness: NDArray[np.int32]
    gain: Matrix

    @property
    def beyond_popularity(self) -> Mask:
        return self.ratio >= BEYOND_POPULARITY_RATIO


def reasons(
    found: Explanation, evidence: pd.DataFrame, mirna: Indices, disease: Indices
) -> pd.DataFrame:
    """A row for each reason of each pair `(mirna[cell], disease[cell])`, strongest first.

    The columns `mirna` and `disease` give the witness; `studies` counts its PMIDs and `pmids` holds
    the newest. A pair that rests on popularity alone has no row.
    """
    mirna, disease = np.asarray(mirna, np.intp), np.asarray(disease, np.intp)
    cell, layer = np.nonzero(found.relation[:, mirna, disease].T != NO_REASON)
    at = layer, mirna[cell], disease[cell]
    other_mirna = found.relation[at] < len(MIRNA_RELATIONS)
    table = pd.DataFrame(
        {
            "cell": cell,
            "relation": np.array(list(RELATIONS), object)[found.relation[at]],
            "mirna": np.where(other_mirna, found.witness[at], mirna[cell]),
            "disease": np.where(other_mirna, disease[cell], found.witness[at]),
            "gain": found.gain[at].astype(np.float32),
        }
    )
    witnesses = cells_of(table, found.scores.shape).tolist()
    studies: dict[int, list[int]] = {witness: [] for witness in witnesses}
    cited = evidence[evidence["pmid"] != NO_PMID].drop_duplicates(["mirna", "disease", "pmid"])
    cited = cited.sort_values("pmid", ascending=False)
    cited_cells = cells_of(cited, found.scores.shape).tolist()
    for witness, pmid in zip(cited_cells, cited["pmid"].tolist(), strict=True):
        if witness in studies:
            studies[witness].append(pmid)
    return table.assign(
        studies=np.array([len(studies[witness]) for witness in witnesses], int),
        pmids=pd.Series([tuple(studies[w][:PMIDS_A_REASON]) for w in witnesses], dtype=object),
    )


def sentences(
    found: Explanation,
    evidence: pd.DataFrame,
    mirna_names: Sequence[str],
    disease_names: Sequence[str],
    mirna: Indices,
    disease: Indices,
) -> list[list[str]]:
    """For each pair, its reasons in words, and last how widely its miRNA is reported."""
    clauses: list[list[str]] = [[] for _ in mirna]
    table = reasons(found, evidence, mirna, disease)
    columns = ("cell", "relation", "mirna", "disease", "studies", "pmids")
    for cell, relation, row, column, studies, pmids in zip(
        *(table[name].tolist() for name in columns), strict=True
    ):
        clause = RELATIONS[relation].format(mirna=mirna_names[row], disease=disease_names[column])
        clauses[cell].append(clause + _citation(pmids, studies))
    linked = evidence.drop_duplicates(["mirna", "disease"])["mirna"]
    degrees = np.bincount(linked, minlength=len(mirna_names))[mirna]
    return [
        [*clause, _popularity(degree)]
        for clause, degree in zip(clauses, degrees.tolist(), strict=True)
    ]


def _citation(pmids: tuple[int, ...], studies: int) -> str:
    more = f" and {studies - len(pmids)} more" * (studies > len(pmids))
    return f" (PMID {', '.join(map(str, pmids))}{more})" if pmids else ""


def _popularity(degree: int) -> str:
    return f"known in {degree or 'no'} disease{'s' * (degree > 1)}"
