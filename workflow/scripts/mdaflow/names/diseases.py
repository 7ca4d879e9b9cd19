"""From what people write to one MeSH heading. docs/names.md states the rules."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from mdaflow.names.everyday import EVERYDAY_NAMES
from mdaflow.names.resolution import ALIAS, AMBIGUOUS, UNKNOWN, Resolution, nearest
from mdaflow.names.words import meaning, spelling, uninverted, without_abbreviation, words

if TYPE_CHECKING:  # a rebuilt resolver must answer without loading pandas
    import pandas as pd

    from mdaflow.readers.mesh import Descriptor
    from mdaflow.storage import File

HEADING = "MeSH heading"
# For each key, the rule and then every heading that has that key.
Index = dict[str, list[str]]

_ID = re.compile(r"(?:mesh ?[:_]? ?)?(d\d{6}(?:\d{3})?)|doid ?[:_]? ?0*(\d+)")
# Diseases, and mental disorders. Other headings are found only by their exact name.
_DISEASE_BRANCHES = ("C", "F03")
# MeSH files a carcinoma under its site unless it has a heading of its own.
_SWAPS = (("carcinoma", "neoplasm"), ("cancer", "carcinoma"))


class DiseaseResolver:
    def __init__(
        self,
        exact: Index,
        by_words: Index,
        by_meaning: Index,
        other_names: dict[str, list[str]],
    ) -> None:
        """Build one with `disease_resolver`."""
        self._exact, self._by_words, self._by_meaning = exact, by_words, by_meaning
        self._other_names = other_names

    def state(self) -> dict[str, Any]:
        """Plain dicts and lists, fit for JSON: `DiseaseResolver(**state)` is this one again."""
        return {
            "exact": self._exact,
            "by_words": self._by_words,
            "by_meaning": self._by_meaning,
            "other_names": self._other_names,
        }

    def knowing(self, pairs: Iterable[Iterable[str]]) -> "DiseaseResolver":
        """This resolver, and a data set's rows of (written name, identity) where it had no answer.

        HMDD's `Myeloma` is Multiple Myeloma only by the word of its curators.
        """
        merged = sorted({(name, meant) for name, meant in pairs})
        added = [(n, m) for n, m in merged if not self.resolve(n).name and self.resolve(m).name]
        other_names = dict(self._other_names)
        for name, meant in added:
            other_names[meant] = [*other_names.get(meant, ()), name]
        terms = {"name in the data set": added}
        exact = self._exact | _index(terms, _exact_key)
        by_words = self._by_words | _index(terms, words)
        return DiseaseResolver(exact, by_words, self._by_meaning, other_names)

    def resolve(self, written: str) -> Resolution:
        for name in dict.fromkeys([written, without_abbreviation(written)]):
            for found in filter(None, self._matches(name)):
                rule, *headings = found
                if len(headings) > 1:
                    return Resolution(None, AMBIGUOUS, tuple(headings))
                return Resolution(headings[0], rule)
        if parts := re.fullmatch(r"([^()]+)\(([^()]+)\)", written.strip()):
            name, gloss = (self.resolve(part).name or "" for part in parts.groups())
            if name and name == gloss:
                return Resolution(name, "two names of one disease")
        return Resolution(None, UNKNOWN)

    def identity(self, written: str) -> str:
        """Equal for two names of one disease, in MeSH or outside it."""
        return self.resolve(written).name or uninverted(without_abbreviation(written))

    def suggestions(self, written: str, limit: int = 5) -> list[str]:
        return nearest(words(written), {k: found[1] for k, found in self._by_words.items()}, limit)

    def names_of(self, diseases: Iterable[str]) -> dict[str, list[str]]:
        """For a search box: each disease's heading, ids, labels, entry terms and aliases."""
        names = {}
        for disease in diseases:
            heading = self.resolve(disease).name
            every = [heading, *self._other_names.get(heading, ())] if heading else []
            names[disease] = [name for name in every if spelling(name) != spelling(disease)]
        return names

    def _matches(self, name: str) -> Iterator[list[str] | None]:
        yield self._exact.get(_exact_key(name))
        key = words(name)
        yield self._by_words.get(key)
        yield self._by_meaning.get(meaning(key))
        for old, new in _SWAPS:
            if old in key.split():
                swapped = meaning(key.replace(old, new))
                yield _as("carcinoma or cancer", self._by_meaning.get(swapped))
        if stem := re.fullmatch(r"(.+) virus infections?", spelling(name)):
            yield _as("disease of that virus", self._by_words.get(words(stem[1])))


