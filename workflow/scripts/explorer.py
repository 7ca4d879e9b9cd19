"""Write the explorer."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from job import logged
from mdaflow.candidates.catalogue import load_catalogue, load_documents
from mdaflow.explorer.html import explorer_html
from mdaflow.explorer.payload import payload
from mdaflow.storage.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    content = payload(
        load_catalogue(files.catalogue, zip(params.methods, files.scores, strict=True)),
        params.top,
        json.loads(load_documents(files.catalogue)["other_names"]),
        track_record=read_table(files.track_record),
        leaderboard=read_table(files.leaderboard),
        reproduction=read_table(files.reproduction),
    )
    Path(snakemake.output.page).write_text(explorer_html(content), encoding="utf-8", newline="")
