"""Intermediate results that fits on the same training pairs can share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from mdaflow.arrays import Arrays


@dataclass
class Stages:
    """Remembers each stage under its name and parameters, so a sweep decomposes a fold once.

    `starts` holds the stages of a fit on a subset of these pairs. An iterative solver may begin
    there: a subset cannot contain a hidden label. An array whose name begins with `_` is not worth
    saving, because it serves only as such a start or is quick to make again.
    """

    done: dict[str, Arrays] = field(default_factory=dict)
    starts: dict[str, Arrays] = field(default_factory=dict)
    # Whether these stages will be the `starts` of other fits.
    as_start: bool = False

    def run(self, name: str, compute: Callable[[Arrays | None], Arrays], **key: object) -> Arrays:
        """`compute(start)`, once. `key` must name every parameter that the result depends on."""
        label = f"{name}{sorted(key.items())}"
        if label not in self.done:
            self.done[label] = compute(self.starts.get(label))
        return self.done[label]

    def worth_saving(self) -> dict[str, Arrays]:
        """The stages that are done, less the arrays that are not worth saving."""
        kept = {
            label: {name: array for name, array in stage.items() if not name.startswith("_")}
            for label, stage in self.done.items()
        }
        return {label: stage for label, stage in kept.items() if stage}
