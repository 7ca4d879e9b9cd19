"""Build a data set: one of those built in, or an entry of the config's `datasets`."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

import numpy as np
import pandas as pd

from mdaflow.arrays import Matrix
from mdaflow.data import published
from mdaflow.data.account import assemble, drop
from mdaflow.data.dataset import Dataset
from mdaflow.data.listed import with_listed_names
from mdaflow.data.merged import every_gene, timely_rows
from mdaflow.data.name_accounts import alias_account, list_account
from mdaflow.data.references import References
from mdaflow.data.resolved import resolve_rows
from mdaflow.data.similarities import placed_similarity
from mdaflow.errors import InputError
from mdaflow.names.loci import without_locus
from mdaflow.readers.matrices import read_misim
from mdaflow.readers.pairs import read_pairs
from mdaflow.storage import File

HMDD_2, HMDD_3 = "HMDD v2.0", "HMDD v3.2"
_PUBLISHED = {
    "hmdd32": (published.hmdd32, HMDD_3),
    "hmdd20": (published.hmdd20, HMDD_2),
    "hmdd20-mesh": (published.hmdd20_mesh, HMDD_2),
}


def build_dataset(
    name: str,
    references: References,
    *,
    base: str | None = None,
    pairs: File | Sequence[File] | None = None,
    categories: Sequence[str] = (),
    causal_only: bool = False,
    mirna_similarities: Sequence[File] = (),
    disease_similarities: Sequence[File] = (),
    add: Sequence[File] = (),
    mirnas: Sequence[str] = (),
    diseases: Sequence[str] = (),
    misim: File | None = None,
    synthetic: bool = False,
) -> tuple[Dataset, pd.DataFrame]:
    """Return the data set `name` and one account of all the tables that it was built from.

    `base` to `disease_similarities` are the keys of the config's `datasets`; `pairs` is one file
    or several. `add` gives further files of pairs. `mirnas` and `diseases` join the grid even
    without a pair, and `misim` is the path of misim.zip. The account has the pairs, then the listed
    names, the aliases and the similarities' names: its column `table` says which.
    """
    mirnas, listed_mirnas = list_account(mirnas, "mirna", references)
    diseases, listed_diseases = list_account(diseases, "disease", references)
    base = None if pairs else base or name
    if base in _PUBLISHED:
        read, source = _PUBLISHED[base]
        rows = read(references).assign(source=source)
        # A benchmark must not move with the user's aliases.
        headings = {heading: heading for heading in references.trees}
    else:
        own = [pairs] if isinstance(pairs, str | PathLike) else pairs or []
        rows = _resolved_rows(base, [*own, *add], references)
        rows = with_listed_names(rows, mirnas, diseases, references)
        mirnas += every_gene(references) if base == "merged" else []
        headings = None
    rows = _filtered(rows, categories, causal_only)
    dataset, account = assemble(
        name, rows, references, mirnas=mirnas, diseases=diseases, headings=headings
    )

    side = dataset.side
    of_mirnas = [placed_similarity(f, "mirna", side.mirnas, references) for f in mirna_similarities]
    of_diseases = [
        placed_similarity(f, "disease", side.diseases, references) for f in disease_similarities
    ]
    side = replace(
        side,
        extra_mirna_similarities=tuple(matrix for matrix, _ in of_mirnas),
        extra_disease_similarities=tuple(matrix for matrix, _ in of_diseases),
    )
    lists = [listed_mirnas, listed_diseases]
    similarities = [names for _, names in (*of_mirnas, *of_diseases)]
    aliased = [*([] if base in _PUBLISHED else [account]), *lists, *similarities]
    accounts = [account, *lists, alias_account(pd.concat(aliased), references), *similarities]
    account = pd.concat([part for part in accounts if len(part)], ignore_index=True)

    from_v2 = base in ("hmdd20", "hmdd20-mesh")
    later = published.added_by_v3(dataset, references) if from_v2 else None
    functional = _misim(side.mirnas, misim) if misim else None
    return replace(dataset, side=side, misim=functional, later=later, synthetic=synthetic), account


def _resolved_rows(base: str | None, own: Sequence[File], references: References) -> pd.DataFrame:
    parts = []
    if base:
        hmdd = read_pairs(references.raw("hmdd-3.2-causal.xlsx")).assign(source=HMDD_3)
        parts.append(resolve_rows(hmdd, references, mirbase_only=True))
    if base == "merged":
        parts.append(timely_rows(parts[0], references))
    if own:
        rows = resolve_rows(pd.concat(map(read_pairs, own)), references)
        parts.append(_spelt_as(parts[0], rows, references) if parts else rows)
    return pd.concat(parts)


def _spelt_as(hmdd: pd.DataFrame, rows: pd.DataFrame, references: References) -> pd.DataFrame:
    """A disease outside MeSH that HMDD has too goes to HMDD's column, however it is spelt."""
    identity = references.disease_resolver.identity
    written = hmdd[["disease", "to_disease"]].drop_duplicates().to_numpy().tolist()
    theirs = {identity(name): meant for name, meant in written}
    meant = {name: theirs.get(identity(name), name) for name in rows["to_disease"].unique()}
    return rows.assign(to_disease=rows["to_disease"].map(meant))


def _filtered(rows: pd.DataFrame, categories: Sequence[str], causal_only: bool) -> pd.DataFrame:
    """`circulation` keeps every category that starts so, in any letter case."""
    written, wanted = rows["category"].str.casefold(), tuple(map(str.casefold, categories))
    for category in wanted:
        if not written.str.startswith(category).any():
            found = ", ".join(sorted(set(rows["category"]) - {""})) or "none"
            raise InputError(f"No row has the category {category!r}. The file has: {found}.")
    if wanted:
        rows = drop(rows, ~written.str.startswith(wanted), "not in the chosen categories")
    return drop(rows, ~rows["causality"], "not causal") if causal_only else rows


def _misim(mirnas: Sequence[str], path: File) -> Matrix:
    """Twin loci share a row. A miRNA that MISIM lacks is similar only to itself."""
    stems = [without_locus(name).lower() for name in mirnas]
    misim = read_misim(path)
    matrix = misim.reindex(index=stems, columns=stems, fill_value=0).to_numpy(np.float32, copy=True)
    np.fill_diagonal(matrix, 1)
    return matrix
