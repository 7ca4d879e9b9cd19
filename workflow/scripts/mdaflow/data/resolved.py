"""Written names in, identities out: the rows of hmdd32-full and of users' files."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from mdaflow.data.references import References
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.misfiled import MISFILED
from mdaflow.names.resolution import AMBIGUOUS, OTHER_SPECIES, Resolution, Resolver
from mdaflow.readers.limits import MAX_SPELLINGS, check_size

# How the reasons start for which a row is dropped here.
MIRNA_REFUSED = "miRNA: "
SEVERAL_MIRNAS = MIRNA_REFUSED + AMBIGUOUS


def resolve_rows(
    pairs: pd.DataFrame, references: References, *, mirbase_only: bool = False
) -> pd.DataFrame:
    """Return `read_pairs`'s table with `to_mirna`, `to_disease`, `rule` and `dropped`.

    A row that lists several miRNAs, as `miR-221/222` does, is repeated for each. A row that names
    a family or another species is dropped. Any other name without an identity stays as its own,
    unless it is a miRNA's and `mirbase_only` is set: in HMDD those are withdrawn entries and typos.
    """
    for side in ("mirna", "disease"):
        check_size("The data set", pairs[side].nunique(), MAX_SPELLINGS, f"different {side} names")
    mirna_resolver, disease_resolver = references.mirna_resolver, references.disease_resolver
    lists = {name: mirna_resolver.split(name) for name in pairs["mirna"].unique()}
    pairs, mirna = repeated(pairs, [lists[name] for name in pairs["mirna"].tolist()])
    written = {"mirna": Counter(mirna.tolist()), "disease": Counter(pairs["disease"].tolist())}
    mirnas = {name: mirna_resolver.resolve(name) for name in written["mirna"]}
    diseases = {name: disease_resolver.resolve(name) for name in written["disease"]}
    diseases |= _from_mesh_names(pairs, diseases, disease_resolver)

    refused = {
        name: MIRNA_REFUSED + found.reason
        for name, found in mirnas.items()
        if not found.name and (mirbase_only or found.rule in (AMBIGUOUS, OTHER_SPECIES))
    }
    dropped = mirna.map(lambda name: refused.get(name, "")).astype(str)
    dropped = dropped.mask((mirna == "") | (pairs["disease"] == ""), "a name is missing")
    if "dropped" in pairs:
        dropped = pairs["dropped"].mask(pairs["dropped"] == "", dropped)
    to_mirna, mirna_rules = _identities("miRNA", mirnas, written["mirna"], mirna_resolver)
    to_disease, disease_rules = _identities(
        "disease", diseases, written["disease"], disease_resolver
    )
    mirna_rule = mirna.map(mirna_rules)
    from_list = (mirna != pairs["mirna"]) & mirna.map(lambda name: bool(mirnas[name].name))
    rules = mirna_rule.mask(from_list, "miRNA: one of a list")
    return pairs.assign(
        to_mirna=mirna.map(to_mirna),
        to_disease=pairs["disease"].map(to_disease),
        rule=(rules + "; " + pairs["disease"].map(disease_rules)).str.strip("; "),
        dropped=dropped,
    )


def repeated(rows: pd.DataFrame, names: list[list[str]]) -> tuple[pd.DataFrame, "pd.Series[str]"]:
    """Return each of `rows` once for each of its `names`, and those names as a column."""
    rows = rows.iloc[np.repeat(np.arange(len(rows)), [len(each) for each in names])]
    return rows, pd.Series([name for each in names for name in each], rows.index, dtype=str)


def _from_mesh_names(
    pairs: pd.DataFrame, diseases: Mapping[str, Resolution], resolver: DiseaseResolver
) -> dict[str, Resolution]:
    """Where the resolver has no answer: the one heading that a name's rows give, slips aside."""
    headings = defaultdict(set)
    for name, given in pairs[["disease", "mesh_name"]].drop_duplicates().to_numpy().tolist():
        if given and not diseases[name].name:
            meant = MISFILED.get((name, given), given)
            if meant and (heading := resolver.resolve(meant).name):
                rule = "mesh_name" if meant == given else "mesh_name, corrected"
                headings[resolver.identity(name)].add(Resolution(heading, rule))
    answers = {name: headings[resolver.identity(name)] for name in diseases}
    return {name: next(iter(found)) for name, found in answers.items() if len(found) == 1}


def _identities(
    kind: str, found: Mapping[str, Resolution], counts: Mapping[str, int], resolver: Resolver
) -> tuple[dict[str, str], dict[str, str]]:
    """Each written name's identity, and its note for the account."""
    # Outside the references the commonest spelling wins, then the first by alphabet.
    spellings: dict[str, str] = {}
    identities, rules = {}, {}
    for name in sorted(found, key=lambda name: (-counts[name], name)):
        if identity := found[name].name:
            identities[name] = identity
            rules[name] = f"{kind}: {found[name].rule}" if identity != name else ""
        else:
            identities[name] = spellings.setdefault(resolver.identity(name), name)
            rules[name] = f"{kind}: under its own name, {found[name].reason}"
    return identities, rules
