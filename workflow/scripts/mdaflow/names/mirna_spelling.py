"""The parts of a miRNA's name, however a paper or a program writes them."""

import re
import unicodedata
from dataclasses import dataclass

_KIND = r"(?:let|mir|mirna|micro-?rna)"
_NAME = re.compile(
    r"(?:(?:hsa|has|human)-?)?(?:(?:pre|pri)-?)?(?:hsa-)?"
    rf"(?:{_KIND}-?(?=let))?(?P<kind>{_KIND})-?"
    r"(?P<number>\d+)(?:-?(?P<letters>[a-z]{1,2}))??"
    r"(?:(?:-|(?<=[a-z]))(?P<locus>\d+))?(?:-(?P<arm>[35]p)(?:-\d)?)?"
    # The minor arm's mark, then what Affymetrix and MirGeneDB append.
    r"(?:-?[*#]|-?star)?(?:(?:-[sx])?-st|-pre|-pri)?(?P<group>-family|-cluster)?"
)
_SPECIES = re.compile(
    r"(?!hsa|has|pre|pri|anti|ago|mir|exo|onco)[a-z]{3,4}\d?-(?:mir|let|lin|bantam)"
)
# R writes a dot for every other sign.
_SEPARATORS = re.compile(r"[\s_.~\u2010-\u2015\u2212-]+")
_BETWEEN_NAMES = re.compile(
    r"-?[/|+;,&]-?(?:and-)?|-and-|(?<=[35]p)-(?=\d+[a-z]*(?:-\d)?-[35]p|\d\d\d$|hsa-)"
)
# All that another program needs to make a `mirna_key` and its `Parts`.
MIRNA_RULES = {
    "mirna": _NAME.pattern,
    "species": _SPECIES.pattern,
    "separators": _SEPARATORS.pattern,
    "between_names": _BETWEEN_NAMES.pattern,
}


@dataclass(frozen=True)
class Parts:
    """The name hsa-miR-16-2-3p has the stem `hsa-mir-16`, the suffix `-2` and the arm `-3p`."""

    stem: str
    suffix: str
    arm: str
    # The name ends in "family" or "cluster".
    is_group: bool


def mirna_key(written: str) -> str:
    """Return `written` in lower case, with a hyphen for every separator."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", written).casefold()).strip("-")


def parts_of(key: str) -> Parts | None:
    """Return the parts of a `mirna_key`, or None if it is not shaped like a human miRNA's name."""
    if not (found := _NAME.fullmatch(key)):
        return None
    kind = "let" if found["kind"] == "let" else "mir"
    suffix, arm = (f"-{part}" if part else "" for part in found.group("locus", "arm"))
    stem = f"hsa-{kind}-{found['number']}{found['letters'] or ''}"
    return Parts(stem, suffix, arm, bool(found["group"]))


def is_other_species(key: str) -> bool:
    """Tell whether a `mirna_key` starts with the code of a species that is not human."""
    return bool(_SPECIES.match(key))


def names_in(written: str) -> list[str]:
    """Return each name of a list such as `miR-221/222` or `miR-34b/c`, spelt out.

    Anything else comes back as the one name that it is.
    """
    first, *rest = _BETWEEN_NAMES.split(mirna_key(written))
    names = [first]
    for short in rest:
        if not (previous := parts_of(names[-1])):
            return [written]
        names.append(_spelt_out(short, previous))
    return names if rest and parts_of(names[-1]) else [written]


def _spelt_out(short: str, previous: Parts) -> str:
    if re.fullmatch(r"[35]p", short):
        return f"{previous.stem}{previous.suffix}-{short}"
    if previous.suffix and re.fullmatch(r"\d(-[35]p)?", short):
        return f"{previous.stem}-{short}"
    if re.fullmatch(r"[a-z]{1,2}(-.*)?", short):
        return re.sub(r"[a-z]*$", "", previous.stem) + short
    if short[:1].isdigit():
        # All of let is number 7: let-7a/98 ends in miR-98.
        is_let = "let" in previous.stem and re.match(r"7(?!\d)", short)
        return f"hsa-{'let' if is_let else 'mir'}-{short}"
    return short
