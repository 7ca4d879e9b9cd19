"""What a run cost, from the benchmark file that Snakemake leaves for each job."""

from pathlib import Path

import pandas as pd


def cost_by_rule(folder: Path) -> pd.DataFrame:
    """rule, jobs, core_hours, longest_seconds, megabytes: of all jobs that left a file in `folder`.

    Each job holds one core while it runs.
    """
    rows = []
    for file in sorted(folder.rglob("*.tsv")):
        job = pd.read_csv(file, sep="\t", na_values=["-"]).iloc[-1]
        rows.append((file.relative_to(folder).with_suffix("").parts[0], job["s"], job["max_rss"]))
    jobs = pd.DataFrame(rows, columns=["rule", "seconds", "megabytes"])
    table = jobs.groupby("rule", as_index=False).agg(
        jobs=("seconds", "size"),
        core_hours=("seconds", lambda seconds: seconds.sum() / 3600),
        longest_seconds=("seconds", "max"),
        megabytes=("megabytes", "max"),
    )
    return table.sort_values("core_hours", ascending=False)
