"""City Blox for CP-SAT: a Boolean for each place of each block, on each level.

Where there is no height, the levels drop out and a card is a set cover.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from ortools.sat.python import cp_model

from ....answers import Budget, Status
from ....bitboard import OutOfTimeError, Tally
from ....cpsat import count_solutions, each_solution, in_time, run
from ....geometry import Square
from ..position import Layout, Placement, Position
from .completion import Completion, OnBlocks
from .lots import Lot, lots_of

Boolean = cp_model.IntVar
Stays = Mapping[Placement, Boolean]
"""Blocks that were lifted off a lot, and whether each may be left where it was."""

_WITH_LP: dict[str, Any] = {
    "linearization_level": 2,
    "subsolvers": ["max_lp", "core", "quick_restart"],
}
"""The bounds come from the LP. Of a few workers, only the first runs a full search."""


class _LotModel:
    """One card's rules. Every variable follows from the blocks, so each build is one solution."""

    def __init__(
        self,
        model: cp_model.CpModel,
        lot: Lot,
        stays: Stays,
        has_extra_notches: bool,
        budget: Budget,
    ) -> None:
        self.model, self.lot, self.has_extra_notches = model, lot, has_extra_notches
        self.stays, self.budget = stays, budget
        self.studs, self.levels = lot.card.cutout.squares, range(1, lot.levels + 1)
        blocks = chain.from_iterable(map(lot.placements, self.levels))
        self.uses = {block: model.new_bool_var("") for block in in_time(blocks, budget)}
        self.filled = {
            (level, stud): model.new_bool_var("") for level in self.levels for stud in self.studs
        }
        self.keep_levels_free_of_overlap()
        self.cover_every_stud()
        self.support_upper_blocks()
        self.keep_what_stays()
        if lot.notches:
            self.show_notches_from_a_side()
            self.spend_a_stud_of_each_roof()

    def each_use(self) -> Iterator[tuple[Placement, Boolean]]:
        return in_time(self.uses.items(), self.budget, every=32)

    def taken(self) -> Iterable[tuple[Placement, Boolean]]:
        """All that it takes from the reserve."""
        return self.uses.items()

    def build(self, values: Sequence[int]) -> Layout:
        return _chosen(self.uses, values)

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
        for stud in self.lot.bare.squares:
            self.model.add_bool_or(self.filled[level, stud] for level in self.levels)

    def support_upper_blocks(self) -> None:
        for block, used in self.each_use():
            if block.level > 1:
                below = (self.filled[block.level - 1, stud] for stud in block.shape.squares)
                self.model.add_bool_or([~used, *below])

    def keep_what_stays(self) -> None:
        for block, is_kept in self.stays.items():
            self.model.add_implication(is_kept, self.uses.get(block, False))
            self.add_nothing_beneath(block, is_kept)

    def add_nothing_beneath(self, upper: Placement, is_built: Boolean) -> None:
        for block, used in self.uses.items():
            if block.is_beneath(upper) and block not in self.stays:
                self.model.add_implication(is_built, ~used)

    def leave_out_idle_blocks(self) -> None:
        """A block on the top level is only of use over a notch."""
        for block, used in self.each_use():
            if block.level == self.lot.levels > 1 and block not in self.stays:
                notches = (~self.filled[1, stud] for stud in block.shape.squares)
                self.model.add_bool_or([~used, *notches])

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


class _CoverModel:
    """One card that may be stacked to any height: some block lies over each bare stud."""

    def __init__(self, model: cp_model.CpModel, lot: Lot, stays: Stays, budget: Budget) -> None:
        self.model, self.lot, self.stays = model, lot, stays
        self.uses = {block: model.new_bool_var("") for block in in_time(lot.moves(), budget)}
        over = defaultdict(list)
        for block, used in in_time(self.taken(), budget, every=32):
            for stud in block.shape.squares:
                over[stud].append(used)
        for stud in lot.bare.squares:
            model.add_bool_or(over[stud])
        self.keep_only_sound_blocks()

    def taken(self) -> Iterable[tuple[Placement, Boolean]]:
        """All that it takes from the reserve."""
        return chain(self.uses.items(), self.stays.items())

    def build(self, values: Sequence[int], first: Layout = ()) -> Layout:
        """The blocks that stay, and those of `first`, are in place before the rest are dropped."""
        first += _chosen(self.stays, values)
        lot = replace(self.lot, built=self.lot.built + first)
        return first + lot.stacked_up(_chosen(self.uses, values))

    def keep_only_sound_blocks(self) -> None:
        """A block that stays lies inside the cut-outs, is held up, and overlaps no other."""
        blocks_on = defaultdict(list)
        for block, is_kept in self.stays.items():
            for stud in block.shape.squares:
                blocks_on[block.level, stud].append(is_kept)
        for rivals in blocks_on.values():
            self.model.add_at_most_one(rivals)
        for block, is_kept in self.stays.items():
            is_held = any((block.level - 1, stud) in blocks_on for stud in block.shape.squares)
            if block._replace(level=1) not in self.uses or not (is_held or block.level == 1):
                self.model.add_bool_or([~is_kept])


