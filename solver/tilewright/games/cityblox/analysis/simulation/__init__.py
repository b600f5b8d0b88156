"""Whole games, for `simulate`."""

from .game import play
from .referee import replay
from .setup import prepare
from .summary import summarise

__all__ = ["play", "prepare", "replay", "summarise"]
