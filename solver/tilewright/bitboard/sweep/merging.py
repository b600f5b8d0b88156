"""The kernel of the frontier count: radix-partitioned hash aggregation of each layer's states.

A *record* is a key followed by the limbs of the number of ways to reach it. A child is appended to
a list chosen by its position and by the top bits of its key's hash, its *partition*. When a
position's turn comes, each partition is merged in a hash table small enough for the cache, and
expanded. Partitions are independent, so threads take them one at a time, without locks. Databases
group rows in the same way. Whole keys are compared, so a hash collision cannot spoil a count.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.atomics import take_ticket
from ...compiled.bits import ONE, ZERO, Indices, Ints, Word, Words, scramble
from ...compiled.jit import inline, tight_kernel
from ...compiled.registers import Registers
from .expansion import Children, MoveTable, expand, load_moves
from .plan import Sweep

# Why a frontier's kernel returned. The last three ask for a new frontier with more of something.
PAUSED, LAYER_DONE, AT_END, NEEDS_THREADS, NEEDS_ROOM, NEEDS_LIMBS, NEEDS_BLOCKS = range(7)

NO_BLOCK = -1

_LAYER_FOR_THREADS = 20_000
MULTIPLIER = Word(0x9E3779B97F4A7C15)
_HALF, _LOW_HALF = Word(32), Word(2**32 - 1)


class SharedRegisters(Registers):
    position: int
    layer_size: int
    is_open: bool
    """Whether the moves of this position are loaded, and its partitions are being handed out."""
    is_pausing: bool


class WorkerRegisters(Registers):
    row: int
    rows: int
    """Rows of `merged` from `row` to `rows` are still to be expanded."""
    free_block: int
    needs_limb: bool
    steps: int
    held: int
    """The records that it has appended, less those that it has merged."""


class Store(NamedTuple):
    """Records in linked lists of blocks, the newest block first."""

    registers: SharedRegisters
    partitions_taken: Ints
    blocks_taken: Ints
    """Two counters of one element each, which threads increment atomically."""
    records: Words
    next_block: Indices
    newest: Indices
    """By worker, position modulo the ring's size, and partition."""
    sizes: Indices
    block_bits: int
    partition_bits: int
    block_limit: int
    """Past this, blocks are handed out only to finish the children in hand."""
    top_limb_limit: Word
    """Once a number's top limb reaches this, all need another before the next layer."""
    is_tracing: bool
    """Whether a record's number names an ancestor, so that merging keeps one and adds nothing."""


class Worker(NamedTuple):
    number: int
    registers: WorkerRegisters
    merged: Words
    slots: Indices
    children: Children


@tight_kernel
def work(
    sweep: Sweep, table: MoveTable, store: Store, worker: Worker, steps: int, is_alone: bool
) -> int:
    """Work for about so many steps and say why it stopped. Only a lone worker opens new layers."""
    shared, own = store.registers, worker.registers
    stop_at = own.steps + steps
    while own.steps < stop_at and not shared.is_pausing:
        if store.blocks_taken[0] >= store.block_limit:
            return NEEDS_BLOCKS
        if own.row < own.rows:
            own.row, made = expand(sweep, table, worker.merged, own.row, own.rows, worker.children)
            _append_children(sweep, table, store, worker, made)
            own.steps += made + 1
        elif not shared.is_open:
            outcome = _open_layer(sweep, table, store, worker)
            if outcome != PAUSED:
                return outcome
        else:
            partition = take_ticket(store.partitions_taken, 0)
            if partition < store.sizes.shape[2]:
                own.row = 0
                own.rows = merge(sweep.key_words, store, worker, shared.position, partition)
            elif is_alone:
                shared.is_open = False
            else:
                return LAYER_DONE
    shared.is_pausing = True  # so that no thread waits long for the others
    return PAUSED


@inline
def _open_layer(sweep: Sweep, table: MoveTable, store: Store, worker: Worker) -> int:
    shared = store.registers
    workers, ring, partitions = store.sizes.shape
    if worker.registers.needs_limb:
        return NEEDS_LIMBS
    for position in range(shared.position, min(shared.position + ring, len(sweep.order))):
        size = largest = 0
        for partition in range(partitions):
            records = 0
            for number in range(workers):
                records += store.sizes[number, position & (ring - 1), partition]
            size, largest = size + records, max(largest, records)
        if size == 0:
            continue
        shared.position, shared.layer_size = position, size
        if largest > len(worker.merged):
            return NEEDS_ROOM
        load_moves(sweep, position, table)
        shared.is_open, store.partitions_taken[0] = True, 0
        worker.registers.steps += 64
        is_large = size >= _LAYER_FOR_THREADS and min(workers, partitions) > 1
        return NEEDS_THREADS if is_large else PAUSED
    return AT_END


@tight_kernel
def merge(key_words: int, store: Store, worker: Worker, position: int, partition: int) -> int:
    """Move one partition's records to `worker.merged`, adding up equal keys. Returns the rows."""
    width = store.records.shape[1]
    if width == 2:  # the same code, which the compiler unrolls for the commonest layout
        return _merge(1, 2, store, worker, position, partition)
    return _merge(key_words, width, store, worker, position, partition)


