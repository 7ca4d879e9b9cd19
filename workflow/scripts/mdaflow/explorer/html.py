"""The explorer as one file: its page, style, scripts and data."""

import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from mdaflow.storage.tables import SYNTHETIC

PAGE = Path(__file__).parent / "page"
_SCRIPTS = ("core.js", "search.js", "entry.js", "accuracy.js", "main.js")


def explorer_html(payload: Mapping[str, Any]) -> str:
    """The whole page, with `payload` as its data."""
    data = json.dumps(payload, separators=(",", ":"), allow_nan=False)
    return Template(_read("index.html")).substitute(
        style=_read("style.css"),
        script="\n".join(map(_read, _SCRIPTS)),
        banner=f'<div class="synthetic">{SYNTHETIC}</div>' if payload["synthetic"] else "",
        # Without a `<`, no name can end the element that holds the data.
        data=data.replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")
