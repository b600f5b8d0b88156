"""Blue Moon City: walk to a building and fill its spaces with cards."""

from ...game import Game, Verb

GAME = Game(
    name="blue-moon-city",
    title="Blue Moon City",
    package=__name__,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(
            engines=("cp-sat",), goals=("crystals", "contributions", "offerings", "fewest-cards")
        ),
        "hint": Verb(engines=("cp-sat",)),
    },
)
