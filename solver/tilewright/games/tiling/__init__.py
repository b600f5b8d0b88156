"""Any flat packing puzzle of squares and half-squares."""

from ...game import Game, Option, Verb

GAME = Game(
    name="tiling",
    title="Tiling puzzle",
    package=__name__,
    verbs={
        "solve": Verb(engines=("bitboard", "cp-sat")),
        "count": Verb(
            engines=("bitboard", "cp-sat"),
            settings=("distinct", "at_most", "checkpoint", "cluster"),
        ),
        "best": Verb(
            engines=("cp-sat",),
            goals=("fewest-pieces", "most-cells", "largest-rectangle", "least-cost"),
        ),
        "hint": Verb(engines=("bitboard", "cp-sat")),
    },
    options=(
        Option("pieces", "Use this named set of pieces.", metavar="SET"),
        Option("copies", "Use this many of each piece.", metavar="N|MIN-MAX|any"),
        Option("date", "Leave this date open on a calendar.", metavar="DATE"),
        Option("without", "Take this cell off the board.", metavar="R,C", repeated=True),
    ),
)
