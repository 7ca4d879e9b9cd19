"""Build the resolver of diseases from MeSH, the Disease Ontology and the lists of this package."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

from mdaflow.names.abbreviations import ABBREVIATIONS, SEVERAL_MEANINGS, TCGA_CODES
from mdaflow.names.diseases import DiseaseResolver, Index, exact_key
from mdaflow.names.editions import Diseases
from mdaflow.names.everyday import EVERYDAY_NAMES
from mdaflow.names.mislinked import NARROWER, UNRELATED
from mdaflow.names.parents import core_words, shorter_keys
from mdaflow.names.resolution import ALIAS, AMBIGUOUS
from mdaflow.names.subtypes import PARENTS, SUBTYPE_NAMES
from mdaflow.names.words import meaning, own_key, words

# For each rule, best first: rows of (name, heading).
Terms = Mapping[str, list[tuple[str, str]]]


def disease_resolver(
    diseases: Diseases, ontology: Iterable[Iterable[str]], aliases: Mapping[str, str]
) -> DiseaseResolver:
    """Return the resolver whose identities are the headings of `diseases`.

    `ontology` has the Disease Ontology's rows of (id, label, MeSH id). `aliases` are a user's.
    """
    trees = diseases.trees
    headings = [(heading, heading) for heading in trees]
    resolver = _with_terms(
        DiseaseResolver(trees, {}, {}, {}),
        exact={"MeSH heading": headings, "MeSH id": list(diseases.ids.items())},
        loose={"words of a MeSH heading": headings, **diseases.terms},
    )
    resolver = _with_terms(
        resolver,
        exact={
            "abbreviation": _rows(ABBREVIATIONS, trees),
            "TCGA study code": _rows(TCGA_CODES, trees),
        },
        loose={"everyday name": _rows(EVERYDAY_NAMES, trees)},
    )
    for short, meanings in SEVERAL_MEANINGS.items():
        if options := sorted(heading for heading in meanings if heading in trees):
            resolver.exact[exact_key(short)] = [AMBIGUOUS, *options]
    for name, others in SUBTYPE_NAMES.items():
        _add_names(resolver, name, others)
    resolver = _with_ontology(resolver, ontology, diseases.ids)
    for name, parents in PARENTS.items():
        resolver.listed_parents[own_key(name)] = [each for each in parents if each in trees]
    return _with_aliases(resolver, aliases)


def _with_ontology(
    resolver: DiseaseResolver, ontology: Iterable[Iterable[str]], ids: Mapping[str, str]
) -> DiseaseResolver:
    """A label that MeSH knows means what MeSH says. Any other is its link, or lies below it."""
    links: dict[tuple[str, str], list[str]] = defaultdict(list)
    for doid, label, reference in ontology:
        links[doid, label] += [ids[reference]] if reference in ids else []
    known = {label: resolver.resolve(label) for _, label in links}
    claims: dict[str, set[str]] = defaultdict(set)
    for (_, label), linked in links.items():
        for heading in [known[label].name] if known[label].name else linked:
            claims[heading or ""].add(label)

    def is_subtype(label: str, heading: str) -> bool:
        """The ontology gives the heading to another term too, or the label adds words to it."""
        found = core_words(label)
        within = (resolver.by_meaning.get(key, ()) for key in shorter_keys(found))
        shared = len(claims[heading]) > 1
        return label in NARROWER or shared or any(heading in hit[1:] for hit in within)

    codes, labels = [], []
    for (doid, label), linked in links.items():
        found = known[label]
        linked = [] if label in UNRELATED else [h for h in linked if _is_human(h, resolver)]
        if found.name or found.options:
            meant = [found.name] if found.name else found.options
            codes += [(doid, heading) for heading in meant]
        elif len(linked) > 1 or (linked and not is_subtype(label, linked[0])):
            codes += [(doid, heading) for heading in linked]
            labels += [(label, heading) for heading in linked]
        else:
            _add_names(resolver, label, [doid])
            if linked:
                resolver.linked_parents[own_key(label)] = linked
    return _with_terms(
        resolver, exact={"Disease Ontology id": codes}, loose={"Disease Ontology label": labels}
    )


def _with_aliases(resolver: DiseaseResolver, aliases: Mapping[str, str]) -> DiseaseResolver:
    """An alias may also point outside MeSH, to join two of a user's own names."""
    for name in sorted(aliases.values()):
        if not resolver.resolve(name).name:
            resolver.exact[exact_key(name)] = [ALIAS, name]
    meant = {alias: resolver.resolve(name).name or name for alias, name in aliases.items()}
    for alias, name in meant.items():
        resolver.exact[exact_key(alias)] = [ALIAS, name]
    return resolver


def _add_names(resolver: DiseaseResolver, name: str, others: Iterable[str]) -> None:
    """Make `others` stand for `name`, which only a later edition of MeSH may have."""
    heading = resolver.resolve(name).name
    for other in others:
        if heading:
            resolver.exact.setdefault(exact_key(other), ["everyday name", heading])
        else:
            resolver.spelt_out[exact_key(other)] = name


def _with_terms(resolver: DiseaseResolver, exact: Terms, loose: Terms) -> DiseaseResolver:
    """The resolver with further names, which never overrule those that it has."""
    key_of = cache(words)
    by_words = _index(loose, key_of) | resolver.by_words
    # Where two diseases have terms with the same words, the spelling decides.
    as_spelt = {
        rule: [
            (term, heading)
            for term, heading in rows
            if by_words.get(key_of(term), [])[1:] != [heading]
        ]
        for rule, rows in loose.items()
        if rule.startswith("MeSH")
    }
    human = {heading for heading in resolver.trees if _is_human(heading, resolver)}
    # A tumor is not always a cancer, so "cancer" has synonyms only in the heading of a site.
    general = {
        f"{rule}, by synonyms": [
            (key, heading)
            for key, heading in dict.fromkeys((key_of(term), heading) for term, heading in rows)
            if heading in human and ("cancer" not in key or "Neoplasms" in heading)
        ]
        for rule, rows in loose.items()
    }
    return replace(
        resolver,
        exact=_index({**exact, **as_spelt}, exact_key) | resolver.exact,
        by_words=by_words,
        by_meaning=_index(general, meaning) | resolver.by_meaning,
    )


def _is_human(heading: str, resolver: DiseaseResolver) -> bool:
    """A disease of animals is found by its own terms alone: mammary cancer is not one."""
    of_animals = any(number.startswith("C22") for number in resolver.trees[heading])
    return not of_animals and not heading.endswith("Experimental")


def _index(terms: Terms, key: Callable[[str], str]) -> Index:
    """The first rule that knows a key decides it."""
    index: Index = {}
    for rule, rows in terms.items():
        headings = defaultdict(set)
        for term, heading in rows:
            headings[key(term)].add(heading)
        index = {k: [rule, *sorted(found)] for k, found in headings.items() if k} | index
    return index


def _rows(
    names: Mapping[str, Iterable[str]], headings: Mapping[str, object]
) -> list[tuple[str, str]]:
    return [(name, heading) for heading in names if heading in headings for name in names[heading]]
