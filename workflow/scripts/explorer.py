"""Write the explorer."""

from typing import TYPE_CHECKING

from job import logged
from mdaflow.candidates.catalogue import Catalogue
from mdaflow.explorer.html import explorer_html
from mdaflow.explorer.payload import payload
from mdaflow.storage.archives import load_archive
from mdaflow.storage.atomic import write_text
from mdaflow.storage.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    files, params = snakemake.input, snakemake.params
    content = payload(
        Catalogue.restored(load_archive(files.catalogue)),
        params.top,
        load_archive(files.names),
        track_record=read_table(files.track_record),
        leaderboard=read_table(files.leaderboard),
        reproduction=read_table(files.reproduction),
    )
    write_text(explorer_html(content), snakemake.output.page)
