"""City Blox for CP-SAT: a Boolean for each place of each block, on each level."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model

from ....answers import Budget, Status
from ....bitboard import OutOfTimeError, Tally
from ....cpsat import count_solutions, each_solution, in_time, run
from ....geometry import Square
from ..position import Layout, Placement, Position
from .plan import Plan
from .sites import Site, sites_of

Boolean = cp_model.IntVar

_WITH_LP: dict[str, Any] = {
    "linearization_level": 2,
    "subsolvers": ["max_lp", "core", "quick_restart"],
}
"""The bounds come from the LP. Of a few workers, only the first runs a full search."""


class _Lot:
    """One card's rules. Every variable follows from the blocks, so each build is one solution."""

    def __init__(self, model: cp_model.CpModel, site: Site, has_extra_notches: bool) -> None:
        self.model, self.site, self.has_extra_notches = model, site, has_extra_notches
        self.studs, self.levels = site.card.cutout.squares, range(1, site.levels + 1)
        self.uses = {
            block: model.new_bool_var("") for on in self.levels for block in site.placements(on)
        }
        self.filled = {
            (level, stud): model.new_bool_var("") for level in self.levels for stud in self.studs
        }
        self.keep_levels_free_of_overlap()
        self.cover_every_stud()
        self.support_upper_blocks()
        if site.notches:
            self.show_notches_from_a_side()
            self.spend_a_stud_of_each_roof()

    def keep_levels_free_of_overlap(self) -> None:
        blocks_on = defaultdict(list)
        for block, used in self.uses.items():
            for stud in block.shape.squares:
                blocks_on[block.level, stud].append(used)
        built = {(block.level, stud) for block in self.site.built for stud in block.shape.squares}
        for place, filled in self.filled.items():
            if place in built:
                self.model.add_bool_or([filled])
            else:
                self.model.add_exactly_one([*blocks_on[place], ~filled])

    def cover_every_stud(self) -> None:
        for stud in self.studs:
            self.model.add_bool_or(self.filled[level, stud] for level in self.levels)

    def support_upper_blocks(self) -> None:
        for block, used in self.uses.items():
            if block.level > 1:
                below = (self.filled[block.level - 1, stud] for stud in block.shape.squares)
                self.model.add_bool_or([~used, *below])

    def show_notches_from_a_side(self) -> None:
        visible = [self._is_visible_notch(stud) for stud in self.studs]
        if self.has_extra_notches:
            self.model.add(sum(visible) >= self.site.notches)
            return
        ground = [self.filled[1, stud] for stud in self.studs]
        self.model.add(sum(ground) == len(ground) - self.site.notches)
        for is_filled, is_visible in zip(ground, visible, strict=True):
            self.model.add_exactly_one([is_filled, is_visible])

    def spend_a_stud_of_each_roof(self) -> None:
        """This follows from support, but the linear relaxation would not see it."""
        roofs = [block for block in self.uses if block.level == 2]
        spans = sum((len(block.shape.parts) - 1) * self.uses[block] for block in roofs)
        self.model.add(spans >= self.site.notches - len(self.site.roofed))

    def leave_out_idle_blocks(self, spared: Sequence[Placement] = ()) -> None:
        """A block on the top level is only of use over a notch."""
        for block, used in self.uses.items():
            if block.level == self.site.levels > 1 and block not in spared:
                notches = (~self.filled[1, stud] for stud in block.shape.squares)
                self.model.add_bool_or([~used, *notches])

    def _is_visible_notch(self, stud: Square) -> Boolean:
        views = []
        for line in self.site.sight_lines(stud):
            if self.has_extra_notches or len(line) < self.site.notches:
                in_the_way = [self.filled[1, other] for other in (stud, *sorted(line))]
                views.append(~self._any(in_the_way))
        return self._any(views)

    def _any(self, literals: Sequence[cp_model.LiteralT]) -> Boolean:
        holds = self.model.new_bool_var("")
        self.model.add_bool_or([~holds, *literals])
        for literal in literals:
            self.model.add_implication(literal, holds)
        return holds


