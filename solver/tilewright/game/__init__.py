"""The protocol that a game fills in."""

from .definition import Engine, Game, Option, Question, Verb

__all__ = ["Engine", "Game", "Option", "Question", "Verb"]
