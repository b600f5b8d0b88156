"""The result of a search for the fewest blocks, from either engine."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..position import Layout

OnBlocks = Callable[[int], None] | None
"""Is told how many blocks each better completion adds, as it is found."""


class FarkasCertificate(NamedTuple):
    """Prices of blocks at which the cards cost at least `needed`, and the reserve is worth less."""

    prices: Mapping[str, int]
    needed: int


class Completion(NamedTuple):
    added: Layout | None
    """The blocks that complete the position. None is a proof that none do."""
    bound: int
    """A lower bound on the blocks that any completion adds."""
    engine: str
    method: str
    certificate: FarkasCertificate | None = None
