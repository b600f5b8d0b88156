"""The work on one independent part: its best layout and its bound, brought together in turns.

The first turn solves the relaxation and rounds it. Later turns improve a large part by solving one
window of it afresh (large neighbourhood search), and hand CP-SAT only the *core*: the placements
whose reduced cost is small enough for a better layout to use them.
"""

from contextlib import suppress

import numpy as np

from ...answers import Budget, Status
from ...bitboard import OutOfTimeError
from ...compiled.bits import Ints
from ..cover import WITH_LP, CoverModel
from ..solver import run
from . import knapsack
from .costed import Costed
from .duals import Proof, Relaxed
from .first_order import FirstOrder
from .simplex import dive, relax

_MOST_FOR_SIMPLEX = 10_000
_MOST_TO_MODEL = 100_000
"""Placements, in a part and in a core. CP-SAT takes a larger core only if there is no layout."""
_ROUNDS_IN_A_TURN = 20
_WINDOW_CELLS = 250
_FIRST_SEARCH_SECONDS = 0.05


class Part:
    """Within it, costs are in units of their greatest common divisor, so bounds round up."""

    def __init__(self, costed: Costed, only_cp_sat: bool, seed: int) -> None:
        self._unit = int(np.gcd.reduce(costed.costs)) or 1
        gains = None if costed.cell_gains is None else costed.cell_gains // self._unit
        self.costed = costed = costed._replace(costs=costed.costs // self._unit, cell_gains=gains)
        self.chosen: list[int] | None = None
        self.is_infeasible = False
        self.engines: set[str] = set()
        self._only_cp_sat = only_cp_sat
        self._proof = Proof.by_area(costed)
        self._bound = self._proof.bound
        self._reach = 0
        """How far above the bound CP-SAT looks next."""
        self._first_order: FirstOrder | None = None
        self._search: knapsack.KnapsackSearch | None = None
        self._random = np.random.default_rng(seed)
        self._turns = 0
        if not only_cp_sat:
            self.engines.add("bitboard")
            sizes = costed.cover.sizes
            self.offer(costed.greedy(np.lexsort((-sizes, costed.costs / sizes))))

    @property
    def bound(self) -> int:
        return self._bound * self._unit

    @property
    def cost(self) -> int | None:
        return None if self._cost is None else self._cost * self._unit

    @property
    def is_settled(self) -> bool:
        return self.is_infeasible or self._cost == self._bound

    @property
    def _cost(self) -> int | None:
        return None if self.chosen is None else self.costed.cost_of(self.chosen)

    def offer(self, chosen: list[int] | None) -> None:
        """Keep a layout unless it is worse than the best."""
        if chosen is not None and (self._cost is None or self.costed.cost_of(chosen) <= self._cost):
            self.chosen = chosen

    def raise_bound(self, bound: int) -> None:
        self._bound = max(self._bound, -(-bound // self._unit))

    def take_turn(self, seconds: float, budget: Budget) -> None:
        """`seconds` is for each open-ended search. The relaxation takes the time that it needs."""
        self._turns += 1
        if self._only_cp_sat:
            self._solve_core(budget.share(seconds))
        elif self.costed.cover.placements > _MOST_FOR_SIMPLEX:
            self._turn_of_a_large_part(seconds, budget)
        elif self._turns == 1:
            self._search_bitboard(budget.share(_FIRST_SEARCH_SECONDS))
            if not self.is_settled and (relaxed := relax(self.costed, budget)):
                self._learn(relaxed)
                if not self.is_settled:
                    self.offer(dive(self.costed, relaxed, budget))
        else:
            self._search_bitboard(budget.share(2 * seconds))
            self._solve_core(budget.share(seconds))

    def _turn_of_a_large_part(self, seconds: float, budget: Budget) -> None:
        self._first_order = self._first_order or FirstOrder(self.costed)
        for _ in range(_ROUNDS_IN_A_TURN):
            if self.is_settled or budget.expired:
                return
            self._learn(self._first_order.run_round(budget))
        self._improve_windows(budget)
        if self._turns > 1:
            self._solve_core(budget.share(seconds))

    def _learn(self, relaxed: Relaxed) -> None:
        proof = Proof.of(self.costed, relaxed)
        if proof.base * self._proof.scale >= self._proof.base * proof.scale:
            self._proof, self._bound = proof, max(self._bound, proof.bound)
        self.offer(self.costed.greedy(np.lexsort((proof.excess, -relaxed.shares))))

    def _search_bitboard(self, budget: Budget) -> None:
        if self.is_settled or not knapsack.suits(self.costed):
            return
        self._search = self._search or knapsack.KnapsackSearch(self.costed)
        self.offer(self._search.run(self._cost, self._bound, budget))
        if self._search.is_finished:
            self._rule_out_better()

    def _rule_out_better(self) -> None:
        if self._cost is None:
            self.is_infeasible = True
        else:
            self._bound = self._cost

    def _improve_windows(self, budget: Budget) -> None:
        """Go over the board once, in a random order, solving a window round each place afresh."""
        cover = self.costed.cover
        places = cover.grid.coordinates[:, :-1]
        is_due = cover.on_board.copy()
        while self.chosen and is_due.any() and not (self.is_settled or budget.expired):
            laid = np.array(self.chosen)
            centre = places[self._random.choice(np.flatnonzero(is_due))]
            firsts, lasts = cover.cells[cover.starts[laid]], cover.cells[cover.starts[laid + 1] - 1]
            distances = np.abs((places[firsts] + places[lasts]) / 2 - centre).max(axis=1)
            laid = laid[np.argsort(distances, kind="stable")]
            sizes = cover.starts[laid + 1] - cover.starts[laid]
            lifted = int(np.searchsorted(np.cumsum(sizes), _WINDOW_CELLS)) + 1
            kept = laid[lifted:].tolist()
            window, numbers = self.costed.after(kept)
            is_due &= np.abs(places - centre).max(axis=1) > np.sort(distances)[:lifted][-1] * 0.7
            if len(numbers) > 4 * _MOST_FOR_SIMPLEX or (relaxed := relax(window, budget)) is None:
                continue
            if Proof.of(window, relaxed).bound < self.costed.cost_of(laid[:lifted].tolist()):
                found = dive(window, relaxed, budget)
                self.offer(None if found is None else kept + numbers[found].tolist())

    def _solve_core(self, budget: Budget) -> None:
        """Ask CP-SAT for layouts near the bound, and then for ones ever further from it."""
        with suppress(OutOfTimeError):
            while not (self.is_settled or budget.expired):
                target, core = self._next_core()
                if len(core) > _MOST_TO_MODEL and self.chosen is not None:
                    return
                self.engines.add("cp-sat")
                model = _model(self.costed.only(core), self._bound, target, budget)
                outcome = run(model.model, budget, **WITH_LP)
                if outcome.status is Status.INFEASIBLE and target is None:
                    self.is_infeasible = True
                elif outcome.status is Status.INFEASIBLE and target is not None:
                    self._bound, self._reach = target + 1, 2 * self._reach + 1
                elif outcome.bound is not None:
                    self.offer(core[model.chosen(outcome.values)].tolist())
                    self._bound = max(self._bound, outcome.bound)
                else:
                    self._reach = 2 * self._reach + 1

    def _next_core(self) -> tuple[int | None, Ints]:
        """The highest cost to look for, and its core. A core is used if it is much the smaller."""
        highest = None if self._cost is None else self._cost - 1
        widest = np.arange(len(self.costed.costs)) if highest is None else self._proof.core(highest)
        target = self._bound + self._reach
        core = self._proof.core(target)
        if self._only_cp_sat or 2 * len(core) >= len(widest):
            return highest, widest
        return target, core


def _model(costed: Costed, least: int, most: int | None, budget: Budget) -> CoverModel:
    model = CoverModel(costed.cover, budget, costed.purse)
    model.minimise(costed.costs)
    if most is None:
        most = max(least, int(np.abs(costed.costs).sum()))
    if costed.cover.placements:
        model.model.proto.objective.domain.extend((least, most))
    elif not least <= 0 <= most:
        model.model.add_bool_or([])
    return model
