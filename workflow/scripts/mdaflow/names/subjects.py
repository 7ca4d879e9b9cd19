"""From the name that someone typed to a row or column of the grid, or to what they may mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from mdaflow.errors import UnresolvedNameError
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.lookup import Lookup
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.names.resolution import AMBIGUOUS, OTHER_SPECIES, UNKNOWN, WITHDRAWN, Resolution

Kind = Literal["disease", "mirna"]
NOUNS: dict[Kind, str] = {"disease": "disease", "mirna": "miRNA"}
_SUGGESTIONS = 6
_MIRNA_LIKE = re.compile(r"(?:mir|mri|let|rna|hsa)\W*\d", re.IGNORECASE)


@dataclass(frozen=True)
class Subject:
    """The miRNA or disease that a typed name means."""

    kind: Kind
    name: str
    # Why the typed name was taken for this one; "" if they are the same.
    rule: str = ""


@dataclass(frozen=True)
class Subjects:
    """What can be asked about. The fields are plain values, so that the cache can keep them."""

    mirnas: Sequence[str]
    diseases: Sequence[str]
    # The `state()` of each resolver.
    mirna_resolver: Mapping[str, Any]
    disease_resolver: Mapping[str, Any]

    def subject(self, written: str, kind: Kind | None = None) -> Subject:
        """Return what `written` means, or raise an `UnresolvedNameError` with what it may mean.

        The subject may be outside the grid: a MeSH disease or a miRNA with no known pair.
        """
        kinds = [kind] if kind else list(NOUNS)
        for each in kinds:
            if written in self.grid(each):
                return Subject(each, written)
        found = {}
        for each in kinds:
            found[each] = self.resolve(written, each)
            if name := found[each].name:
                return Subject(each, name, found[each].rule if name != written else "")
        for resolution in found.values():
            if resolution.rule == AMBIGUOUS:
                problem = f"{written!r} has several meanings. Choose one of:"
                raise UnresolvedNameError(problem, list(resolution.options))
            if resolution.rule == OTHER_SPECIES:
                raise UnresolvedNameError(f"{written!r} is not a human miRNA.", [])
            if resolution.rule == WITHDRAWN:
                raise UnresolvedNameError(f"{written!r} was withdrawn from miRBase.", [])
        near = self._suggestions(written, kinds)
        problem = f"No {' or '.join(NOUNS[each] for each in kinds)} is named {written!r}."
        raise UnresolvedNameError(problem + " Did you mean:" * bool(near), near)

    def genes(self, written: str) -> list[tuple[str, tuple[str, ...]]]:
        """Return each miRNA that one name in a table stands for, and the arms that it may mean.

        A merged name such as `let-7a-5p/7c-5p` has several. Names without an identity are left out.
        """
        parts = self._mirnas.split(written) if written else []
        found = [(self.resolve(part, "mirna").name, self._mirnas.resolve(part)) for part in parts]
        return [(name, resolved.matures) for name, resolved in found if name]

    def why_unresolved(self, written: str) -> str:
        """Return the reason for which `genes` finds none in `written`."""
        return self.resolve(written, "mirna").reason if written else "the name is missing"

    def grid(self, kind: Kind) -> Sequence[str]:
        """Return the data set's names of that kind, in the order of its grid."""
        return self.diseases if kind == "disease" else self.mirnas

    def resolve(self, written: str, kind: Kind) -> Resolution:
        """Return what `written` means as a name of that kind. Unlike `subject`, it never raises."""
        resolver = self._diseases if kind == "disease" else self._mirnas
        found, grid = resolver.resolve(written), self.grid(kind)
        if found.name in self._in_grid[kind]:
            return found
        # The data keep some names as they are: listed ones, and those outside MeSH or miRBase.
        if kind not in self._lookups:
            self._lookups[kind] = Lookup(grid, resolver)
        own = [grid[at] for at in self._lookups[kind].closest(written)]
        if kind == "mirna" and len(own) > 1:
            own = self._mirnas.most_exact(written, own) or own
        if own:
            return Resolution(own[0], "name in the data") if len(own) == 1 else _among(own)
        # An alias may point outside MeSH: to a miRNA, or to a name that the data lack.
        if kind == "disease" and found.name and found.name not in self._diseases.trees:
            return Resolution(None, UNKNOWN)
        return found

    def _suggestions(self, written: str, kinds: list[Kind]) -> list[str]:
        if kinds == ["mirna"] or ("mirna" in kinds and _MIRNA_LIKE.search(written)):
            return self._mirnas.suggestions(written, _SUGGESTIONS)
        return self._diseases.suggestions(written, _SUGGESTIONS, self.diseases)

    @cached_property
    def _in_grid(self) -> dict[Kind, set[str]]:
        return {kind: set(self.grid(kind)) for kind in NOUNS}

    @cached_property
    def _lookups(self) -> dict[Kind, Lookup]:
        return {}

    @cached_property
    def _diseases(self) -> DiseaseResolver:
        return DiseaseResolver(**self.disease_resolver)

    @cached_property
    def _mirnas(self) -> MirnaResolver:
        return MirnaResolver(**self.mirna_resolver)


def _among(names: list[str]) -> Resolution:
    return Resolution(None, AMBIGUOUS, tuple(names))
