"""The resolver's answers, asked for in advance, for a program that cannot call it.

Such a program reduces a typed name to a few keys, and takes the first that a table holds. It needs
no synonym, abbreviation or former name of its own.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_lowercase

from mdaflow.names.diseases import CODE_RULES, exact_key
from mdaflow.names.mirna_spelling import MIRNA_RULES, mirna_key, parts_of
from mdaflow.names.resolution import UNKNOWN, Resolution
from mdaflow.names.subjects import Subjects
from mdaflow.names.words import WORD_RULES, rewordings, uninverted, words, words_in_order

Answers = dict[str, Resolution]

KEY_RULES = {**WORD_RULES, **CODE_RULES, **MIRNA_RULES}
_ARMS = ("", "-5p", "-3p")
_MIRGENEDB_ENDS = ("", "*", "_pre", "_5p", "_3p", "_5p*", "_3p*")


def disease_answers(subjects: Subjects) -> dict[str, Answers]:
    """Return three tables, in the order in which to try them.

    Their keys are those of `exact_key`, of `words`, and the words in spoken order.
    """
    state = subjects.disease_resolver

    def by_words(phrase: str) -> Resolution:
        # With a filler, the words cannot be taken for an abbreviation or an alias.
        return subjects.resolve(f"the {phrase}", "disease")

    phrases = [*(each for key in state["by_words"] for each in rewordings(key)), *state["trees"]]
    any_order = {key: by_words(phrase) for key, phrase in {words(p): p for p in phrases}.items()}
    in_order = {}
    for phrase in _perhaps_ordered(subjects):
        found = by_words(phrase)
        if found == by_words(" ".join(reversed(phrase.split()))):
            any_order[words(phrase)] = found
        else:
            in_order[_in_order(phrase)] = found
            any_order.pop(words(phrase), None)
    spelt = (*state["exact"], *state["spelt_out"], *subjects.diseases)
    return {
        "exact": {exact_key(name): subjects.resolve(name, "disease") for name in spelt},
        "words": _telling(any_order),
        "in_order": _telling(in_order),
    }


def mirna_answers(subjects: Subjects) -> dict[str, Answers]:
    """Return three tables by `mirna_key`, in the order in which to try them.

    The first holds only for a name with MirGeneDB's capitals, and the last for a name's `Parts`.
    """
    state = subjects.mirna_resolver

    def asked(names: Iterable[str]) -> Answers:
        return _telling({mirna_key(name): subjects.resolve(name, "mirna") for name in names})

    genes = {each for gene, _ in state["mirgenedb"] for each in (gene, gene.split("-v")[0])}
    ids = [gene + end for gene, end in product(sorted(genes), _MIRGENEDB_ENDS)]
    listed = [*state["loci"], *state["matures"]]
    own = [*(alias for alias, _ in state["aliases"]), *subjects.mirnas]
    names = [*(row[0] for row in (*listed, *state["former"])), *own]
    return {
        "mirgenedb": asked(gene for gene in ids if parts_of(mirna_key(gene))),
        "whole": asked([*(row[1] for row in listed), *map(str.lower, ids), *own]),
        "parts": asked(sorted(set(_forms(names)))),
    }


def _perhaps_ordered(subjects: Subjects) -> Iterator[str]:
    """The names in which the order of the words may matter: a data set's own, and infections."""
    state = subjects.disease_resolver
    own = [name for name in subjects.diseases if name not in state["trees"]]
    for name in map(uninverted, (*own, *state["filed"])):
        yield from (name, *rewordings(_in_order(name)))
    for name in (*state["trees"], *(key for key in state["by_words"] if " " not in key)):
        yield f"{uninverted(name)} virus infection"


def _in_order(name: str) -> str:
    return " ".join(words_in_order(name))


def _forms(names: Iterable[str]) -> Iterator[str]:
    """Each name as its locus, its gene and its family, with either arm and with none."""
    for parts in filter(None, (parts_of(mirna_key(name)) for name in names)):
        for name in (parts.stem + parts.suffix, parts.stem, parts.stem.rstrip(ascii_lowercase)):
            yield from (name + end for end in (*_ARMS, "-family"))


def _telling(answers: Answers) -> Answers:
    return {key: found for key, found in answers.items() if key and found.rule != UNKNOWN}
