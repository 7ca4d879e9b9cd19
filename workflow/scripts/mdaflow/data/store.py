"""A data set on disk: one archive, names included, that loads in milliseconds."""

from typing import Any

from mdaflow.data.dataset import Dataset, Side
from mdaflow.storage import File
from mdaflow.storage.archives import load_archive, save_archive


def save_dataset(dataset: Dataset, path: File) -> None:
    """Write `dataset` to the archive `path`."""
    save_archive({"dataset": dataset}, path, compressed=True)


def load_dataset(path: File) -> Dataset:
    """Read the archive that `save_dataset` wrote."""
    saved = load_archive(path)["dataset"]
    side: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in saved.pop("side").items()
    }
    return Dataset(side=Side(**side), **saved)
