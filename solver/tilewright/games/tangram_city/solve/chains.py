"""The master problem's side of `optimum`: listing chains of rectangles, and storing nogoods.

Chains are listed depth first, round by round, and pruned by area and by the nogoods. A nogood is a
subchain that cannot be built, and it rules out every chain that contains it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints
from ..position import BALANCE_BONUSES, PLANNING_BONUS
from .kernels.frames import DEAD, FOUND, NEVER, PAUSED
from .problem import Problem
from .rectangles import AreaBound, Squares, numbers_in, squares_of, symmetries_of
from .searcher import ANY_BALANCE

Chain = tuple[tuple[int, Squares], ...]
"""Rounds, each with a rectangle that is to be built by its end."""
Limits = tuple[tuple[int, int], ...]
"""Rounds, each with the largest size that its rectangle may have."""


class Ending(NamedTuple):
    """How a game ends: whether the board is full, and how far red and green may differ."""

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
"""Every ending, roughly the best first."""


def subchains_of(chain: Chain, longest: int = NEVER) -> list[Chain]:
    """A chain's stretches of neighbouring rounds, shortest first. An empty chain has itself."""
    if not chain:
        return [chain]
    lengths = range(1, min(len(chain), longest) + 1)
    return [chain[at : at + n] for n in lengths for at in range(len(chain) - n + 1)]


class NogoodStore:
    """The verdict on each chain that has been tried, shared with its symmetric images."""

    def __init__(self, problem: Problem, endings: Sequence[Ending]) -> None:
        self._endings = endings
        self._symmetries = [_mapper(symmetry) for symmetry in symmetries_of(problem)]
        self._verdicts: dict[tuple[Ending, Chain], int] = {}
        self._efforts: dict[tuple[Ending, Chain], int] = {}
        """The work that the last attempt on it was given."""
        self.postponed: set[tuple[Ending, Chain]] = set()
        """Undecided subchains that are left alone until the next pass."""

    def record(self, ending: Ending, chain: Chain, verdict: int, effort: int) -> None:
        endings = [ending]
        if verdict == DEAD:  # whatever the colours, and on a full board too
            endings += [each for each in self._endings if each.is_full >= ending.is_full]
        images = (tuple((at, image(each)) for at, each in chain) for image in self._symmetries)
        for alike in {chain, *images}:
            for each in endings:
                self._verdicts[each, alike] = verdict
            self._efforts[ending, alike] = effort

    def verdict(self, ending: Ending, chain: Chain) -> int:
        return self._verdicts.get((ending, chain), PAUSED)

    def is_refuted(self, ending: Ending, chain: Chain) -> bool:
        """Is it, or any subchain of it, impossible?"""
        return any(self.verdict(ending, sub) not in (FOUND, PAUSED) for sub in subchains_of(chain))

    def is_worth_trying(self, ending: Ending, chain: Chain, effort: int) -> bool:
        """Is it undecided, and never yet tried so hard?"""
        return self._efforts.get((ending, chain), 0) < effort and self._is_undecided(ending, chain)

    def _is_undecided(self, ending: Ending, chain: Chain) -> bool:
        return self.verdict(ending, chain) == PAUSED and not self.is_refuted(ending, chain)

    def undecided_subchains(self, ending: Ending, chain: Chain) -> list[Chain]:
        return [sub for sub in subchains_of(chain) if self.verdict(ending, sub) == PAUSED]

    def postpone_if_undecided(self, ending: Ending, chain: Chain) -> None:
        """Postpone the chain's shortest undecided subchain, and so all chains that contain it."""
        if self._is_undecided(ending, chain):
            self.postponed.add((ending, self.undecided_subchains(ending, chain)[0]))

    def is_any_postponed(self) -> bool:
        """Whether any postponed subchain is still not refuted."""
        return not all(self.is_refuted(*subchain) for subchain in self.postponed)

    def rules_out(self, ending: Ending, chain: Chain) -> bool:
        """Does the chain end in a subchain that is impossible or postponed?"""
        for first in range(len(chain)):
            tail = ending, chain[first:]
            if self._verdicts.get(tail, FOUND) not in (FOUND, PAUSED) or tail in self.postponed:
                return True
        return False


class Chains:
    """Lists the chains for one ending that area allows and that no nogood rules out."""

    def __init__(
        self, area: AreaBound, nogoods: NogoodStore, ending: Ending, poll: Callable[[], None]
    ) -> None:
        """`poll` is called often, and may raise an exception to stop the listing."""
        self._area, self._nogoods, self._ending, self._poll = area, nogoods, ending, poll
        self._dead_ends: set[tuple[Chain, int]] = set()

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
                    if self._nogoods.rules_out(self._ending, longer):
                        break

    def _may_go_on(self, last: Chain, points: int, limits: Limits) -> bool:
        """Whether a chain that ends with `last` might be finished for `points` more.

        It tests only pairs of neighbouring rounds, so a failure holds for every such chain.
        """
        if not limits:
            return True
        if (last, points) not in self._dead_ends:
            for pair in self._longer(last, last[0][1], points, limits):
                if self._may_go_on(pair[1:], points - pair[1][1].bit_count(), limits[1:]):
                    return True
            self._dead_ends.add((last, points))
        return False

    def _longer(self, chain: Chain, due: Squares, points: int, limits: Limits) -> Iterator[Chain]:
        """The chain with each rectangle that the next round could add, the largest first."""
        self._poll()
        area, (round_, limit) = self._area, limits[0]
        last = chain[-1][1] if chain else area.built
        least = max(points - sum(size for _, size in limits[1:]), last.bit_count())
        for size in range(min(limit, points // len(limits)), least - 1, -1):
            # A round that does no better than the last may as well score the same rectangle.
            for each in area.additions(size, round_, due) if size > last.bit_count() else (last,):
                longer = (*chain, (round_, each))
                if not self._nogoods.rules_out(self._ending, longer):
                    yield longer


def _mapper(symmetry: list[int]) -> Callable[[Squares], Squares]:
    return cache(lambda squares: squares_of(symmetry[number] for number in numbers_in(squares)))
