"""Written names in, identities out: the rows of hmdd32-full and of users' files, and matrices."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import pandas as pd

from mdaflow.data.references import References
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.misfiled import MISFILED
from mdaflow.names.resolution import OTHER_SPECIES, Resolution, Resolver
from mdaflow.readers.limits import MAX_SPELLINGS, check_size


def resolve_rows(
    pairs: pd.DataFrame, references: References, *, mirbase_only: bool = False
) -> pd.DataFrame:
    """`read_pairs`'s table with `to_mirna`, `to_disease`, `rule` and `dropped`, for `assemble`.

    A name without an identity stays as its own. `mirbase_only` drops such miRNAs instead: in HMDD
    they are families (hsa-mir-200), withdrawn entries and typos, which nobody wants as candidates.
    """
    written = {side: Counter(pairs[side].tolist()) for side in ("mirna", "disease")}
    for side, names in written.items():
        check_size("The data set", len(names), MAX_SPELLINGS, f"different {side} names")
    mirna_resolver, disease_resolver = references.mirna_resolver, references.disease_resolver
    mirnas = {name: mirna_resolver.resolve(name) for name in written["mirna"]}
    diseases = {name: disease_resolver.resolve(name) for name in written["disease"]}
    diseases |= _from_mesh_names(pairs, diseases, disease_resolver)

    refused = {
        name: f"miRNA: {found.reason}"
        for name, found in mirnas.items()
        if not found.name and (mirbase_only or found.rule == OTHER_SPECIES)
    }
    dropped = pairs["mirna"].map(lambda name: refused.get(name, ""))
    missing = (pairs["mirna"] == "") | (pairs["disease"] == "")
    to_mirna, mirna_rules = _identities("miRNA", mirnas, written["mirna"], mirna_resolver)
    to_disease, disease_rules = _identities(
        "disease", diseases, written["disease"], disease_resolver
    )
    rules = pairs["mirna"].map(mirna_rules) + "; " + pairs["disease"].map(disease_rules)
    return pairs.assign(
        to_mirna=pairs["mirna"].map(to_mirna),
        to_disease=pairs["disease"].map(to_disease),
        rule=rules.str.strip("; "),
        dropped=dropped.mask(missing, "a name is missing"),
    )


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
