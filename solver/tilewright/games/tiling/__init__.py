"""Any packing puzzle, on a flat grid or a solid one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...protocol import Formats, Game, Option, Rulebook, Solvers, Verb

if TYPE_CHECKING:
    from ...protocol.analysis import Analysis
    from ...protocol.arrays import Arrays
    from ...protocol.review import Reviewer
    from .position import Position


def _rulebook() -> Rulebook[Position]:
    from . import file, play, rules, scene

    return Rulebook(
        file,
        rules,
        scene,
        file.from_drawing,
        play=play,
        undo=play.undo,
        family=file.family,
        how_read=file.how_read,
    )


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
    from .formats import READERS, WRITERS

    return Formats(READERS, WRITERS)


def _arrays() -> Arrays[Position]:
    from ...protocol.arrays import Arrays
    from .arrays import formulate, grid, placements

    return Arrays(grid, placements, formulate)


def _reviewer() -> Reviewer[Position]:
    from .review import REVIEWER

    return REVIEWER


GAME = Game(
    name="tiling",
    title="Tiling puzzle",
    load_rulebook=_rulebook,
    load_solvers=_solvers,
    load_analysis=_analysis,
    load_reviewer=_reviewer,
    load_formats=_formats,
    load_arrays=_arrays,
    reads_pictures=True,
    generate_options=(
        Option("subsets", "Make Ubongo cards, with this many choices of pieces.", int, "N"),
        Option("pieces_each", "The pieces in each choice. Default: 3.", int, "N"),
    ),
    verbs={
        "solve": Verb(engines=("bitboard", "cp-sat")),
        "count": Verb(
            engines=("bitboard", "cp-sat"),
            settings=("distinct", "at_most", "checkpoint", "cluster", "by_pieces"),
        ),
        "best": Verb(
            engines=("cp-sat",),
            goals=(
                "fewest-pieces",
                "most-cells",
                "largest-rectangle",
                "least-cost",
                "most-pieces",
                "most-value",
            ),
        ),
        "hint": Verb(engines=("bitboard", "cp-sat")),
    },
    options=(
        Option("pieces", "Use this named set, or letters: L,P,T.", metavar="SET", repeated=True),
        Option("copies", "Use this many of each piece.", metavar="N|MIN-MAX|any"),
        Option(
            "date",
            "Leave this date open on a calendar.",
            metavar="DATE|FIRST..LAST|all",
            has_families=True,
        ),
        Option("year", "Of dates that give none, for their weekdays.", int, "YEAR"),
        Option(
            "roll",
            "Leave open the cells that the dice show.",
            metavar="A1,C3,...|random|all",
            has_families=True,
        ),
        Option("without", "Take this cell off the board.", metavar="R,C|LABEL", repeated=True),
        Option("size", "Shrink a picture to so many rows and columns.", metavar="RxC"),
        Option("colours", "Reduce a picture to so many colours.", int, "N"),
        Option("palette", "Reduce a picture to the colours in this file.", metavar="FILE"),
    ),
)
