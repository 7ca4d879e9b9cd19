"""What cells hold, whatever their header says, and the one check that a column holds names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from mdaflow.errors import InputError
from mdaflow.readers.missing import is_missing

MIRNAS, DISEASES, NUMBERS = "miRNAs", "diseases", "numbers"
DIRECTIONS, ANSWERS = "directions", "yes or no"
# Any other text, which may well be names of a user's own making.
TEXT = "text"
NAMES = (MIRNAS, DISEASES, TEXT)
# How messages call the two sides of a pair.
NOUNS = {"mirna": "miRNA", "disease": "disease"}

_GAP = r"[-._ \u2010-\u2015\u2212]"
_PATTERNS = {
    MIRNAS: rf"(\w{{3,5}}{_GAP}?){{0,2}}(mir|mirna|micro-?rna|mir{_GAP}?let|(?<![a-z])let){_GAP}?\d"
    r"\S*( [35]p| ?\(.*\))?|\w{3,5}-mir-\S+|mi(mat)?\d{7}",
    # Also PubMed ids, fold changes, p-values, percentages and dates.
    NUMBERS: r"(pmids?:? ?|pubmed:? ?|https?://\S*pubmed\D*|[-+\u2212<>=~'(. ]*)"
    r"\d[-+\u2212\d.,;:/ ]*(e[-+]?\d+)?(%|x|fold|\)|\*+)?|[-+]?inf",
    DIRECTIONS: r"(up|down|over|under)([-_ ]?(regulat|express)(ed|ion))?|(in|de)creased?|[↑↓+]"
    r"|unchanged|no change|not changed",
    ANSWERS: r"yes|no|true|false",
    DISEASES: r"(?!.*mir).*(cancer|neoplasm|tumou?r|disease|disorder|syndrome|infection|failure"
    r"|diabetes|injury|[a-z]{2}(oma|itis|osis|emia|pathy))s?\b.*",
}
_KINDS = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
_FITTING = {"mirna": (MIRNAS, TEXT), "disease": (DISEASES, TEXT), "name": NAMES}


def kind_of(cell: str) -> str | None:
    """Return what the text `cell` looks like, such as `MIRNAS`, or None if it has no value."""
    if is_missing(cell):
        return None
    return next((kind for kind, form in _KINDS.items() if form.fullmatch(cell[:200])), TEXT)


def holds(cells: Iterable[str]) -> str | None:
    """Return the commonest kind among `cells`, or None if none has a value."""
    kinds: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        if kind := kind_of(cell):
            kinds[kind] += count
    return max((*_KINDS, TEXT), key=kinds.__getitem__) if kinds else None


def check_names(cells: Sequence[str], column: str, source: object) -> dict[str, str]:
    """Refuse `cells` if half of them cannot be a `column`: a `mirna`, `disease` or any `name`.

    `source` names their file in the message. Fewer such cells are strays: the result maps each
    to the reason for which its row is to be dropped.
    """
    counts, noun = Counter(cells), NOUNS.get(column, column)
    kinds = {cell: kind for cell in counts if (kind := kind_of(cell))}
    strays = {cell: kind for cell, kind in kinds.items() if kind not in _FITTING[column]}
    if strays and 2 * sum(map(counts.__getitem__, strays)) >= sum(map(counts.__getitem__, kinds)):
        kind = holds(list(strays))
        shown = [repr(cell[:40]) for cell in strays if strays[cell] == kind][:3]
        advice = "Are the columns swapped?" if kind in NAMES else "It must hold names."
        raise InputError(
            f"{source}: the {noun} column holds {kind}, such as {', '.join(shown)}. {advice}"
        )
    return {cell: f"{kind} in the {noun} column" for cell, kind in strays.items()}
