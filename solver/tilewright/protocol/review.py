"""What a game provides so that its moves can be reviewed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from ..answers import Answer, Budget
from .position import P
from .question import Question

if TYPE_CHECKING:
    from ..scene import Scene

REVIEW = "review"
"""The `method` of an answer that is a review."""

GAME_OVER = (
    "The game is over, so there is nothing left to choose. To see how well it was played, "
    "use review."
)

Ask = Callable[[P, Question, Budget], Answer]
"""Puts a question to the game's solvers. The answer has passed the rule checker."""


class Reviewer(Protocol[P]):
    """What goes through the moves that a position lists."""

    def check_moves(self, position: P, /) -> None:
        """Raise a `Foul` that has the `step` of the first move that breaks a rule."""

    def review(self, position: P, ask: Ask[P], budget: Budget, /) -> Answer:
        """The answer with `steps`, for a position whose moves are legal."""

    def draw(self, position: P, answer: Answer, /) -> Scene:
        """The costliest steps, each beside the better move."""
