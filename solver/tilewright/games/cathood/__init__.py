"""Cathood: walk a cat through the streets, collect resources and spend them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from .position import Position


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene
    from .next_steps import next_steps

    return Rulebook(file, rules, scene, play=play, next_steps=next_steps)


def _solvers() -> Solvers[Position]:
    from .solve.verbs import find_turn

    return Solvers(dict.fromkeys(GAME.verbs, find_turn))


def _analysis() -> Analysis[Position]:
    from ...gamekit.turns import TURN_SCALE
    from ...protocol.analysis import Analysis
    from .analysis import measure

    return Analysis(TURN_SCALE, measure)


GAME = Game(
    name="cathood",
    title="Cathood",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    verbs={"solve": Verb(), "best": Verb(goals=("points", "resources")), "hint": Verb()},
    play_options=(
        Option("toys", 'The row once refilled, as "2 purple 1 green = 3, ...".', metavar="CARDS"),
        Option("buildings", "Likewise: each card's cost, and its points.", metavar="CARDS"),
    ),
)
