"""How a long call tells its caller what it is doing."""

from collections.abc import Callable

# Called with what is being done, and the share of the whole that is behind.
Progress = Callable[[str, float], None]


def silent(doing: str, done: float) -> None:
    """The `Progress` that shows nothing."""
