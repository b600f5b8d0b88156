"""Blue Moon City: walk to a building and fill its spaces with cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb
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
    name="blue-moon-city",
    title="Blue Moon City",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(engines=("cp-sat",), goals=GOALS),
        "hint": Verb(engines=("cp-sat",)),
    },
    options=(Option("target", "Blue Moon City: the building to finish.", metavar="BUILDING"),),
)
