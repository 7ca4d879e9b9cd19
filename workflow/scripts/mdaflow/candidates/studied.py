"""How well studied a disease is, by its number of known miRNAs."""

from bisect import bisect_right

# Each group's name, under its least count.
GROUPS = {0: "0", 1: "1 to 4", 5: "5 to 19", 20: "20 to 99", 100: "100 or more"}


def group_of(known_mirnas: int) -> str:
    """The name of the group of a disease with this many known miRNAs."""
    return list(GROUPS.values())[bisect_right(list(GROUPS), known_mirnas) - 1]
