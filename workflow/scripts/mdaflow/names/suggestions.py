"""Names that are close to a written one. They are only ever shown, never applied."""

from collections.abc import Iterable, Mapping
from itertools import islice, product

from mdaflow.names.words import SYNONYMS, meaning, words, words_in_order

_MOST_SPELLINGS = 30
_MOST_ADDED_WORDS = 2
# Shorter words may hold one slip, and longer ones two.
_LONG_WORD = 9
_OPPOSITES = ({"hyper", "hypo"}, {"micro", "macro"}, {"inter", "intra"})


def respellings(written: str, keys: Iterable[str]) -> list[str]:
    """Return `written` with each unknown word replaced by its nearest among the words of `keys`.

    A number or an abbreviation is never replaced: one letter there makes another disease.
    """
    known = sorted({word for key in keys for word in key.split()} | set(SYNONYMS))
    found = words_in_order(written)
    is_short = len(found) == 1 and len(found[0]) <= (6 if written.isupper() else 4)
    choices = [[word] if is_short else _nearest(word, known) for word in found]
    return [" ".join(each) for each in islice(product(*choices), _MOST_SPELLINGS) if each]


def containing(written: str, named: Mapping[str, str]) -> list[str]:
    """Return the names whose keys hold all words of `written` and few more, the shortest first."""
    wanted = set(meaning(words(written)).split())
    if max(map(len, wanted), default=0) < 4:
        return []
    found = [
        (len(held), name)
        for key, name in named.items()
        if wanted < (held := set(meaning(key).split())) and len(held - wanted) <= _MOST_ADDED_WORDS
    ]
    return [name for _, name in sorted(found)]


def _nearest(word: str, known: list[str]) -> list[str]:
    from rapidfuzz import process  # few calls need it
    from rapidfuzz.distance import OSA

    if len(word) < 4 or not word.isalpha():
        return [word]
    slips = 1 if len(word) < _LONG_WORD else 2
    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    near = [other for other, distance, _ in found if distance == found[0][1]]
    return [other for other in near if not _opposed(word, other)] or [word]


def _opposed(*both: str) -> bool:
    return any(
        {start for start in pair for word in both if word.startswith(start)} == pair
        for pair in _OPPOSITES
    )
