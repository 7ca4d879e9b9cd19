"""For each kind of number in config/quoted.tsv, the claim in words and how ours is measured."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Any

import pandas as pd

from mdaflow.evaluation.metrics import DISEASE_METRICS
from mdaflow.evaluation.paired import Estimates, Fits
from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.plan.papers import PRINTED
from mdaflow.plan.settings import ALL_LABELS, AUDITS, BASELINE, HONEST
from mdaflow.report import verdicts
from mdaflow.report.diseases import paired_tests, rival_fits
from mdaflow.report.labels import METRICS, level
from mdaflow.report.paper import PaperResults
from mdaflow.report.results import where
from mdaflow.report.verdicts import Finding

_WORDING = {
    "value": "{metric}{of}, {protocol}",
    "lowest": "Lowest {metric} of the 15 diseases",
    "highest": "Highest {metric} of the 15 diseases",
    "wins": "Of the 15 diseases, those where its {metric} is best",
    "lead": "Lead over {subject} in {metric}",
    "p": "Ahead of {subject} in {metric}: p of a paired t-test",
    "best": "Best {subject}, by {metric}",
    "confirmed": "Confirmed of the {metric}{of}{by}",
}
Row = dict[str, Any]


def wording(claim: Any) -> str:
    """A row of quoted.tsv in words."""
    variant = "" if claim.method == claim.paper else f"{claim.method}: "
    return variant + _WORDING[claim.statistic].format(
        metric=METRICS.get(claim.metric, claim.metric.replace("_", " ")),
        protocol=claim.protocol,
        subject=claim.subject,
        of=claim.disease and f" for {claim.disease}",
        by=claim.subject and f", by {claim.subject}",
    )


@dataclass(frozen=True, eq=False)
class RunClaim:
    """A row of quoted.tsv that a protocol's runs can test. Comparisons are on shared splits."""

    paper: PaperResults
    claim: Any

    def row(self) -> Row:
        """Its columns of the reproduction table. There are none if its method did not run."""
        claim = self.claim
        ran = claim.protocol in self.paper.comparisons
        honest = self._estimates.unaudited(claim.method) if ran else None
        if not honest or self._found(honest) is None:
            return {"note": f"{claim.subject} did not run." if honest and claim.subject else ""}
        fits = {HONEST: honest} | {audit: (claim.method, audit) for audit in AUDITS}
        values = {setting: self._found(each) for setting, each in fits.items()}
        findings = {s: self._finding(fits[s], v) for s, v in values.items() if v is not None}
        interval = self._figure(honest) if claim.statistic == "value" and not claim.disease else {}
        return {
            **{setting.replace("-", "_"): value for setting, value in values.items()},
            "printed": self._found(self._estimates.unaudited(claim.method + PRINTED)),
            "popularity": self._baseline(honest),
            **{bound: interval.get(bound) for bound in ("low", "high")},
            "sampled": self._estimates.is_sample(honest),
            "design": self._estimates.describe(claim.method),
            "verdict": verdicts.verdict(findings),
            "note": self._note(honest),
        }

    @property
    def _estimates(self) -> Estimates:
        return self.paper.comparisons[self.claim.protocol].estimates

    @cached_property
    def _rivals(self) -> list[str]:
        named = where(self.paper.quoted, statistic="value")["method"].unique()
        return [name for name in named if name != self.claim.method]

    @cached_property
    def _rivals_run(self) -> list[str]:
        return [name for name in self._rivals if self._estimates.unaudited(name)]

    def _found(self, fits: Fits | None) -> float | None:
        if not (fits and self._estimates.ran(fits)):
            return None
        match self.claim.statistic:
            case "lead":
                found = self._paired(fits, self._rival(fits)).get("difference")
            case "p":
                found = self._test(fits).get("t_test_p")
            case "wins":
                found = self._wins(fits)
            case "value" if not self.claim.disease:
                found = self._figure(fits).get("value")
            case _:
                found = self._picked(*self.paper.by_disease(self.claim.metric, fits))
        return None if found is None or pd.isna(found) else float(found)

    def _baseline(self, honest: Fits) -> Any:
        """Popularity in the method's place. A p-value has no direction, so it would mislead."""
        baseline = self._estimates.unaudited(BASELINE)
        match self.claim.statistic:
            case _ if not baseline or self.claim.statistic == "p":
                return None
            case "lead" | "wins":
                return self._found(baseline)
            case "value" if not self.claim.disease:
                return self._paired(honest, baseline).get("baseline_value")
        return self._picked(self.paper.by_disease(self.claim.metric, honest, baseline)[1])

    def _finding(self, fits: Fits, found: float) -> Finding:
        claim = self.claim
        if claim.statistic == "wins":
            every = self._rivals_run == self._rivals
            return verdicts.of_wins(found, claim.quoted, every_rival_ran=every)
        if claim.statistic == "p":
            return verdicts.of_test(found, self._test(fits)["difference"])
        return verdicts.of_figure(found, claim.quoted, claim.metric, *self._doubt(fits))

    def _doubt(self, fits: Fits) -> tuple[float, str]:
        """How far a fuller run could move the figure, and why."""
        if self._estimates.is_sample(fits):
            # The interval's whole width, since a small sample's interval is itself uncertain.
            return self._figure(fits)["high"] - self._figure(fits)["low"], "a sample"
        if PROTOCOLS[self.claim.protocol].folds == 1:
            return 0, ""
        # Other folds move one disease's figure by about the tolerance, and a mean by less.
        one_disease = self.claim.disease or self.claim.statistic in ("lowest", "highest")
        share = 1 if one_disease else 0.5 if self.claim.metric in DISEASE_METRICS else 0.25
        spread = share * verdicts.tolerance(self.claim.metric)
        ran = [self._estimates.outcomes[m] for m in (fits[0], self.claim.subject) if m]
        return spread / sqrt(min(each.design.repeats for each in ran)), "too few repeats"

    def _note(self, honest: Fits) -> str:
        if self.claim.statistic == "wins":
            return f"Of its {len(self._rivals)} rivals, {', '.join(self._rivals_run)} ran."
        if self.claim.statistic != "p":
            return ""
        few, every = self._test(honest), self._test(honest, featured=False)
        return (
            f"Over the paper's {few['diseases']} diseases its {HONEST} lead is "
            f"{few['difference']:+.3f}. Over all {every['diseases']} it is "
            f"{every['difference']:+.3f}, with p = {every['t_test_p']:.2g}."
        )

    def _rival(self, fits: Fits) -> Fits | None:
        """Like for like: the printed variant's rival is the rival's printed variant."""
        name = self.claim.subject + PRINTED * fits[0].endswith(PRINTED)
        return rival_fits(self._estimates, name, fits[1])

    def _figure(self, fits: Fits) -> Row:
        return self._of_metric(self._estimates.metrics(fits))

    def _paired(self, ours: Fits, theirs: Fits | None) -> Row:
        return self._of_metric(self._estimates.differences(ours, theirs) if theirs else [])

    def _of_metric(self, rows: list[Row]) -> Row:
        return next((row for row in rows if row["metric"] == self.claim.metric), {})

    def _picked(self, diseases: "pd.Series[float]") -> float:
        if self.claim.disease:
            return float(diseases[self.claim.disease])
        return diseases.min() if self.claim.statistic == "lowest" else diseases.max()

    def _test(self, fits: Fits, *, featured: bool = True) -> dict[str, float]:
        if not (rival := self._rival(fits)):
            return {}
        both = self.paper.by_disease(self.claim.metric, fits, rival, featured=featured)
        return paired_tests(*both)

    def _wins(self, fits: Fits) -> float | None:
        rivals = [rival_fits(self._estimates, name, fits[1]) for name in self._rivals_run]
        pairs = [self.paper.by_disease(self.claim.metric, fits, rival) for rival in rivals]
        ahead = [ours > theirs for ours, theirs in pairs]
        return pd.concat(ahead, axis=1).all(axis=1).sum() if ahead else None


