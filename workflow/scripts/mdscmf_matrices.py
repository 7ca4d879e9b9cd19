"""Write MDSCMF's fused similarities and its decomposition, from all pairs."""

from dataclasses import fields
from typing import TYPE_CHECKING

from job import logged
from mdaflow.contract.method import Method
from mdaflow.data.store import load_dataset
from mdaflow.methods._constrained import Fusion
from mdaflow.methods._decomposed import cleaned
from mdaflow.storage.tables import write_matrix

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake):
    dataset = load_dataset(snakemake.input.dataset)
    method = Method(**snakemake.params.method)
    data, keywords = method.training_on_all(dataset), method.keywords
    fusion = Fusion(*(keywords[field.name] for field in fields(Fusion)))
    kept = cleaned(data, keywords["phi"], keywords["solver"])
    mirnas, diseases = dataset.side.mirnas, dataset.side.diseases
    for name, (matrix, rows, columns) in {
        "mirna_similarity": (fusion.similarity(data, "mirna").toarray(), mirnas, mirnas),
        "disease_similarity": (fusion.similarity(data, "disease").toarray(), diseases, diseases),
        "cleaned": (kept, mirnas, diseases),
        "outliers": (data.pairs - kept, mirnas, diseases),
    }.items():
        write_matrix(matrix, rows, columns, snakemake.output[name], synthetic=dataset.synthetic)