@inline
def _merge(
    key_words: int, width: int, store: Store, worker: Worker, position: int, partition: int
) -> int:
    own, slot = worker.registers, position & (store.sizes.shape[1] - 1)
    total = 0
    for number in range(len(store.sizes)):
        total += store.sizes[number, slot, partition]
    table_bits = 1
    while 1 << table_bits < min(4 * total, len(worker.slots)):
        table_bits += 1
    for index in range(1 << table_bits):
        worker.slots[index] = -1

    rows, block_size = 0, 1 << store.block_bits
    for number in range(len(store.sizes)):
        left, block = store.sizes[number, slot, partition], store.newest[number, slot, partition]
        while left:
            filled = ((left - 1) & (block_size - 1)) + 1
            for record in range(block * block_size, block * block_size + filled):
                rows = _insert(key_words, width, store, Word(record), worker, table_bits, rows)
            left -= filled
            older = store.next_block[block]
            store.next_block[block], own.free_block = own.free_block, block
            block = older
        store.sizes[number, slot, partition] = 0
    own.steps += total
    own.held -= total
    return rows


@inline
def _insert(
    key_words: int, width: int, store: Store, record: Word, worker: Worker, bits: int, rows: int
) -> int:
    records, merged = store.records, worker.merged
    unused_hash = _hash(records, record, key_words) << Word(store.partition_bits)
    index = unused_hash >> Word(64 - bits)
    while worker.slots[index] >= 0:
        row = np.uint32(worker.slots[index])
        difference = ZERO
        for word in range(key_words):
            difference |= merged[row, word] ^ records[record, word]
        if not difference:
            carry = ZERO
            for limb in range(key_words, key_words if store.is_tracing else width):
                addend = records[record, limb]
                total = merged[row, limb] + addend + carry
                carry = Word((total < addend) | ((total == addend) & (carry == ONE)))
                merged[row, limb] = total
            return rows
        index = (index + ONE) & Word((1 << bits) - 1)
    worker.slots[index] = rows
    for word in range(width):
        merged[Word(rows), word] = records[record, word]
    return rows + 1


@inline
def _hash(keys: Words, row: Word, key_words: int) -> Word:
    mixed: Word = keys[row, 0]
    for word in range(1, key_words):
        mixed = scramble(mixed) ^ keys[row, word]
    return (mixed ^ mixed >> Word(29)) * MULTIPLIER


@inline
def _append_children(
    sweep: Sweep, table: MoveTable, store: Store, worker: Worker, made: int
) -> None:
    width = store.records.shape[1]
    if width == 2:
        _append_each(1, 2, table, store, worker, made)
    else:
        _append_each(sweep.key_words, width, table, store, worker, made)


@inline
def _append_each(
    key_words: int, width: int, table: MoveTable, store: Store, worker: Worker, made: int
) -> None:
    children, position = worker.children, store.registers.position
    top_limbs = ZERO
    for child in range(made):
        ahead = position + children.advance[child]
        record = _append(store, worker, ahead, _hash(children.keys, Word(child), key_words))
        for word in range(key_words):
            store.records[record, word] = children.keys[child, word]
        parent = np.uint32(children.parent[child])
        weight, carry = table.weights[np.uint32(children.move[child])], ZERO
        for limb in range(key_words, width):
            ways = worker.merged[parent, limb]
            store.records[record, limb] = ways * weight + carry
            low = (ways & _LOW_HALF) * weight + carry
            carry = ((ways >> _HALF) * weight + (low >> _HALF)) >> _HALF
        top_limbs |= store.records[record, width - 1]
    worker.registers.needs_limb |= bool(top_limbs >= store.top_limb_limit)
    worker.registers.held += made


@inline
def _append(store: Store, worker: Worker, position: int, hashed: Word) -> Word:
    """Make room for one record, and return its row."""
    slot = Word(position & (store.sizes.shape[1] - 1))
    where = Word(worker.number), slot, hashed >> ONE >> Word(63 - store.partition_bits)
    offset = store.sizes[where] & ((1 << store.block_bits) - 1)
    store.sizes[where] += 1
    if offset == 0:
        block = worker.registers.free_block
        if block == NO_BLOCK:
            block = take_ticket(store.blocks_taken, 0)
        else:
            worker.registers.free_block = store.next_block[block]
        store.next_block[block], store.newest[where] = store.newest[where], block
    return Word((store.newest[where] << store.block_bits) + offset)


@tight_kernel
def put(key_words: int, store: Store, worker: Worker, positions: Indices, records: Words) -> None:
    """Add records to the store. They may have fewer limbs than it has."""
    for row in range(len(records)):
        record = _append(store, worker, positions[row], _hash(records, Word(row), key_words))
        for word in range(store.records.shape[1]):
            store.records[record, word] = records[row, word] if word < records.shape[1] else ZERO
    worker.registers.held += len(records)
