"""Counting a mosaic part by part, and counting only what a budget affords."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ....answers import Budget
from ....bitboard import Cover, OutOfTimeError, Tally
from ....bitboard.parts import independent_parts
from ....bitboard.purse import Purse, affordable_covers
from ....bitboard.symmetry import Automorphism

Counter = Callable[..., Tally]
"""Takes a cover, `at_most`, and a `stage` to name the count within a checkpoint."""


def count_affordable(
    counter: Counter,
    budget: Budget,
    cover: Cover,
    purse: Purse | None = None,
    at_most: int | None = None,
    stage: str = "all",
    **_shortcuts: Any,
) -> Tally:
    """The sum, over covers that are wholly affordable, of the product of their parts' counts."""
    total = Tally(0, True, "parts")
    try:
        for number, affordable in enumerate(affordable_covers(cover, purse, budget)):
            wanted = at_most and at_most - total.found
            found, is_complete = _product(counter, affordable, wanted, f"{stage}-{number}")
            total = total._replace(found=total.found + found)
            if not is_complete or (at_most and total.found >= at_most):
                return total._replace(is_complete=False)
    except OutOfTimeError:
        return total._replace(is_complete=False)
    return total


def _product(counter: Counter, cover: Cover, at_most: int | None, stage: str) -> tuple[int, bool]:
    product, is_complete = 1, True
    for number, (part, _) in enumerate(independent_parts(cover)):
        tally = counter(part, at_most=at_most, stage=f"{stage}-{number}")
        if not tally.found:
            return 0, tally.is_complete
        product, is_complete = product * tally.found, is_complete and tally.is_complete
    return product, is_complete


def each_affordable(
    each: Callable[[Cover, Budget], Iterator[list[int]]],
    cover: Cover,
    purse: Purse | None,
    budget: Budget,
) -> Iterator[list[int]]:
    """Raises `OutOfTimeError`."""
    for affordable in affordable_covers(cover, purse, budget):
        yield from each(affordable, budget)


def purse_for_orbits(purse: Purse | None, symmetry: Automorphism) -> Purse | None:
    """In `fixed_by`, one piece stands for all that it turns into, and so costs as much as all."""
    if purse is None:
        return None
    pieces = np.arange(len(purse.prices))
    prices, image = purse.prices.copy(), symmetry.pieces
    while (is_other := image != pieces).any():
        prices += purse.prices[image] * is_other
        image = np.where(is_other, symmetry.pieces[image], image)
    return purse._replace(prices=prices)