def best_value(paper: PaperResults, claim: Any) -> Row:
    """The reproduction table's columns for the claim that a parameter's value is the best."""
    name, chosen = claim.subject, level(claim.quoted)
    if not (sweep := next((each for each in paper.sweeps if name in each.defaults), None)):
        return {}
    # For each value, the best cell that has it.
    cells = where(sweep.along(name), metric=claim.metric).sort_values("behind", kind="stable")
    profiles = {
        setting: where(cells, similarities=setting).drop_duplicates(name).set_index(name)
        for setting in (HONEST, ALL_LABELS)
    }
    profiles = {setting: rows for setting, rows in profiles.items() if chosen in rows.index}
    if HONEST not in profiles:
        return {"note": "The sweep leaves out the paper's value."}
    theirs = profiles[HONEST].loc[chosen]
    behind = "{behind:.4f} less ({behind_low:.4f} to {behind_high:.4f})".format_map(dict(theirs))
    return {
        **{s.replace("-", "_"): float(rows.index[0]) for s, rows in profiles.items()},
        "design": f"{theirs['n']} fits a cell",
        "verdict": verdicts.verdict({s: verdicts.of_best(r, chosen) for s, r in profiles.items()}),
        "note": "Chosen on test folds."
        + f" The paper's value scores {behind}." * bool(theirs["behind"]),
    }
