"""What a first call does: read the raw files, and make all that the cache keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mdaflow.candidates.build import build_catalogue
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.candidates.inputs import FETCHING_SHARE, PUBLIC_DATASET, Inputs, Progress
from mdaflow.data.account import assemble, tally
from mdaflow.data.outside import caveat, read_outside
from mdaflow.data.references import References
from mdaflow.data.resolved import resolve_rows
from mdaflow.data.vocabulary import subjects_of
from mdaflow.plan.inputs import DATASET_FILES
from mdaflow.readers.pairs import read_pairs
from mdaflow.readers.tables import read_columns


def fresh_fit(
    inputs: Inputs,
    files: Mapping[str, Path],
    progress: Progress,
    mirnas: Sequence[str] = (),
    diseases: Sequence[str] = (),
) -> tuple[Catalogue, dict[str, Any]]:
    """The catalogue, and the documents that go with it."""
    progress("Reading the pairs", FETCHING_SHARE)
    pairs = read_pairs(inputs.pairs or files[DATASET_FILES[PUBLIC_DATASET][0]])
    progress("Settling names", 0.35)
    references = References(files.__getitem__, inputs.aliases, inputs.mesh_descriptors)
    rows = resolve_rows(pairs, references, mirbase_only=not inputs.pairs)
    name = inputs.pairs.name if inputs.pairs else PUBLIC_DATASET
    dataset, account = assemble(name, rows, references, mirnas=mirnas, diseases=diseases)

    progress("Reading outside evidence", 0.45)
    databases = [_with_direction(entry, inputs) for entry in inputs.databases()]
    outside = read_outside(
        databases, files.get, dataset.side.mirnas, dataset.side.diseases, references
    )
    added = "".join(f", with {name}" for name in (*mirnas, *diseases))
    progress(f"Fitting the ranker{added}; later calls reuse this fit", 0.55)
    catalogue = build_catalogue(
        replace(dataset, synthetic=inputs.demo),
        references,
        outside,
        seed=inputs.seed,
        outside_caveat=caveat(databases),
    )
    progress("Saving the fit", 0.95)
    return catalogue, {
        "account": (account.assign(synthetic=True) if inputs.demo else account).to_dict("list"),
        "tally": tally(account),
        "subjects": vars(subjects_of(dataset, account, references)),
    }


def _with_direction(entry: dict[str, Any], inputs: Inputs) -> dict[str, Any]:
    """A user's own table may have a column `direction`."""
    own = inputs.own_files.get(entry["file"])
    if own and "direction" in read_columns(own, ["mirna", "disease"], ["direction"]):
        return entry | {"direction": "direction"}
    return entry
