"""The classic puzzle: a silhouette from a set of pieces, at any angle and on no grid."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Formats, Game, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from ...protocol.review import Reviewer
    from .position import Position


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene

    return Rulebook(file, rules, scene, play=play, undo=play.undo)


def _solvers() -> Solvers[Position]:
    from .solve.verbs import best, count, hint, solutions, solve

    return Solvers({"solve": solve, "count": count, "best": best, "hint": hint}, solutions)


def _analysis() -> Analysis[Position]:
    from ...protocol.analysis import Analysis
    from .analysis import generation, measures, printing

    return Analysis(
        measures.SCALE, measures.measure, generator=generation, printing=printing.PRINTING
    )


def _formats() -> Formats[Position]:
    from .formats import READERS

    return Formats(READERS, {})


def _reviewer() -> Reviewer[Position]:
    from .review import REVIEWER

    return REVIEWER


GAME = Game(
    name="tangram",
    title="Tangram",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    load_reviewer=_reviewer,
    load_formats=_formats,
    verbs={
        "solve": Verb(),
        "count": Verb(settings=("distinct", "at_most")),
        "best": Verb(goals=("closest",)),
        "hint": Verb(),
    },
)
