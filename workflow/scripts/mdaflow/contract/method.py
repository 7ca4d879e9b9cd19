"""Load a method, built in or the user's, and hold it to the contract."""

import importlib
import keyword
import runpy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mdaflow.arrays import Matrix
from mdaflow.contract.training import Training, training_from
from mdaflow.data.dataset import Dataset
from mdaflow.errors import InputError
from mdaflow.plan.declarations import METHODS, Declaration, declaration, locate


@dataclass(frozen=True)
class Method:
    """`Method("mdscmf", {"theta": 2})`, `Method("mine.py")` or `Method("mine.py:Class")`."""

    source: str
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def declared(self) -> Declaration:
        return declaration(self.source)

    @property
    def keywords(self) -> dict[str, Any]:
        """Every parameter, defaults included, as Python spells it."""
        defaults = {name: schema["default"] for name, schema in self.declared.parameters.items()}
        return {
            name + "_" * keyword.iskeyword(name): value
            for name, value in {**defaults, **self.parameters}.items()
        }

    @cached_property
    def function(self) -> Callable[..., Any]:
        path, class_name = locate(self.source)
        if path.parent == METHODS:
            names = vars(importlib.import_module(f"mdaflow.methods.{path.stem}"))
        else:
            names = runpy.run_path(str(path))
        if class_name:
            # A new instance for each fit: state kept from one split could leak into the next.
            return lambda data, **keywords: names[class_name]().score(data, **keywords)
        function: Callable[..., Any] = names["score"]
        return function

    def misim_of(self, dataset: Dataset) -> Matrix | None:
        """MISIM carries labels, so it goes only to a method whose parameters ask for it."""
        return dataset.misim if self.keywords.get("functional") == "misim" else None

    def training_on_all(self, dataset: Dataset, seed: int = 0) -> Training:
        return training_from(
            dataset.evidence, dataset.side, seed=seed, misim=self.misim_of(dataset)
        )

    def score(self, data: Training) -> Matrix:
        scores = np.asarray(self.function(data, **self.keywords))
        if scores.shape != data.pairs.shape:
            raise InputError(
                f"{self.source} returned scores of shape {scores.shape}; "
                f"miRNAs by diseases is {data.pairs.shape}"
            )
        if not np.isfinite(scores).all():
            raise InputError(f"{self.source} returned scores that are not finite")
        return scores if scores.dtype.kind == "f" else scores.astype(float)
