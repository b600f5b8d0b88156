"""The protocol that a game fills in."""

from .game import (
    AnyGame,
    Engine,
    Formats,
    Game,
    Option,
    Played,
    Position,
    Question,
    Rulebook,
    Solvers,
    Verb,
)

__all__ = [
    "AnyGame",
    "Engine",
    "Formats",
    "Game",
    "Option",
    "Played",
    "Position",
    "Question",
    "Rulebook",
    "Solvers",
    "Verb",
]
