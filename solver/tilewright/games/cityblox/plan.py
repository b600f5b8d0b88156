"""What either engine answers."""

from collections.abc import Mapping
from typing import NamedTuple

from .parts import Layout


class Plan(NamedTuple):
    added: Layout | None
    """The blocks that complete the position. None is a proof that none do."""
    bound: int
    """No completion adds fewer."""
    engine: str
    method: str
    prices: Mapping[str, int] | None = None
    """Where these proved the reserve too small: at them, the builds cost more than it is worth."""
