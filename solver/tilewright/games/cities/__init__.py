"""Cities: lay tiles into a neighbourhood, then build on its spaces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from .position import Position


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene

    return Rulebook(file, rules, scene, play=play, undo=play.undo, catch_up=play.catch_up)


def _solvers() -> Solvers[Position]:
    from .solve.verbs import best, hint, solve

    return Solvers({"solve": solve, "best": best, "hint": hint})


def _analysis() -> Analysis[Position]:
    from ...protocol.analysis import Analysis
    from .analysis import measures, printing

    return Analysis(measures.SCALE, measures.measure, printing=printing.PRINTING)


GAME = Game(
    name="cities",
    title="Cities",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(engines=("bitboard", "cp-sat"), goals=("score",)),
        "hint": Verb(engines=("bitboard", "cp-sat")),
    },
    play_options=(
        Option(
            "offers",
            "What the market has open after the move, as a file lists it.",
            metavar="LIST",
        ),
        Option(
            "draw",
            'What a face-down offer turned out to be, as "yb/wr", "2 red, 1 blue" or "park:bench".',
            metavar="ITEMS",
        ),
    ),
)
