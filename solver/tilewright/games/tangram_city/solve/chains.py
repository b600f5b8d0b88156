"""Chains of rectangles, one for each round, and what is known about building them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ....bitboard.compiled.bits import Ints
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


def runs_of(chain: Chain) -> list[Chain]:
    """Its stretches of neighbouring rounds: the shortest first, and itself last."""
    spans = sorted(combinations(range(len(chain) + 1), 2), key=lambda span: span[1] - span[0])
    return [chain[first:end] for first, end in spans] or [chain]


class Ledger:
    """The search's verdict on each chain that it was asked about, and on its symmetric images."""

    def __init__(self, problem: Problem, endings: Sequence[Ending]) -> None:
        self._endings = endings
        self._images = [_imaging(symmetry) for symmetry in symmetries_of(problem)]
        self.verdicts: dict[tuple[Ending, Chain], int] = {}
        self.efforts: dict[tuple[Ending, Chain], int] = {}
        """The work that the last attempt on it was given."""
        self.postponed: set[tuple[Ending, Chain]] = set()
        """Undecided runs that this sweep leaves alone."""

    def record(self, ending: Ending, chain: Chain, verdict: int, effort: int) -> None:
        endings = [ending]
        if verdict == DEAD:
            endings += [each for each in self._endings if each.is_full >= ending.is_full]
        images = (tuple((at, image(each)) for at, each in chain) for image in self._images)
        for alike in (chain, *images):
            self.verdicts.update({(each, alike): verdict for each in endings})
            self.efforts[ending, alike] = effort

    def is_worth_trying(self, ending: Ending, chain: Chain, effort: int) -> bool:
        """Is it undecided, and never yet tried so hard?"""
        key = ending, chain
        return self.verdicts.get(key, PAUSED) == PAUSED and self.efforts.get(key, 0) < effort

    def undecided_runs(self, ending: Ending, chain: Chain) -> list[Chain]:
        return [run for run in runs_of(chain) if self.verdicts[ending, run] == PAUSED]

    def postpone_if_undecided(self, ending: Ending, chain: Chain) -> None:
        """By its shortest undecided run, so that the chains that are like it wait too."""
        is_possible = all(self.verdicts[ending, run] in (FOUND, PAUSED) for run in runs_of(chain))
        if is_possible and self.verdicts[ending, chain] == PAUSED:
            self.postponed.add((ending, self.undecided_runs(ending, chain)[0]))

    def rules_out(self, ending: Ending, chain: Chain) -> bool:
        """Does the chain end in a run that is impossible or postponed?"""
        for first in range(len(chain)):
            run = ending, chain[first:]
            if self.verdicts.get(run, FOUND) not in (FOUND, PAUSED) or run in self.postponed:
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
            for rectangle in room.by_size.get(size, ()) if size > last.bit_count() else (last,):
                if room.allows(due | rectangle, round_):
                    longer = (*chain, (round_, rectangle))
                    if not self._ledger.rules_out(self._ending, longer):
                        yield longer


def _imaging(symmetry: list[int]) -> Callable[[Squares], Squares]:
    return cache(lambda squares: squares_of(symmetry[number] for number in numbers_in(squares)))
