"""The answer to "what does this name mean?", for miRNAs and diseases alike."""

from dataclasses import dataclass
from typing import Protocol

# Why a name has no identity.
AMBIGUOUS = "ambiguous"
OTHER_SPECIES = "other species"
UNKNOWN = "unknown"
WITHDRAWN = "withdrawn from miRBase"
# The rule for a name in the user's alias table, which overrides all others.
ALIAS = "alias"


@dataclass(frozen=True)
class Resolution:
    """An identity and the rule that gave it, or no identity and the reason."""

    name: str | None
    rule: str
    # What an ambiguous name may mean.
    options: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        """The rule, followed by the options if there are any."""
        return f"{self.rule}: {' | '.join(self.options)}" if self.options else self.rule


class Resolver(Protocol):
    """What the resolvers of miRNAs and of diseases have in common."""

    def resolve(self, written: str) -> Resolution:
        """Return the identity of a written name, or the reason why it has none."""

    def identity(self, written: str) -> str:
        """Return a key that is equal for two names of one thing, resolved or not."""
