"""Packing rectangles, by a depth-first search that fills the narrowest valley of a skyline.

Rectangles are laid from the top down, so all that is left of the board is the first empty row of
each column: the *skyline*. A *valley* is a run of columns that is less full than those beside it.
Its first cell must be a corner of a piece, or stay empty. The work at a node does not grow with the
pieces' area. This is the "smallest valley" rule of Bitner and Reingold, "Backtrack Programming
Techniques" (1975). Narrow spaces are held against the area of the pieces that fit them, as in Korf,
"Optimal Rectangle Packing: Initial Results" (2003), and dead states are remembered.

A *form* is a piece lying one way: a height and a width (see `rectangles`). The search is complete
on any board of squares that does not wrap, if every piece is a rectangle.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import ONE, ZERO, Flags, Indices, Ints, Word, Words, bit, scramble
from ...compiled.jit import inline, large_kernel
from ...compiled.memo import new_memo, recall, remember
from ...compiled.registers import Registers
from ..cover import Cover
from .rectangles import NOWHERE, Rectangles
from .resumable import EXHAUSTED, FOUND, PAUSED

_MOST_MEMO_BYTES = 1 << 24
_FEWEST_NODES_TO_REMEMBER = 8
_MULTIPLIER = Word(0x9E3779B97F4A7C15)
_WORD_BITS = 64
_LEAVE_EMPTY = -1
_NO_MOVE = -2


class _Registers(Registers):
    depth: int
    is_fresh: bool
    """Whether the node at this depth has still to choose its valley."""
    required_left: int
    owed_area: int
    """Of the copies that must still be laid."""
    empty_area: int
    optional_left: int
    nodes: int
    skips_valleys: bool
    is_mirrored: bool
    """Whether the search is complete, and the puzzle is the same seen from each corner."""


class _Node(Registers):
    row: int
    column: int
    width: int
    """These three are its valley."""
    cursor: int
    """How many forms it has tried, and then one more for leaving cells empty."""
    move: int
    nodes_before: int


class _Board(NamedTuple):
    next_cell: Indices
    """By row and column: the first row from there on that has a cell of the board."""
    run: Indices
    """How many cells of the board lie in a line from there down."""
    cells_before: Indices
    required_before: Indices
    """Summed-area tables."""


class _State(NamedTuple):
    registers: _Registers
    order: Ints
    skyline: Indices
    used: Indices
    key: Ints
    """The memory that holds those two."""
    path: NDArray[Any]
    balance: Ints
    """Scratch, by height."""
    dead: Words


class Skyline:
    """A resumable search. `order` ranks the forms for trying.

    If it `skips_valleys`, it leaves a valley's whole row empty in place of one cell. That reaches
    far more layouts in the same time, but `EXHAUSTED` is then no proof.
    """

    def __init__(
        self,
        cover: Cover,
        shapes: Rectangles,
        order: Ints,
        memory: int,
        skips_valleys: bool = False,
    ) -> None:
        rows, columns = cover.grid.extent
        pieces, optional = len(cover.least), int((cover.on_board & ~cover.required).sum())
        self._cover, self._shapes, self._board = cover, shapes, _board(cover)
        key = np.zeros((columns + pieces + 1) // 2, np.int64)
        skyline, used, _ = np.split(key.view(np.int32), [columns, columns + pieces])
        skyline[:] = self._board.next_cell[0]
        lies_anywhere = cover.placements == (rows - shapes.height + 1) @ (
            columns - shapes.width + 1
        )
        registers = _Registers(
            is_fresh=True,
            required_left=cover.required.sum(),
            owed_area=int(cover.least @ shapes.area),
            empty_area=cover.on_board.sum(),
            optional_left=optional,
            skips_valleys=skips_valleys,
            is_mirrored=bool(cover.required.all() and lies_anywhere and not skips_valleys),
        )
        slots = max(min(memory, _MOST_MEMO_BYTES) // (key.nbytes + 8), 1)
        self._state = _State(
            registers,
            order,
            skyline,
            used,
            key,
            path=_Node.array(rows * columns // int(shapes.area.min()) + optional + 2),
            balance=np.zeros(shapes.height.max() + 1, np.int64),
            dead=new_memo(1 << slots.bit_length() - 1, len(key)),
        )

    def run(self, steps: int) -> int:
        """Look at about so many columns and forms, and say why it stopped."""
        return _search(self._cover, self._shapes, self._board, self._state, steps)

    @property
    def solution(self) -> list[int]:
        path = self._state.path[: self._state.registers.depth]
        laid = path[path["move"] != _LEAVE_EMPTY]
        chosen: list[int] = self._shapes.placement[
            laid["move"], laid["row"], laid["column"]
        ].tolist()
        return chosen


def _board(cover: Cover) -> _Board:
    rows, columns = cover.grid.extent
    is_cell = np.pad(cover.on_board.reshape(rows, columns), ((0, 1), (0, 0)))
    row = np.arange(rows + 1)[:, np.newaxis]

    def first_row_that(flags: Flags) -> Ints:
        return np.minimum.accumulate(np.where(flags, row, rows)[::-1])[::-1]

    def summed(flags: Flags) -> Ints:
        return np.pad(flags.reshape(rows, columns).cumsum(axis=0).cumsum(axis=1), (1, 0))

    lines = first_row_that(is_cell), first_row_that(~is_cell) - row
    tables = *lines, summed(cover.on_board), summed(cover.required)
    return _Board(*(np.ascontiguousarray(table, np.int32) for table in tables))


@large_kernel
def _search(cover: Cover, shapes: Rectangles, board: _Board, state: _State, steps: int) -> int:
    registers = state.registers
    while steps > 0:
        node = state.path[registers.depth]
        if registers.is_fresh:
            if registers.required_left == 0 and registers.owed_area == 0:
                return FOUND
            steps -= 16 + len(state.skyline) + len(state.order)
            registers.is_fresh = False
            registers.nodes += 1
            node.nodes_before = registers.nodes
            is_open = _choose_valley(cover, shapes, board, state, node)
            is_open = is_open and not recall(state.dead, _digest(state.key), state.key)
            node.cursor = 0 if is_open else len(state.order) + 1

        node.move = _next_move(cover, shapes, board, state, node)
        change = 1
        if node.move == _NO_MOVE:
            if registers.depth == 0:
                return EXHAUSTED
            if registers.nodes - node.nodes_before >= _FEWEST_NODES_TO_REMEMBER:
                remember(state.dead, _digest(state.key), state.key, 1)
            node, change = state.path[registers.depth - 1], -1
            if registers.depth == 1 and registers.is_mirrored:
                _ban_from_corners(shapes, node.move)
        _play(cover, shapes, board, state, node, change)
        registers.depth += change
        registers.is_fresh = change > 0
    return PAUSED


@inline
def _choose_valley(
    cover: Cover, shapes: Rectangles, board: _Board, state: _State, node: _Node
) -> bool:
    """Find the narrowest valley. False if the pieces left cannot fill it, or the short columns."""
    registers, skyline, balance = state.registers, state.skyline, state.balance
    rows, columns, tallest = len(board.run) - 1, len(skyline), len(balance) - 1
    for height in range(len(balance)):
        balance[height] = 0
    node.width, rim, start, before = columns + 1, rows, 0, rows
    runs = ZERO
    for column in range(columns):
        row = skyline[column]
        run = board.run[row, column]
        runs |= bit(run) if run < _WORD_BITS else ZERO
        if run < tallest:
            balance[run] -= run
        after = skyline[column + 1] if column + 1 < columns else rows
        if after != row:
            if row < min(before, after) and column + 1 - start < node.width:
                node.row, node.column, node.width = row, start, column + 1 - start
                rim = min(before, after)
            start, before = column + 1, row
    spare = min(registers.empty_area - registers.owed_area, registers.optional_left)
    if node.width > columns or spare < 0:
        return False

    if spare == 0 and not _sides_add_up(cover, shapes, state, node.width, runs):
        return False

    in_valley = spare - _total(board.cells_before, node, rim - node.row, node.width)
    for piece in range(len(state.used)):
        area = (cover.most[piece] - state.used[piece]) * shapes.area[piece]
        balance[min(shapes.shortest[piece], tallest)] += area
        if shapes.narrowest[piece] <= node.width:
            in_valley += area
    for height in range(tallest):
        spare += balance[height]
        if spare < 0:
            return False
    return bool(in_valley >= 0)


@inline
def _sides_add_up(cover: Cover, shapes: Rectangles, state: _State, width: int, runs: Word) -> bool:
    """Whether the valley's width, and each height in the bitset `runs`, is a sum of sides."""
    heights = widths = ONE
    for form in range(len(shapes.piece)):
        piece = shapes.piece[form]
        down, across = min(shapes.height[form], _WORD_BITS), min(shapes.width[form], _WORD_BITS)
        for _ in range(min(cover.most[piece] - state.used[piece], _WORD_BITS)):
            heights |= heights << Word(down - 1) << ONE
            widths |= widths << Word(across - 1) << ONE
    return not runs & ~heights and (width >= _WORD_BITS or bool(widths & bit(width)))


