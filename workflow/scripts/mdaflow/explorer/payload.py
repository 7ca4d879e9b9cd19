"""What the explorer's scripts are given. page/core.js and page/entry.js read it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.lists import ORDERS, Lists, notes_at
from mdaflow.candidates.studied import group_of
from mdaflow.candidates.wording import NOT_CHECKED, UNCONFIRMED, in_words, outside_notes
from mdaflow.methods.ranking.explain import (
    DIFFUSE,
    NO_REASON,
    PMIDS_A_REASON,
    POPULARITY_ONLY,
    RELATIONS,
)
from mdaflow.names.subjects import Kind
from mdaflow.names.words import meaning, words
from mdaflow.readers.pmids import NO_PMID


def payload(
    catalogue: Catalogue,
    top: int,
    other_names: Mapping[str, Mapping[str, Sequence[str]]],
    *,
    track_record: pd.DataFrame,
    leaderboard: pd.DataFrame,
    reproduction: pd.DataFrame,
) -> dict[str, Any]:
    """The page's data: lists of length `top`, the names to search by, and three tables."""

    def entries(kind: Kind, names: list[str], **facts: list[Any]) -> list[dict[str, Any]]:
        facts |= {"name": names, "names": [other_names[kind].get(name, []) for name in names]}
        facts["lists"] = _lists(catalogue, kind, top)
        return [dict(zip(facts, row, strict=True)) for row in zip(*facts.values(), strict=True)]

    diseases = entries(
        "disease",
        catalogue.diseases,
        group=[group_of(count) for count in catalogue.known.sum(axis=0).tolist()],
        outside=[
            f"Outside evidence: {note} {catalogue.outside_caveat}"
            for note in outside_notes(catalogue, range(len(catalogue.diseases)))
        ],
        unreported=[UNCONFIRMED if databases else NOT_CHECKED for databases in catalogue.consulted],
    )
    measured = [
        catalogue.facts.about(name, arms, "")
        for name, arms in zip(catalogue.mirnas, catalogue.arms, strict=True)
    ]
    mirnas = entries("mirna", catalogue.mirnas, arms=catalogue.arms, facts=measured)
    return {
        "dataset": catalogue.dataset,
        "knows": catalogue.knows,
        "synthetic": catalogue.synthetic,
        "methods": list(catalogue.methods),
        "relations": list(RELATIONS.values()),
        "no_reason": [POPULARITY_ONLY, DIFFUSE],
        "pmids_a_reason": PMIDS_A_REASON,
        "disease": diseases,
        "mirna": mirnas,
        "synonyms": _synonyms(diseases),
        "known": _known(catalogue.evidence),
        "track_record": track_record.to_dict("records"),
        "leaderboard": _as_shown(leaderboard),
        "reproduction": _as_shown(reproduction),
    }


def _lists(catalogue: Catalogue, kind: Kind, top: int) -> list[str]:
    """For each disease or miRNA: both orderings, what is said of their cells, and the recorded."""
    lists, other = Lists(catalogue, kind), "mirna" if kind == "disease" else "disease"
    entries: list[dict[str, Any]] = [
        {"score": [], "lift": [], "recorded": [], "cells": {}}
        for _ in (catalogue.diseases if kind == "disease" else catalogue.mirnas)
    ]
    ordered = {order: lists.cells(top, order) for order in ORDERS}
    for order, cells in ordered.items():
        for owner, position in cells[[kind, other]].to_numpy().tolist():
            entries[owner][order].append(position)
    cells = pd.concat(ordered.values())[[kind, other]].drop_duplicates()
    for (owner, position), facts in zip(
        cells.to_numpy().tolist(), _facts(lists, cells), strict=True
    ):
        entries[owner]["cells"][position] = facts
    recorded = catalogue.recorded[[kind, other, "recorded_as", "flag"]].to_numpy().tolist()
    for owner, position, record, flag in recorded:
        entries[owner]["recorded"].append([position, in_words([(record, flag)])])
    return [_packed(entry) for entry in entries]


def _facts(lists: Lists, cells: pd.DataFrame) -> list[tuple[Any, ...]]:
    catalogue, found = lists.catalogue, lists.catalogue.explanation
    at = mirna, disease = cells["mirna"].to_numpy(), cells["disease"].to_numpy()
    relations, witnesses = (
        layers[:, mirna, disease].T.tolist() for layers in (found.relation, found.witness)
    )
    reasons = [
        [reason for reason in zip(*pair, strict=True) if reason[0] != NO_REASON]
        for pair in zip(relations, witnesses, strict=True)
    ]
    ranks = [lists.ranks(scores, cells).tolist() for scores in catalogue.methods.values()]
    cohorts = catalogue.facts.cohorts or {}
    tumours = [
        catalogue.facts.about(catalogue.mirnas[row], catalogue.arms[row], heading).get("tcga_auc")
        if heading in cohorts
        else ""
        for row, heading in zip(mirna, map(catalogue.heading, disease), strict=True)
    ]
    return list(
        zip(
            *(map(_rounded, m[at].tolist()) for m in (catalogue.scores, found.lift, found.ratio)),
            found.beyond_popularity[at].tolist(),
            zip(*ranks, strict=True),
            reasons,
            map(
                in_words,
                notes_at(catalogue.outside, ["database", "direction"], cells, catalogue.shape),
            ),
            tumours,
            strict=True,
        )
    )


def _synonyms(diseases: list[dict[str, Any]]) -> dict[str, str]:
    """The resolver's synonyms among these names' words: `gastric` means `stomach`."""
    names = (name for entry in diseases for name in (entry["name"], *entry["names"]))
    used = sorted({word for name in names for word in words(name).split()})
    return {word: meaning(word) for word in used if meaning(word) != word}


def _known(evidence: pd.DataFrame) -> list[list[int]]:
    """miRNA, disease, then the pair's PMIDs, newest first."""
    pairs: dict[tuple[int, int], set[int]] = {}
    for mirna, disease, pmid in evidence[["mirna", "disease", "pmid"]].to_numpy().tolist():
        pairs.setdefault((mirna, disease), set()).add(pmid)
    return [[*pair, *sorted(pmids - {NO_PMID}, reverse=True)] for pair, pmids in pairs.items()]


def _as_shown(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return [
        {
            column: _rounded(cell) if isinstance(cell, float) else cell
            for column, cell in row.items()
        }
        for row in table.astype(object).where(table.notna(), "").to_dict("records")
    ]


def _rounded(number: float) -> float:
    return number if number.is_integer() else float(f"{number:.4g}")


def _packed(value: object) -> str:
    return b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()
