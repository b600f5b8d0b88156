"""City Blox for CP-SAT: a Boolean for each place of each block, on each level."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from ortools.sat.python import cp_model

from ....answers import Budget, Status
from ....bitboard import OutOfTimeError, Tally
from ....cpsat import count_solutions, each_solution, in_time, run
from ....geometry import Square
from ..position import Layout, Placement, Position
from .completion import Completion
from .lots import Lot, lots_of

Boolean = cp_model.IntVar

_WITH_LP: dict[str, Any] = {
    "linearization_level": 2,
    "subsolvers": ["max_lp", "core", "quick_restart"],
}
"""The bounds come from the LP. Of a few workers, only the first runs a full search."""


class _LotModel:
    """One card's rules. Every variable follows from the blocks, so each build is one solution."""

    def __init__(
        self, model: cp_model.CpModel, lot: Lot, has_extra_notches: bool, budget: Budget
    ) -> None:
        self.model, self.lot, self.has_extra_notches = model, lot, has_extra_notches
        self.budget = budget
        self.studs, self.levels = lot.card.cutout.squares, range(1, lot.levels + 1)
        blocks = chain.from_iterable(map(lot.placements, self.levels))
        self.uses = {block: model.new_bool_var("") for block in in_time(blocks, budget)}
        self.filled = {
            (level, stud): model.new_bool_var("") for level in self.levels for stud in self.studs
        }
        self.keep_levels_free_of_overlap()
        self.cover_every_stud()
        self.support_upper_blocks()
        if lot.notches:
            self.show_notches_from_a_side()
            self.spend_a_stud_of_each_roof()

    def each_use(self) -> Iterator[tuple[Placement, Boolean]]:
        return in_time(self.uses.items(), self.budget, every=32)

    def keep_levels_free_of_overlap(self) -> None:
        blocks_on = defaultdict(list)
        for block, used in self.each_use():
            for stud in block.shape.squares:
                blocks_on[block.level, stud].append(used)
        built = {(block.level, stud) for block in self.lot.built for stud in block.shape.squares}
        for place, filled in in_time(self.filled.items(), self.budget):
            if place in built:
                self.model.add_bool_or([filled])
            else:
                self.model.add_exactly_one([*blocks_on[place], ~filled])

    def cover_every_stud(self) -> None:
        for stud in self.studs:
            self.model.add_bool_or(self.filled[level, stud] for level in self.levels)

    def support_upper_blocks(self) -> None:
        for block, used in self.each_use():
            if block.level > 1:
                below = (self.filled[block.level - 1, stud] for stud in block.shape.squares)
                self.model.add_bool_or([~used, *below])

    def show_notches_from_a_side(self) -> None:
        visible = [self._is_visible_notch(stud) for stud in in_time(self.studs, self.budget)]
        if self.has_extra_notches:
            self.model.add(sum(visible) >= self.lot.notches)
            return
        ground = [self.filled[1, stud] for stud in self.studs]
        self.model.add(sum(ground) == len(ground) - self.lot.notches)
        for is_filled, is_visible in zip(ground, visible, strict=True):
            self.model.add_exactly_one([is_filled, is_visible])

    def spend_a_stud_of_each_roof(self) -> None:
        """This follows from support, but the linear relaxation would not see it."""
        roofs = ((block, used) for block, used in self.each_use() if block.level == 2)
        spans = sum((len(block.shape.parts) - 1) * used for block, used in roofs)
        self.model.add(spans >= self.lot.notches - len(self.lot.roofed))

    def _is_visible_notch(self, stud: Square) -> Boolean:
        views = []
        for line in self.lot.sight_lines(stud):
            if self.has_extra_notches or len(line) < self.lot.notches:
                in_the_way = [self.filled[1, other] for other in (stud, *sorted(line))]
                views.append(~self._any(in_the_way))
        return self._any(views)

    def _any(self, literals: Sequence[cp_model.LiteralT]) -> Boolean:
        holds = self.model.new_bool_var("")
        self.model.add_bool_or([~holds, *literals])
        for literal in literals:
            self.model.add_implication(literal, holds)
        return holds


