"""What a face-down offer may turn out to be, and how likely each outcome is."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement

from ..position import Items, Position, Row
from ..rounds import PIECES_AT_ONCE

Draw = tuple[Items, float]
"""Items, and their chance."""


def possible_draws(position: Position, pool: Items, row: Row) -> list[Draw]:
    """All draws from a row. As in a playout, items are drawn from the pool with replacement."""
    if row == "buildings":
        return list(_lots(pool))
    if row == "tiles":
        name = "+".join(["drawn", *position.tiles])  # longer than any name in use
        faces = Counter(pool.tiles.values())
        draws = [(Items({name: face}), copies) for face, copies in faces.items()]
    elif row == "features":
        draws = [(Items(features=(it,)), copies) for it, copies in Counter(pool.features).items()]
    else:
        draws = [(Items(cards=(it,)), copies) for it, copies in Counter(pool.cards).items()]
    return [(items, copies / len(getattr(pool, row))) for items, copies in draws]


def systematic_sample(draws: list[Draw], deals: int, offset: float) -> list[tuple[Items, int]]:
    """How many deals each draw gets, in proportion to its chance. `offset` is random in [0, 1)."""
    ends = list(accumulate(chance for _, chance in draws))[:-1]
    shares = Counter(bisect(ends, (deal + offset) / deals) for deal in range(deals))
    return [(draws[index][0], share) for index, share in shares.items()]


def _lots(pool: Items) -> Iterator[Draw]:
    sizes, total = range(PIECES_AT_ONCE[0], PIECES_AT_ONCE[1] + 1), sum(pool.buildings.values())
    for size in sizes:
        for pieces in combinations_with_replacement(pool.buildings, size):
            lot = Counter(pieces)
            orders = math.factorial(size) / math.prod(map(math.factorial, lot.values()))
            chance = math.prod(pool.buildings[colour] / total for colour in pieces)
            yield Items(buildings=lot), orders * chance / len(sizes)
