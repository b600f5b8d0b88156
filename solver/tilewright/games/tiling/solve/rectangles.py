"""The largest rectangle that the pieces can fill, as a series of feasibility problems.

Quick tries at growing sizes give an incumbent. Then the sizes are decided from the largest down, so
the first that can be filled is optimal. Each position of a size gets a short search, and CP-SAT
takes the undecided ones in one model. Out of time, the size in hand is the bound.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ....answers import Answer, Budget, Status
from ....bitboard import OutOfTimeError
from ....bitboard.purse import find_affordable
from ....compiled.bits import Indices
from ....geometry import Shape, largest_rectangle
from .engines import cp_sat
from .filling import decide
from .problem import Problem
from .reasons import area_sums

_CLIMBING_SECONDS = 1.0
_SEARCH_SECONDS = 1.0
_FIRST_CLIMB = 1.2, 0.05
_SECOND_CLIMB = 1.05, _SEARCH_SECONDS
"""The growth in area from one try to the next, and the seconds for each."""


def fill_rectangle(problem: Problem, engine: str, budget: Budget) -> Answer:
    try:
        start = decide(problem, engine, budget)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN, engine=engine.replace("auto", "bitboard"))
    if start.chosen is None:
        return start.answer(problem)
    search = _RectangleSearch(problem, engine, start.chosen)
    budget = budget.showing(lambda: search.best.area)
    search.climb(*_FIRST_CLIMB, budget.share(min(_CLIMBING_SECONDS, budget.remaining / 2)))
    bound = search.descend(budget)
    top, left, _, _ = search.best.bounds
    return Answer(
        Status.OPTIMAL if search.best.area == bound else Status.SOLVED,
        value=search.best.area,
        bound=bound,
        placements=problem.layout(search.chosen),
        engine="+".join(sorted(search.engines)),
        details={"rectangle": [top, left, *search.best.size]},
    )


class _RectangleSearch:
    def __init__(self, problem: Problem, engine: str, chosen: list[int]) -> None:
        self._problem = problem
        self._engine = engine
        self.engines = {engine.replace("auto", "bitboard")}
        self._has_met_a_hard_size = False
        self._keep(chosen)
        board = problem.position.board
        rows, columns = board.size
        is_whole = np.zeros((rows + 1, columns + 1), np.int32)
        for row, column in board.squares:
            is_whole[row - board.bounds[0] + 1, column - board.bounds[1] + 1] = 1
        self._summed_area = is_whole.cumsum(axis=0).cumsum(axis=1)
        in_hand = (area_sums(problem.position).bit_length() - 1) / 2
        reach = board.area - problem.position.free.area + in_hand
        sizes = [
            (h, w) for h in range(1, rows + 1) for w in range(1, columns + 1) if h * w <= reach
        ]
        self._sizes = sorted(sizes, key=lambda size: (size[0] * size[1], min(size)))

    def climb(self, growth: float, seconds: float, budget: Budget) -> None:
        """Quick tries at ever larger sizes, so that there is a fair layout if time runs out."""
        for rows, columns in self._sizes:
            if budget.expired:
                return
            if (
                rows * columns > growth * self.best.area
                and (region := next(self._regions(rows, columns), None)) is not None
            ):
                with suppress(OutOfTimeError):
                    self._fill(region, budget.share(seconds))

    def descend(self, budget: Budget) -> int:
        """Decide the sizes from the largest down. Returns the largest area not ruled out."""
        for rows, columns in reversed(self._sizes):
            if rows * columns <= self.best.area:
                break
            try:
                if self._fill_size(rows, columns, budget):
                    break
            except OutOfTimeError:
                return rows * columns
        return int(self.best.area)

    def _fill_size(self, rows: int, columns: int, budget: Budget) -> bool:
        hard = []
        for region in self._regions(rows, columns):
            if budget.expired:
                raise OutOfTimeError
            if self._engine == "auto":
                with suppress(OutOfTimeError):
                    if self._fill(region, budget.share(_SEARCH_SECONDS)):
                        return True
                    continue
                if not self._has_met_a_hard_size:
                    self._has_met_a_hard_size = True
                    self.climb(*_SECOND_CLIMB, budget.share(budget.remaining / 2))
                if self.best.area >= rows * columns:
                    return True
            hard.append(region)
        return bool(hard) and self._fill_by_model(hard, budget)

    def _fill(self, region: Indices, budget: Budget) -> bool:
        if self._engine == "cp-sat":
            return self._fill_by_model([region], budget)
        cover = self._problem.cover
        required = np.zeros_like(cover.required)
        required[region] = True
        is_useful = (cover.least[cover.piece] > 0) | cover.touching(required)
        useful = cover.only(is_useful)
        reached = required.copy()
        reached[useful.cells] = True
        useful = useful._replace(on_board=reached, required=required)
        chosen = find_affordable(useful, self._problem.purse, budget)
        return chosen is not None and self._keep(np.flatnonzero(is_useful)[chosen].tolist())

    def _fill_by_model(self, regions: list[Indices], budget: Budget) -> bool:
        self.engines.add("cp-sat")
        chosen = (
            cp_sat().fill_any(self._problem.cover, regions, budget, self._problem.purse).placements
        )
        return chosen is not None and self._keep(chosen)

    def _keep(self, chosen: list[int]) -> bool:
        self.chosen, problem = chosen, self._problem
        layout = [*problem.position.laid, *problem.placements(chosen)]
        self.best = largest_rectangle(Shape.union(shape for _, shape in layout).squares)
        return True

    def _regions(self, rows: int, columns: int) -> Iterator[Indices]:
        """For each rectangle of this size on the board, its cells that are still empty."""
        problem, sums = self._problem, self._summed_area
        inside = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns]
        inside += sums[:-rows, :-columns]
        top, left, _, _ = problem.position.board.bounds
        for down, right in np.argwhere(inside == rows * columns).tolist():
            rectangle = Shape.rectangle(rows, columns).moved(top + down, left + right)
            yield problem.cover.grid.cells(rectangle & problem.position.free)
