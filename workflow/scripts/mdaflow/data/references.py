"""The label-free files behind names and side data, each read on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from mdaflow.names.diseases import DiseaseResolver, disease_resolver
from mdaflow.names.mirnas import MirnaResolver
from mdaflow.readers import mesh, mirbase, mirtarbase, ontology
from mdaflow.readers.lists import read_aliases
from mdaflow.storage import File


@dataclass(frozen=True)
class References:
    # From a name of config/sources.yaml to its file. `plan.inputs` lists those read here.
    raw: Callable[[str], Path]
    aliases: File | None = None
    mesh_descriptors: File | None = None

    @cached_property
    def trees(self) -> mesh.Trees:
        return mesh.read_trees(self.raw("mtrees2019.bin"))

    @cached_property
    def mesh_ids(self) -> dict[str, str]:
        return mesh.read_ids(self.raw("mesh-2017-ids.txt"))

    @cached_property
    def ontology(self) -> pd.DataFrame:
        return ontology.read_references(self.raw("do-mesh.tsv"))

    @cached_property
    def omim(self) -> pd.DataFrame:
        """heading, omim: linked through the Disease Ontology."""
        entries = ontology.read_references(self.raw("do-omim.tsv"))
        headings = self.ontology.assign(heading=self.ontology["reference"].map(self.mesh_ids))
        linked = headings[["doid", "heading"]].dropna().merge(entries, on="doid")
        return linked.rename(columns={"reference": "omim"})[["heading", "omim"]].drop_duplicates()

    @cached_property
    def mimminer(self) -> pd.DataFrame:
        return ontology.read_mimminer(self.raw("mimminer-sparse.txt"))

    @property
    def loci(self) -> pd.DataFrame:
        return self._mirbase[0]

    @property
    def matures(self) -> pd.DataFrame:
        return self._mirbase[1]

    @cached_property
    def sequences(self) -> pd.DataFrame:
        return mirbase.read_sequences(self.raw("mirbase-22-mature.fa"))

    @cached_property
    def targets(self) -> pd.DataFrame:
        return mirtarbase.read_targets(self.raw("mirtarbase-strong.csv"))

    @cached_property
    def mirna_resolver(self) -> MirnaResolver:
        return MirnaResolver(
            self.loci[["locus", "accession"]].to_numpy().tolist(),
            self.matures[["mature", "accession", "locus"]].to_numpy().tolist(),
            read_aliases(self.aliases).items() if self.aliases else (),
        )

    @cached_property
    def disease_resolver(self) -> DiseaseResolver:
        descriptors = mesh.read_descriptors(self.mesh_descriptors) if self.mesh_descriptors else ()
        return disease_resolver(self.trees, self.mesh_ids, self.ontology, descriptors, self.aliases)

    @cached_property
    def _mirbase(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return mirbase.read_gff(self.raw("mirbase-22-hsa.gff3"))
