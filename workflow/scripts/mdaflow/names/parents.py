"""The nearest MeSH headings above a disease that MeSH lacks, from the words of its name."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from mdaflow.names.words import meaning, uninverted, words

_MOST_WORDS = 12
_MOST_WORDS_OF_A_TERM = 6
# What goes before or after these is a cause or a setting, not the disease.
_CAUSE = re.compile(r"^.*\b(?:induced|related|associated|mediated)\b(?! (?:with|to|by)\b)")
_SETTING = re.compile(
    r"(?<=.) (?:with|without|after|following|from|to|by|due|in(?! situ)|secondary to|vs|versus)\b.*"
)
_NEOPLASMS = "C04"
# Disease, Syndrome, Acute Disease, Recurrence and the like say nothing of a disease's kind.
_VAGUE = ("C23.550.288", "C23.550.291")
# MeSH has one heading for squamous cell carcinoma at all these sites.
_HEAD_AND_NECK = {
    *("mouth", "tongue", "lip", "gingiva", "buccal", "tonsil", "larynx", "pharynx", "oropharynx"),
    *("hypopharynx", "nasal", "sinonasal", "sinus"),
}


def nearest_headings(
    name: str,
    by_meaning: Mapping[str, Sequence[str]],
    trees: Mapping[str, Sequence[str]],
    listed: Iterable[str] = (),
) -> list[str]:
    """Return the narrowest among `listed` and the headings that have a term within `name`.

    `by_meaning` gives a rule and the headings for each term, and `trees` their tree numbers.
    """

    def within(found: set[str]) -> set[str]:
        terms = {part: by_meaning[part] for part in shorter_keys(found) if part in by_meaning}
        # Heat stroke is no stroke: a term within a longer one does not count.
        held = [set(part.split()) for part in terms]
        return {
            heading
            for part, (_, heading, *others) in terms.items()
            if not others
            and not any(set(part.split()) < longer for longer in held)
            and not any(number.startswith(_VAGUE) for number in trees[heading])
        }

    found = core_words(name)
    if "squamous" in found and found & _HEAD_AND_NECK:
        found |= {"head", "and", "neck", "cell"}
    headings = {*listed, *within(found)}
    if any(number.startswith(_NEOPLASMS) for heading in headings for number in trees[heading]):
        headings |= {h for h in within(found | {"neoplasm"}) if h.endswith("Neoplasms")}
    else:
        # Outside tumours, "cervical" mostly means the neck.
        organs = within(found - {"cervix"} | {"disease"})
        headings |= {heading for heading in organs if heading.endswith(" Diseases")}
    numbers = [number for heading in headings for number in trees[heading]]
    return sorted(
        heading
        for heading in headings
        if not any(number.startswith(f"{own}.") for own in trees[heading] for number in numbers)
    )


def core_words(name: str) -> set[str]:
    """Return the words of `name`, as `meaning` has them, without those of a cause or a setting."""
    spoken = uninverted(re.sub(r", (?=with)", " ", name, flags=re.IGNORECASE))
    core = _SETTING.sub("", _CAUSE.sub("", spoken).strip())
    return set(meaning(words(re.sub(r"\S+[- ](?:like|free)\b", "", core))).split()[:_MOST_WORDS])


def shorter_keys(found: set[str]) -> Iterator[str]:
    """Yield the key of every choice of a few of the words `found`."""
    for count in range(1, _MOST_WORDS_OF_A_TERM + 1):
        yield from map(" ".join, combinations(sorted(found), count))
