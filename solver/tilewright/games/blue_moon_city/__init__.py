"""Blue Moon City: walk to a building and fill its spaces with cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from .position import Position

_GOALS = ("crystals", "contributions", "offerings", "fewest-cards")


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
    name="blue-moon-city",
    title="Blue Moon City",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(engines=("cp-sat",), goals=_GOALS),
        "hint": Verb(engines=("cp-sat",)),
    },
    options=(Option("target", "The building to finish.", metavar="BUILDING"),),
    play_options=(Option("draw", 'The cards drawn, as "red 2,grey 1".', metavar="CARDS"),),
)
