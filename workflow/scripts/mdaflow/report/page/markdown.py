"""The few pieces of Markdown that the results page needs. Users' text stays text."""

import re
from collections.abc import Callable, Iterable, Sequence

import pandas as pd

_SPECIAL = re.compile(r"([\\`*\[\]<>|&$~]|(?<!\w)_|_(?!\w))")


def cell(value: object) -> str:
    """A value as text that cannot be taken for Markdown. A missing one is empty."""
    if value is None or value is pd.NA or value != value:
        return ""
    if isinstance(value, float):
        if value.is_integer() or abs(value) >= 100:
            return f"{value:.0f}"
        return f"{value:.3f}" if abs(value) >= 0.0005 else f"{value:.0e}"
    return _SPECIAL.sub(r"\\\1", " ".join(str(value).split()))


def table(rows: pd.DataFrame) -> str:
    """Without the columns that hold nothing."""
    cells = rows.astype(object).map(cell)
    cells = cells.loc[:, (cells != "").any()]
    if cells.empty:
        return "This run has none."
    header = [cell(name).replace("_", " ") for name in cells.columns]
    return grid([[name[:1].upper() + name[1:] for name in header], *cells.to_numpy().tolist()])


def grid(rows: Sequence[Sequence[str]]) -> str:
    """A table of `rows` that are Markdown already. The first is its header."""
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def folded(summary: str, caller: Callable[[], str]) -> str:
    """The body of a template's `call` block, hidden until `summary` is clicked."""
    return f"<details><summary>{summary}</summary>\n\n{caller()}\n\n</details>\n\n"


def contents(page: str) -> str:
    """A line of links to the sections of `page`."""
    titles = re.findall(r"^## (.+)", page, re.MULTILINE)
    anchors = (re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles)
    return " · ".join(f"[{title}](#{to})" for title, to in zip(titles, anchors, strict=True))


def listed(names: Iterable[str]) -> str:
    """The names as code, joined by commas and a last "and"."""
    *first, last = [f"`{name}`" for name in names] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def with_interval(value: float, low: float, high: float) -> str:
    """As in `0.912 (0.901-0.920)`."""
    if pd.isna(value):
        return ""
    return f"{value:.3f}" if pd.isna(low) else f"{value:.3f} ({low:.3f}-{high:.3f})"
