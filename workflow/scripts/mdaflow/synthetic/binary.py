"""The synthetic files that are NumPy's or R's own formats."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.plan.inputs import TIMELY_FILE
from mdaflow.readers.timely import PERIODS
from mdaflow.synthetic.world import World

_CELL_TYPES = ["Synthetic_cell_A", "Synthetic_cell_B", "Synthetic_cell_C", "Plasma"]


def later_pairs(world: World) -> dict[str, bytes]:
    """Timely-MDA's file. Like the real one it is a pickle, which mdaflow never runs."""
    accessions = world.later["mirna"].map(world.loci.set_index("locus")["accession"])
    ids = world.later["disease"].map(world.diseases.set_index("heading")["id"])
    pairs = list(zip(accessions.tolist(), ids.tolist(), world.later["year"], strict=True))
    periods: Any = {
        period: {"posi": [pair[:2] for pair in pairs if pair[2] == year], "nega": []}
        for period, year in PERIODS.items()
    }
    np.save(content := io.BytesIO(), periods)
    return {TIMELY_FILE: content.getvalue()}


def measurements(world: World) -> dict[str, bytes]:
    """The microRNAome's file and TCGA's."""
    rng, matures = np.random.default_rng(0), world.matures
    samples = [f"S{number}" for number in range(3 * len(_CELL_TYPES))]
    levels = rng.lognormal(2, 3, (len(matures), len(_CELL_TYPES))).repeat(3, axis=1)
    counts = pd.DataFrame(
        rng.poisson(levels).astype(float), pd.Index(matures["mature"], dtype=object), samples
    )
    about = pd.DataFrame({"Sample": samples, "CellType": np.repeat(_CELL_TYPES, 3)}, dtype=object)
    auc = rng.uniform(0.55, 0.95, len(matures)).round(2)
    cohort = pd.DataFrame({"miRNA.Accession": matures["accession"].astype(object), "AUC": auc})
    cohort = cohort.assign(Lower95=(auc - 0.04).round(2), Upper95=(auc + 0.04).round(2))
    return {
        "micrornaome-2022.rda": _r_file("rda", {"expression_df": counts, "metadata": about}),
        "tcga-tumour-normal-auc.rds": _r_file("rds", {"TCGA-BRCA": cohort, "TCGA-READ": cohort}),
    }


def _r_file(kind: str, content: dict[str, pd.DataFrame]) -> bytes:
    import rdata  # slow to import

    with TemporaryDirectory() as folder:
        # Compression would stamp the time into the file.
        getattr(rdata, f"write_{kind}")(path := Path(folder, kind), content, compression=None)
        return path.read_bytes()
