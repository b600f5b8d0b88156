"""What simulation and generation both need."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..answers import Budget, listed
from ..catalog import GAMES
from ..files import Puzzle
from ..input import InputError
from ..protocol import Option, Position
from ..protocol.analysis import Analysis

Part = TypeVar("Part")


def part_for(puzzle: Puzzle, verb: str, pick: Callable[[Analysis[Position]], Part | None]) -> Part:
    """The part of the game's analysis that a verb needs, if it has one."""
    game = puzzle.definition
    if (part := pick(game.analysis)) is None:
        owners = listed(other.name for other in GAMES.values() if pick(other.analysis))
        cure = f"Its verbs are {listed([*game.verbs, 'score'])}; {verb} is for {owners}."
        with puzzle.document.blamed():
            raise InputError(f"{game.name} has no verb {verb!r}", cure)
    return part


def own_options(given: Mapping[str, Any], own: Sequence[Option], asked: str) -> dict[str, Any]:
    """Check that the options are this game's. A repeatable one comes back as a list."""
    known, checked = {option.name: option for option in own}, {}
    for name, value in given.items():
        if name not in known:
            raise InputError(f"{asked} has no option {name!r}", "Leave it out.")
        values = list(value) if isinstance(value, list | tuple) else [value]
        if len(values) != 1 and not known[name].repeated:
            raise InputError(f"{asked} takes one {name}", "Give it once.")
        checked[name] = values if known[name].repeated else values[0]
    return checked


def numbered(budget: Budget, number: int) -> Budget:
    """The budget for one game or attempt, with a seed that depends only on its number."""
    return replace(budget, seed=random.Random(f"{budget.seed}/{number}").getrandbits(31))
