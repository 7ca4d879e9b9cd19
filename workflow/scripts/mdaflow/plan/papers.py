"""Which runs and sweeps lie behind each figure, table and verdict of the two papers."""

from dataclasses import dataclass
from typing import NamedTuple

from mdaflow.plan.runs import Run, Runs
from mdaflow.plan.settings import BASELINE
from mdaflow.plan.sweeps import Sweep


class Curves(NamedTuple):
    """A figure of curves: its protocol, the methods that it is about, and the paper's rivals."""

    protocol: str
    subjects: tuple[str, ...]
    rivals: tuple[str, ...] = ()


_MDSCMF_RIVALS = ("gcaemda", "mschlmda", "nimcgcn", "hfhlmda")
_DMAPRED_RIVALS = ("dmpred", "liu-rw", "pbmda", "bnpmda", "gstrw")
CURVES = {
    "mdscmf_fig1": Curves("cv5", ("mdscmf",), _MDSCMF_RIVALS),
    "mdscmf_fig2": Curves("global-loocv", ("mdscmf",), _MDSCMF_RIVALS),
    "mdscmf_fig3": Curves("local-loocv", ("mdscmf",), ("rfmda", "bnpmda", "abmda", "vgamf")),
    "mdscmf_fig5": Curves("cv5", ("mdscmf", "scmf")),
    "dmapred_fig3": Curves("cv5", ("dmapred",), _DMAPRED_RIVALS),
    "dmapred_fig4": Curves("cv5", ("dmapred",), _DMAPRED_RIVALS),
}
# The parameters by which each figure finds its sweep.
SWEPT = {
    "mdscmf_fig4": ("theta", "sigma"),
    "dmapred_sensitivity": ("alpha", "beta", "lambda", "delta", "eta"),
}
# The methods whose numbers in a paper are its own claims.
OWN_METHODS = {"mdscmf": ("mdscmf", "scmf"), "dmapred": ("dmapred",)}
# A method's name with this ending is the variant that follows the text as closely as it allows.
PRINTED = "-printed"
CASE_TABLES = {
    "mdscmf": ("mdscmf_table1", "mdscmf_table2", "mdscmf_table3"),
    "dmapred": ("dmapred_table4", "dmapred_table4_supplement1", "dmapred_table4_supplement2"),
}
# The data sets of HMDD v3.2 and v2.0 on which the lists that a paper prints are looked up.
RELEASES = ("hmdd32", "hmdd20")
_DIAGRAMS = ("mdscmf_fig6", "dmapred_fig1", "dmapred_fig2")
# The rivals that a paper's claims name.
_OUTDONE = {"mdscmf": (), "dmapred": _DMAPRED_RIVALS}


@dataclass(frozen=True)
class Paper:
    """What the config runs for the paper `name`, on its `dataset`."""

    name: str
    dataset: str
    runs: Runs
    sweeps: dict[str, Sweep]

    def curve_runs(self, figure: str) -> list[Run]:
        """The runs behind one of `CURVES`. There are none if a method that it is about has none."""
        protocol, subjects, rivals = CURVES[figure]
        runs = self._runs(protocol, (*subjects, *rivals))
        return runs if {run.name for run in runs} >= set(subjects) else []

    def claim_runs(self, *, rivals: bool) -> list[Run]:
        """The runs behind its claims. Its ladder needs no `rivals`."""
        own = OWN_METHODS[self.name]
        methods = (*own, *(name + PRINTED for name in own), *_OUTDONE[self.name] * rivals)
        protocols = dict.fromkeys(CURVES[name].protocol for name in CURVES if self._owns(name))
        found = (self._runs(protocol, methods) for protocol in protocols)
        return [run for runs in found if any(r.name in own for r in runs) for run in runs]

    def sweep_of(self, *parameters: str) -> str | None:
        """The name of its method's sweep of the first of these parameters that has one."""
        for parameter in parameters:
            for name, sweep in self.sweeps.items():
                run = sweep.base.name, sweep.base.dataset, sweep.base.protocol
                alike = sweep.reported and run == (self.name, self.dataset, "cv5")
                if alike and parameter in sweep.about["defaults"]:
                    return name
        return None

    @property
    def claim_sweeps(self) -> list[str]:
        """The names of the sweeps behind its claims."""
        swept = (self.sweep_of(p) for name in SWEPT if self._owns(name) for p in SWEPT[name])
        return list(dict.fromkeys(filter(None, swept)))

    @property
    def figures(self) -> list[str]:
        """Those of its figures for which the config runs enough."""
        names = [name for name in CURVES if self._owns(name) and self.curve_runs(name)]
        names += [name for name in SWEPT if self._owns(name) and self.sweep_of(*SWEPT[name])]
        names += [f"{self.name}_ladder"] * bool(self.claim_runs(rivals=False))
        return sorted([*names, *filter(self._owns, _DIAGRAMS)])

    @property
    def tables(self) -> list[str]:
        """Those of its tables for which the config runs enough."""
        by_disease = self.name == "dmapred" and self.curve_runs("dmapred_fig3")
        numbered = [f"dmapred_table{number}" for number in (1, 2, 3) if by_disease]
        return [*numbered, *CASE_TABLES[self.name], f"{self.name}_verdicts"]

    def _owns(self, figure: str) -> bool:
        return figure.startswith(f"{self.name}_")

    def _runs(self, protocol: str, methods: tuple[str, ...]) -> list[Run]:
        planned = self.runs.planned.get((self.dataset, protocol), {})
        return [planned[name] for name in (*methods, BASELINE) if name in planned]
