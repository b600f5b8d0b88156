"""The ladder of deductions, run from any stage of a puzzle and told in the cover's own numbers.

Grading a puzzle by the hardest deduction that it needs follows Simon Tatham's Portable Puzzle
Collection. `rungs` has the deductions. This module calls them in slices, so that it can heed a
budget. It is for covers of up to `MOST_PLACEMENTS` placements.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...compiled.bits import Flags
from ..cover import Cover, OutOfTimeError
from .board import NO_ITEM, WORK, Board
from .glance import Glance, glance_at
from .items import items_of
from .rungs import ITEMS_IN_MIND, Notes, deduce, mark_plausible

MOST_PLACEMENTS = 400_000
"""On a larger cover, setting a ladder up would keep a stop waiting."""

_WORK_PER_CALL = 10_000_000
_MOST_WORK_TO_SIFT = 20_000_000
"""Moves times cells. On a larger board, every move that fits is taken to look right."""


class Rung(StrEnum):
    CELL = "cell"
    """A cell has one cover."""
    PIECE = "piece"
    """A piece has one place."""
    REGION = "region"
    """All other options leave a region that nothing fills."""
    LOOK_AHEAD = "look-ahead"
    """All other options fail within a few forced moves."""
    GUESS = "guess"


_RUNGS = tuple(Rung)


class Step(NamedTuple):
    """A look at one item: a cell of the grid, or else a piece."""

    rung: Rung
    cell: int | None
    piece: int | None
    options: list[int]
    """The placements not ruled out: one, unless it is a guess; none at a dead end."""
    effort: int


class Run(NamedTuple):
    """Forced moves, as far as they go."""

    steps: list[Step]
    halt: Step | None
    """The guess or dead end that it came to; None if the cover is complete."""


class Stage(NamedTuple):
    """Where deduction leads from some placements."""

    laid: tuple[int, ...]
    effort: int
    options: list[int] | None
    """To guess from: none at a dead end, and None once the cover is complete."""


class Ladder:
    """For one thread. Every placement of the cover must fit, as after `Cover.within`."""

    def __init__(self, cover: Cover) -> None:
        self._items, self._numbering = items_of(cover)
        self.fingerprint = self._numbering.fingerprint
        self._renumbered = np.argsort(self._numbering.placements)
        self._placements: list[int] = self._numbering.placements.tolist()
        self._piece: list[int] = cover.piece.tolist()
        self._stock: list[int] = self._items.most[np.argsort(self._numbering.pieces)].tolist()
        self._board = Board.of(self._items)
        self._notes = Notes(
            steps=np.empty((len(self._numbering.cells), 4), np.int64),
            options=np.empty(cover.placements + 1, np.int64),
            focus=np.empty((ITEMS_IN_MIND, 2), np.int64),
        )
        self._plausible: Flags | None = None

    @property
    def work(self) -> int:
        """Done so far. It bounds sampling as a clock would, but alike on every machine."""
        return int(self._board.registers[WORK])

    def first_step(self) -> Step | None:
        """None if the cover is already complete."""
        (steps, halt), _ = self._climb((), most_steps=1)
        return steps[0] if steps else halt

    def run(self, laid: Sequence[int], budget: Budget) -> Run:
        """Raises `OutOfTimeError`."""
        steps: list[Step] = []
        while not budget.expired:
            more, is_paused = self._climb([*laid, *(step.options[0] for step in steps)])
            steps += more.steps
            if not is_paused:
                return Run(steps, more.halt)
        raise OutOfTimeError

    def stage(self, laid: tuple[int, ...], budget: Budget) -> Stage:
        """As `run`, but quicker, since it tells nothing of the steps. Raises `OutOfTimeError`."""
        effort = 0
        while not budget.expired:
            is_paused, steps, item, options, last_effort = self._deduce(laid)
            laid += tuple(self._placements[step[0]] for step in steps)
            effort += sum(step[3] for step in steps)
            if item != NO_ITEM:
                return Stage(laid, effort + last_effort, options)
            if not is_paused:
                return Stage(laid, effort, None)
        raise OutOfTimeError

    def plausible_moves(self, budget: Budget) -> Flags:
        """The placements that get past the region rung. Raises `OutOfTimeError`."""
        if self._plausible is None:
            self._plausible = self._sifted_moves(budget)
        return self._plausible

    def glance(self, budget: Budget) -> Glance:
        """What is seen before the first move. Raises `OutOfTimeError`."""
        placements, cells = self._numbering.placements, self._numbering.cells
        if len(placements) * len(cells) > _MOST_WORK_TO_SIFT:
            return glance_at(self._items, np.ones(len(placements), np.bool_))
        return glance_at(self._items, self.plausible_moves(budget)[placements])

    def looks(self, laid: Sequence[int]) -> Iterator[tuple[int, int]]:
        """For each move in turn, the kinds of piece then in hand, and which copy it lays."""
        used, kinds = [0] * len(self._stock), len(self._stock) - self._stock.count(0)
        for placement in laid:
            piece = self._piece[placement]
            used[piece] += 1
            yield kinds, used[piece]
            kinds -= used[piece] == self._stock[piece]

    def _sifted_moves(self, budget: Budget) -> Flags:
        plausible = np.empty(len(self._renumbered), np.bool_)
        batch = 1 + _WORK_PER_CALL // (8 * len(self._items.entry_starts))
        for first in range(0, len(plausible), batch):
            if budget.expired:
                raise OutOfTimeError
            part = slice(first, first + batch)
            mark_plausible(self._items, self._board, self._renumbered[part], plausible[part])
        return plausible

    def _climb(self, laid: Sequence[int], most_steps: int = -1) -> tuple[Run, bool]:
        is_paused, made, last_item, options, last_effort = self._deduce(laid, most_steps)
        steps = [
            self._step(_RUNGS[rung], item, [self._placements[move]], effort)
            for move, rung, item, effort in made
        ]
        if last_item == NO_ITEM:
            return Run(steps, None), is_paused
        return Run(steps, self._step(Rung.GUESS, last_item, options, last_effort)), False

    def _deduce(
        self, laid: Sequence[int], most_steps: int = -1
    ) -> tuple[bool, list[list[int]], int, list[int], int]:
        """As `deduce`, with its rows of steps and its options in place of their numbers."""
        notes, start = self._notes, self._renumbered[list(laid)]
        is_paused, steps, item, count, effort = deduce(
            self._items, self._board, notes, start, most_steps, _WORK_PER_CALL
        )
        left = [] if item == NO_ITEM else notes.options[:count].tolist()
        options = [self._placements[option] for option in left]
        return is_paused, notes.steps[:steps].tolist(), item, options, effort

    def _step(self, rung: Rung, item: int, options: list[int], effort: int) -> Step:
        cells, pieces = self._numbering.cells, self._numbering.pieces
        if item < len(cells):
            return Step(rung, int(cells[item]), None, options, effort)
        return Step(rung, None, int(pieces[item - len(cells)]), options, effort)
