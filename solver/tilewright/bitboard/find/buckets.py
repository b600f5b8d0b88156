"""A beam's waiting states, in a bucket for each position.

A bucket holds twice the beam's width. When it fills, and when its turn comes, `thin` merges equal
states by hashing and keeps the best by radix selection, in linear time.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import ONE, ZERO, Indices, Ints, Word, Words, scramble, signed
from ...compiled.jit import inline, tight_kernel
from ...compiled.registers import Registers
from ..sweep.plan import Sweep

NO_FLOOR = -(2**62)
_BINS = 64


Notes = NDArray[Any]


class _Note(Registers):
    """What the beam knows of a state, beside its key."""

    merit: int
    rank: int
    """The merit plus a little noise, which breaks ties."""
    parent: int
    move: int


class Buckets(NamedTuple):
    """The states waiting at each position, modulo the ring's size."""

    keys: Words
    notes: Notes
    sizes: Ints
    floor: Ints
    """The rank below which a state is not worth adding."""
    slots: Indices
    width: int

    @classmethod
    def for_sweep(cls, sweep: Sweep, width: int) -> "Buckets":
        ring, room = sweep.ring, 2 * width + 1
        return cls(
            keys=np.empty((ring, room, sweep.key_words), np.uint64),
            notes=_Note.array(ring, room),
            sizes=np.zeros(ring, np.int64),
            floor=np.full(ring, NO_FLOOR),
            slots=np.empty(max(2 << room.bit_length(), _BINS), np.int32),
            width=width,
        )


@inline
def hash_key(key: Words, salt: Word) -> Word:
    for word in key:
        salt = scramble(salt ^ word)
    return salt


@tight_kernel
def thin(buckets: Buckets, slot: int) -> bool:
    """Keep the best way to each state, and then the best states. Says whether any was lost."""
    keys, notes = buckets.keys[slot], buckets.notes[slot]
    size = _drop_repeats(keys, notes, buckets.sizes[slot], buckets.slots)
    is_crowded: bool = size > buckets.width
    if is_crowded:
        floor, ties = _cut_off(notes, size, buckets.width, buckets.slots)
        kept = 0
        for row in range(size):
            if notes[row].rank > floor or (notes[row].rank == floor and ties > 0):
                ties -= notes[row].rank == floor
                _move_row(keys, notes, row, kept)
                kept += 1
        size, buckets.floor[slot] = kept, floor
    buckets.sizes[slot] = size
    return is_crowded


@inline
def _drop_repeats(keys: Words, notes: Notes, size: int, slots: Indices) -> int:
    mask = 1
    while mask < 2 * size:
        mask = 2 * mask + 1
    for index in range(mask + 1):
        slots[index] = -1
    kept = 0
    for row in range(size):
        index = signed(hash_key(keys[row], ZERO) >> ONE) & mask
        while slots[index] >= 0 and not _are_equal(keys, row, slots[index]):
            index = (index + 1) & mask
        if slots[index] < 0:
            slots[index] = kept
            _move_row(keys, notes, row, kept)
            kept += 1
        elif notes[row].merit > notes[slots[index]].merit:
            _move_row(keys, notes, row, slots[index])
    return kept


@inline
def _cut_off(notes: Notes, size: int, wanted: int, bins: Indices) -> tuple[int, int]:
    """The rank of the last state to keep, and how many of that rank to keep."""
    low = high = notes[0].rank
    for row in range(size):
        low, high = min(low, notes[row].rank), max(high, notes[row].rank)
    while True:  # narrow the range to the one bin of a histogram in which the cut falls
        shift = 0
        while high - low >> shift >= _BINS:
            shift += 1
        for index in range(_BINS):
            bins[index] = 0
        for row in range(size):
            if low <= notes[row].rank <= high:
                bins[Word(notes[row].rank - low >> shift)] += 1
        index = _BINS - 1
        while bins[index] < wanted:
            wanted, index = wanted - bins[index], index - 1
        low += index << shift
        high = min(high, low + (1 << shift) - 1)
        if shift == 0:
            return low, wanted


@inline
def _are_equal(keys: Words, row: int, other: int) -> bool:
    for word in range(keys.shape[1]):
        if keys[row, word] != keys[other, word]:
            return False
    return True


@inline
def _move_row(keys: Words, notes: Notes, row: int, target: int) -> None:
    for word in range(keys.shape[1]):
        keys[target, word] = keys[row, word]
    notes[target] = notes[row]
