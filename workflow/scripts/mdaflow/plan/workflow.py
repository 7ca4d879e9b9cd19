"""The plan that the rules consult. A path here starts with Snakemake's variable `<results>`."""

import re
from collections.abc import Iterable
from itertools import chain
from os.path import normpath
from typing import Any

from mdaflow.plan.config import Config
from mdaflow.plan.files import Files
from mdaflow.plan.folders import check_results
from mdaflow.plan.methods import MethodSpec
from mdaflow.plan.predictions import plan_predictions
from mdaflow.plan.runs import BASELINE, ExternalRun, FittedRun, Run, plan_runs
from mdaflow.plan.sources import manifest
from mdaflow.plan.sweeps import plan_sweeps


class Plan:
    """The jobs and files of a checked config. `wildcards` is always a job's, from Snakemake."""

    def __init__(self, config: Config, *, under_conda: bool) -> None:
        self.config, self.under_conda = config, under_conda
        self.results, self.downloads = (normpath(config[key]) for key in ("results", "downloads"))
        self.files = Files(config)
        self.runs = plan_runs(config, under_conda=under_conda)
        self.sweeps = plan_sweeps(config, under_conda=under_conda)
        self.predictions = plan_predictions(config)
        check_results(config, self.files.supplied(self.inputs()))
        lacking = self.files.lacking(map(self.files.raw, manifest()))
        # Snakemake may delete any file that a rule can make, so one that is there matches no rule.
        self.downloadable = "|".join(map(re.escape, lacking)) or "(?!)"

    def method(self, name: str) -> MethodSpec:
        """The method of this name in the config."""
        return MethodSpec.named(name, self.config)

    def paper_method(self, paper: str, name: str = "scores") -> MethodSpec:
        """The method behind papers/PAPER/NAME.tsv: the paper's own, or the baseline."""
        own = self.method(paper).changed(self.config["papers"][paper]["parameters"])
        return self.method(BASELINE) if name == BASELINE else own

    def run(self, wildcards: Any) -> Run:
        """The run of a job's data set, protocol and method."""
        return self.runs.planned[wildcards.dataset, wildcards.protocol][wildcards.method]

    def cell(self, wildcards: Any) -> FittedRun:
        """The run of a job's sweep and cell."""
        return self.sweeps[wildcards.sweep].cells[wildcards.cell]

    def ranks(self, wildcards: Any) -> list[str]:
        """The rank files of every method under a job's data set and protocol."""
        return [
            f"<results>/evaluation/{run.dataset}/{run.protocol}/ranks/{run.name}/{part}.npz"
            for run in self.runs.planned[wildcards.dataset, wildcards.protocol].values()
            for part in (
                [f"{number + 1}-of-{run.parts}" for number in range(run.parts)]
                if isinstance(run, FittedRun)
                else ["imported"]
            )
        ]

    def measured(self, table: str) -> list[str]:
        """One of the tables of the rule `measure`, for every data set and protocol."""
        return [f"<results>/evaluation/{d}/{p}/{table}.tsv" for d, p in self.runs.planned]

    def exported(self, kind: str) -> list[str]:
        """The folders of `splits` or of `similarities` for the methods that run elsewhere."""
        return [
            f"<results>/exchange/{run.name}/{run.dataset}/{run.protocol}/{kind}"
            for run in self._every_run()
            if isinstance(run, ExternalRun)
        ]

    def saved_tables(self) -> list[str]:
        """The tables besides summary.tsv that `report.results.Results` may read."""
        gathered = ["comparisons", "costs", *(f"sweeps/{name}" for name in self.sweeps)]
        measured = (self.measured(table) for table in ("curves", "diseases", "left_out"))
        return [*(f"<results>/{name}.tsv" for name in gathered), *chain(*measured)]

    def saved_results(self) -> dict[str, Any]:
        """The fields of `report.results.Results`, bar its folder."""
        return {
            "protocols": [list(pair) for pair in self.runs.planned],
            "swept": {name: sweep.about for name, sweep in self.sweeps.items()},
            "papers": {name: paper["dataset"] for name, paper in self.config["papers"].items()},
            "synthetic": self.config["synthetic"],
        }

    def inputs(self) -> list[str]:
        """Every file that the run reads and does not compute: raw files and the user's own."""
        runs = [*self._every_run(), *(c for s in self.sweeps.values() for c in s.cells.values())]
        papers = [paper["dataset"] for paper in self.config["papers"].values()]
        files = {*self.files.outside().values(), *self.files.references().values()}
        for dataset in {*papers, *self.predictions.records, *(run.dataset for run in runs)}:
            files |= set(self.files.dataset(dataset).values())
        methods = [*map(self.method, self.predictions.methods)]
        methods += [run.method for run in runs if isinstance(run, FittedRun)]
        files |= {str(file) for method in methods if method.own for file in method.own.files}
        return sorted(files)

    def real(self, path: str) -> str:
        """`path`, for a rule that takes real results only. A demo stops before any job starts."""
        if self.config["synthetic"]:
            raise SystemExit("Error: synthetic results are neither published nor compared.")
        return path

    def _every_run(self) -> Iterable[Run]:
        return (run for runs in self.runs.planned.values() for run in runs.values())
