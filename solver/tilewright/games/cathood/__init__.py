"""Cathood: walk a cat through the streets, collect resources and spend them."""

from ...game import Game, Verb

GOALS = ("points", "resources")

GAME = Game(
    name="cathood",
    title="Cathood",
    package=__name__,
    verbs={"solve": Verb(), "best": Verb(goals=GOALS), "hint": Verb()},
)