@inline
def _next_move(cover: Cover, shapes: Rectangles, board: _Board, state: _State, node: _Node) -> int:
    while node.cursor < len(state.order):
        form: int = state.order[node.cursor]
        node.cursor += 1
        piece = shapes.piece[form]
        if (
            shapes.width[form] <= node.width
            and state.used[piece] < cover.most[piece]
            and shapes.placement[form, node.row, node.column] != NOWHERE
        ):
            return form
    node.cursor += 1
    width = node.width if state.registers.skips_valleys else 1
    if node.cursor > len(state.order) + 1 or _total(board.required_before, node, 1, width):
        return _NO_MOVE
    return _LEAVE_EMPTY


@inline
def _play(
    cover: Cover, shapes: Rectangles, board: _Board, state: _State, node: _Node, change: int
) -> None:
    """Make a node's move if `change` is 1, and take it back if it is -1."""
    registers = state.registers
    height, width = 1, node.width if registers.skips_valleys else 1
    if node.move != _LEAVE_EMPTY:
        height, width = shapes.height[node.move], shapes.width[node.move]
        piece = shapes.piece[node.move]
        if state.used[piece] + min(change, 0) < cover.least[piece]:
            registers.owed_area -= change * height * width
        state.used[piece] += change
    required = _total(board.required_before, node, height, width)
    registers.required_left -= change * required
    registers.optional_left -= change * (height * width - required)
    registers.empty_area -= change * height * width
    for column in range(node.column, node.column + width):
        below = board.next_cell[node.row + height, column]
        state.skyline[column] = below if change > 0 else node.row


@inline
def _ban_from_corners(shapes: Rectangles, form: int) -> None:
    """No cover has this form in the first corner, so by symmetry none has it in another."""
    _, rows, columns = shapes.placement.shape
    bottom, right = rows - shapes.height[form], columns - shapes.width[form]
    shapes.placement[form, 0, right] = NOWHERE
    shapes.placement[form, bottom, 0] = shapes.placement[form, bottom, right] = NOWHERE


@inline
def _digest(key: Ints) -> Word:
    digest = Word(0)
    for word in key:
        digest = digest * _MULTIPLIER + Word(word)
    return scramble(digest)


@inline
def _total(summed: Indices, node: _Node, height: int, width: int) -> int:
    """The sum over a rectangle at the first cell of a node's valley."""
    top, left, bottom, right = node.row, node.column, node.row + height, node.column + width
    return int(
        summed[bottom, right] - summed[top, right] - summed[bottom, left] + summed[top, left]
    )