class _JointModel:
    """The lots of a position, on one reserve."""

    def __init__(self, position: Position, budget: Budget) -> None:
        """Raises `OutOfTimeError`."""
        self.model = cp_model.CpModel()
        self.parts = [
            _LotModel(self.model, lot, position.extra_notches, budget) for lot in lots_of(position)
        ]
        self.uses = {block: used for part in self.parts for block, used in part.each_use()}
        for name, left in in_time(position.stock.items(), budget):
            uses = [used for block, used in self.uses.items() if block.piece == name]
            self.model.add(cp_model.LinearExpr.sum(uses) <= left)

    def leave_out_idle_blocks(self, spared: Sequence[Placement] = ()) -> None:
        """A block on the top level is only of use over a notch."""
        for part in self.parts:
            for block, used in part.each_use():
                if block.level == part.lot.levels > 1 and block not in spared:
                    notches = (~part.filled[1, stud] for stud in block.shape.squares)
                    self.model.add_bool_or([~used, *notches])

    def add_nothing_beneath(self, upper: Placement, is_built: Boolean, kept: Layout = ()) -> None:
        for block, used in self.uses.items():
            if block.is_beneath(upper) and block not in kept:
                self.model.add_implication(is_built, ~used)

    def chosen(self, values: Sequence[int]) -> Layout:
        return tuple(block for block, used in self.uses.items() if values[used.index])

    def fewest_blocks(self, budget: Budget, is_any_enough: bool = False) -> Completion:
        self.leave_out_idle_blocks()
        self.model.minimize(cp_model.LinearExpr.sum(list(self.uses.values())))
        outcome = run(self.model, budget, stop_after_first_solution=is_any_enough, **_WITH_LP)
        if outcome.status is Status.UNKNOWN:
            raise OutOfTimeError
        added = self.chosen(outcome.values) if outcome.status.has_layout else None
        return Completion(added, outcome.bound or 0, "cp-sat", "model")


def find_completion(position: Position, budget: Budget, is_any_enough: bool) -> Completion:
    return _JointModel(position, budget).fewest_blocks(budget, is_any_enough)


def completion_with_move(
    position: Position, moves: Sequence[Placement], budget: Budget
) -> Completion:
    """The fewest blocks, where one of `moves` is built before the rest."""
    joint = _JointModel(position, budget)
    is_first = [joint.model.new_bool_var("") for _ in moves]
    joint.model.add_exactly_one(is_first)
    for move, is_built in zip(moves, is_first, strict=True):
        joint.model.add_implication(is_built, joint.uses[move])
        if move.level > 1:
            joint.add_nothing_beneath(move, is_built)
    return joint.fewest_blocks(budget)


def count_builds(position: Position, budget: Budget, at_most: int | None) -> Tally:
    return Tally(*count_solutions(_JointModel(position, budget).model, budget, at_most), "model")


def each_build(position: Position, budget: Budget) -> Iterator[Layout]:
    joint = _JointModel(position, budget)
    return map(joint.chosen, each_solution(joint.model, budget))


def fewest_to_remove(position: Position, budget: Budget) -> tuple[Layout, Layout] | None:
    """The blocks to take off and the whole build that follows, if any will do.

    It builds on empty lots, with the built blocks back in the reserve, and keeps all it can.
    """
    joint = _JointModel(position.without(position.built), budget)
    joint.leave_out_idle_blocks(spared=position.built)
    times = Counter(position.built)
    stays = {block: joint.model.new_bool_var("") for block in times}
    for block, is_kept in stays.items():
        joint.model.add_implication(is_kept, joint.uses.get(block, False))
        joint.add_nothing_beneath(block, is_kept, kept=position.built)
        for lower in stays:
            if lower.is_beneath(block):
                # A block that is listed twice must come off at least once.
                joint.model.add_implication(is_kept, stays[lower] if times[lower] == 1 else False)
    joint.model.maximize(sum(stays.values()))
    outcome = run(joint.model, budget, **_WITH_LP)
    if outcome.status is Status.INFEASIBLE:
        return None
    if outcome.status is not Status.OPTIMAL:
        raise OutOfTimeError
    kept = Counter(block for block, is_kept in stays.items() if outcome.value(is_kept))
    return tuple((times - kept).elements()), joint.chosen(outcome.values)
