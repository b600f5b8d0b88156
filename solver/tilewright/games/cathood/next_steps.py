"""The steps that may come next in a turn that is being made by hand.

It proposes candidates, and the rule checker says which are legal and which call for a choice.
"""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from ...answers import Foul, Json
from ...gamekit.turns import play_step, play_steps
from ...geometry import Square
from ...protocol import NextSteps, Picked
from .position import RESOURCES, Position
from .rules.steps import STEPS
from .rules.turn import Turn, UnmadeChoice

_TRADES = list(permutations(RESOURCES, 2))

Trial = Callable[[Json], tuple[Turn, Json]]
"""Plays a step after those so far, and gives the turn and the step with its text."""


def next_steps(position: Position, steps: list[Json], picked: Picked) -> NextSteps:
    """A place is a street space or a tile's centre. Steps with the same outcome are listed once."""

    def trial(step: Json) -> tuple[Turn, Json]:
        after = Turn(position)
        play_steps(steps, STEPS, after.play)
        return after, play_step(step, STEPS, after.play)

    turn = Turn(position)
    play_steps(steps, STEPS, turn.play)
    places: dict[Square, None] = {}
    options: dict[object, Json] = {}
    for place, candidate in _candidates(turn):
        for after, step in _completed(candidate, trial):
            places[place] = None
            if list(place) != picked.place:
                break
            options.setdefault((step["action"], _outcome(after)), step)
    return NextSteps([list(place) for place in places], list(options.values()))


def _candidates(turn: Turn) -> Iterator[tuple[Square, Json]]:
    for action, length in product(("line", "diagonal"), (1, 2, 3)):
        for route in turn.routes(action, length):
            yield route[-1], {"action": action, "route": route}
    for tile in turn.tiles:
        row, column = tile
        centre = 2 * row + 1, 2 * column + 1
        for action, kind in (("pet-shop", "toy"), ("building", "building")):
            for card in (*turn.open_cards[kind], "reserved"):
                yield centre, {"action": action, "tile": tile, "card": card}
        yield centre, {"action": "park", "tile": tile}
        for way in ("clockwise", "anticlockwise"):
            yield centre, {"action": "rotate", "tile": tile, "turn": way}
        for other in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)):
            yield centre, {"action": "swap", "tiles": [tile, other]}


def _completed(step: Json, trial: Trial) -> Iterator[tuple[Turn, Json]]:
    """Each legal way to make the choices that the step calls for."""
    try:
        yield trial(step)
    except UnmadeChoice as unmade:
        if unmade.key in step:
            return
        for choice in unmade.choices:
            yield from _completed(step | {unmade.key: choice}, trial)
        if unmade.key != "returns":  # the others have tried the trades
            return
    except Foul:
        return
    if step["action"] in ("line", "diagonal", "rotate", "swap") and "returns" not in step:
        trades = step.get("trades", [])
        for trade in _TRADES[_TRADES.index(trades[-1]) if trades else 0 :]:
            if all(trade[0] != taken and trade[1] != given for given, taken in trades):
                yield from _completed(step | {"trades": [*trades, trade]}, trial)


def _outcome(turn: Turn) -> str:
    held = sorted(turn.held.elements())
    return repr((turn.cat, held, turn.tiles, turn.reserved, turn.purchases, turn.open_cards))
