"""Names that a user lists beside the pairs: each is a row or column of its own."""

from collections.abc import Callable, Sequence

import pandas as pd

from mdaflow.data.references import References
from mdaflow.data.resolved import MIRNA_REFUSED, repeated
from mdaflow.names.lookup import Lookup
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.names.words import words


def with_listed_names(
    rows: pd.DataFrame, mirnas: Sequence[str], diseases: Sequence[str], references: References
) -> pd.DataFrame:
    """Return the rows of `resolve_rows`, with each pair under the listed names that it means.

    A pair that fits several goes to the most exact, and is repeated if they fit equally well.
    """
    if mirnas:
        rows = _moved(rows, "mirna", _listed_mirnas(mirnas, references.mirna_resolver))
        # Whoever lists a family or a mouse miRNA wants its row.
        wanted = rows["dropped"].str.startswith(MIRNA_REFUSED) & rows["to_mirna"].isin(mirnas)
        rows = rows.assign(dropped=rows["dropped"].mask(wanted, ""))
    if diseases:
        filed = rows[["disease", "to_disease"]].drop_duplicates().to_numpy().tolist()
        lookup = Lookup(diseases, references.disease_resolver.knowing(filed))

        def listed(written: str, _: str) -> list[str]:
            fitting = [diseases[at] for at in lookup.closest(written)]
            return [name for name in fitting if words(name) == words(written)] or fitting

        rows = _moved(rows, "disease", listed)
    return rows


def _moved(rows: pd.DataFrame, side: str, listed: Callable[[str, str], list[str]]) -> pd.DataFrame:
    """`listed` gives the names for a written name and its identity."""
    column = f"to_{side}"
    pairs = list(zip(rows[side].tolist(), rows[column].tolist(), strict=True))
    names = {}
    for written, identity in set(pairs):
        fitting = listed(written, identity) if written else []
        names[written, identity] = [written] if written in fitting else fitting or [identity]
    rows, moved = repeated(rows, [names[pair] for pair in pairs])
    return rows.assign(
        **{column: moved}, rule=rows["rule"].mask(moved != rows[column], "spelt as listed")
    )


def _listed_mirnas(
    names: Sequence[str], resolver: MirnaResolver
) -> Callable[[str, str], list[str]]:
    lookup = Lookup(names, resolver)

    def fitting(written: str) -> list[str]:
        return resolver.most_exact(written, [names[at] for at in lookup.closest(written)])

    def listed(written: str, identity: str) -> list[str]:
        if len(parts := resolver.split(written)) == 1 or lookup.closest(written):
            return fitting(written)
        own = (part for part in parts if resolver.identity(part) == resolver.identity(identity))
        return list(dict.fromkeys(name for part in own for name in fitting(part)))

    return listed
