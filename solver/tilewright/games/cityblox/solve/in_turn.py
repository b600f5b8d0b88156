"""Cards built one after another, each finished lot returning its blocks.

A finished lot returns all that it took, so finishing one never hurts another.
"""

from collections.abc import Iterator

from ....answers import Budget
from ....protocol import Engine
from ..position import Card, Layout, Position
from .engines import choose_engine, find_completion
from .hints import Hint, best_move
from .lots import lots_of


def can_build_in_turn(position: Position, budget: Budget) -> bool:
    if len(position.cards) == 1:
        return False
    return _builds(position, list(position.cards), "auto", budget, is_any_enough=True) is not None


def hint_in_turn(position: Position, engine: Engine, budget: Budget) -> Hint | None:
    """A move on a card that can be finished first. Its `rest` is in the order of building."""
    if position.level == "1" or not can_build_in_turn(position, budget):
        return None
    waiting = [lot.card for lot in lots_of(position) if lot.bare]
    position = position.returning(card for card in position.cards if card not in waiting)
    waiting.sort(key=lambda card: -len(position.built_on(card)))
    hints = []
    for card, added in _ready(position, waiting, engine, budget, is_any_enough=False):
        alone = position.only(card)
        hints.append((card, best_move(alone, added, choose_engine(alone, engine), budget)))
        if hints[-1][1].move is not None:
            break
    first, (move, rest, _) = hints[-1]
    waiting.remove(first)
    later = _builds(position.returning([first]), waiting, engine, budget, is_any_enough=False)
    assert later is not None
    return Hint(move, (*rest, *later), is_proved=False)


def _builds(
    position: Position, waiting: list[Card], engine: Engine, budget: Budget, is_any_enough: bool
) -> Layout | None:
    """The blocks to add, in an order in which the reserve allows them."""
    added: Layout = ()
    while waiting:
        ready = dict(_ready(position, waiting, engine, budget, is_any_enough))
        waiting = [card for card in waiting if card not in ready]
        if waiting and not any(map(position.built_on, ready)):
            return None
        added += tuple(block for build in ready.values() for block in build)
        position = position.returning(ready)
    return added


def _ready(
    position: Position, cards: list[Card], engine: Engine, budget: Budget, is_any_enough: bool
) -> Iterator[tuple[Card, Layout]]:
    """Those that the reserve could finish now, each with the blocks to add."""
    for card in cards:
        added = find_completion(position.only(card), engine, budget, is_any_enough).added
        if added is not None:
            yield card, added
