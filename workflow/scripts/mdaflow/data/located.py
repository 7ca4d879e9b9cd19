"""The references, from the files that `plan.files.Files` has located."""

from collections.abc import Mapping
from pathlib import Path

from mdaflow.data.references import References


def references_in(files: Mapping[str, str]) -> References:
    """Read from `files`, which holds at least those of `Files.references`."""
    return References(
        lambda name: Path(files[name]), files.get("aliases"), files.get("mesh_descriptors")
    )
