"""What reports, simulation and generation all need."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..answers import Budget, listed
from ..catalog import GAMES
from ..files import Puzzle
from ..input import InputError
from ..protocol import AnyGame, Option, Position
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


def taken_from(
    options: dict[str, Any], options_of: Callable[[AnyGame], Sequence[Option]]
) -> dict[str, Any]:
    """Remove the options that any game has for a verb, and return those that have a value."""
    names = sorted({option.name for game in GAMES.values() for option in options_of(game)})
    return {name: value for name in names if (value := options.pop(name, None)) is not None}


def own_options(given: Mapping[str, Any], own: Sequence[Option], asked: str) -> dict[str, Any]:
    """The options, if they are all this game's: a repeated one as a list, and others alone."""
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
    """With the seed of one game or attempt, which does not depend on how work is shared out."""
    return replace(budget, seed=random.Random(f"{budget.seed}/{number}").getrandbits(31))