class _JointModel:
    """The lots of a position, on one reserve. `lifted` blocks may be put back where they were."""

    def __init__(
        self, position: Position, budget: Budget, lifted: Layout = (), in_turn: bool = False
    ) -> None:
        """Raises `OutOfTimeError`."""
        self.model, self.position, self.budget = cp_model.CpModel(), position, budget
        self.stays = {block: self.model.new_bool_var("") for block in dict.fromkeys(lifted)}
        self.parts = {lot.card.name: self._part(lot) for lot in lots_of(position)}
        self.turns: dict[str, cp_model.IntVar] = {}
        """Where lots are built in turn, the place in the order of each that has lifted blocks."""
        if in_turn:
            self._take_turns()
        else:
            self._keep_within_reserve(self.parts.values())

    def _part(self, lot: Lot) -> _LotModel | _CoverModel:
        stays = {block: kept for block, kept in self.stays.items() if block.card == lot.card.name}
        if lot.stacks_freely:
            return _CoverModel(self.model, lot, stays, self.budget)
        return _LotModel(self.model, lot, stays, self.position.extra_notches, self.budget)

    def _keep_within_reserve(
        self,
        parts: Iterable[_LotModel | _CoverModel],
        held: Iterable[tuple[Placement, Boolean]] = (),
    ) -> None:
        uses = defaultdict(list)
        for block, used in chain(held, *(part.taken() for part in parts)):
            uses[block.piece].append(used)
        for name, left in in_time(self.position.stock.items(), self.budget):
            self.model.add(cp_model.LinearExpr.sum(uses[name]) <= left)

    def _take_turns(self) -> None:
        """While a lot is built, those after it hold the blocks that stay. Empty lots go last."""
        begun = list(dict.fromkeys(block.card for block in self.stays))
        self.turns = {name: self.model.new_int_var(0, len(begun) - 1, "") for name in begun}
        is_before: dict[tuple[str, str], cp_model.LiteralT] = {}
        for one, other in in_time(combinations(begun, 2), self.budget):
            is_first = self.model.new_bool_var("")
            self.model.add(self.turns[one] < self.turns[other]).only_enforce_if(is_first)
            self.model.add(self.turns[one] > self.turns[other]).only_enforce_if(~is_first)
            is_before[one, other], is_before[other, one] = is_first, ~is_first
        for name, part in self.parts.items():
            held = []
            for block, is_kept in self.stays.items():
                if (name, block.card) in is_before:
                    is_held = self.model.new_bool_var("")
                    self.model.add_bool_or([is_held, ~is_kept, is_before[block.card, name]])
                    held.append((block, is_held))
            self._keep_within_reserve([part], held)

    def leave_out_idle_blocks(self) -> None:
        for part in self.parts.values():
            if isinstance(part, _LotModel):
                part.leave_out_idle_blocks()

    def build(self, values: Sequence[int], first: Layout = ()) -> Layout:
        """Card by card, in their turns if they take any. Nothing lies beneath those of `first`."""
        turns = {name: values[turn.index] for name, turn in self.turns.items()}
        layout: list[Placement] = []
        for name in sorted(self.parts, key=lambda name: turns.get(name, len(turns))):
            part = self.parts[name]
            if isinstance(part, _CoverModel):
                layout += part.build(values, tuple(move for move in first if move.card == name))
            else:
                layout += part.build(values)
        return tuple(layout)

    def fewest_blocks(
        self,
        is_any_enough: bool = False,
        is_first: Mapping[Placement, Boolean] | None = None,
        on_blocks: OnBlocks = None,
    ) -> Completion:
        self.leave_out_idle_blocks()
        uses = [used for part in self.parts.values() for used in part.uses.values()]
        self.model.minimize(cp_model.LinearExpr.sum(uses))
        outcome = run(
            self.model,
            self.budget,
            on_cost=on_blocks,
            stop_after_first_solution=is_any_enough,
            **_WITH_LP,
        )
        if outcome.status is Status.UNKNOWN:
            raise OutOfTimeError
        added = None
        if outcome.status.has_layout:
            added = self.build(outcome.values, _chosen(is_first or {}, outcome.values))
        return Completion(added, outcome.bound or 0, "cp-sat", "model")


def _chosen(uses: Mapping[Placement, Boolean], values: Sequence[int]) -> Layout:
    return tuple(block for block, used in uses.items() if values[used.index])


def find_completion(
    position: Position, budget: Budget, is_any_enough: bool, on_blocks: OnBlocks = None
) -> Completion:
    return _JointModel(position, budget).fewest_blocks(is_any_enough, on_blocks=on_blocks)


def completion_with_move(
    position: Position, moves: Sequence[Placement], budget: Budget
) -> Completion:
    """The fewest blocks, where one of `moves` is built before the rest."""
    joint = _JointModel(position, budget)
    is_first = {move: joint.model.new_bool_var("") for move in moves}
    joint.model.add_exactly_one(is_first.values())
    for move, is_built in is_first.items():
        part = joint.parts[move.card]
        joint.model.add_implication(is_built, part.uses[move])
        if move.level > 1 and isinstance(part, _LotModel):
            part.add_nothing_beneath(move, is_built)
    return joint.fewest_blocks(is_first=is_first)


def count_builds(position: Position, budget: Budget, at_most: int | None) -> Tally:
    return Tally(*count_solutions(_JointModel(position, budget).model, budget, at_most), "model")


def each_build(position: Position, budget: Budget) -> Iterator[Layout]:
    joint = _JointModel(position, budget)
    return map(joint.build, each_solution(joint.model, budget))


def fewest_to_remove(position: Position, budget: Budget) -> tuple[Layout, Layout] | None:
    """The blocks to take off and the whole build that follows, if any will do.

    It builds on empty lots, with the built blocks back in the reserve, and keeps all it can.
    """
    emptied = position.without(position.built)
    joint = _JointModel(emptied, budget, position.built, position.allows_turns)
    joint.leave_out_idle_blocks()
    times, stays = Counter(position.built), joint.stays
    for block, is_kept in in_time(stays.items(), budget):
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
    kept = Counter(_chosen(stays, outcome.values))
    return tuple((times - kept).elements()), joint.build(outcome.values)
