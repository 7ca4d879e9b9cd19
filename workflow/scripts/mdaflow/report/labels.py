"""What the report calls things."""

PAPERS = {"mdscmf": "MDSCMF", "dmapred": "DMAPred"}
# The methods whose papers do not write their names in capitals.
_PROPER = PAPERS | {
    "scmf": "Without MD",
    "dmpred": "DMPred",
    "liu-rw": "Liu's method",
    "popularity": "Popularity",
}
METRICS = {
    "auc": "AUC",
    "ap": "AP",
    "disease_auc": "Disease AUC",
    "disease_ap": "Disease AP",
    "recall_30": "Recall at 30",
    "recall_60": "Recall at 60",
    "recall_90": "Recall at 90",
    "precision_10": "Precision at 10",
}
HEADLINE_METRICS = ("auc", "ap", "disease_auc", "disease_ap", "recall_30")


def proper(method: str) -> str:
    """The name of a paper's method, or of one of its rivals, as the paper writes it."""
    return _PROPER.get(method, method.upper())


def figure_name(name: str) -> str:
    """`MDSCMF Fig. 1` for `mdscmf_fig1`."""
    paper, place = name.split("_")
    return f"{PAPERS[paper]} {place.replace('fig', 'Fig. ')}"


def level(value: object) -> str:
    """A parameter's value as the config would spell it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)
