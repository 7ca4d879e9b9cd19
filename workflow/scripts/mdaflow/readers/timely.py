"""Timely-MDA: the pairs of HMDD v3.2, HMDD v4.0 and RNADisease v4, dated to three periods."""

import io
import pickle
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.storage import File

# The file's name for each period, and the period's last year.
PERIODS = {"train": 2018, "val": 2020, "test": 2023}
_NPY_VERSION_1 = b"\x93NUMPY\x01\x00"


class _Inert:
    """Stands in for every class and function that the pickle names. It only keeps its state."""

    def __init__(self, *_: object) -> None:
        self.state: Any = None

    def __setstate__(self, state: object) -> None:
        self.state = state


class _InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[_Inert]:
        # A class of its own, because a pickle can set attributes on whatever it is given.
        return type("Inert", (_Inert,), {})


def read_timely(path: File) -> pd.DataFrame:
    """Read Timely-MDA's reported pairs from its `.npy` file, without executing anything in it.

    The table has the columns `mirna` (a miRBase precursor accession), `disease` (a MeSH id) and
    `year` (the last year of the period in which the pair was first reported). The file's sampled
    non-pairs are not pairs, and are not read. Any other kind of file raises InputError.
    """
    content = Path(path).read_bytes()
    try:
        periods = _saved_object(content)
        rows = [
            (mirna, disease, year)
            for period, year in PERIODS.items()
            for mirna, disease in periods[period]["posi"]
        ]
        if not all(isinstance(name, str) for row in rows for name in row[:2]):
            raise ValueError("a pair is not two names")
    except Exception as error:  # a damaged pickle can raise nearly anything
        raise InputError(
            f"{path} is not Timely-MDA's file of pairs, or is damaged ({error!r}). "
            "Delete it, and it will be downloaded again."
        ) from None
    table = pd.DataFrame(rows, columns=["mirna", "disease", "year"])
    return table.astype({"mirna": str, "disease": str, "year": "int64"})


def _saved_object(content: bytes) -> Any:
    """The one object of the array that `numpy.save` pickled after its header."""
    stream = io.BytesIO(content)
    if stream.read(len(_NPY_VERSION_1)) != _NPY_VERSION_1:
        raise ValueError("it does not start as a .npy file does")
    stream.read(int.from_bytes(stream.read(2), "little"))
    (saved,) = _InertUnpickler(stream).load().state[-1]
    return saved
