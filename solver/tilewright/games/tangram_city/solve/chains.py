"""Chains of rectangles, one for each round, and what is known about building them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints
from ..position import BALANCE_BONUSES, PLANNING_BONUS
from .kernels.frames import DEAD, FOUND, NEVER, PAUSED
from .problem import Problem
from .rectangles import Room, Squares, numbers_in, squares_of, symmetries_of
from .searcher import ANY_BALANCE

Chain = tuple[tuple[int, Squares], ...]
"""Rounds, each with a rectangle that is to be built by its end."""
Limits = tuple[tuple[int, int], ...]
"""Rounds, each with the largest size that its rectangle may have."""


class Ending(NamedTuple):
    is_full: bool = False
    tolerance: int = ANY_BALANCE

    @property
    def bonus(self) -> int:
        return PLANNING_BONUS * self.is_full + BALANCE_BONUSES.get(self.tolerance, 0)

    def deadline(self, problem: Problem, chain: Chain = ()) -> Ints:
        """For each square, the round by which the ending or the chain needs it."""
        deadline = np.full(
            problem.kit.squares, problem.rounds - 1 if self.is_full else NEVER, np.int64
        )
        for round_, rectangle in reversed(chain):
            deadline[numbers_in(rectangle)] = round_
        return deadline


ENDINGS = tuple(
    Ending(is_full, tolerance)
    for is_full in (True, False)
    for tolerance in (*BALANCE_BONUSES, ANY_BALANCE)
)
"""Roughly the best first."""


def runs_of(chain: Chain, longest: int = NEVER) -> list[Chain]:
    """Its stretches of neighbouring rounds, the shortest first. An empty chain is its own."""
    lengths = range(1, min(len(chain), longest) + 1)
    runs = [chain[at : at + length] for length in lengths for at in range(len(chain) - length + 1)]
    return runs if chain else [chain]


class Ledger:
    """The search's verdict on each chain that it was asked about, and on its symmetric images."""

    def __init__(self, problem: Problem, endings: Sequence[Ending]) -> None:
        self._endings = endings
        self._images = [_imaging(symmetry) for symmetry in symmetries_of(problem)]
        self._verdicts: dict[tuple[Ending, Chain], int] = {}
        self._efforts: dict[tuple[Ending, Chain], int] = {}
        """The work that the last attempt on it was given."""
        self.postponed: set[tuple[Ending, Chain]] = set()
        """Undecided runs that this sweep leaves alone."""

    def record(self, ending: Ending, chain: Chain, verdict: int, effort: int) -> None:
        endings = [ending]
        if verdict == DEAD:
            endings += [each for each in self._endings if each.is_full >= ending.is_full]
        images = (tuple((at, image(each)) for at, each in chain) for image in self._images)
        for alike in {chain, *images}:
            for each in endings:
                self._verdicts[each, alike] = verdict
            self._efforts[ending, alike] = effort

    def verdict(self, ending: Ending, chain: Chain) -> int:
        return self._verdicts.get((ending, chain), PAUSED)

    def is_refuted(self, ending: Ending, chain: Chain) -> bool:
        """Is it, or any run of it, impossible?"""
        return any(self.verdict(ending, run) not in (FOUND, PAUSED) for run in runs_of(chain))

    def is_worth_trying(self, ending: Ending, chain: Chain, effort: int) -> bool:
        """Is it undecided, and never yet tried so hard?"""
        return self._efforts.get((ending, chain), 0) < effort and self._is_undecided(ending, chain)

    def _is_undecided(self, ending: Ending, chain: Chain) -> bool:
        return self.verdict(ending, chain) == PAUSED and not self.is_refuted(ending, chain)

    def undecided_runs(self, ending: Ending, chain: Chain) -> list[Chain]:
        return [run for run in runs_of(chain) if self.verdict(ending, run) == PAUSED]

    def postpone_if_undecided(self, ending: Ending, chain: Chain) -> None:
        """By its shortest undecided run, so that the chains that are like it wait too."""
        if self._is_undecided(ending, chain):
            self.postponed.add((ending, self.undecided_runs(ending, chain)[0]))

    def is_any_postponed(self) -> bool:
        """Leaving out those that have been refuted since."""
        return not all(self.is_refuted(*run) for run in self.postponed)

    def rules_out(self, ending: Ending, chain: Chain) -> bool:
        """Does the chain end in a run that is impossible or postponed?"""
        for first in range(len(chain)):
            run = ending, chain[first:]
            if self._verdicts.get(run, FOUND) not in (FOUND, PAUSED) or run in self.postponed:
                return True
        return False


class Chains:
    """Lists the chains for one ending that area allows and that the ledger has not ruled out."""

    def __init__(
        self, room: Room, ledger: Ledger, ending: Ending, poll: Callable[[], None]
    ) -> None:
        """`poll` is called often, and may raise an exception to stop the listing."""
        self._room, self._ledger, self._ending, self._poll = room, ledger, ending, poll
        self._barren: set[tuple[Chain, int]] = set()

    def worth(
        self, points: int, limits: Limits, chain: Chain = (), due: Squares = 0
    ) -> Iterator[Chain]:
        """Every way to finish `chain`, whose squares are `due`, for just `points` more."""
        if not limits:
            if points == 0:
                yield chain
            return
        for longer in self._longer(chain, due, points, limits):
            rectangle = longer[-1][1]
            rest = points - rectangle.bit_count(), limits[1:]
            if self._may_go_on(longer[-1:], *rest):
                for whole in self.worth(*rest, longer, due | rectangle):
                    yield whole
                    if self._ledger.rules_out(self._ending, longer):
                        break

    def _may_go_on(self, last: Chain, points: int, limits: Limits) -> bool:
        """Looks only at neighbouring rounds, so that a no holds for every chain that ends so."""
        if not limits:
            return True
        if (last, points) not in self._barren:
            for pair in self._longer(last, last[0][1], points, limits):
                if self._may_go_on(pair[1:], points - pair[1][1].bit_count(), limits[1:]):
                    return True
            self._barren.add((last, points))
        return False

    def _longer(self, chain: Chain, due: Squares, points: int, limits: Limits) -> Iterator[Chain]:
        self._poll()
        room, (round_, limit) = self._room, limits[0]
        last = chain[-1][1] if chain else room.built
        least = max(points - sum(size for _, size in limits[1:]), last.bit_count())
        for size in range(min(limit, points // len(limits)), least - 1, -1):
            # A round that does no better than the last may as well score the same rectangle.
            for each in room.additions(size, round_, due) if size > last.bit_count() else (last,):
                longer = (*chain, (round_, each))
                if not self._ledger.rules_out(self._ending, longer):
                    yield longer


def _imaging(symmetry: list[int]) -> Callable[[Squares], Squares]:
    return cache(lambda squares: squares_of(symmetry[number] for number in numbers_in(squares)))
