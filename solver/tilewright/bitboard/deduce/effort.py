"""The guessing and backing up that is left when deduction stops, sampled.

The model player is a randomised depth-first search. It deduces at each node, and branches on the
item with the fewest options (Knuth's MRV heuristic). Pelánek grades Sudoku by a like simulation, in
"Difficulty Rating of Sudoku Puzzles: An Overview and Evaluation" (2014).

The player gives up after a fixed number of guesses or amount of work, alike on every machine.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from ...answers import Budget
from ..cover import OutOfTimeError
from .ladder import Ladder, Stage

_MOST_ATTEMPTS = 64
_FEWEST_ATTEMPTS = 8
_WORK_FOR_MORE_ATTEMPTS = 40_000_000
"""Once this is spent, sampling ends as soon as it has the fewest attempts."""
_WORK_TO_GIVE_UP = 150_000_000
_GUESSES_TO_GIVE_UP = 5_000
_MOST_GIVEN_UP = 3
_GUESS_PRICE = 2
_LIFT_PRICE = 2


@dataclass
class Attempt:
    """One go at the puzzle by the model player."""

    effort: int = 0
    thinking: int = 0
    """The part of the effort that would have been spared, had every move been forced."""
    handling: float = 0.0
    """The rest, but less for practice: a piece's second copy costs half, and its third a third."""
    guesses: int = 0
    taken_back: int = 0
    """Pieces lifted off again."""
    solution: tuple[int, ...] | None = None

    @property
    def is_finished(self) -> bool:
        """If not, the player gave up and the figures are too low, or there is no solution."""
        return self.solution is not None


def attempts(ladder: Ladder, budget: Budget) -> list[Attempt]:
    """Seeded goes at a cover that has a solution; only one, if it needs no guess.

    Raises `OutOfTimeError`.
    """
    player, started = _Player(ladder, budget), ladder.work
    sample = [player.attempt()]
    while sample[0].guesses and len(sample) < _MOST_ATTEMPTS:
        if len(sample) >= _FEWEST_ATTEMPTS and ladder.work - started > _WORK_FOR_MORE_ATTEMPTS:
            break
        if sum(not attempt.is_finished for attempt in sample) == _MOST_GIVEN_UP:
            break
        sample.append(player.attempt())
    return sample


def one_attempt(ladder: Ladder, budget: Budget) -> Attempt:
    """A seeded way to find a solution at random. Raises `OutOfTimeError`."""
    return _Player(ladder, budget).attempt()


class _Player:
    """Deduces where it can, and otherwise tries the tightest item's options in a random order."""

    def __init__(self, ladder: Ladder, budget: Budget) -> None:
        self._ladder = ladder
        self._budget = budget
        self._random = random.Random(budget.seed)
        self._stages: dict[tuple[int, ...], Stage] = {}

    def attempt(self) -> Attempt:
        if self._budget.expired:
            raise OutOfTimeError
        attempt, started = Attempt(), self._ladder.work
        stage = self._stage(())
        attempt.effort += stage.effort
        open_guesses: list[Iterator[tuple[int, ...]]] = []
        while stage.options is not None:
            is_weary = self._ladder.work - started > _WORK_TO_GIVE_UP
            if is_weary or attempt.guesses == _GUESSES_TO_GIVE_UP:
                break
            open_guesses.append(self._guesses(stage.laid, stage.options))
            while (guess := next(open_guesses[-1], None)) is None:
                open_guesses.pop()
                if not open_guesses:
                    return attempt
            lifted = len(stage.laid) - (len(guess) - 1)
            stage = self._stage(guess)
            attempt.guesses += 1
            attempt.taken_back += lifted
            attempt.effort += _GUESS_PRICE + _LIFT_PRICE * lifted + stage.effort
        else:
            attempt.solution = stage.laid
        looks = list(self._ladder.looks(stage.laid))
        attempt.thinking = attempt.effort - sum(kinds for kinds, _ in looks)
        attempt.handling = sum(kinds / copy for kinds, copy in looks)
        return attempt

    def _guesses(self, laid: tuple[int, ...], options: list[int]) -> Iterator[tuple[int, ...]]:
        return ((*laid, option) for option in self._random.sample(options, len(options)))

    def _stage(self, laid: tuple[int, ...]) -> Stage:
        if laid not in self._stages:
            self._stages[laid] = self._ladder.stage(laid, self._budget)
        return self._stages[laid]
