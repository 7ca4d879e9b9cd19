"""Where a written name stands among the miRNAs or the diseases of a grid."""

from collections import defaultdict
from collections.abc import Sequence

from mdaflow.names.resolution import Resolver
from mdaflow.names.words import spelling


class Lookup:
    """Finds a written name among `names`, by the identities that `resolver` gives."""

    def __init__(self, names: Sequence[str], resolver: Resolver) -> None:
        self._resolver = resolver
        self._spelt: dict[str, list[int]] = defaultdict(list)
        self._meant: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(names):
            self._spelt[spelling(name)].append(position)
            self._meant[resolver.identity(name)].append(position)

    def all(self, written: str) -> list[int]:
        """Every position with this identity: a benchmark grid has a row for each twin locus."""
        return self._meant.get(self._resolver.identity(written), [])

    def closest(self, written: str) -> list[int]:
        """The name itself if the grid has it, or else all that share its identity."""
        return self._spelt.get(spelling(written)) or self.all(written)
