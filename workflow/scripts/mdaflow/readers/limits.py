"""How large an input may be. HMDD v4.0 has 53,553 rows."""

from mdaflow.errors import InputError

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 20_000_000
# Similarity matrices grow with the square of either side.
MAX_NAMES = 6_000
# Names as written, before they are resolved and merged.
MAX_SPELLINGS = 50_000


def check_size(what: object, size: int, limit: int, unit: str) -> None:
    """Refuse `what` if its `size` is past the `limit`."""
    if size > limit:
        raise InputError(f"{what} is too large: {size:,} {unit}, and the limit is {limit:,}.")


def check_grid(mirnas: int, diseases: int) -> None:
    """Refuse a data set with too many names or cells."""
    check_size("The data set", mirnas, MAX_NAMES, "miRNAs")
    check_size("The data set", diseases, MAX_NAMES, "diseases")
    check_size("The data set", mirnas * diseases, MAX_CELLS, "miRNA-disease combinations")
