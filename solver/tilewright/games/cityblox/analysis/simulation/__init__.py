"""Whole games, for `simulate`."""

from .lineup import prepare
from .match import play
from .referee import replay
from .summary import summarise

__all__ = ["play", "prepare", "replay", "summarise"]
