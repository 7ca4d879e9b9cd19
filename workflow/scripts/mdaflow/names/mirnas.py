"""From what people write to one human miRNA. Twin loci share one identity, such as hsa-mir-16."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

from mdaflow.names.loci import without_locus
from mdaflow.names.mirna_resolution import MirnaResolution, among, joined
from mdaflow.names.mirna_spelling import Parts, is_other_species, mirna_key, names_in, parts_of
from mdaflow.names.resolution import ALIAS, OTHER_SPECIES, UNKNOWN, WITHDRAWN
from mdaflow.names.words import spelling

Rows = Iterable[Iterable[str]]

FORMER_NAME = "former name"
# What follows the gene in a MirGeneDB id: a variant, an arm, the precursor.
_AFTER_GENE = re.compile(r"(-v\d)?(?P<arm>-[35]p)?(-pre|-pri|\*)?$")


class MirnaResolver:
    """Gives each written name of a human miRNA its identity, by the rules of docs/names.md."""

    def __init__(
        self, loci: Rows, matures: Rows, aliases: Rows = (), former: Rows = (), mirgenedb: Rows = ()
    ) -> None:
        """Take rows of (locus, accession) and (mature, accession, locus), as miRBase spells them.

        `aliases` are a user's rows of (alias, name); those that name no miRNA are ignored.
        `former` has rows of (former name, accession), and `mirgenedb` of (its id, locus).
        """
        tables = {"loci": loci, "matures": matures, "aliases": aliases}
        tables |= {"former": former, "mirgenedb": mirgenedb}
        self._state = {name: sorted(map(list, rows)) for name, rows in tables.items()}
        self._loci: dict[str, list[str]] = defaultdict(list)
        self._arms: dict[str, list[str]] = defaultdict(list)
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._answers: dict[str, MirnaResolution] = {}
        self._coded: dict[str, str] = {}
        for locus, code in self._state["loci"]:
            self._loci[without_locus(locus)].append(locus)
            self._coded[code.lower()] = locus
        for mature, code, locus in self._state["matures"]:
            self._arms[locus].append(mature)
            self._sources[mature.lower()].append(locus)
            self._coded[code.lower()] = mature
        self._families: dict[str, list[str]] = defaultdict(list)
        for identity in self._loci:
            self._families[identity.rstrip(ascii_lowercase)].append(identity)
        # What a former name is called now, as a locus or a mature miRNA; "" if it was withdrawn.
        self._renamed: dict[str, set[str]] = defaultdict(set)
        for name, code in self._state["former"]:
            key = mirna_key(name).rstrip("*")
            for each in (key, without_locus(key)):
                self._renamed[each].add(self._coded.get(code.lower(), ""))
        self._mirgenedb = {_gene_id(gene): locus for gene, locus in self._state["mirgenedb"]}
        self._aliases = {
            mirna_key(alias): name
            for alias, name in self._state["aliases"]
            if self._resolve(name).name
        }

    def state(self) -> dict[str, list[list[str]]]:
        """Return plain lists, fit for JSON: `MirnaResolver(**state)` is this resolver again."""
        return self._state

    def resolve(self, written: str) -> MirnaResolution:
        """Return the gene that `written` names. A family or a list has its genes as options."""
        if written not in self._answers:
            meant = self._aliases.get(mirna_key(written))
            found = self._resolve(meant or written)
            self._answers[written] = replace(found, rule=ALIAS) if meant else found
        return self._answers[written]

    def identity(self, written: str) -> str:
        """Return a key that is equal for two names of one miRNA, in miRBase or outside it."""
        if name := self.resolve(written).name:
            return name
        parts = parts_of(mirna_key(written))
        return parts.stem + parts.suffix if parts and not parts.is_group else spelling(written)

    def split(self, written: str) -> list[str]:
        """Return the names in a list of several genes, such as `miR-221/222`, or else `written`."""
        return [written] if self.resolve(written).name else names_in(written)

    def members(self, written: str) -> Sequence[str]:
        """Return the genes of the family that `written` names, or may name.

        miRBase's miR-146 became miR-146a, but an author may mean miR-146b too.
        """
        found, parts = self.resolve(written), parts_of(mirna_key(written))
        if parts and not parts.suffix and found.rule == FORMER_NAME:
            return self._families.get(parts.stem, ())
        return found.options

    def most_exact(self, written: str, names: Iterable[str]) -> list[str]:
        """Return those of one gene's `names` that fit the loci and arms of `written` best.

        They are the narrowest that cover it, or else all that overlap it.
        """

        def products(name: str) -> set[tuple[str, str]]:
            found = self.resolve(name)
            return set(product(found.loci or [""], found.matures or [""]))

        own, held = products(written), {name: products(name) for name in names}
        if covering := {name: len(theirs) for name, theirs in held.items() if own <= theirs}:
            return [name for name, size in covering.items() if size == min(covering.values())]
        return [name for name, theirs in held.items() if own & theirs]

    def suggestions(self, written: str, limit: int = 5) -> list[str]:
        """Return the genes with the number in `written`. Another number is another gene."""
        number = re.search(r"\d+", written)
        kinds = ["let"] if "let" in written.casefold() else ["mir", "let"]
        stems = [f"hsa-{kind}-{number[0].lstrip('0')}" for kind in kinds] if number else []
        return [gene for stem in stems for gene in self._families.get(stem, ())][:limit]

    def _resolve(self, written: str) -> MirnaResolution:
        key = mirna_key(written)
        if key in self._coded:
            return self._current(self._coded[key], "miRBase accession")
        if is_other_species(key):
            return MirnaResolution(None, OTHER_SPECIES)
        if len(names := names_in(written)) > 1:
            return joined([self._resolve(name) for name in names], "list of one gene's names")
        parts, locus = parts_of(key), self._mirgenedb.get(_gene_id(key))
        # Only the capitals tell MirGeneDB's Hsa-Mir-147 from miRBase's former hsa-mir-147.
        if locus and (not parts or written.strip().startswith("Hsa-Mir-")):
            arm = "".join(re.findall(r"-[35]p", key)[:1])
            return self._current(locus + arm, "MirGeneDB 2.0 id")
        if not parts:
            return MirnaResolution(None, UNKNOWN)
        found = self._by_name(parts)
        if not found.name and len(parts.suffix) > 2:
            ends = [self._resolve(name) for name in (parts.stem, f"mir{parts.suffix}")]
            # A cluster is named after its ends: miR-17-92.
            if all(end.name or end.options for end in ends):
                return among(joined(ends, "").options)
        if parts.is_group:
            family = self._families.get(parts.stem.rstrip(ascii_lowercase), ())
            return among(family) if family else found
        return found

    def _by_name(self, parts: Parts) -> MirnaResolution:
        stem, locus = parts.stem, parts.stem + parts.suffix
        if found := self._listed(parts):
            return found
        # A former name means the gene, whichever arm bore it, unless it states the arm.
        stated = self._renamed.get(locus + parts.arm, set()) if parts.arm else set()
        now = (stated | self._renamed.get(locus, set())) - {""}
        family = self._families.get(stem, ()) if stem not in self._loci else ()
        # miR-34 was renamed before miRBase listed mature miRNAs, and has since meant the family.
        if now and (len(family) < 2 or parts.suffix or any("-miR-" in name for name in now)):
            hairpins = [name + parts.arm for name in now if "-miR-" not in name]
            names = sorted(stated - {""} or hairpins or now)
            return joined([self._current(name, "") for name in names], FORMER_NAME)
        if family:
            return among(family)
        return MirnaResolution(None, WITHDRAWN if locus in self._renamed else UNKNOWN)

    def _current(self, name: str, rule: str) -> MirnaResolution:
        parts = parts_of(mirna_key(name))
        found = self._listed(parts) if parts else None
        if not found:
            return MirnaResolution(None, UNKNOWN)
        return replace(found, rule=rule) if found.name else found

    def _listed(self, parts: Parts) -> MirnaResolution | None:
        """What the name means in today's miRBase, if it is there."""
        locus = parts.stem + parts.suffix
        if parts.arm and (mature := locus + parts.arm) in self._sources:
            loci, rule = self._sources[mature], "mature miRNA"
        else:
            loci = [each for each in self._loci.get(parts.stem, ()) if locus in (each, parts.stem)]
            rule = "twin locus" if parts.suffix else "several loci" if loci[1:] else "miRBase name"
            mature = parts.stem + parts.arm
        identities = {without_locus(each) for each in loci}
        if len(identities) != 1:
            return among(identities) if identities else None
        arms = sorted({arm for each in loci for arm in self._arms.get(each, ())})
        stated = [arm for arm in arms if parts.arm and arm.lower() == mature]
        return MirnaResolution(identities.pop(), rule, (), tuple(loci), tuple(stated or arms))


def _gene_id(mirgenedb_id: str) -> str:
    return _AFTER_GENE.sub("", mirna_key(mirgenedb_id))