class _Town:
    """The lots of a position, on one reserve."""

    def __init__(self, position: Position, budget: Budget) -> None:
        """Raises `OutOfTimeError`."""
        self.model = cp_model.CpModel()
        sites = in_time(sites_of(position), budget)
        self.lots = [_Lot(self.model, site, position.extra_notches) for site in sites]
        self.uses = {block: used for lot in self.lots for block, used in lot.uses.items()}
        for name, left in position.stock.items():
            uses = [used for block, used in self.uses.items() if block.piece == name]
            self.model.add(cp_model.LinearExpr.sum(uses) <= left)

    def leave_out_idle_blocks(self, spared: Sequence[Placement] = ()) -> None:
        for lot in self.lots:
            lot.leave_out_idle_blocks(spared)

    def add_nothing_beneath(self, upper: Placement, is_built: Boolean, kept: Layout = ()) -> None:
        for block, used in self.uses.items():
            if block.is_beneath(upper) and block not in kept:
                self.model.add_implication(is_built, ~used)

    def chosen(self, values: Sequence[int]) -> Layout:
        return tuple(block for block, used in self.uses.items() if values[used.index])

    def fewest_blocks(self, budget: Budget, is_any_enough: bool = False) -> Plan:
        self.leave_out_idle_blocks()
        self.model.minimize(cp_model.LinearExpr.sum(list(self.uses.values())))
        outcome = run(self.model, budget, stop_after_first_solution=is_any_enough, **_WITH_LP)
        if outcome.status is Status.UNKNOWN:
            raise OutOfTimeError
        added = self.chosen(outcome.values) if outcome.status.has_layout else None
        return Plan(added, outcome.bound or 0, "cp-sat", "model")


def find_plan(position: Position, budget: Budget, is_any_enough: bool) -> Plan:
    return _Town(position, budget).fewest_blocks(budget, is_any_enough)


def plan_with_move(position: Position, moves: Sequence[Placement], budget: Budget) -> Plan:
    """The fewest blocks, where one of `moves` is built before the rest."""
    town = _Town(position, budget)
    is_first = [town.model.new_bool_var("") for _ in moves]
    town.model.add_exactly_one(is_first)
    for move, is_built in zip(moves, is_first, strict=True):
        town.model.add_implication(is_built, town.uses[move])
        if move.level > 1:
            town.add_nothing_beneath(move, is_built)
    return town.fewest_blocks(budget)


def count_builds(position: Position, budget: Budget, at_most: int | None) -> Tally:
    return Tally(*count_solutions(_Town(position, budget).model, budget, at_most), "model")


def each_build(position: Position, budget: Budget) -> Iterator[Layout]:
    town = _Town(position, budget)
    return map(town.chosen, each_solution(town.model, budget))


def fewest_to_remove(position: Position, budget: Budget) -> tuple[Layout, Layout] | None:
    """The blocks to take off and the whole build that follows, if any will do.

    It builds on empty lots, with the built blocks back in the reserve, and keeps all it can.
    """
    town = _Town(position.without(position.built), budget)
    town.leave_out_idle_blocks(spared=position.built)
    times = Counter(position.built)
    stays = {block: town.model.new_bool_var("") for block in times}
    for block, is_kept in stays.items():
        town.model.add_implication(is_kept, town.uses.get(block, False))
        town.add_nothing_beneath(block, is_kept, kept=position.built)
        for lower in stays:
            if lower.is_beneath(block):
                # A block that is listed twice must come off at least once.
                town.model.add_implication(is_kept, stays[lower] if times[lower] == 1 else False)
    town.model.maximize(sum(stays.values()))
    outcome = run(town.model, budget, **_WITH_LP)
    if outcome.status is Status.INFEASIBLE:
        return None
    if outcome.status is not Status.OPTIMAL:
        raise OutOfTimeError
    kept = Counter(block for block, is_kept in stays.items() if outcome.value(is_kept))
    return tuple((times - kept).elements()), town.chosen(outcome.values)
