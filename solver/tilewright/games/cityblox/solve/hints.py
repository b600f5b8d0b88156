"""The best block to take from the pile, and where to build it.

If an optimal completion can begin with a block of the pile, that is the hint. Otherwise the moves
are searched best first by a lower bound, and each is solved exactly. CP-SAT does it in one model.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....protocol import Engine
from ..position import Layout, Placement, Position
from .engines import cp_sat, find_completion
from .lots import lots_of
from .search.fewest import bounds_after


class Hint(NamedTuple):
    move: Placement | None
    rest: Layout
    """What is still to be added after it."""
    is_proved: bool = True


def best_move(position: Position, fewest: Layout, engine: Engine, budget: Budget) -> Hint:
    """The move that leaves the fewest blocks to add, given an optimal completion, `fewest`.

    A move saves one block at most. One that saves none is still preferred to passing.
    """
    moves = [
        move
        for lot in lots_of(position)
        for move in lot.moves()
        if position.pile is None or move.piece in position.pile
    ]
    hint = _first_of(fewest, moves)
    if hint is not None or not moves or not fewest:
        return hint or Hint(None, fewest)
    hint = Hint(None, fewest, is_proved=False)
    if engine == "bitboard":
        return _try_each(position, moves, hint, budget)
    with suppress(OutOfTimeError):
        completion = cp_sat().completion_with_move(position, moves, budget)
        if completion.added is not None and len(completion.added) - 1 <= len(fewest):
            hint = _first_of(completion.added, moves) or hint
        return hint._replace(
            is_proved=completion.added is None or completion.bound > len(hint.rest)
        )
    return hint


def _first_of(added: Layout, moves: Sequence[Placement]) -> Hint | None:
    """The largest of the moves that can be built before the rest of `added`."""
    ready = [
        move
        for move in set(added).intersection(moves)
        if not any(block.is_beneath(move) for block in added)
    ]
    if not ready:
        return None
    move = min(ready, key=lambda move: (-len(move.shape.parts), move))
    return Hint(move, tuple(block for block in added if block != move))


def _try_each(position: Position, moves: Sequence[Placement], hint: Hint, budget: Budget) -> Hint:
    """Solve what follows each move, in the order of a bound that ignores the reserve."""
    with suppress(OutOfTimeError):
        bounds = _bounds_after(position, moves, len(hint.rest) - 1, budget)
        for move in sorted(
            moves, key=lambda move: (bounds[move], move.level, -len(move.shape.parts))
        ):
            most = len(hint.rest) - (hint.move is not None)
            if bounds[move] > most:
                break
            rest = find_completion(
                position.after(move), "bitboard", budget, is_any_enough=False
            ).added
            if rest is not None and len(rest) <= most:
                hint = Hint(move, rest, is_proved=False)
        return hint._replace(is_proved=not budget.expired)
    return hint


def _bounds_after(
    position: Position, moves: Sequence[Placement], least: int, budget: Budget
) -> dict[Placement, int]:
    total = 0
    changes: dict[Placement, int] = {}
    for lot in lots_of(position):
        own = [move for move in moves if move.card == lot.card.name]
        now, bounds = bounds_after(lot, own, budget)
        total += now
        changes |= {move: bound - now for move, bound in zip(own, bounds, strict=True)}
    return {move: max(total + change, least) for move, change in changes.items()}
