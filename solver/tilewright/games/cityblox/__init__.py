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
    simulate_options=(
        Option("players", "How many play.", int, "N"),
        Option("policy", "How they play: one for all, or one for each seat.", str, "NAME", True),
        Option("events", "How many cards of this event the box has.", str, "NAME=N", True),
    ),
    generate_options=(
        Option("kind", "The kind of card.", metavar="residence|school|supermarket"),
        Option("blocks", "The fewest blocks that a card needs, flat without corners.", int, "N"),
        Option("pitch", "Millimetres from stud to stud, on the sheet. Default: 8.", float, "MM"),
    ),
)
