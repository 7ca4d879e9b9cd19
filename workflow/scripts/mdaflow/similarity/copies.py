"""Tell whether a similarity that is said to be free of labels was computed from them."""

from collections.abc import Iterator, Sequence

import numpy as np

from mdaflow.arrays import Mask, Matrix
from mdaflow.similarity.profiles import gip, wang

# A copy that was rounded to four decimals still matches.
_TOLERANCE = 6e-5
# A kernel may fill only the gaps of another similarity, so a small share of its values is enough.
# A fitted scale or power must match most: it also aligns kernels of any other whole numbers.
_SHARE, _FITTED_SHARE = 0.1, 0.5
# Chance matches a few simple fractions.
_LEAST_VALUES = 10
# Values near 0 and 1 are common in any similarity.
_MARGIN = 1e-3
_MOST_NAMES = 600


def copied_kernel(similarity: Matrix, profiles: Mask, semantics: Sequence[Matrix]) -> str:
    """Name the kernel between the rows of `profiles` that `similarity` repeats, or return "".

    It may repeat a part of it, a multiple, or a power, as another bandwidth gives. `semantics` are
    similarities between the columns, on which Wang's similarity may rest.
    """
    sample = np.arange(0, len(profiles), len(profiles) // _MOST_NAMES + 1)
    first, second = (sample[side] for side in np.triu_indices(len(sample), 1))
    given = similarity[first, second]
    for name, kernel in _kernels(profiles.astype(float), semantics):
        built = kernel[first, second]
        telling = (given > 0) & (built > _MARGIN) & (built < 1 - _MARGIN)
        if telling.any() and _repeats(given[telling], built[telling]):
            return name
    return ""


def _repeats(given: Matrix, built: Matrix) -> bool:
    scale, power = np.median(given / built), np.median(np.log(given) / np.log(built))
    fitted = [(copy, _FITTED_SHARE) for copy in (scale * built, built ** max(power, 0))]
    for expected, share in [(built, _SHARE), *fitted]:
        same = np.abs(given - expected) < _TOLERANCE
        if same.mean() >= share and len(np.unique(given[same].round(3))) >= _LEAST_VALUES:
            return True
    return False


def _kernels(profiles: Matrix, semantics: Sequence[Matrix]) -> Iterator[tuple[str, Matrix]]:
    yield "the Gaussian interaction profile kernel", gip(profiles)
    shared, degrees = profiles @ profiles.T, profiles.sum(axis=1)
    either = degrees[:, None] + degrees - shared
    yield "the cosine similarity", shared / np.sqrt(np.outer(degrees, degrees)).clip(min=1)
    yield "the Jaccard similarity", shared / either.clip(min=1)
    yield "the Hamming similarity", 1 - (either - shared) / profiles.shape[1]
    for semantic in semantics:
        yield "Wang's similarity", wang(profiles, semantic)
