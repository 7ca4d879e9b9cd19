"""Put the workflow into the wheel, under mdaflow/project/, so that `mdaflow run` works anywhere."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PROJECT = ("Snakefile", "config/**/*", "envs/**/*", "profiles/**/*", "workflow/**/*")
# What `snakemake compare` checks a run against, and what `mdaflow rank` and `explore` show.
TABLES = ("summary", "track_record", "leaderboard", "reproduction", "run_versions")
PUBLISHED = tuple(f"docs/tables/{name}.tsv" for name in TABLES)
# The library is the wheel's package already.
LEFT_OUT = {"mdaflow", "__pycache__"}


class ProjectFiles(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            return
        for pattern in (*PROJECT, *PUBLISHED):
            for file in sorted(Path(self.root).glob(pattern)):
                path = file.relative_to(self.root)
                if file.is_file() and LEFT_OUT.isdisjoint(path.parts):
                    build_data["force_include"][str(file)] = f"mdaflow/project/{path.as_posix()}"
