"""How people and programs write that a cell has no value."""

_SPELLINGS = frozenset(
    {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?", "\\n"}
    | {"na", "n/a", "n.a.", "<na>", "nan", "none", "null", "unknown"}
    | {"#n/a", "#na", "#nv", "#name?", "#ref!", "#value!", "#null!", "#div/0!"}
)


def is_missing(cell: str) -> bool:
    """Say whether the text `cell` stands for no value, as `NA`, `#N/A` and `-` do."""
    # mdaflow's own tables guard a leading dash with an apostrophe.
    return cell.casefold().removeprefix("'") in _SPELLINGS
