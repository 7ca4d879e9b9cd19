"""What a header says that its column is."""

import re

# Other headers for a column, best first, compared without case, spaces or punctuation.
_SYNONYMS = {
    "mirna": "mir microrna mirnaname mirname micrornaname mirnaid mirid micrornaid mirnas "
    "micrornas maturemirna",
    "disease": "diseasename diseases diseaseterm disorder condition phenotype cancertype cancer",
    "pmid": "pubmedid pubmed pmids pubmedids referencespmid referencepmid",
    "category": "code evidencecode evidencecategory",
    "causality": "causal",
    "mesh_name": "meshheading meshterm",
    "label": "known labels",
    "direction": "regulation",
    "score": "scores prediction predictedscore probability",
}
# What R, pandas and Excel write above a column that nobody named.
_AUTOMATIC = re.compile(r"|x|\d|(v|x|var|column ?|unnamed: |\.\.\.)\d+", re.IGNORECASE)


def header_key(header: str) -> str:
    """Return `header` without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", header.casefold())


def header_keys(column: str) -> list[str]:
    """Return the keys of the headers that `column` may have, best first."""
    return [header_key(column), *_SYNONYMS.get(column, "").split()]


def is_header(cell: str, *columns: str) -> bool:
    """Say whether `cell` is a header of one of `columns`."""
    return any(header_key(cell) in header_keys(column) for column in columns)


def is_automatic(row: list[str]) -> bool:
    """Say whether `row` is a header that a program made up, such as `V1, V2` or `0, 1`."""
    return all(map(_AUTOMATIC.fullmatch, row))
