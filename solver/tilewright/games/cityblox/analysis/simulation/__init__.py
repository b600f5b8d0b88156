"""Whole games, for `simulate`."""

from .games import play
from .lineup import prepare
from .referee import replay
from .summary import summarise

__all__ = ["play", "prepare", "replay", "summarise"]
