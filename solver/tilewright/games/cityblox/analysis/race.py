"""How much a card slows its holder in the race, in turns. It is the main part of its difficulty.

The constants were fitted to holders' wins in simulated games.
"""

from statistics import fmean

from ....answers import Budget
from ..position import CORNER, Position
from ..solve.engines import studs_needed
from .players.solo import turns_to_finish

TRIES = 800
"""Half of the tries in all. A large position gets fewer."""

MANY_STUDS = 36
_RIVALS = 3
_TURNS_FOR_A_STUD = 0.075
"""At 1 and 1B a large card needs the large blocks, which run out."""
_TURNS_FOR_A_SPARE_STUD, _FEWEST_SPARE, _MOST_SPARE = -0.1, 16, 32
"""At 2 and 2B they come back, and a large card makes its holder look behind, which draws gifts."""


def race_turns(position: Position, budget: Budget, tries: int = TRIES) -> float | None:
    """None if the planner cannot finish. Raises `OutOfTimeError`."""
    studs = studs_needed(position)
    tries = tries // 8 if studs > MANY_STUDS else tries
    if not position.has_notch_rule:
        turns = _mean_turns(position, budget, _RIVALS, tries, tries)
        return None if turns is None else turns / 2 + _TURNS_FOR_A_STUD * studs
    alone, raced = (
        _mean_turns(position, budget, rivals, 3 * tries // 4, tries // 4) for rivals in (0, _RIVALS)
    )
    if alone is None or raced is None:
        return None
    spare_studs = min(max(studs, _FEWEST_SPARE), _MOST_SPARE) - _FEWEST_SPARE
    return (alone + raced) / 2 + _TURNS_FOR_A_SPARE_STUD * spare_studs


def _mean_turns(
    position: Position, budget: Budget, rivals: int, tries: int, cornerless_tries: int
) -> float | None:
    if (sample := turns_to_finish(position, tries, budget, rivals)) is None:
        return None
    # The box has so few corners that they are gone for much of a game.
    cornerless = turns_to_finish(position.with_stock({CORNER: 0}), cornerless_tries, budget, rivals)
    means = sample.mean(), (sample if cornerless is None else cornerless).mean()
    return fmean(means, (tries, cornerless_tries))


def share_for_a_turn(position: Position) -> float:
    """About how much of their share of wins a holder loses for each of `race_turns`."""
    return 0.10 if position.has_notch_rule else 0.12
