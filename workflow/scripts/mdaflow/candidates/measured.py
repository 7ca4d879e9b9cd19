"""Gather the `Facts` from the microRNAome, MirGeneDB, miRTarBase and TCGA."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from mdaflow.candidates.facts import Expression, Facts
from mdaflow.data.references import References
from mdaflow.names.loci import without_locus
from mdaflow.names.mirna_spelling import names_in
from mdaflow.readers.measurements import read_counts, read_tumour_aucs
from mdaflow.similarity.semantic import ancestors_of

# An arm counts as found in a sample from this many reads per million.
_FOUND = 1
_FEWEST_SAMPLES, _CELL_TYPES_SHOWN = 3, 3
_PLASMA = "Plasma"
# These cohorts have so few normal samples that an AUC says little.
_FEW_NORMALS = [f"TCGA-{code}" for code in ("CESC", "PAAD", "PCPG", "READ", "SKCM", "THYM")]


def facts_in(references: References) -> Facts:
    """The facts of every miRNA, from those of their files that `references` has."""
    counts = references.optional("micrornaome-2022.rda")
    tcga = references.optional("tcga-tumour-normal-auc.rds")
    tumours, cohorts = _tumours(tcga, references) if tcga else (None, None)
    return Facts(
        expression=_expression(counts, references) if counts else None,
        genuine={without_locus(locus): gene for gene, locus in references.mirgenedb.items()}
        or None,
        targets=_targets(references.targets) or None,
        tumours=tumours,
        cohorts=cohorts,
    )


def _expression(path: Path, references: References) -> dict[str, Expression]:
    counts, cell_types = read_counts(path)
    levels = pd.DataFrame((counts / counts.sum() * 1e6).to_numpy().T, cell_types.to_numpy())
    groups = levels.groupby(level=0)
    typical = groups.median()[groups.size() >= _FEWEST_SAMPLES].drop(_PLASMA, errors="ignore")
    plasma = (levels[levels.index == _PLASMA] >= _FOUND).mean().fillna(0).tolist()
    # Each cell type counts once, however often it was sequenced.
    means, names = groups.mean().mean().tolist(), typical.index.str.replace("_", " ").tolist()
    resolver, found = references.mirna_resolver, {}
    for at, (row, by_type) in enumerate(zip(map(str, counts.index), typical.T.values, strict=True)):
        highest = (-by_type).argsort(kind="stable")[:_CELL_TYPES_SHOWN]
        best = [(names[each], round(by_type[each])) for each in highest if by_type[each] >= _FOUND]
        for name in names_in(row):
            # A name that fits both arms says nothing of either.
            if len(arms := resolver.resolve(name).matures) == 1 and _is_that_arm(name, arms[0]):
                found[arms[0]] = Expression(means[at], plasma[at], best, row * ("/" in row))
    return found


def _is_that_arm(written: str, mature: str) -> bool:
    """miRge also counts arms that miRBase lacks, which resolve to the gene and so to its other."""
    ends = [name[-3:] for name in (written, mature) if name.endswith(("-3p", "-5p"))]
    return len(set(ends)) < 2


def _targets(rows: pd.DataFrame) -> dict[str, list[tuple[str, list[int]]]]:
    papers: dict[tuple[str, str], list[int]] = defaultdict(list)
    for mature, gene, pmid in rows.sort_values("pmid", ascending=False).to_numpy().tolist():
        papers[mature, gene].append(pmid)
    targets = defaultdict(list)
    for mature, gene in sorted(papers, key=lambda key: (-len(papers[key]), key)):
        targets[mature].append((gene, papers[mature, gene]))
    return dict(targets)


def _tumours(
    path: Path, references: References
) -> tuple[dict[str, dict[str, list[float]]], dict[str, list[str]]]:
    rows = read_tumour_aucs(path)
    rows = rows[~rows["cohort"].isin(_FEW_NORMALS)].merge(references.sequences, on="accession")
    tumours: dict[str, dict[str, list[float]]] = defaultdict(dict)
    for mature, cohort, *auc in rows[["mature", "cohort", "auc", "low", "high"]].values.tolist():
        tumours[mature][cohort] = auc
    resolver, codes = references.disease_resolver, sorted(rows["cohort"].unique())
    names = [resolver.resolve(code).name or resolver.in_full(code) for code in codes]
    above = ancestors_of(names, resolver.trees, {name: resolver.parents(name) for name in names})
    cohorts = defaultdict(list)
    for at, heading in above[["disease", "heading"]].to_numpy().tolist():
        cohorts[heading].append(codes[at])
    return dict(tumours), dict(cohorts)
