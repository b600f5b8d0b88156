"""A kernel of the depth-first count that expands hundreds of states at once, by bit slicing.

It is Algorithm X with the minimum remaining values (MRV) heuristic, as `descent` is. But it takes a
whole batch of states from its stack, and gives each a *lane*: one bit of every vector (Biham, "A
Fast New DES Implementation in Software", 1997). An item then has a vector of the lanes in which it
is free, and the AND of a move's items says where the move is live. Counting each item's moves and
choosing the least are circuits of such operations, with no branch to mispredict.

A batch costs in proportion to the moves that are live in any of its lanes. So children go on the
stack in the order of their parents, which keeps the states of a batch alike. It has no memo.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import (
    FULL,
    ONE,
    ZERO,
    Ints,
    Numbers,
    Word,
    Words,
    lowest_bit,
    packed,
    signed,
    unpacked,
    without_lowest,
)
from ...compiled.jit import inline, tight_kernel
from ...compiled.registers import Registers
from ...compiled.toolchain import VECTOR_WORDS
from ...compiled.vectors import (
    VECTOR_BITS,
    Vector,
    any_bit,
    broadcast,
    load,
    new_vectors,
    store,
    transpose,
    word_of,
)
from .moves import Moves, is_within_limits

LANES = VECTOR_BITS
"""Lane `n` is bit `n // VECTOR_WORDS` of word `n % VECTOR_WORDS`."""
_WIDTH = Word(VECTOR_WORDS)
_GROUP = 8
"""An item's moves are added up so many at a time."""
_BUNCH = Word(3)
"""A move joins so many lists at once. One by one, each read would wait for the write before it."""
_DIGITS = 6
"""The binary digits of a count. The highest stays on once it is reached."""


class States(NamedTuple):
    keys: Words
    ways: Ints
    shares: NDArray[np.float64]
    """The estimated fraction of the whole work that each holds."""

    @classmethod
    def room_for(cls, count: int, key_words: int) -> "States":
        return cls(np.empty((count, key_words), Word), np.empty(count, np.int64), np.empty(count))


