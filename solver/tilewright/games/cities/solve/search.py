"""A portfolio of simulated annealing, which finds layouts, and CP-SAT, which bounds them.

The two take turns in phases, each four times as long as the last. Work is counted in annealing
steps and in CP-SAT's deterministic time, so the result of a phase does not depend on the machine.
See Gomes and Selman, "Algorithm Portfolios" (2001).

Limits: with more than five loose tiles a proof seldom ends, and the result is a layout and a bound.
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
"""Annealing steps in the first phase, if all tiles are laid. Loose tiles multiply it."""
_MOST_STEPS = 2_500_000
_PROOF_WORK = 2.0
_LATE_PHASE = 2
"""The phase in which proofs begin if many tiles are loose. Until then annealing pays better."""


class HybridSearch:
    """Maximises the rank, ignoring ranks below `floor`. The problem must have a frame."""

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
        """The engines that ran, such as "bitboard+cp-sat"."""
        return "+".join(sorted(self._engines)) or None

    def run(self, budget: Budget, phases: int | None = None) -> None:
        """Search until the best rank is proved, the budget expires, or the phases are over."""
        if self._engine != "bitboard" and not budget.expired:
            self._relax(budget)
        annealer, scale = Annealer(self._problem), self._problem.scale
        budget = budget.showing(lambda: max(self.best.rank, annealer.best.rank) // scale)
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
        """Rule out better layouts frame by frame. Stop at one that stays open, and try it last."""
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
