"""Cards built one after another, each finished lot returning its blocks.

A finished lot returns all that it took, so finishing one never hurts another. It is therefore
enough to finish any card that the reserve allows, again and again: this greedy order is exact.
"""

from collections.abc import Callable
from functools import partial

from ....answers import Budget
from ....protocol import Engine
from ..position import Layout, Position
from .engines import can_complete, choose_engine, find_completion
from .hints import Hint, best_move
from .lots import lots_of
from .lowest import find_lowest

_Builder = Callable[[Position], Layout | None]
"""Gives the blocks that complete a lone card, if any do."""


def may_take_turns(position: Position) -> bool:
    return position.allows_turns and len(position.cards) > 1


def can_finish(position: Position, budget: Budget) -> bool:
    """Whether the cards can be built: in turn if the rules allow it, and otherwise at once."""
    if may_take_turns(position):
        return not left_unbuilt(position, budget).cards
    return can_complete(position, budget)


def left_unbuilt(position: Position, budget: Budget) -> Position:
    """The cards that no order finishes, and the reserve once the others have returned theirs."""
    _, left = _take_turns(position, lambda card: find_completion(card, "auto", budget, True).added)
    return left


def plan_in_turn(
    position: Position, engine: Engine, budget: Budget, is_any_enough: bool
) -> Layout | None:
    """The blocks to add, card by card in an order that the reserve allows."""
    build = partial(_build, engine=engine, budget=budget, is_any_enough=is_any_enough)
    added, left = _take_turns(position, build)
    return None if left.cards else added


def hint_in_turn(position: Position, engine: Engine, budget: Budget) -> Hint | None:
    """A move on a card that can be finished first. Its `rest` is in the order of building."""
    if left_unbuilt(position, budget).cards:
        return None
    waiting = [lot.card for lot in lots_of(position) if lot.bare]
    position = position.returning(card for card in position.cards if card not in waiting)
    waiting.sort(key=lambda card: -len(position.built_on(card)))
    hints = []
    for card in waiting:
        alone = position.only(card)
        if (added := _build(alone, engine, budget, is_any_enough=False)) is not None:
            hints.append((card, best_move(alone, added, choose_engine(alone, engine), budget)))
            if hints[-1][1].move is not None:
                break
    first, (move, rest, _) = hints[-1]
    waiting.remove(first)
    others = position.returning([first]).only(*waiting)
    later = plan_in_turn(others, engine, budget, is_any_enough=False)
    assert later is not None
    return Hint(move, (*rest, *later), is_proved=False)


def _build(alone: Position, engine: Engine, budget: Budget, is_any_enough: bool) -> Layout | None:
    added = find_lowest(alone, engine, budget, is_any_enough).completion.added
    return added and tuple(sorted(added, key=lambda block: (block.level, block.shape)))


def _take_turns(position: Position, build: _Builder) -> tuple[Layout, Position]:
    """The blocks added to every card that can be finished, and the position of the others."""
    added: Layout = ()
    while True:
        before, waiting = position.reserve, []
        # Begun lots go first, since what they return widens the choice for the others.
        for card in sorted(position.cards, key=lambda card: not position.built_on(card)):
            if (own := build(position.only(card))) is None:
                waiting.append(card)
            else:
                added, position = added + own, position.returning([card])
        position = position.only(*waiting)
        if not waiting or position.reserve == before:
            return added, position