class Matrix(NamedTuple):
    """The moves and items by number. An item's vector begins at `VECTOR_WORDS` times its number,
    and that is how the tables name it.
    """

    items: Numbers
    """A row for each move. Rows are padded to whole bunches with a spare item, always free."""
    used: Numbers
    """The numbers of the items that some move takes, or must take."""
    holders: Words
    """For each item, a bitset of the moves that it rules out."""
    every_move: Words
    list_starts: Numbers
    """Where each item's list of live moves begins."""
    most_options: int
    """The most moves that any primary item has."""

    @classmethod
    def of(cls, moves: Moves) -> "Matrix":
        takes, is_primary = unpacked(moves.clashes[:-1]), unpacked(np.array(moves.primary))
        count, spare = takes.shape
        move, item = np.divmod(np.flatnonzero(takes.view(np.bool_)), spare)
        sizes = np.bincount(move, minlength=count)
        longest = int(sizes.max(initial=1))
        items = np.full((count, longest + -longest % int(_BUNCH)), VECTOR_WORDS * spare, np.uint32)
        items[np.arange(items.shape[1]) < sizes[:, np.newaxis]] = VECTOR_WORDS * item
        options = np.bincount(items.ravel() // VECTOR_WORDS, minlength=spare + 1)
        words = count // 64 + 1
        return cls(
            items=items,
            used=np.flatnonzero(options[:-1] + is_primary).astype(np.uint32),
            holders=moves.holders(words),
            every_move=packed(np.arange(64 * words) < count),
            list_starts=np.append(0, np.cumsum(options + _GROUP)).astype(np.uint32),
            most_options=int((options[:-1] * is_primary).max(initial=1)),
        )


class _Registers(Registers):
    top: int
    """The number of states on the stack."""
    found: int
    steps: int


class Batch(NamedTuple):
    """One thread's search: its stack, and the working space for the batch in hand."""

    registers: _Registers
    stack: States
    parents: States
    free: Words
    """For each item, the lanes in which it is not taken."""
    chosen: Words
    """For each item, the lanes that branch on it."""
    fewest: Words
    """The digits of each lane's least count so far."""
    candidates: Words
    live: Words
    live_moves: Numbers
    """The lanes in which a move is live, and its number. The first entry is for no lane."""
    lists: Numbers
    list_ends: Numbers
    """For each item, where its moves' vectors begin in `live`."""
    child_bits: Words
    child_tags: Numbers
    """A child's lane is the lowest bit of a word. Its tag holds its move, and which word."""
    sorted_children: Numbers
    """Each as `LANES` times its move, plus its lane."""
    slots: Ints
    """Where each lane's next child goes in `sorted_children`."""

    @classmethod
    def for_matrix(cls, matrix: Matrix, room: int) -> "Batch":
        """The stack holds `room` states, besides the few that a search of one lane needs."""
        count, items = len(matrix.items), len(matrix.holders)
        children = min(LANES * matrix.most_options, room + matrix.most_options) + VECTOR_WORDS
        batch = cls(
            registers=_Registers(),
            stack=States.room_for(room + count + 1, items // 64),
            parents=States.room_for(LANES, items // 64),
            free=new_vectors(items + 1),
            chosen=new_vectors(items),
            fewest=new_vectors(_DIGITS),
            candidates=np.empty_like(matrix.every_move),
            live=new_vectors(count + 2),
            live_moves=np.empty(count + 2, np.uint32),
            lists=np.empty(matrix.list_starts[-1], np.uint32),
            list_ends=np.empty(VECTOR_WORDS * (items + 1), np.uint32),
            child_bits=np.empty(children, Word),
            child_tags=np.empty(children, np.uint32),
            sorted_children=np.empty(children, np.uint32),
            slots=np.empty(LANES, np.int64),
        )
        batch.free[-VECTOR_WORDS:] = FULL
        return batch


@tight_kernel
def expand(moves: Moves, matrix: Matrix, batch: Batch, steps: int) -> None:
    """Expand batches for about so many steps, or until the stack is empty."""
    top, spent = batch.registers.top, 0
    while top and spent < steps:
        # One lane at a time is a plain depth-first search, which stacks no move twice.
        room = len(batch.stack.ways) - len(matrix.items) - top
        lanes = min(max(room // matrix.most_options, 1), top, LANES)
        top -= lanes
        _slice_states(moves, batch, top, lanes)
        live = _find_live_moves(matrix, batch)
        _list_by_item(matrix, batch, live)
        _choose_items(moves, matrix, batch, lanes)
        children = _find_children(matrix, batch)
        _push_children(moves, batch, lanes, children, top)
        top += children
        spent += signed(live) + children
    batch.registers.top = top
    batch.registers.steps += spent


@inline
def _slice_states(moves: Moves, batch: Batch, first: int, lanes: int) -> None:
    """Take the parents from the stack, and set `free`. Nothing is free in a lane without one."""
    for lane in range(Word(lanes)):
        row = Word(first) + lane
        batch.parents.ways[lane] = batch.stack.ways[row]
        batch.parents.shares[lane] = batch.stack.shares[row]
        for word in range(len(moves.primary)):
            batch.parents.keys[lane, word] = batch.stack.keys[row, word]
            batch.free[Word(LANES * word) + lane] = ~batch.stack.keys[row, word]
    for word in range(len(moves.primary)):
        for unused in range(lanes, LANES):
            batch.free[LANES * word + unused] = ZERO
        transpose(batch.free, LANES * word)


@inline
def _find_live_moves(matrix: Matrix, batch: Batch) -> Word:
    """Fill `live` with the moves that are live in some lane, and return its length."""
    for word in range(len(batch.candidates)):
        batch.candidates[word] = matrix.every_move[word]
    for item in matrix.used:
        if not any_bit(load(batch.free, _WIDTH * item)):
            for word in range(len(batch.candidates)):
                batch.candidates[word] &= ~matrix.holders[item, word]
    end = ONE
    for word in range(len(batch.candidates)):
        bits = batch.candidates[word]
        while bits:
            move = Word(64 * word + lowest_bit(bits))
            bits = without_lowest(bits)
            lanes = broadcast(FULL)
            for column in range(ZERO, Word(matrix.items.shape[1]), _BUNCH):
                a, b, c = _bunch(matrix, move, column)
                lanes = lanes & load(batch.free, a) & load(batch.free, b) & load(batch.free, c)
            store(batch.live, _WIDTH * end, lanes)
            batch.live_moves[end] = move
            end += Word(any_bit(lanes))
    return end


@inline
def _list_by_item(matrix: Matrix, batch: Batch, live: Word) -> None:
    lists, ends = batch.lists, batch.list_ends
    for item in range(len(matrix.list_starts) - 1):
        ends[VECTOR_WORDS * item] = matrix.list_starts[item]
    for entry in range(ONE, live):
        move = Word(batch.live_moves[entry])
        for column in range(ZERO, Word(matrix.items.shape[1]), _BUNCH):
            a, b, c = _bunch(matrix, move, column)
            end_a, end_b, end_c = ends[a], ends[b], ends[c]
            ends[a], ends[b], ends[c] = end_a + ONE, end_b + ONE, end_c + ONE
            lists[end_a] = lists[end_b] = lists[end_c] = _WIDTH * entry


@inline
def _bunch(matrix: Matrix, move: Word, column: int) -> tuple[int, int, int]:
    items = matrix.items
    return items[move, column], items[move, column + ONE], items[move, column + Word(2)]


@inline
def _choose_items(moves: Moves, matrix: Matrix, batch: Batch, lanes: int) -> None:
    """Set `chosen` to each lane's primary item with the fewest moves. Count the finished lanes."""
    is_open = broadcast(ZERO)
    for item in matrix.used:
        free = load(batch.free, _WIDTH * item)
        is_better = broadcast(ZERO)
        if moves.primary[item >> 6] >> Word(item & 63) & ONE and any_bit(free):
            is_better = _keep_least(batch, _count_moves(matrix, batch, item), free, is_open)
            is_open = is_open | free
        store(batch.chosen, _WIDTH * item, is_better)

    # The last item to better a lane's count is its best. A lane whose count is 0 has no children.
    undecided = broadcast(ZERO)
    for digit in range(_DIGITS):
        undecided = undecided | load(batch.fewest, VECTOR_WORDS * digit)
    for index in range(len(matrix.used) - 1, -1, -1):
        at = _WIDTH * matrix.used[index]
        chosen = load(batch.chosen, at) & undecided
        store(batch.chosen, at, chosen)
        undecided = undecided ^ chosen

    for word in range(VECTOR_WORDS):
        finished = word_of(~is_open, word)
        while finished:
            lane = VECTOR_WORDS * lowest_bit(finished) + word
            finished = without_lowest(finished)
            if lane < lanes and is_within_limits(moves, batch.parents.keys[lane]):
                batch.registers.found += batch.parents.ways[lane]


@inline
def _count_moves(matrix: Matrix, batch: Batch, item: int) -> tuple[Vector, ...]:
    """The digits of the item's number of live moves in each lane, lowest first.

    This is Harley and Seal's tree of carry-save adders (Warren, Hacker's Delight, section 5-1).
    """
    at, end = Word(matrix.list_starts[item]), Word(batch.list_ends[_WIDTH * item])
    for padding in range(Word(_GROUP)):
        batch.lists[end + padding] = 0
    ones = twos = fours = eights = sixteens = many = broadcast(ZERO)
    while at < end:
        ones, twos, first = _add_four(batch, at, ones, twos)
        ones, twos, second = _add_four(batch, at + Word(4), ones, twos)
        fours, carry = _add(fours, first, second)
        eights, carry = eights ^ carry, eights & carry
        sixteens, many = sixteens ^ carry, many | sixteens & carry
        at += Word(_GROUP)
    return ones, twos, fours, eights, sixteens, many


@inline
def _add_four(batch: Batch, at: Word, ones: Vector, twos: Vector) -> tuple[Vector, Vector, Vector]:
    """Add four moves of a list to a count's two lowest digits. Returns those, and the carry."""
    live, lists = batch.live, batch.lists
    ones, first = _add(ones, load(live, lists[at]), load(live, lists[at + ONE]))
    ones, second = _add(ones, load(live, lists[at + Word(2)]), load(live, lists[at + Word(3)]))
    twos, carry = _add(twos, first, second)
    return ones, twos, carry


@inline
def _add(a: Vector, b: Vector, c: Vector) -> tuple[Vector, Vector]:
    """A full adder: the sum and the carry."""
    odd = a ^ b
    return odd ^ c, a & b | odd & c


@inline
def _keep_least(batch: Batch, count: tuple[Vector, ...], free: Vector, is_open: Vector) -> Vector:
    """Put `count` in `fewest` in the free lanes where it is less or the first. Returns those."""
    is_less = broadcast(ZERO)
    for digit in range(_DIGITS):
        fewest = load(batch.fewest, VECTOR_WORDS * digit)
        is_less = is_less ^ (is_less ^ fewest) & (count[digit] ^ fewest)
    is_better = (is_less | ~is_open) & free
    for digit in range(_DIGITS):
        fewest = load(batch.fewest, VECTOR_WORDS * digit)
        store(batch.fewest, VECTOR_WORDS * digit, fewest ^ (fewest ^ count[digit]) & is_better)
    return is_better


@inline
def _find_children(matrix: Matrix, batch: Batch) -> int:
    """List each pair of a lane and a live move of its chosen item, and return their number."""
    end = ZERO
    for item in matrix.used:
        chosen = load(batch.chosen, _WIDTH * item)
        if not any_bit(chosen):
            continue
        list_end = Word(batch.list_ends[_WIDTH * item])
        for first in range(Word(matrix.list_starts[item]), list_end, Word(64)):
            made = ZERO
            for index in range(min(list_end - first, Word(64))):
                lanes = load(batch.live, batch.lists[first + index]) & chosen
                made |= Word(any_bit(lanes)) << Word(index)
            while made:
                end = _queue_words(batch, batch.lists[first + Word(lowest_bit(made))], chosen, end)
                made = without_lowest(made)
    child = ZERO
    while child < end:  # a word with more bits joins the queue again, without its lowest
        rest = without_lowest(batch.child_bits[child])
        batch.child_bits[end], batch.child_tags[end] = rest, batch.child_tags[child]
        end += Word(rest != ZERO)
        child += ONE
    return signed(end)


@inline
def _queue_words(batch: Batch, at: int, chosen: Vector, end: Word) -> Word:
    """Queue the words of lanes that make the move at this place in `live`, unless they are 0."""
    lanes, tag = load(batch.live, at) & chosen, _WIDTH * batch.live_moves[at // _WIDTH]
    for word in range(_WIDTH):
        bits = word_of(lanes, word)
        batch.child_bits[end], batch.child_tags[end] = bits, tag + word
        end += Word(bits != ZERO)
    return end


@inline
def _push_children(moves: Moves, batch: Batch, lanes: int, children: int, top: int) -> None:
    """Stack the children in the order of their parents, by a counting sort."""
    parents, stack, slots = batch.parents, batch.stack, batch.slots
    for lane in range(Word(lanes)):
        slots[lane] = 0
    for child in range(Word(children)):
        slots[_lane_of(batch, child)] += 1
    before = 0
    for lane in range(Word(lanes)):
        parents.shares[lane] /= max(slots[lane], 1)
        slots[lane], before = before, before + slots[lane]
    for child in range(Word(children)):
        parent, move = _lane_of(batch, child), batch.child_tags[child] // _WIDTH
        slot = slots[parent]
        batch.sorted_children[Word(slot)], slots[parent] = Word(LANES) * move + parent, slot + 1
    for child in range(Word(children)):
        move, parent = divmod(Word(batch.sorted_children[child]), Word(LANES))
        row = Word(top) + child
        stack.ways[row] = parents.ways[parent] * moves.weights[move]
        stack.shares[row] = parents.shares[parent]
        for word in range(len(moves.primary)):
            stack.keys[row, word] = parents.keys[parent, word] + moves.additions[move, word]


@inline
def _lane_of(batch: Batch, child: int) -> Word:
    word = Word(batch.child_tags[child]) % _WIDTH
    return _WIDTH * Word(lowest_bit(batch.child_bits[child])) + word
