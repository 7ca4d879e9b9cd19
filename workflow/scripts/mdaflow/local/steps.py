"""The workflow's steps from raw files to a catalogue, one after another, with nothing saved."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.candidates.build import build_catalogue
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.fits import explained
from mdaflow.contract.method import Method
from mdaflow.data.build import build_dataset
from mdaflow.data.dataset import Dataset
from mdaflow.data.located import references_in
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.references import References
from mdaflow.errors import InputError
from mdaflow.local.progress import Progress, silent
from mdaflow.plan.config import Config, checked_parameters
from mdaflow.plan.files import MISIM, Files
from mdaflow.plan.predictions import plan_predictions
from mdaflow.plan.sources import download, manifest

_FETCHING_SHARE = 0.2


class Steps:
    """The steps of a checked config, on the data set of its `predictions`."""

    def __init__(self, config: Config, progress: Progress = silent) -> None:
        self.config, self.progress = config, progress
        self.files, self.predictions = Files(config), plan_predictions(config)
        self._built: dict[str, tuple[Dataset, pd.DataFrame]] = {}

    def method(self, name: str, parameters: Mapping[str, Any] | None = None) -> Method:
        """A method of the config or a Python file, with `parameters` checked and laid over it."""
        entry = self.config["methods"].get(name, {"source": name, "parameters": {}})
        if "scores" in entry:
            raise InputError(f"{name} runs elsewhere, so mdaflow cannot fit it.")
        checked = checked_parameters(parameters or {}, entry, name)
        method = Method(entry["source"], entry["parameters"] | checked)
        if missing := method.missing_modules:
            raise InputError(f"{name} needs {' and '.join(missing)}, which is not installed.")
        return method

    def build(
        self, name: str, *, misim: bool = False, **listed: Sequence[str]
    ) -> tuple[Dataset, pd.DataFrame]:
        """A data set and its account. `listed` gives `mirnas` and `diseases` without a pair."""
        if (key := repr([name, misim, listed])) not in self._built:
            self._obtain(self.files.dataset(name, misim=misim).values())
            self.progress("Reading the pairs", _FETCHING_SHARE)
            entry: dict[str, Any] = {**self.files.entry(name), **listed}
            self._built[key] = build_dataset(
                name,
                self.references,
                misim=self.files.raw(MISIM) if misim else None,
                synthetic=self.config["synthetic"],
                **entry,
            )
        return self._built[key]

    @cached_property
    def references(self) -> References:
        """The references. Each file is read when it is first needed."""
        self._obtain(self.files.references().values())
        return references_in(
            {name: self.files.raw(name) for name in manifest()} | self.files.references()
        )

    def catalogue(self, **listed: Sequence[str]) -> Catalogue:
        """The workflow's catalogue, less the methods that are there only for comparison."""
        plan, config = self.predictions, self.config
        ranker, first = self.method(plan.explainer), self.method(plan.methods[0])
        dataset, account = self.build(plan.dataset, misim=first.uses_misim, **listed)
        accounts = [account, *(self.build(name)[1] for name in plan.records[1:])]
        self._obtain((paths := self.files.outside()).values())
        self.progress("Reading outside evidence", 0.4)
        outside = read_outside(
            config["evidence"],
            {file: Path(path) for file, path in paths.items()}.get,
            *(dataset.side.mirnas, dataset.side.diseases, self.references),
        )
        self.progress("Fitting the ranker; later calls reuse this fit", 0.5)
        scores, explanation = explained(ranker, dataset, config["seed"])
        if first != ranker:
            self.progress(f"Fitting {plan.methods[0]}", 0.8)
            scores = first.score_all(dataset, config["seed"])
        return build_catalogue(
            *(dataset, accounts, self.references, outside, caveat(config["evidence"])),
            *(explanation, {plan.methods[0]: scores}),
        )

    def _obtain(self, paths: Iterable[str]) -> None:
        lacking = self.files.lacking(paths)
        if lacking and self.config["synthetic"]:
            from mdaflow.synthetic.files import write_synthetic_files

            self.progress("Writing synthetic files", 0)
            write_synthetic_files(Path(self.files.raw_folder))
            return
        arrived, total = 0, sum(manifest()[name].bytes for name in lacking)

        def advance(count: int) -> None:
            nonlocal arrived
            arrived += count
            self.progress("Downloading the public files", _FETCHING_SHARE * min(arrived / total, 1))

        for name in lacking:
            download(manifest()[name], Path(self.files.raw(name)), advance)
