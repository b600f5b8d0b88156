"""One build for each card, from lists of them, within the reserve and a number of blocks."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import Ints
from .offers import Offer


def combine(
    lists: Sequence[Sequence[Offer]],
    supply: Ints,
    weightings: Ints,
    budget: Budget,
    most_nodes: float = math.inf,
) -> list[Offer] | None:
    """A depth-first search over the cards, which gives up after `most_nodes`.

    `supply` is the reserve and then the number of blocks. Under each of `weightings` (a column
    each), what is left must outweigh the least that the later cards take.
    """
    if not all(lists):
        return None
    order = sorted(range(len(lists)), key=lambda card: len(lists[card]))
    usages = [np.array([(*offer.usage, offer.usage.sum()) for offer in lists[n]]) for n in order]
    weights = [usage @ weightings for usage in usages]
    least = np.array([weight.min(axis=0) for weight in weights])
    later = least.sum(axis=0) - least.cumsum(axis=0)
    scale = 1 / np.maximum(np.linalg.norm(weightings, axis=0), 1)

    def choices(depth: int, left: Ints) -> Iterator[int]:
        """The builds that fit, with those first that leave the most room."""
        spare = (left @ weightings - later[depth]) - weights[depth]
        fitting = np.flatnonzero(spare.min(axis=1) >= 0)
        room = np.log(spare[fitting] * scale + 0.1).sum(axis=1)
        return map(int, fitting[np.argsort(-room, kind="stable")])

    seen: set[tuple[int, bytes]] = set()
    stack, chosen = [(choices(0, supply), supply)], [0] * len(order)
    while stack and len(seen) < most_nodes:
        if budget.expired:
            raise OutOfTimeError
        depth, (options, left) = len(stack) - 1, stack[-1]
        if (choice := next(options, None)) is None:
            stack.pop()
            continue
        chosen[depth], left = choice, left - usages[depth][choice]
        if len(stack) == len(order):
            return [lists[card][number] for card, number in sorted(zip(order, chosen, strict=True))]
        if (state := (depth, left.tobytes())) not in seen:
            seen.add(state)
            stack.append((choices(depth + 1, left), left))
    return None
