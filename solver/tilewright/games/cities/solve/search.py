"""Both engines on one problem: annealing finds layouts, and CP-SAT bounds them and proves them.

The work goes in phases, each four times the last. It is measured in steps and in CP-SAT's
deterministic time, so that a search of so many phases does not depend on the machine's speed.
"""

from itertools import count

from ....answers import Budget, off_the_clock
from ....protocol import Engine
from ..position import NATURES, WILD, Count
from .annealing import Annealer
from .encoding import rank_of
from .problem import Found, Problem, terrains_in

_GROWTH = 4
_STEPS = 30_000
"""In the first phase, for a neighbourhood whose tiles are all laid."""
_MOST_STEPS = 2_500_000
_PROOF_WORK = 2.0
_LATE_PHASE = 2
"""When proofs begin in a wide open position, where the time is better spent on annealing."""


class Search:
    """The problem must have a frame. Only ranks of `floor` or more are of interest."""

    def __init__(self, problem: Problem, engine: Engine, floor: int = 0) -> None:
        self._problem, self._engine, self._floor = problem, engine, floor
        self._bounds = dict.fromkeys(problem.frames, ceiling(problem))
        self._engines: set[str] = set()
        plain = problem.plain_layout(problem.frames[0])
        self.best = Found(rank_of(problem, plain), plain)

    @property
    def bound(self) -> int:
        """A rank that no completion exceeds."""
        return max(self._bounds.values())

    @property
    def is_settled(self) -> bool:
        return self.bound <= self.best.rank or self.bound < self._floor

    @property
    def engine(self) -> str | None:
        """Those that ran."""
        return "+".join(sorted(self._engines)) or None

    def run(self, budget: Budget, phases: int | None = None) -> None:
        """Until it is settled, the budget expires, or the phases are over."""
        if self._engine != "bitboard" and not budget.expired:
            self._relax(budget)
        annealer = Annealer(self._problem)
        loose = len(self._problem.position.loose)
        steps = min(_STEPS * (loose + 1) ** 2, _MOST_STEPS)
        is_hard_to_prove = self._problem.is_wide_open and self._engine == "auto" and not self._floor
        first_proof = _LATE_PHASE if is_hard_to_prove else 0
        for phase in count() if phases is None else range(phases):
            if self._engine != "cp-sat" and not self.is_settled:
                self._engines.add("bitboard")
                self._keep(annealer.search(budget, self.bound, steps * _GROWTH**phase))
            if self._engine != "bitboard" and phase >= first_proof:
                self._prove(budget, _PROOF_WORK * _GROWTH ** (phase - first_proof))
            if self.is_settled or budget.expired:
                return

    def _relax(self, budget: Budget) -> None:
        with off_the_clock():
            from .model.proving import bound_by_relaxation
        self._engines.add("cp-sat")
        if (bound := bound_by_relaxation(self._problem, budget)) is not None:
            self._bounds = dict.fromkeys(self._bounds, min(self.bound, bound))

    def _prove(self, budget: Budget, work: float) -> None:
        """Rule out better layouts frame by frame, until one resists; that goes to the back."""
        with off_the_clock():
            from .model.proving import improve_in_frame
        while not self.is_settled and not budget.expired:
            frame = max(self._bounds, key=self._bounds.__getitem__)
            to_beat, known = max(self.best.rank, self._floor - 1), self._bounds.pop(frame)
            layout, bound = improve_in_frame(self._problem, frame, to_beat, known, budget, work)
            self._bounds[frame] = known if bound is None else bound
            if layout is not None:
                # The model only limits each count from above, so a layout may beat its figure.
                self._keep(Found(rank_of(self._problem, layout), layout))
            if self._bounds[frame] > max(self.best.rank, to_beat):
                return

    def _keep(self, found: Found) -> None:
        if found.rank > self.best.rank:
            self.best = found


def ceiling(problem: Problem) -> int:
    """A rank that no completion exceeds, as if each card had every piece and space to itself."""
    achieved = sum(
        each.points
        for each in problem.position.achievements
        if each.claimed or _most(problem, each.count) >= each.at_least
    )
    cards = sum(card.points * _most(problem, card.count) for card in problem.position.cards)
    return (problem.most_feature_points + cards + achieved) * problem.scale + achieved


def _most(problem: Problem, count: Count) -> int:
    """A number that the count exceeds in no completion."""
    printed = [terrain for face in problem.position.tiles.values() for terrain in face]
    wilds = problem.feature_supply[WILD]
    if count.is_of_areas:
        spaces = sum(terrain in terrains_in(count.of) for terrain in printed)
        spaces += 0 if count.of in NATURES else wilds
        return spaces // max(count.min_size, 1) if count.what == "areas" else spaces
    if not count.heights:
        return 0
    stacks = [
        min(printed.count(colour) + wilds, problem.piece_supply[colour] // count.heights[0])
        for colour in count.colours
    ]
    if count.what == "heights":
        return min(sum(stacks), len(count.heights))
    return min(stacks) if count.what == "colour-sets" else sum(stacks)
