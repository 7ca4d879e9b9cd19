"""MeSH: tree files, the table of descriptor ids, and descriptor XML."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from mdaflow.errors import InputError
from mdaflow.readers.cells import read_text
from mdaflow.readers.tables import read_columns
from mdaflow.storage import File

# Each heading's tree numbers.
Trees = dict[str, tuple[str, ...]]

_TREE_NUMBER = re.compile(r"[A-Z]\d+(\.\d+)*")


@dataclass(frozen=True)
class Descriptor:
    id: str
    heading: str
    tree_numbers: tuple[str, ...]
    entry_terms: tuple[str, ...]


def read_trees(path: File) -> Trees:
    """From lines of `Heading;TreeNumber`, or from descriptor XML, the only format since 2026."""
    if _is_xml(path):
        return {d.heading: d.tree_numbers for d in read_descriptors(path) if d.tree_numbers}
    trees = defaultdict(set)
    for row, line in enumerate(read_text(path).split("\n"), 1):
        heading, _, number = line.strip().rpartition(";")
        if heading and _TREE_NUMBER.fullmatch(number):
            trees[heading].add(number)
        elif line.strip():
            raise InputError(f"{path}, row {row}: {line[:60]!r} is not `Heading;TreeNumber`.")
    if not trees:
        raise InputError(f"{path} is empty.")
    return {heading: tuple(sorted(numbers)) for heading, numbers in trees.items()}


def read_ids(path: File) -> dict[str, str]:
    """The heading of each descriptor id, from NLM's table or from descriptor XML."""
    if _is_xml(path):
        return {d.id: d.heading for d in read_descriptors(path)}
    table = read_columns(path, ["Desc Ui", "Term"])
    return dict(zip(table["Desc Ui"].tolist(), table["Term"].tolist(), strict=True))


def read_descriptors(path: File) -> list[Descriptor]:
    """Streamed, plain or gzipped: memory holds one record of the 300 MB at a time."""
    try:
        descriptors = list(_descriptors(path))
    except (
        ElementTree.ParseError,
        OSError,
        EOFError,
        zlib.error,
        LookupError,
        ValueError,
    ) as error:
        raise InputError(f"Cannot read {path} as MeSH descriptor XML: {error}.") from error
    if not descriptors:
        raise InputError(f"{path} holds no MeSH descriptors. Is it a saved error page?")
    return descriptors


def _is_xml(path: File) -> bool:
    return Path(path).suffix.lower() in (".xml", ".gz")


def _descriptors(path: File) -> Iterator[Descriptor]:
    with Path(path).open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        for _, element in ElementTree.iterparse(stream):
            if element.tag == "DescriptorRecord":
                yield _descriptor(element)
                element.clear()


def _descriptor(record: ElementTree.Element) -> Descriptor:
    # Paths start at the record: it also names other descriptors, deeper down.
    def texts(path: str) -> list[str]:
        return [text for e in record.iterfind(path) if (text := " ".join((e.text or "").split()))]

    ids, headings = texts("DescriptorUI"), texts("DescriptorName/String")
    if not ids or not headings:
        raise ValueError("a record lacks its DescriptorUI or DescriptorName")
    terms = set(texts("ConceptList/Concept/TermList/Term/String")) - {headings[0]}
    numbers = texts("TreeNumberList/TreeNumber")
    return Descriptor(ids[0], headings[0], tuple(sorted(numbers)), tuple(sorted(terms)))
