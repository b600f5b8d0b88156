"""City Blox: build on a studded lot until a landscape card fits."""

from ...game import Game, Option, Verb

_BOTH_ENGINES = Verb(engines=("bitboard", "cp-sat"))

GAME = Game(
    name="cityblox",
    title="City Blox",
    package=__name__,
    verbs={
        "solve": _BOTH_ENGINES,
        "count": Verb(_BOTH_ENGINES.engines, settings=("at_most",)),
        "best": Verb(_BOTH_ENGINES.engines, goals=("fewest-blocks",)),
        "hint": _BOTH_ENGINES,
    },
    options=(
        Option("level", "Play at this level.", metavar="1|1B|2|2B"),
        Option("height", "Allow this many levels of blocks at level 1 or 1B.", int, "N"),
        Option("card", "Use only this card.", metavar="NAME", repeated=True),
        Option("each", "Answer for every card alone.", bool),
        Option("pile", "The blocks on offer, for a hint.", metavar="A,B,..."),
    ),
)
