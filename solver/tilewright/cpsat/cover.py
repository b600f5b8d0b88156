"""A cover as a set partitioning model for CP-SAT, with a Boolean for each placement."""

from collections.abc import Collection, Sequence

import numpy as np
from ortools.sat.python import cp_model

from ..answers import Budget, Json
from ..bitboard import Cover
from ..bitboard.purse import Purse
from ..compiled.bits import Ints
from .solver import in_time

WITH_LP: Json = {"linearization_level": 2, "subsolvers": ["max_lp", "no_lp", "default_lp", "core"]}
"""Colouring arguments and the bounds on costs both come from the LP, which the default omits."""


class CoverModel:
    """Placement `i` is variable `i`. Callers may add to `model`.

    The proto is filled directly, since building large models through expressions is slow. Even
    so it can outlast the budget, and then raises `OutOfTimeError`.
    """

    def __init__(self, cover: Cover, budget: Budget, purse: Purse | None = None) -> None:
        self.cover = cover
        self.model = cp_model.CpModel()
        self._cell_starts, self._by_cell = cover.by_cell()
        for _ in in_time(range(cover.placements), budget, every=10_000):
            self.model.proto.variables.add().domain.extend((0, 1))
        self._cover_each_cell_once(budget)
        self._keep_pieces_within_their_ranges()
        if purse:
            prices = (purse.prices[cover.piece] * cover.copies).tolist()
            self.add_linear(range(cover.placements), prices, min(purse.limit, 0), purse.limit)

    def covering(self, cell: int) -> list[int]:
        """The placements on a cell."""
        starts = self._cell_starts
        placements: list[int] = self._by_cell[starts[cell] : starts[cell + 1]].tolist()
        return placements

    def add_linear(
        self, variables: Sequence[int], weights: Sequence[int], least: int, most: int
    ) -> None:
        linear = self.model.proto.constraints.add().linear
        linear.vars.extend(variables)
        linear.coeffs.extend(weights)
        linear.domain.extend((least, most))

    def minimise(self, costs: Ints) -> None:
        objective = self.model.proto.objective
        objective.vars.extend(range(len(costs)))
        objective.coeffs.extend(costs.tolist())
        objective.scaling_factor = 1

    def suggest(self, chosen: Collection[int]) -> None:
        """Start the search from a known cover."""
        values = np.zeros(self.cover.placements, np.int64)
        values[list(chosen)] = 1
        self.model.proto.solution_hint.vars.extend(range(len(values)))
        self.model.proto.solution_hint.values.extend(values.tolist())

    def chosen(self, values: Sequence[int]) -> list[int]:
        return [placement for placement in range(self.cover.placements) if values[placement]]

    def _cover_each_cell_once(self, budget: Budget) -> None:
        for cell in in_time(np.flatnonzero(self.cover.on_board).tolist(), budget, every=16):
            constraint = self.model.proto.constraints.add()
            rule = constraint.exactly_one if self.cover.required[cell] else constraint.at_most_one
            rule.literals.extend(self.covering(cell))

    def _keep_pieces_within_their_ranges(self) -> None:
        cover = self.cover
        by_piece = np.argsort(cover.piece, kind="stable")
        ends = np.searchsorted(cover.piece[by_piece], np.arange(len(cover.least)), side="right")
        for piece, placements in enumerate(np.split(by_piece, ends)[:-1]):
            least, most = int(cover.least[piece]), int(cover.most[piece])
            if least > most:
                self.model.add_bool_or([])
            elif least > 0 or most < cover.grid.size:
                self.add_linear(placements.tolist(), cover.copies[placements].tolist(), least, most)
