"""The pages that `snakemake --report` shows: each figure and table, with its caption."""
