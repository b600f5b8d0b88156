"""Tangram City: fill a board with two-coloured tiles, in the order that their cards come up."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from ...protocol.arrays import Arrays
    from ...protocol.review import Reviewer
    from .position import Position


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene

    return Rulebook(file, rules, scene, play=play, undo=play.undo, catch_up=play.catch_up)


def _solvers() -> Solvers[Position]:
    from .solve.verbs import best, hint, solve

    return Solvers({"solve": solve, "best": best, "hint": hint})


def _analysis() -> Analysis[Position]:
    from ...protocol.analysis import Analysis
    from ...protocol.printing import Printing
    from .analysis import generation, measures, simulation

    printing: Printing[Position] = Printing(unplayed=lambda position: replace(position, steps=()))
    return Analysis(
        measures.SCALE,
        measures.measure,
        simulator=simulation,
        generator=generation,
        printing=printing,
    )


def _arrays() -> Arrays[Position]:
    from ...gamekit.grids import numbered_grid
    from ...protocol.arrays import Arrays

    return Arrays(
        lambda position, steps: numbered_grid(position.board.bounds[2:], enumerate(steps))
    )


def _reviewer() -> Reviewer[Position]:
    from . import review

    return review


GAME = Game(
    name="tangram-city",
    title="Tangram City",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    load_reviewer=_reviewer,
    load_arrays=_arrays,
    verbs={
        "solve": Verb(engines=("bitboard", "cp-sat")),
        "best": Verb(engines=("bitboard", "cp-sat"), goals=("score", "largest-rectangle")),
        "hint": Verb(engines=("bitboard",)),
    },
    options=(
        Option("order", "The cards in playing order.", metavar="A,B,..."),
        Option("deal", "Shuffle the cards not yet in order with this seed.", int, "SEED"),
    ),
    play_options=(
        Option("draw", "Cards that have come into view; ? is a hidden place.", metavar="A,?,..."),
    ),
    simulate_options=(
        Option("players", "How many play.", int, "N"),
        Option("policy", "How they play: one for all, or one for each seat.", str, "NAME", True),
    ),
)
