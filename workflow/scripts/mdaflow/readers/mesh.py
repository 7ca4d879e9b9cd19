"""MeSH: tree files, tables of ids and of descriptors, and descriptor XML."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from mdaflow.errors import InputError
from mdaflow.readers.cells import read_text
from mdaflow.storage import File

# Each heading's tree numbers.
Trees = dict[str, tuple[str, ...]]

_ID = re.compile(r"D\d+")
_TREE_NUMBER = re.compile(r"[A-Z]\d+(\.\d+)*")


class Descriptor(NamedTuple):
    """A MeSH heading with its id, its places in the tree and its other names."""

    id: str
    heading: str
    tree_numbers: tuple[str, ...]
    entry_terms: tuple[str, ...]


def read_trees(path: File) -> Trees:
    """From lines of `Heading;TreeNumber`, or from descriptor XML, the only format since 2026."""
    if is_xml(path):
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
    if is_xml(path):
        return {d.id: d.heading for d in read_descriptors(path)}
    rows = re.findall(r"\t(D\d+)\t(.*\S)", read_text(path))
    if not rows:
        raise InputError(f"{path} holds no lines of a tree number, a MeSH id and a heading.")
    return dict(rows)


def read_descriptor_table(path: File) -> list[Descriptor]:
    """Read descriptor XML, or lines of id, heading, entry terms and tree numbers.

    Tabs separate those four, and `|` separates the terms and the numbers.
    """
    if is_xml(path):
        return read_descriptors(path)
    descriptors = []
    for row, line in enumerate(read_text(path).split("\n"), 1):
        cells = line.split("\t")
        if len(cells) >= 4 and _ID.fullmatch(cells[0]):
            terms, numbers = (tuple(cell.split("|")) if cell else () for cell in cells[2:4])
            descriptors.append(Descriptor(cells[0], cells[1], numbers, terms))
        elif line.strip():
            raise InputError(
                f"{path}, row {row}: {line[:60]!r} is not a MeSH id, a heading, "
                "entry terms and tree numbers."
            )
    if not descriptors:
        raise InputError(f"{path} is empty.")
    return descriptors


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


def is_xml(path: File) -> bool:
    """Tell by its suffix whether `path` is descriptor XML."""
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
