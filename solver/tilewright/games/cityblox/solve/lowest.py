"""The tie-break among equally good builds: a flat one if there is any, and otherwise a low one.

The position is solved flat as well as stacked. If stacking wins, each card's blocks are then laid
again in one level or two, where a short search finds a way.
"""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....protocol import Engine
from ..position import Card, Layout, Position
from .completion import Completion
from .engines import choose_engine, find_completion
from .search.fewest import can_search

_SECONDS = 2.0
"""The time allowed for a search that only breaks a tie."""


class Lowest(NamedTuple):
    completion: Completion
    ground: Completion | None
    """What was found by adding to level 1 alone. None at 2 and 2B, or if the time ran out."""


def find_lowest(
    position: Position,
    engine: Engine,
    budget: Budget,
    is_any_enough: bool,
    is_flat_asked: bool = False,
) -> Lowest:
    """Complete a position. With `is_flat_asked`, the flat search may take half of the time."""
    counts: list[int] = []
    budget = budget.showing(lambda: min(counts, default=None))
    on_blocks = None if is_any_enough else counts.append
    find = partial(find_completion, is_any_enough=is_any_enough, on_blocks=on_blocks)
    if position.has_notch_rule or position.height == 1:
        completion = find(position, engine, budget)
        return Lowest(completion, None if position.has_notch_rule else completion)
    choose_engine(position, engine)  # refuses before any work is done

    ground = None
    with suppress(OutOfTimeError):
        share = budget.share(min(budget.remaining / 2, math.inf if is_flat_asked else _SECONDS))
        ground = find(replace(position, height=1), engine, share)
    if ground is None and budget.expired:
        raise OutOfTimeError
    if ground is None or ground.added is None:
        completion = find(position, engine, budget)
        return Lowest(_lowered(position, completion, engine, budget), ground)

    bound = 0
    if not is_any_enough:
        with suppress(OutOfTimeError):
            completion = find(position, engine, budget)
            if completion.added is not None and len(completion.added) < len(ground.added):
                return Lowest(_lowered(position, completion, engine, budget), ground)
            bound = completion.bound
    return Lowest(ground._replace(bound=bound), ground)


def _lowered(
    position: Position, completion: Completion, engine: Engine, budget: Budget
) -> Completion:
    if completion.added is None:
        return completion
    share, added = budget.share(min(budget.remaining / 2, _SECONDS)).quiet(), completion.added
    builds = (_rebuilt(position, card, added, engine, share) for card in position.cards)
    return completion._replace(added=tuple(block for build in builds for block in build))


def _rebuilt(
    position: Position, card: Card, added: Layout, engine: Engine, budget: Budget
) -> Layout:
    """A card's share of the added blocks, laid out again in one level or two if they allow it."""
    own = tuple(block for block in added if block.card == card.name)
    emptied = position.only(card).with_stock(dict.fromkeys(position.stock, 0))
    alone = emptied.given(block.piece for block in own)
    top = max((block.level for block in own), default=1)
    with suppress(OutOfTimeError):
        for height in range(1, min(top, 3)):
            lower = replace(alone, height=height)
            if engine == "cp-sat" or can_search(lower):
                rebuilt = find_completion(lower, engine, budget, is_any_enough=True).added
                if rebuilt is not None:
                    return rebuilt
    return own
