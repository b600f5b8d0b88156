"""Blue Moon City: walk to a building and fill its spaces with cards."""

from ...game import Game, Option, Verb

GOALS = ("crystals", "contributions", "offerings", "fewest-cards")

GAME = Game(
    name="blue-moon-city",
    title="Blue Moon City",
    package=__name__,
    verbs={
        "solve": Verb(engines=("cp-sat",)),
        "best": Verb(engines=("cp-sat",), goals=GOALS),
        "hint": Verb(engines=("cp-sat",)),
    },
    options=(Option("target", "Blue Moon City: the building to finish.", metavar="BUILDING"),),
)
