"""Two R data files of measurements: the microRNAome's read counts, and TCGA's tumour AUCs."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from mdaflow.errors import InputError

T = TypeVar("T")
_AUC_COLUMNS = {"miRNA.Accession": "accession", "AUC": "auc", "Lower95": "low", "Upper95": "high"}


def read_counts(path: Path) -> tuple[pd.DataFrame, "pd.Series[str]"]:
    """Return the microRNAome: reads of each mature miRNA by sample, and each sample's cell type."""

    def parts(saved: Any) -> tuple[pd.DataFrame, "pd.Series[str]"]:
        counts, samples = saved["expression_df"], saved["metadata"].set_index("Sample")
        return counts, samples.loc[counts.columns, "CellType"].astype(str)

    return _read(path, parts)


def read_tumour_aucs(path: Path) -> pd.DataFrame:
    """Return cohort, accession, auc, low, high: how well each arm tells tumour from normal."""

    def table(saved: Any) -> pd.DataFrame:
        cohorts = {
            str(name): rows for name, rows in saved.items() if isinstance(rows, pd.DataFrame)
        }
        rows = pd.concat(cohorts, names=["cohort"]).reset_index("cohort")
        return rows.rename(columns=_AUC_COLUMNS)[["cohort", *_AUC_COLUMNS.values()]].dropna()

    return _read(path, table)


def _read(path: Path, take: Callable[[Any], T]) -> T:
    import rdata  # slow to import

    try:
        # It warns of each R class that it reads as a plain list or table.
        with warnings.catch_warnings(action="ignore"):
            return take(
                rdata.read_rda(path, default_encoding="latin1", force_default_encoding=True)
            )
    except Exception as error:  # a damaged file can raise nearly anything
        raise InputError(f"{path} is not the R file that is expected ({error!r}).") from None
