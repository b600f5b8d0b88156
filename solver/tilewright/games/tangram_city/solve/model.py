"""Tangram City as a CP-SAT model: a set packing, with one Boolean for each placement.

It suits small boards, and checks the compiled search. It seldom proves a full deal.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ortools.sat.python import cp_model

from ....answers import Budget, Status
from ....bitboard import Cover, OutOfTimeError, enumerate_placements
from ....cpsat import CoverModel, Outcome, in_time, run
from ....geometry import HALF_SQUARES, Place, Shape
from ....geometry.shapes import NORTH, SOUTH
from ..position import (
    BALANCE_BONUSES,
    FOUNTAIN,
    FOUNTAIN_FORMS,
    PLANNING_BONUS,
    SIDES,
    Laid,
    Side,
    Step,
)
from .problem import Problem
from .rectangles import numbers_in, rectangles_by_size

Half = tuple[Place, int]
"""A square, and its north or south quarter: every half-square has just one of the two."""


def solved(
    problem: Problem, ask: Callable[["GameModel"], None], budget: Budget
) -> tuple[Outcome, Laid]:
    """Build the model, let `ask` add the question, and solve it."""
    try:
        game = GameModel(problem, budget)
        ask(game)
    except OutOfTimeError:
        return Outcome(Status.UNKNOWN, []), []
    outcome = run(game.model, budget)
    return outcome, [move for move, value in zip(game.moves, outcome.values, strict=False) if value]


class GameModel:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.position, self.kit, self.budget = problem.position, problem.kit, budget
        self.free = problem.position.board - Shape.union(
            shape for _, shape in problem.position.painted
        )
        pieces = problem.pieces

        faces = [self._faces(name) for _, name in pieces]
        self.areas = [(at, face[0][1].area) for (at, _), face in zip(pieces, faces, strict=True)]
        sides = [side for piece in faces for side, _ in piece]
        forms = [tuple(form for _, form in piece) for piece in faces]
        table = enumerate_placements(self.free, forms, HALF_SQUARES)
        self.model = CoverModel(Cover.of(table, [(0, 1)] * len(pieces), self.free), budget).model
        self.moves: Laid = []
        self.chosen = [self.model.get_bool_var_from_proto_index(i) for i in range(len(table))]
        self.covering: dict[Half, list[int]] = defaultdict(list)
        for index in in_time(range(len(table)), self.budget):
            round_, name = pieces[table.piece[index]]
            shape = table.shape(index)
            self.moves.append((round_, Step(name, shape, sides[table.form[index]])))
            for half in _halves(shape):
                self.covering[half].append(index)

    def maximise_score(self, rounds: Sequence[int]) -> None:
        is_full = self.model.new_bool_var("is_full")
        self.fill_the_board(is_full)
        rectangles = sum(self.rectangle_by(round_) for round_ in rounds)
        self.model.maximize(rectangles + PLANNING_BONUS * is_full + self.balance_bonus())

    def maximise_rectangle(self) -> None:
        self.model.maximize(self.rectangle_by(len(self.position.rounds) - 1))

    def fill_the_board(self, condition: Any = 1) -> None:
        for half in in_time(_halves(self.free), self.budget):
            self.model.add(self._count(self.covering[half]) >= condition)

    def lay_at_most(self, number: int, names: Sequence[str]) -> None:
        moves = [index for index, (_, step) in enumerate(self.moves) if step.piece in names]
        self.model.add(self._count(moves) <= number)

    def rectangle_by(self, round_: int) -> Any:
        """The area of one rectangle, all of which is built by the end of the round."""
        supply = sum(area for at, area in self.areas if at <= round_)
        rectangles = [
            (size, halves) for size, halves in self._rectangles if len(halves) <= 2 * supply
        ]
        picks = [self.model.new_bool_var("") for _ in rectangles]
        self.model.add_at_most_one(picks)
        needing = defaultdict(list)
        for pick, (_, halves) in zip(picks, rectangles, strict=True):
            for half in halves:
                needing[half].append(pick)
        for half, needs in in_time(needing.items(), self.budget):
            early = [index for index in self.covering[half] if self.moves[index][0] <= round_]
            self.model.add(cp_model.LinearExpr.sum(needs) <= self._count(early))
        sizes = [size for size, _ in rectangles]
        area = self.model.new_int_var_from_domain(cp_model.Domain.from_values([0, *sizes]), "")
        self.model.add(area == cp_model.LinearExpr.weighted_sum(picks, sizes))
        return area

    def balance_bonus(self) -> Any:
        lead = self._squares_for("red") - self._squares_for("green")
        earned = {most: self.model.new_bool_var(f"within_{most}") for most in BALANCE_BONUSES}
        self.model.add_at_most_one(earned.values())
        for most, is_earned in earned.items():
            self.model.add_linear_constraint(lead, -most, most).only_enforce_if(is_earned)
        return sum(BALANCE_BONUSES[most] * is_earned for most, is_earned in earned.items())

    def _squares_for(self, side: Side) -> Any:
        """Give a half of that colour 2 and a fountain 1: a square counts from 3 up."""
        weight_of = {side: 2, None: 1}
        weights: dict[Place, Any] = defaultdict(int)
        for paint, shape in self.position.painted:
            for square, _ in _halves(shape):
                weights[square] += weight_of.get(paint, 0)
        for (square, _), moves in in_time(self.covering.items(), self.budget):
            for paint, weight in weight_of.items():
                alike = [index for index in moves if self.moves[index][1].side == paint]
                weights[square] += weight * self._count(alike)
        counted = [self.model.new_bool_var("") for _ in weights]
        for counts, weight in zip(counted, weights.values(), strict=True):
            self.model.add(weight >= 3 * counts)
            self.model.add(weight <= 2 + 2 * counts)
        return cp_model.LinearExpr.sum(counted)

    @cached_property
    def _rectangles(self) -> list[tuple[int, list[Half]]]:
        """Each rectangle's size, and the halves of it that are still to be built."""
        every = (each for group in rectangles_by_size(self.kit).values() for each in group)
        squares = self.kit.box.squares
        shapes = (Shape.from_squares(squares[n] for n in numbers_in(each)) for each in every)
        rectangles = sorted(in_time(shapes, self.budget), key=lambda shape: shape.bounds)
        return [
            (len(each.parts), _halves(each & self.free))
            for each in in_time(rectangles, self.budget)
        ]

    def _count(self, moves: Sequence[int]) -> Any:
        return cp_model.LinearExpr.sum([self.chosen[index] for index in moves])

    def _faces(self, name: str) -> list[tuple[Side | None, Shape]]:
        if name == FOUNTAIN:
            return [(None, form) for form in FOUNTAIN_FORMS]
        forms = self.position.tile_named[name].forms
        return [(side, form) for side in SIDES for form in forms[side]]


def _halves(shape: Shape) -> list[Half]:
    return [
        (square, quarter)
        for square, quarters in shape.masks.items()
        for quarter in (NORTH, SOUTH)
        if quarters & quarter
    ]
