"""The protocol that a game fills in."""

from .game import (
    AfterMove,
    AnyGame,
    Formats,
    Game,
    NextSteps,
    Option,
    Picked,
    Rulebook,
    Solvers,
    Verb,
)
from .position import Position
from .question import Engine, Question

__all__ = [
    "AfterMove",
    "AnyGame",
    "Engine",
    "Formats",
    "Game",
    "NextSteps",
    "Option",
    "Picked",
    "Position",
    "Question",
    "Rulebook",
    "Solvers",
    "Verb",
]
