"""What the report calls things."""

PAPERS = {"mdscmf": "MDSCMF", "dmapred": "DMAPred"}
# The methods whose numbers in the papers are their own claims.
OWN_METHODS = ("mdscmf", "scmf", "dmapred")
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


def level(value: object) -> str:
    """A parameter's value as the config would spell it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)
