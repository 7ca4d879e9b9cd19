"""What the explorer's scripts are given. page/core.js reads it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.facts import FACT_LABELS, Arm
from mdaflow.candidates.studied import group_of
from mdaflow.candidates.wording import NOT_CHECKED, UNCONFIRMED, in_words, outside_notes
from mdaflow.explorer.lists import lists_of
from mdaflow.explorer.packing import packed
from mdaflow.explorer.pairs import known_pairs, recorded_pairs
from mdaflow.explorer.search_index import search_index
from mdaflow.explorer.trust import Measurements, trust
from mdaflow.methods.ranking.explain import DIFFUSE, PMIDS_A_REASON, POPULARITY_ONLY, RELATIONS
from mdaflow.names.subjects import NOUNS, Subjects

_TARGETS_SHOWN = 10


def payload(
    catalogue: Catalogue,
    subjects: Subjects,
    account: pd.DataFrame,
    top: int,
    measurements: Measurements,
) -> dict[str, Any]:
    """Return the page's data: lists of length `top`, the answers of `subjects`, and `measurements`.

    `account` has the rows behind the catalogue. Each list is packed apart, so that the page opens
    without unpacking any.
    """
    common = {
        "knows": catalogue.knows,
        "synthetic": catalogue.synthetic,
        "methods": list(catalogue.methods),
        "relations": list(RELATIONS.values()),
        "no_reason": [POPULARITY_ONLY, DIFFUSE],
        "pmids_a_reason": PMIDS_A_REASON,
        "fact_labels": FACT_LABELS,
        "outside_caveat": catalogue.outside_caveat,
        "disease": _diseases(catalogue),
        "mirna": _mirnas(catalogue),
        **known_pairs(catalogue),
        **recorded_pairs(catalogue, subjects, account),
        "trust": trust(measurements),
    }
    return {
        "synthetic": catalogue.synthetic,
        "common": packed(common),
        "index": packed(search_index(subjects)),
        "lists": {kind: list(map(packed, lists_of(catalogue, kind, top))) for kind in NOUNS},
    }


def _diseases(catalogue: Catalogue) -> list[dict[str, Any]]:
    notes: dict[int, dict[int, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    rows = catalogue.outside[["disease", "mirna", "database", "direction"]].to_numpy().tolist()
    for disease, mirna, database, direction in rows:
        notes[disease][mirna].append((database, direction))
    counts, tumours = catalogue.known.sum(axis=0).tolist(), _tumours(catalogue)
    return [
        {
            "name": catalogue.diseases[at],
            "group": group_of(counts[at]),
            "outside": {mirna: in_words(said) for mirna, said in notes[at].items()},
            "outside_note": note,
            "unreported": UNCONFIRMED if catalogue.consulted[at] else NOT_CHECKED,
            "tcga": tumours.get(catalogue.heading(at), {}),
        }
        for at, note in enumerate(outside_notes(catalogue, range(len(counts))))
    ]


def _tumours(catalogue: Catalogue) -> dict[str, dict[str, str]]:
    """The one fact that depends on the disease: by heading, and the name of a miRNA or an arm."""
    facts, meant = catalogue.facts, dict[str, Sequence[Arm]]()
    for name, arms in zip(catalogue.mirnas, catalogue.arms, strict=True):
        meant |= {arm.name: [arm] for arm in arms} | {name: facts.usual_arms(arms)}
    return {
        heading: {
            name: aucs for name, arms in meant.items() if (aucs := facts.tumour_aucs(arms, heading))
        }
        for heading in facts.cohorts or ()
    }


def _mirnas(catalogue: Catalogue) -> list[dict[str, Any]]:
    facts = catalogue.facts
    return [
        {
            "name": name,
            "facts": facts.about(name, arms, ""),
            "arms": [
                arm._asdict() | {"facts": facts.about(name, arms, "", arm, _TARGETS_SHOWN)}
                for arm in arms
            ],
        }
        for name, arms in zip(catalogue.mirnas, catalogue.arms, strict=True)
    ]
