"""Which figure each name stands for."""

from mdaflow.evaluation.protocols import PROTOCOLS
from mdaflow.plan.runs import BASELINE
from mdaflow.report.figures.contrasts import differences_figure, leak_figure
from mdaflow.report.figures.protocols import View, protocol_figure
from mdaflow.report.figures.style import Drawing, blank
from mdaflow.report.figures.sweeps import sweep_figure
from mdaflow.report.labels import PAPERS
from mdaflow.report.results import Results

_POOLED, _BY_DISEASE = ("auc", "ap"), ("disease_auc", "disease_ap")
_RECALLS = ("recall_30", "recall_60", "recall_90")
# What it shows, its protocol, and its view.
_CURVES = {
    "mdscmf_fig1": ("5-fold cross-validation", "cv5", View(_POOLED, paper="mdscmf")),
    "mdscmf_fig2": ("global leave-one-out", "global-loocv", View(_POOLED, paper="mdscmf")),
    "mdscmf_fig3": (
        "local leave-one-out",
        "local-loocv",
        View((*_POOLED, "disease_auc"), paper="mdscmf"),
    ),
    "mdscmf_fig5": (
        "with the decomposition and without (scmf)",
        "cv5",
        View(_POOLED, methods=("mdscmf", "scmf", BASELINE), paper="mdscmf"),
    ),
    "dmapred_fig3": (
        "curves averaged over diseases",
        "cv5",
        View(_BY_DISEASE, scope="disease", paper="dmapred"),
    ),
    "dmapred_fig4": (
        "recall among each disease's top k",
        "cv5",
        View(_RECALLS, ["recall"], "disease", paper="dmapred"),
    ),
}
# What it shows, the parameters by which its sweep is found, and its metrics.
_SWEEPS = {
    "mdscmf_fig4": ("theta and sigma", ("theta", "sigma"), _POOLED),
    "dmapred_sensitivity": (
        "the weights",
        ("alpha", "beta", "lambda", "delta", "eta"),
        _BY_DISEASE,
    ),
}


def draw(results: Results, name: str) -> Drawing:
    """`name` is the figure's path under figures/, less its suffix."""
    match name.split("/"):
        case ["protocols", dataset, protocol]:
            title = f"{dataset}, {protocol}: {PROTOCOLS[protocol].description}"
            return protocol_figure(results, dataset, protocol, title, View())
        case ["sweeps", wanted]:
            sweep = next(sweep for sweep in results.sweeps if sweep.name == wanted)
            return sweep_figure(results, sweep, f"Sweep {wanted}", ("auc", "ap", "disease_auc"))
        case ["leak"]:
            return leak_figure(results)
        case ["differences_auc"]:
            return differences_figure(results, ("auc", "disease_auc"))
        case ["differences_ap"]:
            return differences_figure(results, ("ap", "disease_ap"))
    return _of_paper(results, name)


def _of_paper(results: Results, name: str) -> Drawing:
    paper, place = name.split("_")
    dataset = results.papers[paper]
    subject = (_CURVES.get(name) or _SWEEPS[name])[0]
    title = f"{PAPERS[paper]} {place.replace('fig', 'Fig. ')}: {subject}, on {dataset}"
    if name in _CURVES:
        _, protocol, view = _CURVES[name]
        return protocol_figure(results, dataset, protocol, title, view)
    _, parameters, metrics = _SWEEPS[name]
    for parameter in parameters:
        if sweep := results.sweep_of(paper, dataset, parameter):
            return sweep_figure(results, sweep, title, metrics)
    return blank(title, f"the config has no cv5 sweep of {subject} for {paper} on {dataset}")
