"""What page/names.js looks a typed name up in."""

from typing import Any

from mdaflow.explorer.packing import Numbering
from mdaflow.names.answers import KEY_RULES, disease_answers, mirna_answers
from mdaflow.names.resolution import OTHER_SPECIES, WITHDRAWN
from mdaflow.names.subjects import Subjects


def search_index(subjects: Subjects) -> dict[str, Any]:
    """Return the rules that make keys, and tables of keys with the number of each one's answer."""
    answers, tables = Numbering(), {}
    for name, table in (disease_answers(subjects) | mirna_answers(subjects)).items():
        # Keys with one answer are alike, and deflate well side by side.
        rows = sorted((answers[found], key) for key, found in table.items())
        tables[name] = [[key for _, key in rows], [number for number, _ in rows]]
    return {
        "rules": KEY_RULES,
        "tables": tables,
        "answers": [[found.name, found.rule, found.options] for found in answers],
        "other_species": OTHER_SPECIES,
        "withdrawn": WITHDRAWN,
    }
