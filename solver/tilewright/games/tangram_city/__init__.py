"""Tangram City: fill a board with two-coloured tiles, in the order that their cards come up."""

from ...game import Game, Option, Verb

GAME = Game(
    name="tangram-city",
    title="Tangram City",
    package=__name__,
    verbs={
        "solve": Verb(engines=("bitboard", "cp-sat")),
        "best": Verb(engines=("bitboard", "cp-sat"), goals=("score", "largest-rectangle")),
        "hint": Verb(engines=("bitboard",)),
    },
    options=(
        Option("order", "The cards in playing order.", metavar="A,B,..."),
        Option("deal", "Shuffle the cards not yet in order with this seed.", int, "SEED"),
    ),
    simulate_options=(
        Option("players", "How many play.", int, "N"),
        Option("policy", "How they play: one for all, or one for each seat.", str, "NAME", True),
    ),
)
