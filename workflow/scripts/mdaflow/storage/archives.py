"""Arrays and tables on disk: a NumPy archive whose outline is JSON. Nothing is pickled."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mdaflow.storage import File
from mdaflow.storage.atomic import writing

# Readers strip control characters, so no user's name can be taken for one of these keys.
_ARRAY, _TABLE, _TEXTS = "\0array", "\0table", "\0texts"
_OUTLINE = ".json"


def fields_of(instance: Any) -> dict[str, Any]:
    """The fields of a dataclass, as `load_archive` would give them back. Nothing is copied."""
    values = {field.name: getattr(instance, field.name) for field in fields(instance)}
    return {name: fields_of(v) if is_dataclass(v) else v for name, v in values.items()}


def save_archive(content: Mapping[str, Any], path: File, *, compressed: bool = False) -> None:
    """Save named values: any nesting of arrays, tables, dataclasses and what JSON holds."""
    arrays: dict[str, Any] = {}

    def outline(value: Any) -> Any:
        if isinstance(value, pd.DataFrame):
            return {_TABLE: dict(value.items())}
        if isinstance(value, pd.Series) and not pd.api.types.is_numeric_dtype(value):
            codes, texts = pd.factorize(value.fillna(""))
            return {_TEXTS: [texts.tolist(), codes.astype(np.int32)]}
        if is_dataclass(value):
            return fields_of(value)
        # An array that stands in two places is saved once.
        key = next((key for key, saved in arrays.items() if saved is value), str(len(arrays)))
        arrays[key] = np.asarray(value)
        return {_ARRAY: key}

    for name, value in content.items():
        text = json.dumps(value, default=outline, separators=(",", ":"))
        arrays[name + _OUTLINE] = np.frombuffer(text.encode(), np.uint8)
    with writing(path) as file:
        (np.savez_compressed if compressed else np.savez)(file, allow_pickle=False, **arrays)


def load_archive(path: File, *names: str) -> dict[str, Any]:
    """Load the values of these names, or all. A dataclass comes back as a dict of its fields."""
    with Path(path).open("rb") as file, np.load(file) as archive:
        array = cache(archive.__getitem__)

        def value(outline: dict[str, Any]) -> Any:
            if _TEXTS in outline:
                texts, codes = outline[_TEXTS]
                return pd.array(texts, "str").take(codes)
            if _TABLE in outline:
                return pd.DataFrame(outline[_TABLE])
            return array(outline[_ARRAY]) if _ARRAY in outline else outline

        saved = [key.removesuffix(_OUTLINE) for key in archive if key.endswith(_OUTLINE)]
        return {
            name: json.loads(archive[name + _OUTLINE].tobytes(), object_hook=value)
            for name in names or saved
        }
