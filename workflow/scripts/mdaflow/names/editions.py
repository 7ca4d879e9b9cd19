"""One set of diseases from several years of MeSH."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from mdaflow.readers.mesh import Descriptor

# Diseases, and mental disorders.
_DISEASE_BRANCHES = ("C", "F03")


@dataclass(frozen=True)
class Diseases:
    """MeSH's diseases, each under one heading."""

    # The tree numbers of each heading, within the branches of diseases.
    trees: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # The heading of each id.
    ids: dict[str, str] = field(default_factory=dict)
    # For each rule, best first: rows of (term, heading).
    terms: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))


def merged(main: Iterable[Descriptor], *others: Iterable[Descriptor]) -> Diseases:
    """Return the diseases of the edition `main`, with what `others` add to them.

    A descriptor of another year joins the disease that has its id, or else its heading as a term.
    Where there is none, it is a disease of its own.
    """
    diseases = Diseases()
    named: dict[str, str] = {}
    taken: set[str] = set()
    for position, edition in enumerate([main, *others]):
        rule = "MeSH term of another year" if position else "MeSH entry term"
        added = []
        for record in edition:
            numbers = [n for n in record.tree_numbers if n.startswith(_DISEASE_BRANCHES)]
            heading = diseases.ids.get(record.id)
            if not heading and not numbers:
                continue
            heading = heading or named.get(record.heading.casefold())
            if not heading:
                heading = record.heading
                # Another year may have given the number to another disease: stand beside it.
                diseases.trees[heading] = tuple(f"{n}x" if n in taken else n for n in numbers)
                taken.update(numbers)
            if record.id:
                diseases.ids[record.id] = heading
            added += [(term, heading) for term in (record.heading, *record.entry_terms)]
        diseases.terms[rule] += [(term, heading) for term, heading in added if term != heading]
        named = {term.casefold(): heading for term, heading in added} | named
    return diseases
