"""From the name that someone typed to a row or column of the grid, or to what they may mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from mdaflow.errors import UnresolvedNameError
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.lookup import Lookup
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.names.resolution import AMBIGUOUS, OTHER_SPECIES, Resolution, nearest
from mdaflow.names.words import words

Kind = Literal["disease", "mirna"]
NOUNS: dict[Kind, str] = {"disease": "disease", "mirna": "miRNA"}
_SUGGESTIONS = 6


@dataclass(frozen=True)
class Subject:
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
    mesh_diseases: Sequence[str]

    def subject(self, written: str, kind: Kind | None = None) -> Subject:
        """The subject may be outside the grid: a MeSH disease or a miRNA with no known pair."""
        kinds = [kind] if kind else list(NOUNS)
        for each in kinds:
            if written in self.grid(each):
                return Subject(each, written)
        found = {}
        for each in kinds:
            found[each] = self._resolve(written, each)
            if name := found[each].name:
                return Subject(each, name, found[each].rule if name != written else "")
        for resolution in found.values():
            if resolution.rule == AMBIGUOUS:
                problem = f"{written!r} has several meanings. Choose one of:"
                raise UnresolvedNameError(problem, list(resolution.options))
            if resolution.rule == OTHER_SPECIES:
                raise UnresolvedNameError(f"{written!r} is not a human miRNA.", [])
        near = self._suggestions(written, kinds)
        problem = f"No {' or '.join(NOUNS[each] for each in kinds)} is named {written!r}."
        raise UnresolvedNameError(problem + " Did you mean:" * bool(near), near)

    def grid(self, kind: Kind) -> Sequence[str]:
        return self.diseases if kind == "disease" else self.mirnas

    def _resolve(self, written: str, kind: Kind) -> Resolution:
        resolver = self._diseases if kind == "disease" else self._mirnas
        found, grid = resolver.resolve(written), self.grid(kind)
        if found.name in grid:
            return found
        # The data keeps some names as they are, outside MeSH or miRBase.
        own = (
            [name for name in grid if words(name) == words(written) != ""]
            if kind == "disease"
            else []
        )
        own = own or [grid[at] for at in Lookup(grid, resolver).closest(written)]
        if own:
            return Resolution(own[0], "name in the data") if len(own) == 1 else _among(own)
        if kind == "disease" and found.name and found.name not in self.mesh_diseases:
            return Resolution(None, "not a disease")
        return found

    def _suggestions(self, written: str, kinds: list[Kind]) -> list[str]:
        own = {words(name): name for kind in kinds for name in self.grid(kind)}
        looks_like_mirna = kinds == ["mirna"] or ("mirna" in kinds and _has_mirna_stem(written))
        resolver = self._mirnas if looks_like_mirna else self._diseases
        near = [*resolver.suggestions(written), *nearest(words(written), own, _SUGGESTIONS)]
        return list(dict.fromkeys(near))[:_SUGGESTIONS]

    @cached_property
    def _diseases(self) -> DiseaseResolver:
        return DiseaseResolver(**self.disease_resolver)

    @cached_property
    def _mirnas(self) -> MirnaResolver:
        return MirnaResolver(**self.mirna_resolver)


def _among(names: list[str]) -> Resolution:
    return Resolution(None, AMBIGUOUS, tuple(names))


def _has_mirna_stem(written: str) -> bool:
    return any(stem in written.casefold() for stem in ("mir", "let", "rna")) and any(
        map(str.isdigit, written)
    )