def disease_resolver(
    trees: Mapping[str, Sequence[str]],
    ids: Mapping[str, str],
    ontology: "pd.DataFrame",
    descriptors: "Iterable[Descriptor]" = (),
    aliases: "File | None" = None,
) -> DiseaseResolver:
    """Identities are the headings of `trees`, whatever the year of the ids and descriptors."""
    from mdaflow.readers.lists import read_aliases

    headings = [heading for heading, numbers in trees.items() if is_disease(numbers)]
    ids = {code: heading for code, heading in ids.items() if heading in trees}
    entry_terms = []
    for record in descriptors:
        if record.heading in trees or record.id not in ids:
            ids[record.id] = record.heading
        if is_disease(record.tree_numbers):
            terms = (record.heading, *record.entry_terms)
            entry_terms += [(term, ids[record.id]) for term in terms]
    linked = [
        (doid, label, ids[reference])
        for doid, label, reference in ontology[["doid", "label", "reference"]].to_numpy().tolist()
        if reference in ids
    ]
    codes = {
        "MeSH id": list(ids.items()),
        "Disease Ontology id": [(doid, heading) for doid, _, heading in linked],
    }
    terms_by_rule = {
        "words of a MeSH heading": [(heading, heading) for heading in headings],
        "MeSH entry term": entry_terms,
        "everyday name": [(n, h) for h, ns in EVERYDAY_NAMES.items() if h in trees for n in ns],
        "Disease Ontology label": [(label, heading) for _, label, heading in linked],
    }
    exact = _index({HEADING: [(heading, heading) for heading in trees]} | codes, _exact_key)
    other_names: dict[str, list[str]] = {}
    resolver = DiseaseResolver(
        exact,
        _index(terms_by_rule, words),
        _index(
            {f"{rule}, by synonyms": terms for rule, terms in terms_by_rule.items()},
            lambda name: meaning(words(name)),
        ),
        other_names,
    )
    # An alias may also point outside MeSH, to join two of a user's own names.
    meant = read_aliases(aliases) if aliases else {}
    for name in sorted(meant.values()):
        if not resolver.resolve(name).name:
            exact[_exact_key(name)] = [ALIAS, name]
    own = [(alias, resolver.resolve(name).name or name) for alias, name in meant.items()]
    exact |= _index({ALIAS: own}, _exact_key)
    wanted = {*headings, *(heading for _, heading in (*own, *entry_terms))}
    for pairs in (own, *terms_by_rule.values(), *codes.values()):
        for name, heading in pairs:
            if name != heading and heading in wanted and resolver.resolve(name).name == heading:
                other_names.setdefault(heading, []).append(name)
    other_names |= {heading: list(dict.fromkeys(names)) for heading, names in other_names.items()}
    return resolver


def _index(terms_by_rule: Mapping[str, list[tuple[str, str]]], key: Callable[[str], str]) -> Index:
    """The first rule that knows a key decides it."""
    index: Index = {}
    for rule, terms in terms_by_rule.items():
        headings = defaultdict(set)
        for term, heading in terms:
            headings[key(term)].add(heading)
        index = {k: [rule, *sorted(found)] for k, found in headings.items() if k} | index
    return index


def _exact_key(name: str) -> str:
    key = spelling(name)
    if code := _ID.fullmatch(key):
        return code[1] or f"doid:{code[2]}"
    return key


def is_disease(tree_numbers: Iterable[str]) -> bool:
    return any(number.startswith(_DISEASE_BRANCHES) for number in tree_numbers)


def _as(rule: str, found: list[str] | None) -> list[str] | None:
    return [rule, *found[1:]] if found else None
