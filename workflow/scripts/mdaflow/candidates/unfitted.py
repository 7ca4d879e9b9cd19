"""Lists for the diseases that a fit did not see."""

from dataclasses import fields, replace

import numpy as np

from mdaflow.candidates.catalogue import Catalogue
from mdaflow.methods.ranking.explain import CANCERS, Explanation, for_new_disease


def with_unfitted(catalogue: Catalogue) -> Catalogue:
    """Extend a ranker's fit to the diseases after the `fitted` ones, from their MeSH relatives."""
    if not (unfitted := range(catalogue.fitted, len(catalogue.diseases))):
        return catalogue
    parts = [catalogue.explanation, *(_column(catalogue, disease) for disease in unfitted)]
    names = [field.name for field in fields(Explanation)]
    joined = {name: np.concatenate([getattr(part, name) for part in parts], -1) for name in names}
    ranker = next(iter(catalogue.methods))
    return replace(catalogue, explanation=Explanation(**joined), methods={ranker: joined["scores"]})


def _column(catalogue: Catalogue, disease: int) -> Explanation:
    from mdaflow.similarity.semantic import semantic_similarity

    # One at a time, so that a list is the same whatever else is asked for with it.
    fitted, ancestors = catalogue.fitted, catalogue.ancestors
    ancestors = ancestors[(ancestors["disease"] < fitted) | (ancestors["disease"] == disease)]
    ancestors = ancestors.assign(disease=ancestors["disease"].clip(upper=fitted))
    similarity = semantic_similarity(ancestors, fitted + 1, slice(fitted, None))[0, :fitted]
    cancer = CANCERS in set(ancestors.loc[ancestors["disease"] == fitted, "heading"])
    return for_new_disease(catalogue.explanation, catalogue.known[:, :fitted], similarity, cancer)
