"""The explorer as one file: its page, style, scripts and data."""

import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from mdaflow.storage.tables import SYNTHETIC

PAGE = Path(__file__).parent / "page"
_SCRIPTS = (
    *("core", "names", "question", "search", "widgets", "facts", "candidates", "export", "pairs"),
    *("marking", "entry", "record", "leaderboard", "claims", "main"),
)


def explorer_html(payload: Mapping[str, Any]) -> str:
    """Return the whole page, given what `payload` returned."""
    data = json.dumps(payload, separators=(",", ":"), allow_nan=False)
    return Template(_read("index.html")).substitute(
        style=_read("style.css"),
        script="\n".join(_read(f"{name}.js") for name in _SCRIPTS),
        banner=f'<div class="synthetic">{SYNTHETIC}</div>' if payload["synthetic"] else "",
        # All text is packed, so no name can end the element that holds the data.
        data=data,
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")
