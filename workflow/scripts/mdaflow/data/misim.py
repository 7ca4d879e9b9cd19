"""MISIM, a published miRNA similarity, on the grid of a data set."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mdaflow.data.dataset import Dataset
from mdaflow.names.loci import without_locus
from mdaflow.plan.whole import check_whole
from mdaflow.readers.matrices import read_misim
from mdaflow.storage import File


def with_misim(dataset: Dataset, path: File) -> Dataset:
    """Return `dataset` with the matrix of misim.zip at `path`.

    Twin loci share a row. A miRNA that MISIM lacks is similar only to itself.
    """
    check_whole("misim.zip", Path(path))
    stems = [without_locus(name).lower() for name in dataset.side.mirnas]
    misim = read_misim(path)
    matrix = misim.reindex(index=stems, columns=stems, fill_value=0).to_numpy(np.float32, copy=True)
    np.fill_diagonal(matrix, 1)
    return replace(dataset, misim=matrix)
