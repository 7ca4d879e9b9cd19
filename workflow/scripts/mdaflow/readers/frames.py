"""A DataFrame as the text of a file, so that the one set of readers serves the API too."""

import pandas as pd


def frame_as_tsv(frame: pd.DataFrame) -> str:
    """Return `frame` as tab-separated text, to be saved as UTF-8 and read as any file is.

    Its index is written too if it holds names, as that of a 0/1 matrix does.
    """
    return with_names_of_index(frame).to_csv(sep="\t", index=False, lineterminator="\n")


def with_names_of_index(frame: pd.DataFrame) -> pd.DataFrame:
    """Return `frame` with each level of its index that holds names as a column in front."""
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    names = [
        level.to_series(frame.index, name=level.name or "")
        for level in levels
        if not pd.api.types.is_numeric_dtype(level) and level.name not in frame.columns
    ]
    return pd.concat([*names, frame], axis=1)
