"""The label-free files behind names and side data, each read on first use."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mdaflow.errors import InputError
from mdaflow.names.disease_index import disease_resolver
from mdaflow.names.diseases import DiseaseResolver
from mdaflow.names.editions import Diseases, merged
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.plan.sources import is_there
from mdaflow.plan.whole import check_whole
from mdaflow.readers import mesh, mirbase, mirtarbase, ontology
from mdaflow.readers.lists import read_aliases
from mdaflow.storage import File

Values = Mapping[str, Any]
# Given the name of a part of the references and a function that reads it, returns its values.
Keep = Callable[[str, Callable[[], Values]], Values]


class References:
    """MeSH, miRBase and the other reference files, and the resolvers that are built from them."""

    def __init__(
        self,
        raw: Callable[[str], Path],
        aliases: File | None = None,
        mesh_descriptors: File | None = None,
        keep: Keep = lambda _, read: read(),
    ) -> None:
        """`raw` gives the file for a name of config/sources.yaml; `plan.inputs` lists those read.

        `aliases` is a user's alias table, and `mesh_descriptors` is descriptor XML of any year.
        `keep` may give a part from an archive, in place of reading its files again.
        """
        self._raw, self.aliases, self.mesh_descriptors = raw, aliases, mesh_descriptors
        self._keep = keep

    def raw(self, name: str) -> Path:
        """Return the file for a name of config/sources.yaml, unless it is cut short."""
        path = self._raw(name)
        check_whole(name, path)
        return path

    def optional(self, name: str) -> Path | None:
        """Return the file for one of `OPTIONAL_FILES`, or None if it could not be fetched."""
        return self.raw(name) if is_there(self._raw(name)) else None

    @cached_property
    def trees(self) -> mesh.Trees:
        """The tree numbers of every heading of MeSH 2019, on which the benchmarks rest."""
        return mesh.read_trees(self.raw("mtrees2019.bin"))

    @cached_property
    def mesh_ids(self) -> dict[str, str]:
        """The heading of every id of MeSH 2017."""
        return mesh.read_ids(self.raw("mesh-2017-ids.txt"))

    @cached_property
    def diseases(self) -> Diseases:
        """The diseases of MeSH 2024, with the headings, ids and terms of the other years."""
        paths = [self.raw("mesh-2024-descriptors.tsv"), self.raw("mtrees2019.bin")]
        editions = [mesh.read_descriptor_table(paths[0])]
        if not any(number.startswith("C") for d in editions[0] for number in d.tree_numbers):
            raise InputError(f"{paths[0]} holds no diseases. Is it cut short?")
        if self.mesh_descriptors:
            editions.append(mesh.read_descriptors(self.mesh_descriptors))
        if mesh.is_xml(paths[1]):
            # XML in place of the tree file is the user's choice of year.
            editions.insert(0, mesh.read_descriptors(paths[1]))
            trees = {}
        else:
            trees = self.trees
        codes = {heading: code for code, heading in self.mesh_ids.items()}
        older = [
            mesh.Descriptor(codes.get(heading, ""), heading, trees.get(heading, ()), ())
            for heading in {**codes, **trees}
        ]
        return merged(*editions, older)

    @property
    def disease_ids(self) -> dict[str, str]:
        """The `ids` of `diseases`, which are kept with their resolver and so need no reading."""
        ids: dict[str, str] = self._disease_names["ids"]
        return ids

    @cached_property
    def ontology(self) -> pd.DataFrame:
        """doid, label, reference: the Disease Ontology's links to MeSH ids."""
        return ontology.read_references(self.raw("do-mesh.tsv"))

    @cached_property
    def omim(self) -> pd.DataFrame:
        """reference, omim: MeSH ids and OMIM entries, linked through the Disease Ontology."""

        def read() -> pd.DataFrame:
            entries = ontology.read_references(self.raw("do-omim.tsv"))
            entries = entries[["doid", "reference"]].rename(columns={"reference": "omim"})
            return self.ontology.merge(entries, on="doid")

        return self._table("omim", read)

    @cached_property
    def mimminer(self) -> pd.DataFrame:
        """first, second, similarity: MimMiner's similarities between OMIM entries."""
        path = self.raw("mimminer-sparse.txt")
        return self._table("mimminer", lambda: ontology.read_mimminer(path))

    @cached_property
    def loci(self) -> pd.DataFrame:
        """locus, accession, chromosome, start, end, strand: the hairpins placed in the genome."""
        return self._table("loci", lambda: self._mirbase[0])

    @cached_property
    def matures(self) -> pd.DataFrame:
        """locus, mature, accession: the products of those hairpins."""
        return self._table("matures", lambda: self._mirbase[1])

    @cached_property
    def sequences(self) -> pd.DataFrame:
        """mature, accession, sequence: every human mature miRNA."""
        path = self.raw("mirbase-22-mature.fa")
        return self._table("sequences", lambda: mirbase.read_sequences(path))

    @cached_property
    def targets(self) -> pd.DataFrame:
        """mature, gene, pmid: miRTarBase's targets."""
        if not (path := self.optional("mirtarbase-strong.csv")):
            return mirtarbase.NO_TARGETS
        return self._table("targets", lambda: mirtarbase.read_targets(path))

    @cached_property
    def mirgenedb(self) -> dict[str, str]:
        """The miRBase locus of each gene that MirGeneDB accepts, by its id there."""
        path = self.optional("mirgenedb-2-human.csv")
        return mirbase.read_mirgenedb(path) if path else {}

    @cached_property
    def mirna_resolver(self) -> MirnaResolver:
        """The resolver of miRNAs, with the user's aliases."""
        return MirnaResolver(**self._keep("mirnas", self._read_mirnas))

    @cached_property
    def disease_resolver(self) -> DiseaseResolver:
        """The resolver of diseases, with the user's aliases."""
        return DiseaseResolver(**self._disease_names["resolver"])

    def _table(self, name: str, read: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        return pd.DataFrame(self._keep(name, lambda: {name: read().reset_index(drop=True)})[name])

    def _read_mirnas(self) -> Values:
        """The arguments of a `MirnaResolver`."""
        loci = dict(self.loci[["locus", "accession"]].to_numpy().tolist())
        matures = self.matures[["mature", "accession", "locus"]].to_numpy().tolist()
        history = mirbase.read_history(self.raw("mirbase-aliases.txt"))
        # A few genes, such as mir-378g, have a sequence but no place in the genome.
        hairpins = {names[-1]: code for code, names in history.items() if "-mir-" in names[-1]}
        unplaced = self.sequences[~self.sequences["accession"].isin(self.matures["accession"])]
        for mature, code in unplaced[["mature", "accession"]].to_numpy().tolist():
            if (locus := mature.lower()) in hairpins:
                loci[locus] = hairpins[locus]
                matures.append([mature, code, locus])
        current = {*loci.items(), *((mature, code) for mature, code, _ in matures)}
        former = {(name, code) for code, names in history.items() for name in names} - current
        return {
            "loci": list(loci.items()),
            "matures": matures,
            "aliases": list(self._aliases.items()),
            "former": sorted(former),
            "mirgenedb": list(self.mirgenedb.items()),
        }

    @cached_property
    def _disease_names(self) -> Values:
        def read() -> Values:
            links = self.ontology[["doid", "label", "reference"]].to_numpy().tolist()
            resolver = disease_resolver(self.diseases, links, self._aliases)
            return {"ids": self.diseases.ids, "resolver": resolver.state()}

        return self._keep("diseases", read)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return read_aliases(self.aliases) if self.aliases else {}

    @cached_property
    def _mirbase(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return mirbase.read_gff(self.raw("mirbase-22-hsa.gff3"))
