"""Cities: lay tiles into a neighbourhood, then build on its spaces."""

from ...game import Game, Verb

GAME = Game(
    name="cities",
    title="Cities",
    package=__name__,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(engines=("bitboard", "cp-sat"), goals=("score",)),
        "hint": Verb(engines=("bitboard", "cp-sat")),
    },
)
