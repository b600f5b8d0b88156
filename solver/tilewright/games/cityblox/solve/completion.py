"""What either engine answers."""

from collections.abc import Mapping
from typing import NamedTuple

from ..position import Layout


class Tariff(NamedTuple):
    """Prices at which any builds of the cards cost more than the reserve is worth."""

    prices: Mapping[str, int]
    needed: int


class Completion(NamedTuple):
    added: Layout | None
    """The blocks that complete the position. None is a proof that none do."""
    bound: int
    """No completion adds fewer."""
    engine: str
    method: str
    proof: Tariff | None = None
