"""How data is made small enough for one file. `unpacked` in page/core.js undoes it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Hashable
from typing import Any


def packed(value: object) -> str:
    """Return `value` as deflated JSON, in Base64."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return b64encode(zlib.compress(text.encode())).decode()


class Numbering(dict[Any, int]):
    """Numbers values as they are first looked up, so that a repeated one is written once."""

    def __missing__(self, value: Hashable) -> int:
        return self.setdefault(value, len(self))
