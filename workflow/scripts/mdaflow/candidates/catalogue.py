"""All that a list of candidates is made from. It holds no model, so it loads in a moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mdaflow.arrays import Matrix
from mdaflow.candidates.facts import Arm, Facts
from mdaflow.candidates.records import Records
from mdaflow.methods.ranking.explain import Explanation


@dataclass(frozen=True, eq=False)
class Catalogue(Records):
    """The records, with what a fit says of every cell and what was measured of each miRNA."""

    explanation: Explanation
    # Each method's scores, by its name in the config. The first orders the lists.
    methods: dict[str, Matrix]
    facts: Facts

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "Catalogue":
        """The catalogue whose fields `load_archive` or `fields_of` gave."""
        inner = {
            "explanation": Explanation(**saved["explanation"]),
            "facts": Facts(**saved["facts"]),
        }
        return cls(**{**saved, **inner})

    @property
    def scores(self) -> Matrix:
        """The scores that order the lists."""
        return next(iter(self.methods.values()))

    def facts_about(self, mirna: int, disease: int) -> dict[str, str]:
        """`Facts.about` for the pair at these positions. Pairs with equal facts share one dict."""
        heading = self.heading(disease)
        # Only a cancer with a cohort has facts of its own.
        key = mirna, heading if heading in (self.facts.cohorts or ()) else ""
        if key not in self._facts_about:
            self._facts_about[key] = self.facts.about(self.mirnas[mirna], self.arms[mirna], key[1])
        return self._facts_about[key]

    @cached_property
    def _facts_about(self) -> dict[tuple[int, str], dict[str, str]]:
        return {}

    @cached_property
    def arms(self) -> list[list[Arm]]:
        """The mature arms of each miRNA, the most sequenced first."""
        arms: list[list[Arm]] = [[] for _ in self.mirnas]
        columns = (
            self.matures[key].tolist() for key in ("mirna", "mature", "accession", "sequence")
        )
        for mirna, *arm in sorted(set(zip(*columns, strict=True))):
            arms[mirna].append(Arm(*arm))
        return [sorted(each, key=lambda arm: -self.facts.reads(arm)) for each in arms]
