"""A kernel of the depth-first count: Algorithm X on bitsets, with a memo of subproblems.

It branches on the item with the fewest moves left, which is the minimum remaining values (MRV)
heuristic (Knuth, The Art of Computer Programming 4B, section 7.2.2.1). Sets of moves are bitsets,
so covering an item or counting its moves takes a few word operations. When most moves have died,
the live ones are renumbered into fresh words to keep the sets short.

It branches only on cells and single-copy pieces, and checks the other pieces' minimums at the
leaves. The matrix is dense, so `methods` sends it only small covers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import (
    ONE,
    ZERO,
    Ints,
    Numbers,
    Word,
    Words,
    bit,
    extract,
    lowest_bit,
    packed,
    popcount,
    without_lowest,
)
from ...compiled.jit import inline, tight_kernel
from ...compiled.memo import digest_of, recall, remember
from ...compiled.registers import Registers
from .moves import Moves, is_within_limits

_CLOSE = 2**32 - 1
"""A marker pushed under a state's choices. When it is popped, the state's count is memoised."""

BLOCK = 4
"""Sets are whole blocks of this many words, so that their loops unroll."""
_SHRINKING = 2
_FEWEST_TO_RENUMBER = 4
_SOLVED = 2**62
_FEWEST_TO_REMEMBER = 64
"""With fewer live moves, counting again is quicker than looking the count up."""
_MOST_TO_REMEMBER = 1 << 24
"""So that no run of steps can overflow a register."""


class _Registers(Registers):
    top: int
    """The number of choices on the stack."""
    found: int
    steps: int
    memo_hits: int


class Stack(NamedTuple):
    """One thread's search. Most arrays have a row for each depth."""

    registers: _Registers
    choice_move: Numbers
    choice_depth: Numbers
    """The moves still to be tried, and the depth of the state that each is made in."""
    keys: Words
    ways: Ints
    found_before: Ints
    shares: NDArray[np.float64]
    """The estimated fraction of the whole work that each choice at this depth holds."""
    first_word: Numbers
    end_word: Numbers
    """The range of words that holds each depth's bitsets."""
    live: Words
    holders: Words
    """For each item, the moves that it rules out."""
    move_at: Numbers
    """The move that each bit of the bitsets stands for."""
    taken: Numbers
    """Scratch."""

    @classmethod
    def for_moves(cls, moves: Moves, depths: int) -> "Stack":
        number, key_words = len(moves.clashes) - 1, len(moves.primary)
        root_words = BLOCK * (number // (64 * BLOCK) + 1)
        words, choices = 2 * root_words + 1, 2 * number + depths + 2
        stack = cls(
            registers=_Registers(),
            choice_move=np.empty(choices, np.uint32),
            choice_depth=np.empty(choices, np.uint32),
            keys=np.empty((depths, key_words), Word),
            ways=np.ones(depths, np.int64),
            found_before=np.empty(depths, np.int64),
            shares=np.empty(depths),
            first_word=np.zeros(depths, np.uint32),
            end_word=np.zeros(depths, np.uint32),
            live=np.empty((depths, words), Word),
            holders=np.empty((64 * key_words, words), Word),
            move_at=np.arange(64 * words, dtype=np.uint32),
            taken=np.empty(64 * key_words, np.uint32),
        )
        stack.holders[:, :root_words] = moves.holders(root_words)
        stack.live[0, :root_words] = packed(np.arange(64 * root_words) < number)
        stack.end_word[0] = root_words
        return stack

    def start(self, moves: Moves, key: Words, share: float) -> None:
        self.keys[0], self.shares[0] = key, share
        self.choice_move[0], self.choice_depth[0] = len(moves.clashes) - 1, 0
        self.registers.top, self.registers.found = 1, 0

    def untried(self) -> tuple[Numbers, Numbers]:
        """The moves that are still to be tried, and their depths."""
        rows = np.flatnonzero(self.choice_move[: self.registers.top] != _CLOSE)
        return self.choice_move[rows], self.choice_depth[rows]


@tight_kernel
def descend(moves: Moves, stack: Stack, memo: Words, steps: int) -> None:
    """Try choices for about so many steps, or until none is left."""
    top, spent = stack.registers.top, 0
    while top and spent < steps:
        top -= 1
        move, parent = stack.choice_move[Word(top)], stack.choice_depth[Word(top)]
        if move == _CLOSE:
            count = (stack.registers.found - stack.found_before[parent]) // stack.ways[parent]
            if len(memo) and count < _MOST_TO_REMEMBER:
                remember(memo, digest_of(stack.keys[parent]), stack.keys[parent], count + 1)
            continue
        depth = parent + 1
        first, end = stack.first_word[parent], stack.end_word[parent]
        blocks = (end - first) // BLOCK
        spent += 1 + blocks
        if blocks == 1:  # the same code, which the compiler simplifies for the commonest case
            alive, item, fewest = _visit(moves, stack, move, parent, first, 1)
        else:
            alive, item, fewest = _visit(moves, stack, move, parent, first, blocks)
        if fewest == 0:
            continue
        stack.ways[depth] = stack.ways[parent] * moves.weights[move]
        if fewest == _SOLVED:
            stack.registers.found += is_within_limits(moves, stack.keys[depth]) * stack.ways[depth]
            continue
        if len(memo) and fewest > 1 and alive >= _FEWEST_TO_REMEMBER:
            known = recall(memo, digest_of(stack.keys[depth]), stack.keys[depth])
            if known:
                stack.registers.found += (known - 1) * stack.ways[depth]
                stack.registers.memo_hits += 1
                continue
            stack.found_before[depth] = stack.registers.found
            stack.choice_move[top], stack.choice_depth[top] = _CLOSE, depth
            top += 1
        words = BLOCK * (alive // (64 * BLOCK) + 1)
        if fewest >= _FEWEST_TO_RENUMBER and _SHRINKING * words <= end - first:
            _renumber(moves, stack, depth, first, end, words)
            first, end = end, np.uint32(end + words)
        stack.first_word[depth], stack.end_word[depth] = first, end
        stack.shares[depth] = stack.shares[parent] / fewest
        top = _push_choices(stack, depth, first, end, item, top)
    stack.registers.top = top
    stack.registers.steps += spent


@inline
def _push_choices(stack: Stack, depth: int, first: int, end: int, item: int, top: int) -> int:
    """Push the item's live moves. Writing two at a time spares mispredicted branches."""
    for word in range(first, end):
        bits = stack.live[depth, word] & stack.holders[Word(item), word]
        row, top = Word(top), top + popcount(bits)
        while True:
            for _ in range(2):
                stack.choice_move[row] = stack.move_at[Word(64 * word + lowest_bit(bits))]
                stack.choice_depth[row] = depth
                row, bits = row + ONE, without_lowest(bits)
            if not bits:
                break
    return top


@inline
def _visit(
    moves: Moves, stack: Stack, move: int, parent: int, first: int, blocks: int
) -> tuple[int, int, int]:
    alive = _lay(moves, stack, move, parent, first, blocks)
    item, fewest = _choose_item(moves, stack, parent + 1, first, blocks)
    return alive, item, fewest


@inline
def _lay(moves: Moves, stack: Stack, move: int, parent: int, first: int, blocks: int) -> int:
    """Make the child's key and live moves, and count those."""
    taken = alive = 0
    for word in range(len(moves.primary)):
        key = stack.keys[parent, word] + moves.additions[move, word]
        stack.keys[parent + 1, word] = key
        items = key & moves.clashes[move, word]
        while items:
            stack.taken[Word(taken)] = 64 * word + lowest_bit(items)
            items = without_lowest(items)
            taken += 1
    for number in range(blocks):
        block = first + BLOCK * number
        a = b = c = d = ZERO
        for index in range(taken):
            holders = stack.holders[stack.taken[index]]
            a, b = a | holders[Word(block)], b | holders[Word(block + 1)]
            c, d = c | holders[Word(block + 2)], d | holders[Word(block + 3)]
        for offset, dead in enumerate((a, b, c, d)):
            live = stack.live[parent, Word(block + offset)] & ~dead
            stack.live[parent + 1, Word(block + offset)] = live
            alive += popcount(live)
    return alive


@inline
def _choose_item(
    moves: Moves, stack: Stack, depth: int, first: int, blocks: int
) -> tuple[int, int]:
    """The primary item with the fewest moves, and their number; `_SOLVED` if none is left."""
    best, fewest = 0, _SOLVED
    for key_word in range(len(moves.primary)):
        items = moves.primary[key_word] & ~stack.keys[depth, key_word]
        while items:
            item, count = 64 * key_word + lowest_bit(items), 0
            items = without_lowest(items)
            block, end = Word(first), Word(first + BLOCK * blocks)
            while True:
                for offset in range(BLOCK):
                    word = block + Word(offset)
                    count += popcount(stack.live[depth, word] & stack.holders[Word(item), word])
                block += Word(BLOCK)
                if block == end:
                    break
            if count <= 1:  # making a forced move is quicker than seeking a dead end
                return item, count
            best, fewest = item if count < fewest else best, min(count, fewest)
    return best, fewest


@inline
def _renumber(moves: Moves, stack: Stack, depth: int, first: int, end: int, words: int) -> None:
    """Compact the live moves into the next `words` words of every bitset."""
    items = 0
    for key_word in range(len(moves.primary)):
        untaken = moves.clashes[-1, key_word] & ~stack.keys[depth, key_word]
        while untaken:
            stack.taken[Word(items)] = 64 * key_word + lowest_bit(untaken)
            untaken = without_lowest(untaken)
            items += 1
    new_bit = 64 * end
    for word in range(first, end):
        live, target, shift = stack.live[depth, word], Word(new_bit >> 6), Word(new_bit & 63)
        filled = (ONE << shift) - ONE
        for index in range(items):
            item = stack.taken[index]
            held = extract(stack.holders[item, word], live)
            stack.holders[item, target] = stack.holders[item, target] & filled | held << shift
            stack.holders[item, target + ONE] = held >> ONE >> (Word(63) - shift)
        while live:
            stack.move_at[Word(new_bit)] = stack.move_at[64 * word + lowest_bit(live)]
            live = without_lowest(live)
            new_bit += 1
    for word in range(end, end + words):
        left = max(new_bit - 64 * word, 0)
        stack.live[depth, word] = bit(left) - ONE if left < 64 else ~ZERO
