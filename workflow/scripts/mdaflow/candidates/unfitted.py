"""Lists for the diseases that a fit did not see."""

from mdaflow.candidates.catalogue import Catalogue


def with_unfitted(catalogue: Catalogue) -> Catalogue:
    """TODO"""
    assert catalogue.fitted == len(catalogue.diseases)
    return catalogue
