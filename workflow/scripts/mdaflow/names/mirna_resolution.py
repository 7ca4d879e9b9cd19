"""What the name of a miRNA means: a gene with its loci and arms, or several genes."""

from collections.abc import Iterable
from dataclasses import dataclass

from mdaflow.names.resolution import AMBIGUOUS, Resolution


@dataclass(frozen=True)
class MirnaResolution(Resolution):
    """A `Resolution` that also says which parts of the gene the name stands for."""

    # One for hsa-mir-16-1, two for hsa-mir-16.
    loci: tuple[str, ...] = ()
    # The one mature miRNA that the name states, or else all that those loci give.
    matures: tuple[str, ...] = ()


def among(identities: Iterable[str]) -> MirnaResolution:
    """Return the answer for a name that may mean any of `identities`."""
    return MirnaResolution(None, AMBIGUOUS, tuple(sorted(set(identities))))


def joined(found: list[MirnaResolution], rule: str) -> MirnaResolution:
    """Return one gene by `rule` if all of `found` are that gene, or else all that they may mean."""
    genes = [gene for each in found for gene in ([each.name] if each.name else each.options)]
    if not genes:
        return found[0]
    if {each.name for each in found} != {genes[0]}:
        return among(genes)
    loci = sorted({locus for each in found for locus in each.loci})
    matures = sorted({mature for each in found for mature in each.matures})
    return MirnaResolution(genes[0], rule, (), tuple(loci), tuple(matures))
