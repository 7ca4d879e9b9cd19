"""`Steps` behind the cache. A call that finds its answer there loads no model and no reader."""

import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.local.cache import remembered
from mdaflow.local.progress import Progress, silent
from mdaflow.names.subjects import Subjects
from mdaflow.plan.config import Config
from mdaflow.plan.files import Files
from mdaflow.plan.fingerprints import digest, fingerprint
from mdaflow.plan.methods import MethodSpec
from mdaflow.plan.predictions import plan_predictions
from mdaflow.storage.archives import fields_of

if TYPE_CHECKING:
    from mdaflow.local.steps import Steps


class Memo:
    """The names, account and catalogue of a checked config's `predictions`."""

    def __init__(self, config: Config, progress: Progress = silent) -> None:
        self.config, self.progress = config, progress
        self.files, self.predictions = Files(config), plan_predictions(config)
        for message in self.files.warnings():
            warnings.warn(message, stacklevel=2)

    def inputs(self) -> list[str]:
        """Every file that its answers are made from."""
        own = (method.own.files for method in self._methods if method.own)
        return [*self._data_files, *self.files.outside().values(), *map(str, set().union(*own))]

    def subjects(self) -> Subjects:
        """What resolves a typed name. It costs no fit."""
        return Subjects(**self._of_the_data("subjects"))

    def account(self) -> pd.DataFrame:
        """What became of each row of the data set's files."""
        return pd.DataFrame(self._of_the_data("account"))

    def tally(self) -> list[str]:
        """The account in a few lines."""
        return list(self._of_the_data("tally"))

    def catalogue(self, **listed: Sequence[str]) -> Catalogue:
        """`Steps.catalogue`."""

        def key() -> str:
            methods = [(method.values, method.fingerprint) for method in self._methods]
            outside = self.config["evidence"], self.files.stamp(self.files.outside().values())
            chosen = self.predictions.methods[0], self.config["seed"], listed
            return digest(self._data_key(), methods, outside, chosen)

        saved = remembered("fits", key, lambda: fields_of(self._steps.catalogue(**listed)))
        return Catalogue.restored(saved)

    def _of_the_data(self, name: str) -> Any:
        def compute() -> dict[str, Any]:
            from mdaflow.data.account import tally
            from mdaflow.data.vocabulary import subjects_of

            steps, misim = self._steps, self._methods[0].uses_misim
            dataset, account = steps.build(self.predictions.dataset, misim=misim)
            return {
                "subjects": fields_of(subjects_of(dataset, account, steps.references)),
                "account": account.assign(synthetic=True) if dataset.synthetic else account,
                "tally": [tally(account)],
            }

        return remembered("names", self._data_key, compute, name)[name]

    def _data_key(self) -> str:
        name, files = self.predictions.dataset, self._data_files
        # By name and not by path, so that the same DataFrame or a moved file is found again.
        entry = {key: v for key, v in self.files.entry(name).items() if key != "pairs"}
        named = [Path(file).name for file in files], self.files.stamp(files)
        return digest(fingerprint(Path(__file__)), name, entry, named, self.config["synthetic"])

    @cached_property
    def _data_files(self) -> list[str]:
        misim = self._methods[0].uses_misim
        each = (self.files.dataset(name, misim=misim) for name in self.predictions.records)
        return list(dict.fromkeys(path for files in each for path in files.values()))

    @cached_property
    def _methods(self) -> list[MethodSpec]:
        names = self.predictions.methods[0], self.predictions.explainer
        return [MethodSpec.named(name, self.config) for name in names]

    @cached_property
    def _steps(self) -> "Steps":
        from mdaflow.local.steps import Steps

        return Steps(self.config, self.progress)
