"""One column for each card, within the reserve: a multiple-choice multidimensional knapsack.

It is a depth-first search over the cards, which remembers the remainders that it has visited. It
prunes by surrogate constraints, which are weighted sums of the knapsack's constraints: see Glover,
"Surrogate constraints", Operations Research 16 (1968). The time may be exponential in the cards.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import Ints
from .pricing import Column


def combine(
    lists: Sequence[Sequence[Column]],
    supply: Ints,
    multipliers: Ints,
    budget: Budget,
    most_nodes: float = math.inf,
) -> list[Column] | None:
    """A column from each list, or None if none fit or `most_nodes` were not enough to find them.

    `supply` is the reserve and then the number of blocks allowed. Each column of the matrix
    `multipliers` weights those into one surrogate constraint.
    """
    if not all(lists):
        return None
    order = sorted(range(len(lists)), key=lambda card: len(lists[card]))
    usages = [np.array([(*column.usage, column.usage.sum()) for column in lists[n]]) for n in order]
    weights = [usage @ multipliers for usage in usages]
    least = np.array([weight.min(axis=0) for weight in weights])
    later = least.sum(axis=0) - least.cumsum(axis=0)
    scale = 1 / np.maximum(np.linalg.norm(multipliers, axis=0), 1)

    def choices(depth: int, left: Ints) -> Iterator[int]:
        """The columns that leave enough for the later cards, those that leave the most first."""
        spare = (left @ multipliers - later[depth]) - weights[depth]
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
