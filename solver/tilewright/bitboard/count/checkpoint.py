"""Checkpoints: a count's progress on disk, in the puzzle's own terms, so any search can resume it.

Stored files must open in every later release. Format 1 has four sections:

1. The line `tilewright checkpoint 1`.
2. A line of JSON with a digest of the `puzzle`, and its `stages`: `all`, and one for each symmetry
   that is counted. In a symmetry's stage, a cell stands for its whole orbit.
3. For each stage and each of its parts, two little-endian arrays: a 32-bit position for each state,
   and then a row of 64-bit words for each. A row is a key, and then the number of ways to reach the
   state, lowest word first.
4. The SHA-256 of all that.

A stage has these keys:

- `found`: the tilings counted so far, in hexadecimal.
- `method`: the one that carries on. Without it, `frontier`.
- `order`: the cell at each position, as its place and then which of the place's cells it is
  (`[row, column, quarter]`), or null for a gap. Cells before a state's position are settled.
- `stride`: the positions in a row of that order, or 0 if pockets are not pruned.
- `key`: a key has `words` words. Its low `window_bits` bits say which positions from the state's on
  are covered. Each of the `counters` gives the bits that hold `start` plus the copies used of a
  piece. The number after the last piece's counts the cells left empty.
- `weights`: placements of the confined piece, each with the number of tilings that it stands for.
- `parts`: for each, the `shape` of its array of rows, and its estimated `share` of the work.
"""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ...answers import Json
from ...compiled.bits import Indices
from ...disk import write_atomically
from ...geometry.grid import Grid
from ...input import InputError
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.frontier_count import FrontierCount
from ..sweep.plan import GAP, UNCOUNTED, Sweep, plan_sweep
from .methods import METHODS

_KIND = b"tilewright checkpoint "
_FIRST_LINE = _KIND + b"1\n"
_CHUNK = 1 << 20
_DIGEST_BYTES = 32


class Saved(NamedTuple):
    method: str
    sweep: Sweep
    parts: list[Part]
    found: int


class Checkpoint:
    """A checkpoint file. `puzzle` is a digest that tells this puzzle from every other.

    A question may take several counts, its *stages*, one after another.
    """

    def __init__(self, path: Path, puzzle: str) -> None:
        self._path = path
        self._puzzle = puzzle
        self._stages: dict[str, Json] = {}
        self._parts: dict[str, list[Part]] = {}
        """The open parts of the stages that have not been restored."""
        try:
            if path.exists():
                with path.open("rb") as file:
                    self._check_whole(file)
                    self._read(file)
        except OSError as error:
            raise self._refusal(f"cannot be read: {error.strerror}") from None

    def restore(self, stage: str, cover: Cover) -> Saved | None:
        if (entry := self._stages.get(stage)) is None:
            return None
        order = np.array([_cell(cover.grid, place) for place in entry["order"]], np.int32)
        weights, span = _weights(cover, entry["weights"]), entry["key"]["window_bits"]
        sweep = plan_sweep(cover, order, entry["stride"], weights, span)
        method = entry.get("method", FrontierCount.method)
        if _key_layout(sweep) != entry["key"] or method not in METHODS:
            raise self._refusal("this checkpoint was written by a later version of Tilewright")
        return Saved(method, sweep, self._parts.pop(stage), int(entry["found"], 16))

    def save(self, stage: str, saved: Saved) -> None:
        sweep = saved.sweep
        self._stages[stage] = {
            "method": saved.method,
            "found": hex(saved.found),
            "order": [_place(sweep.cover.grid, cell) for cell in sweep.order.tolist()],
            "stride": sweep.stride,
            "weights": _weight_entries(sweep),
            "key": _key_layout(sweep),
            "parts": [{"shape": part.records.shape, "share": part.share} for part in saved.parts],
        }
        parts = self._parts | {stage: saved.parts}
        ordered = [part for name in self._stages for part in parts.get(name, [])]
        write_atomically(self._path, _with_digest(self._chunks(ordered)))

    def _chunks(self, parts: list[Part]) -> Iterator[bytes]:
        yield _FIRST_LINE
        yield json.dumps({"puzzle": self._puzzle, "stages": self._stages}).encode() + b"\n"
        for part in parts:
            for array, kind in ((part.positions, "<i4"), (part.records.ravel(), "<u8")):
                for first in range(0, len(array), _CHUNK):
                    yield array[first : first + _CHUNK].astype(kind, copy=False).tobytes()

    def _check_whole(self, file: BinaryIO) -> None:
        digest, left = hashlib.sha256(), self._path.stat().st_size - _DIGEST_BYTES
        if file.read(len(_KIND)) != _KIND:
            raise self._refusal("this is not a checkpoint, or it is damaged")
        file.seek(0)
        while left > 0 and (chunk := file.read(min(left, _CHUNK))):
            digest.update(chunk)
            left -= len(chunk)
        if file.read() != digest.digest():
            raise self._refusal("this checkpoint is damaged")
        file.seek(0)

    def _read(self, file: BinaryIO) -> None:
        if file.readline() != _FIRST_LINE:
            raise self._refusal("this checkpoint was written by a later version of Tilewright")
        header = json.loads(file.readline())
        if header["puzzle"] != self._puzzle:
            raise self._refusal("this checkpoint belongs to another puzzle")
        self._stages = header["stages"]
        for stage, entry in self._stages.items():
            self._parts[stage] = [_read_part(file, **part) for part in entry["parts"]]

    def _refusal(self, cause: str) -> InputError:
        error = InputError(cause, "It is left as it is; name another file to start afresh.")
        error.file = str(self._path)
        return error


def _with_digest(chunks: Iterator[bytes]) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
        yield chunk
    yield digest.digest()


def _read_part(file: BinaryIO, shape: list[int], share: float) -> Part:
    positions = np.fromfile(file, "<i4", shape[0]).astype(np.int32, copy=False)
    records = np.fromfile(file, "<u8", shape[0] * shape[1]).astype(np.uint64, copy=False)
    return Part(positions, records.reshape(shape), share)


def _key_layout(sweep: Sweep) -> Json:
    word, shift, bits, _, most, _ = (array.tolist() for array in sweep.counters)
    counters = [
        {"piece": n, "bit": 64 * word[n] + shift[n], "bits": width + 1, "start": 2**width - most[n]}
        for n, width in enumerate(bits)
        if width != UNCOUNTED
    ]
    return {"words": sweep.key_words, "window_bits": sweep.span, "counters": counters}


def _place(grid: Grid, cell: int) -> list[int] | None:
    place: list[int] | None = None if cell == GAP else grid.coordinates[cell].tolist()
    return place


def _cell(grid: Grid, place: list[int] | None) -> int:
    return GAP if place is None else int(grid.cells_at(np.array(place)))


def _places(cover: Cover, placement: int) -> list[list[int] | None]:
    return [_place(cover.grid, cell) for cell in cover.cells_of(placement).tolist()]


def _weight_entries(sweep: Sweep) -> list[Json]:
    cover = sweep.cover
    return [
        {"piece": int(cover.piece[n]), "cells": _places(cover, n), "weight": int(sweep.weights[n])}
        for n in np.flatnonzero(sweep.weights != 1).tolist()
    ]


def _weights(cover: Cover, entries: list[Json]) -> Indices:
    listed = {(entry["piece"], str(entry["cells"])): entry["weight"] for entry in entries}
    weights = np.ones(cover.placements, np.int32)
    for n in np.flatnonzero(np.isin(cover.piece, [piece for piece, _ in listed])).tolist():
        weights[n] = listed.get((int(cover.piece[n]), str(_places(cover, n))), 1)
    return weights
