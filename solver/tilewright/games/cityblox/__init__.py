"""City Blox: build on a studded lot until a landscape card fits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from ...protocol.arrays import Arrays
    from ...protocol.importing import CardReader
    from ...protocol.review import Reviewer
    from .position import Position

_KINDS = "residence|school|supermarket"
_BOTH_ENGINES = Verb(engines=("bitboard", "cp-sat"))


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene

    return Rulebook(file, rules, scene, file.from_drawing, play=play, undo=play.undo)


def _solvers() -> Solvers[Position]:
    # NumPy goes first. At the end of the solvers' chain of imports, its calls straddle two chunks
    # of CPython's frame stack, and mapping a chunk for each call adds 30 ms to every start.
    import numpy  # noqa: F401

    from .asking import ask, solutions

    return Solvers(dict.fromkeys(GAME.verbs, ask), solutions)


def _analysis() -> Analysis[Position]:
    from ...protocol.analysis import Analysis
    from .analysis import cures, decks, generation, measures, printing, simulation, survey

    return Analysis(
        measures.SCALE,
        measures.measure,
        subjects=measures.subjects,
        surveys=(survey.of_games, survey.of_reserve),
        simulator=simulation,
        generator=generation,
        rename=generation.renamed,
        printing=printing.PRINTING,
        make_deck=decks.make_deck,
        mend=cures.mend,
    )


def _arrays() -> Arrays[Position]:
    from ...protocol.arrays import Arrays
    from .arrays import grid

    return Arrays(grid)


def _cards() -> CardReader:
    from . import cards

    return cards


def _reviewer() -> Reviewer[Position]:
    from . import review

    return review


GAME: Game[Position] = Game(
    name="cityblox",
    title="City Blox",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    load_reviewer=_reviewer,
    load_arrays=_arrays,
    load_cards=_cards,
    verbs={
        "solve": _BOTH_ENGINES,
        "count": Verb(_BOTH_ENGINES.engines, settings=("at_most",)),
        "best": Verb(_BOTH_ENGINES.engines, goals=("fewest-blocks",)),
        "hint": _BOTH_ENGINES,
    },
    options=(
        Option("level", "Play at this level.", metavar="1|1B|2|2B"),
        Option("height", "Allow at most this many levels at 1 or 1B; 1 is flat.", int, "N"),
        Option("at_once", "The cards must stand together: no lot returns its blocks.", bool),
        Option("card", "Use only this card.", metavar="NAME", repeated=True, selects=True),
        Option("each", "Answer for every card alone.", bool, selects=True),
        Option("pile", "The blocks on offer, for a hint.", metavar="A,B,..."),
        Option("kind", "The kind of every card.", metavar=_KINDS, describes_cards=True),
        Option("lot", "A lot's studs. Default: 8x8.", metavar="RxC", describes_cards=True),
        Option(
            "rim", "Studs round a photographed lot. Default: 1.", float, "N", describes_cards=True
        ),
    ),
    play_options=(Option("pile", "The next pile, after the move.", metavar="A,B,..."),),
    simulate_options=(
        Option("players", "How many play.", int, "N"),
        Option("policy", "How they play: one for all, or one for each seat.", str, "NAME", True),
        Option("events", "How many cards of this event the box has.", str, "NAME=N", True),
    ),
    generate_options=(
        Option("kind", "The kind of card; or a deck: residence=12,school=12.", metavar="KIND[=N]"),
        Option("blocks", "The fewest blocks that a card needs, flat without corners.", int, "N"),
    ),
)
