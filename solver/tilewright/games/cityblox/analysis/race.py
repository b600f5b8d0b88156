"""How much a card slows its holder in the race, in turns. It is the main part of its difficulty.

The constants were fitted to holders' wins in simulated games, by least squares.
"""

from statistics import fmean

from ....answers import Budget
from ..position import CORNER, Position
from ..solve.engines import studs_needed
from .players.solo import turns_to_finish

TRIES = 800
"""With corners, and again without. A large position gets fewer."""

MANY_STUDS = 36
_RIVALS = 3
_TURNS_FOR_A_STUD = 0.075
"""At 1 and 1B a large card needs the large blocks, which run out."""
_TURNS_FOR_A_NOTCHED_STUD = -0.035
"""At 2 and 2B they come back, and a large card makes its holder look behind, which draws gifts."""


def race_turns(position: Position, budget: Budget, tries: int = TRIES) -> float | None:
    """None if the planner cannot finish. Raises `OutOfTimeError`."""
    studs, rivals = studs_needed(position), 0 if position.has_notch_rule else _RIVALS
    tries = tries // 8 if studs > MANY_STUDS else tries
    if (sample := turns_to_finish(position, tries, budget, rivals)) is None:
        return None
    # The box has so few corners that they are gone for much of a game.
    cornerless = turns_to_finish(position.with_stock({CORNER: 0}), tries, budget, rivals)
    turns = fmean([sample.mean(), (sample if cornerless is None else cornerless).mean()])
    if position.has_notch_rule:
        return turns + _TURNS_FOR_A_NOTCHED_STUD * studs
    return turns / 2 + _TURNS_FOR_A_STUD * studs


def share_for_a_turn(position: Position) -> float:
    """About how much of their share of wins a holder loses for each of `race_turns`."""
    return 0.10 if position.has_notch_rule else 0.12
