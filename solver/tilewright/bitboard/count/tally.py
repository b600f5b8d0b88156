"""The result of a count."""

from typing import NamedTuple


class Tally(NamedTuple):
    found: int
    """The count if it is complete, and otherwise a lower bound."""
    is_complete: bool
    method: str
    steps: int = 0
