"""Cathood: walk a cat through the streets, collect resources and spend them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Rulebook, Solvers, Verb
from .position import GOALS, Position

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis


def _rulebook() -> Rulebook[Position]:
    from . import file, rules, scene

    return Rulebook(file, rules, scene)


def _solvers() -> Solvers[Position]:
    from .solve.verbs import best, hint, solve

    return Solvers({"solve": solve, "best": best, "hint": hint})


def _analysis() -> Analysis[Position]:
    from ...protocol.analysis import Analysis
    from .analysis import measures

    return Analysis(measures.SCALE, measures.measure)


GAME = Game(
    name="cathood",
    title="Cathood",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    verbs={"solve": Verb(), "best": Verb(goals=GOALS), "hint": Verb()},
)
