"""The similarities that a method is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

from mdaflow.arrays import Arrays, Mask, Matrix
from mdaflow.contract.stages import Stages
from mdaflow.plan.settings import HONEST
from mdaflow.similarity.profiles import gip_stage, wang_stage


@dataclass(frozen=True, eq=False)
class Similarities:
    """The kernels of one association matrix, each built on first use."""

    _pairs: Matrix
    _semantic: Matrix
    setting: str = HONEST
    misim: Matrix | None = None
    # For what derives from these kernels alone; under an audit it outlives the split.
    stages: Stages = field(default_factory=Stages)
    # By name, the user's matrices that take the place of kernels.
    _fixed: Mapping[str, Matrix] = field(default_factory=dict)

    @cached_property
    def mirna_gip(self) -> Matrix:
        """The Gaussian interaction profile kernel between miRNAs."""
        return self._kernel("mirna_gip", partial(gip_stage, self._pairs))

    @cached_property
    def disease_gip(self) -> Matrix:
        """The Gaussian interaction profile kernel between diseases."""
        return self._kernel("disease_gip", partial(gip_stage, self._pairs.T))

    @cached_property
    def wang(self) -> Matrix:
        """The functional similarity of miRNAs, from how alike their diseases are."""
        return self._kernel("wang", partial(wang_stage, self._pairs, self._semantic))

    def beyond(self, pairs: Matrix) -> Mask:
        """The pairs behind these kernels that `pairs` lacks. Only an audit has any."""
        return self._pairs > pairs

    def kernels(self, name: str, build: Callable[[Matrix], Arrays], **key: object) -> Arrays:
        """A method's own kernels of these pairs, built once."""
        return self.stages.run(name, lambda _: build(self._pairs), **key)

    def _kernel(self, name: str, stage: Callable[[Arrays | None], Arrays]) -> Matrix:
        if name in self._fixed:
            return self._fixed[name].astype(self._pairs.dtype)
        return self.stages.run(f"{name} kernel", stage)["_kernel"]
