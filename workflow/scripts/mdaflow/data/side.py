"""Side data for a grid: MeSH, phenotypes, miRBase and targets."""

import re
from collections.abc import Sequence

import pandas as pd

from mdaflow.data.dataset import Side
from mdaflow.data.references import References
from mdaflow.names.mirna_resolution import MirnaResolution
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.names.resolution import UNKNOWN
from mdaflow.readers.limits import check_grid
from mdaflow.similarity.phenotype import phenotype_similarity
from mdaflow.similarity.semantic import ancestors_of, semantic_similarity


def side_for(
    mirnas: Sequence[str],
    diseases: Sequence[str],
    references: References,
    headings: Sequence[str | None] | None = None,
) -> Side:
    """Return what the references say of the `mirnas` and `diseases` of a grid.

    `headings` is for a published benchmark: each disease's heading in MeSH 2019, or None.
    Without it the resolvers decide, on MeSH 2024.
    """
    check_grid(len(mirnas), len(diseases))
    if headings is None:
        resolver = references.disease_resolver
        headings = [resolver.resolve(name).name or name for name in diseases]
        parents = {name: resolver.parents(name) for name in headings if name}
        ancestors = ancestors_of(headings, resolver.trees, parents)
        linked = references.omim["doid"].map(lambda doid: resolver.resolve(doid).name)
        heading_of = linked.fillna(references.omim["reference"].map(references.disease_ids))
        found = [references.mirna_resolver.resolve(name) for name in mirnas]
    else:
        ancestors = ancestors_of(headings, references.trees)
        heading_of = references.omim["reference"].map(references.mesh_ids)
        found = _as_published(mirnas, references)
    omim = references.omim.assign(heading=heading_of)[["heading", "omim"]].dropna()
    entries = _listed("disease", "heading", [[h] if h else [] for h in headings])
    entries = entries.merge(omim.drop_duplicates().astype(str), on="heading")

    loci = _listed("mirna", "locus", [mirna.loci for mirna in found])
    matures = _listed("mirna", "mature", [mirna.matures for mirna in found])
    targets = matures.merge(references.targets, on="mature").drop(columns="mature")
    return Side(
        mirnas=tuple(mirnas),
        diseases=tuple(diseases),
        ancestors=ancestors,
        semantic=semantic_similarity(ancestors, len(diseases)),
        phenotype=phenotype_similarity(entries, references.mimminer, len(diseases)),
        loci=loci.merge(references.loci, on="locus"),
        matures=matures.merge(references.sequences, on="mature"),
        targets=targets.drop_duplicates().sort_values(list(targets.columns), ignore_index=True),
    )


def _as_published(mirnas: Sequence[str], references: References) -> list[MirnaResolution]:
    """A benchmark's row has side data from a placed gene of its own number, whatever the aliases.

    Its hsa-mir-189 is now an arm of hsa-mir-24, which has a row of its own.
    """
    resolver = MirnaResolver(**references.mirna_resolver.state() | {"aliases": []})
    placed = set(references.loci["locus"])

    def own(name: str) -> MirnaResolution:
        found = resolver.resolve(name)
        same = re.findall(r"\d+", name)[:1] == re.findall(r"\d+", found.name or "")[:1]
        return found if same and placed.issuperset(found.loci) else MirnaResolution(None, UNKNOWN)

    return [own(name) for name in mirnas]


def _listed(owner: str, item: str, lists: Sequence[Sequence[str]]) -> pd.DataFrame:
    rows = [(position, name) for position, names in enumerate(lists) for name in names]
    return pd.DataFrame(rows, columns=[owner, item]).astype({owner: "int64", item: str})
