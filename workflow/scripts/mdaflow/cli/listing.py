"""A list of candidates, for reading in a terminal."""

import os
import sys
from collections.abc import Iterator
from itertools import zip_longest
from shutil import get_terminal_size
from textwrap import wrap
from typing import Any

from mdaflow.candidates.wording import in_words, outside_notes
from mdaflow.cli.terminal import printable
from mdaflow.local.rank import Answer
from mdaflow.names.subjects import NOUNS, Kind
from mdaflow.storage.tables import SYNTHETIC

_ORDERS = {"score": "most likely first", "lift": "disease-specific first"}
_PIPED_WIDTH = 120
_NAME_WIDTH = 31
# Text, and its terminal style.
Line = tuple[str, str]
_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "31", "32", "33"


def summary(found: Answer, written: str, order: str, include_recorded: bool) -> list[str]:
    """The lines above a list: its title, how the `written` name was taken, what is left out."""
    subject, catalogue = found.subject, found.catalogue
    noun = NOUNS[_other(found)]
    title = f"{subject.name}: candidate {noun}s, {_ORDERS[order]}"
    lines = [f"{title} ({SYNTHETIC})" if catalogue.synthetic else title]
    if subject.rule:
        lines.append(f"Took {written!r} for {subject.name} ({subject.rule}).")
    if found.known:
        lines.append(
            f"{found.known:,} known {noun}{'s' * (found.known > 1)} in {catalogue.dataset}."
        )
    else:
        basis = "MeSH relatives" if subject.kind == "disease" else "related miRNAs"
        lines.append(
            f"No known pair in {catalogue.dataset}: the list rests on {basis} and popularity."
        )
    if found.recorded and not include_recorded:
        lines.append(
            f"Left out {found.recorded:,} already recorded under another name or a narrower "
            "heading; --include-recorded keeps them."
        )
    if subject.kind == "disease":
        lines.append(outside_notes(catalogue)[catalogue.diseases.index(subject.name)])
    return lines


def show(found: Answer, lines: list[str]) -> None:
    """Wrapped to the terminal, and in colour only on one."""
    width = get_terminal_size((_PIPED_WIDTH, 0)).columns
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    rows, other = found.rows.to_dict("records"), _other(found)
    rank_width = len(str(len(rows)))
    why_width = max(width - rank_width - _NAME_WIDTH - 4, 24)

    def painted(line: Line, width: int = 0) -> str:
        text, style = line[0].ljust(width), line[1]
        return f"\x1b[{style}m{text}\x1b[0m" if coloured and style and text else text

    def table_row(rank: object, name: list[Line], why: list[Line]) -> Iterator[str]:
        columns = (
            [(str(rank).rjust(rank_width), "")],
            _wrap(name, _NAME_WIDTH),
            _wrap(why, why_width),
        )
        for cells in zip_longest(*columns, fillvalue=("", "")):
            yield "  ".join(map(painted, cells, (rank_width, _NAME_WIDTH, 0))).rstrip()

    heading = [(lines[0], _BOLD), *((line, "") for line in lines[1:])]
    if rows and other == "disease":
        heading += [(" ".join(arm), _DIM) for arm in rows[0]["arms"]]
    text = [*map(painted, _wrap(heading, width)), ""]
    if rows:
        text += table_row("#", [(NOUNS[other], _BOLD)], [("evidence and reasons", _BOLD)])
        rule = painted(("-" * width, _DIM))
        for row in rows:
            text += [rule, *table_row(row["rank"], _candidate(row, other), _why(row))]
        text += [rule, "These are hypotheses to test; no score is a probability."]
    else:
        text.append("No candidate is left.")
    sys.stdout.buffer.write("\n".join([*text, ""]).encode(sys.stdout.encoding, "backslashreplace"))


def _wrap(lines: list[Line], width: int) -> list[Line]:
    return [
        (part, style)
        for text, style in lines
        for part in wrap(printable(text), width, subsequent_indent="  ", break_on_hyphens=False)
    ]


def _candidate(row: dict[Any, Any], kind: Kind) -> list[Line]:
    arms = row["arms"] if kind == "mirna" else []
    return [(row[kind], _BOLD), *((" ".join(arm), _DIM) for arm in arms)]


def _why(row: dict[Any, Any]) -> list[Line]:
    lines = [(f"{row['ratio']:.1f}x what popularity predicts", _DIM)]
    if row["beyond_popularity"]:
        lines = [(f"Beyond popularity: {row['ratio']:.1f}x", _GREEN)]
    if row.get("recorded"):
        lines.append((f"Already recorded: {in_words(row['recorded'])}", _RED))
    if row["outside"]:
        lines.append((f"Outside evidence: {in_words(row['outside'])}", _YELLOW))
    return lines + [(f"- {reason}", "") for reason in row["reasons"]]


def _other(found: Answer) -> Kind:
    return "mirna" if found.subject.kind == "disease" else "disease"
