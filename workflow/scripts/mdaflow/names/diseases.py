"""From what people write to one MeSH heading. docs/names.md states the rules."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from mdaflow.names.parents import nearest_headings
from mdaflow.names.resolution import AMBIGUOUS, UNKNOWN, Resolution
from mdaflow.names.suggestions import containing, respellings
from mdaflow.names.words import abbreviates, is_initials, meaning, own_key, spelling, words

# For each key, the rule and then every heading that has that key.
Index = dict[str, list[str]]

_ID = re.compile(r"(?:mesh ?[:_]? ?)?(d\d{6}(?:\d{3})?)|doid ?[:_]? ?0*(\d+)")
_TCGA = re.compile(r"^\s*tcga[-_ .]", re.IGNORECASE)
_BRACKETED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_SHORT = re.compile(r"[A-Za-z\d-]{2,10}")
_MALIGNANT = ({"cancer"}, {"carcinoma"}, {"malignant", "neoplasm"}, {"malignant", "tumor"})
# Infections; MeSH kept those by viruses in a branch of their own until 2019.
_INFECTIONS = ("C01", "C02")
# All that another program needs to make an `exact_key`, and to find a gloss.
CODE_RULES = {"id": _ID.pattern, "tcga": _TCGA.pattern, "bracketed": _BRACKETED.pattern}


@dataclass(frozen=True, eq=False)
class DiseaseResolver:
    """Gives each written name of a disease its MeSH heading. `disease_resolver` builds one."""

    # The tree numbers of each heading.
    trees: Mapping[str, Sequence[str]]
    # By `exact_key`, `words` and `meaning`.
    exact: Index
    by_words: Index
    by_meaning: Index
    # By `exact_key`: the name outside MeSH that an id or an abbreviation stands for.
    spelt_out: dict[str, str] = field(default_factory=dict)
    # By `own_key`: the headings above a name outside MeSH, in place of the rules' and beside them.
    listed_parents: dict[str, list[str]] = field(default_factory=dict)
    linked_parents: dict[str, list[str]] = field(default_factory=dict)
    # By `own_key`: the heading that a data set files a name under.
    filed: dict[str, str] = field(default_factory=dict)

    def state(self) -> dict[str, Any]:
        """Return plain values, fit for JSON: `DiseaseResolver(**state)` is this resolver again."""
        return dict(vars(self))

    def knowing(self, pairs: Iterable[Iterable[str]]) -> "DiseaseResolver":
        """Return this resolver, with a data set's rows of (written name, identity) for its gaps.

        HMDD's `Myeloma` is Multiple Myeloma only by the word of its curators.
        """
        filed = dict(self.filed)
        for name, meant in sorted({(name, meant) for name, meant in pairs}):
            if not self.resolve(name).name and (heading := self.resolve(meant).name):
                filed[self.identity(name)] = heading
        return replace(self, filed=filed)

    def resolve(self, written: str) -> Resolution:
        """Return the heading that `written` names, or the reason why there is none."""
        found = self._whole(written)
        if found.rule == UNKNOWN and (parts := _BRACKETED.fullmatch(written.strip())):
            name, gloss = map(self._whole, parts.groups())
            if (alone := self._unbracketed(written)) != written:
                found = self._whole(alone)
            elif name.name and (others := [gloss.name] if gloss.name else gloss.options):
                found = Resolution(None, AMBIGUOUS, (name.name, *others))
        if not found.name and self.filed and (heading := self.filed.get(self._own_key(written))):
            return Resolution(heading, "name in the data set")
        return found

    def identity(self, written: str) -> str:
        """Return a key that is equal for two names of one disease, in MeSH or outside it."""
        return self.resolve(written).name or self._own_key(written)

    def in_full(self, written: str) -> str:
        """Return a name outside MeSH without a gloss in brackets, and spelt out if it is short."""
        name = self._unbracketed(written)
        return self.spelt_out.get(exact_key(_TCGA.sub("", name)), name)

    def parents(self, written: str) -> list[str]:
        """Return the nearest headings above a disease that MeSH lacks; none for any other name."""
        found = self.resolve(written)
        if found.options or found.name in self.trees:
            return []
        if (key := self._own_key(written)) in self.listed_parents:
            return self.listed_parents[key]
        name = found.name or self.in_full(written)
        name = re.sub(r"\b[A-Z][A-Z\d]{2,}\b", lambda short: self._expanded(short[0]), name)
        return nearest_headings(name, self.by_meaning, self.trees, self.linked_parents.get(key, []))

    def suggestions(self, written: str, limit: int = 5, own: Sequence[str] = ()) -> list[str]:
        """Return headings, and names among `own`, that are close to `written`.

        They differ by a slip of the keys, add a word or two, or are the nearest headings above it.
        """
        named = {key: found[1] for key, found in self.by_words.items() if len(found) == 2}
        named |= {words(name): name for name in own}
        in_data = {self.identity(name): name for name in own}
        spellings = respellings(written, named)
        near = [in_data.get(self.identity(name), self.resolve(name).name) for name in spellings]
        near += [name for each in spellings for name in containing(each, named)]
        return list(dict.fromkeys(filter(None, near)))[:limit] or self.parents(written)[:limit]

    def _own_key(self, written: str) -> str:
        return own_key(self.in_full(written))

    def _expanded(self, short: str) -> str:
        found = self.exact.get(exact_key(short), [AMBIGUOUS])
        return found[1] if found[0] != AMBIGUOUS else self.spelt_out.get(exact_key(short), short)

    def _unbracketed(self, written: str) -> str:
        """Drop the brackets of `hepatocellular carcinoma (HCC)`, but not of `leukemia (AML)`."""
        if not (parts := _BRACKETED.fullmatch(written.strip())):
            return written
        name, gloss = parts.groups()
        first, second = self._whole(name), self._whole(gloss)
        if second.name in first.options or (_SHORT.fullmatch(name) and is_initials(name, gloss)):
            return gloss
        if self.identity(name) in (self.identity(gloss), *second.options):
            return name
        if not _SHORT.fullmatch(gloss):
            return written
        taken = second.name or exact_key(gloss) in self.spelt_out
        return name if (is_initials if taken else abbreviates)(gloss, name) else written

    def _whole(self, name: str) -> Resolution:
        for rule, *headings in filter(None, self._matches(name)):
            if rule == AMBIGUOUS or len(headings) > 1:
                return Resolution(None, AMBIGUOUS, tuple(headings))
            return Resolution(headings[0], rule)
        return Resolution(None, UNKNOWN)

    def _matches(self, name: str) -> Iterator[list[str] | None]:
        yield self.exact.get(exact_key(name))
        yield self.exact.get(exact_key(_TCGA.sub("", name)))
        key = words(name)
        yield self.by_words.get(key)
        found = key.split()
        if "cancer" not in found:
            yield self.by_meaning.get(meaning(key))
        for malignant in _MALIGNANT:
            if malignant <= set(found):
                yield from self._cancers(" ".join(w for w in found if w not in malignant))
        if stem := re.fullmatch(r"(.+) virus infections?", spelling(name)):
            _, *headings = self.by_words.get(words(stem[1]), [""])
            numbers = [number for heading in headings for number in self.trees[heading]]
            if any(number.startswith(_INFECTIONS) for number in numbers):
                yield ["disease of that virus", *headings]

    def _cancers(self, rest: str) -> Iterator[list[str] | None]:
        """MeSH files a cancer under its site unless it has a heading of its own.

        Any other tumour may be benign: an islet cell tumor is an adenoma.
        """
        _, *tumours = self.by_meaning.get(meaning(f"{rest} neoplasm"), [""])
        _, *carcinomas = self.by_meaning.get(meaning(f"{rest} carcinoma"), [""])
        _, *cancers = self.by_words.get(words(f"{rest} cancer"), [""])
        sites = [heading for heading in tumours if heading.endswith("Neoplasms")]
        kinds = [heading for heading in tumours if "Neoplasms" in heading]
        if headings := sites or carcinomas or cancers or kinds:
            yield ["cancer, carcinoma or neoplasm", *headings]


@lru_cache(maxsize=256)
def exact_key(name: str) -> str:
    """Return the spelling of `name`, with one form for each MeSH id, DOID and TCGA code."""
    key = _TCGA.sub("tcga-", spelling(name))
    if code := _ID.fullmatch(key):
        return code[1] or f"doid:{code[2]}"
    return key
