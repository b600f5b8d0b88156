"""Puzzles from a file's keys as typed keywords, so that nobody need write TOML in a string."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsFloat, SupportsIndex, TypedDict, Unpack

from ..files import Puzzle, load
from ..input.values import Array, Cells, Matrix

Drawing = str | Sequence[str] | Sequence[int] | Matrix | Cells | Array
"""Text, its rows, a size, an array of 0 and 1, or a set of cells."""
Table = Mapping[str, Any]
Points = Sequence[Sequence[SupportsFloat]] | Array


class _Titled(TypedDict, total=False):
    name: str
    about: str


class TilingKeys(_Titled, total=False):
    count: SupportsIndex | Sequence[SupportsIndex] | Literal["any"]
    turn: Literal["free", "rotate", "fixed", "mirror"]
    cost: SupportsIndex
    use: Literal["all", "some"]
    grid: Literal["squares", "half-squares", "hexagons", "triangles", "cubes", "spheres"]
    colours: str | Sequence[str]
    wrap: Literal["columns", "rows", "both"]
    apart: Literal["edges", "corners"]
    placements: Sequence[Table] | str | Sequence[str]
    labels: str | Sequence[str]
    months: Sequence[str]
    weekdays: Sequence[str]
    date: str | datetime.date
    dice: Sequence[Sequence[str]]
    roll: str | Sequence[str]


class CityBloxKeys(_Titled, total=False):
    level: Literal[1, 2, "1", "1B", "2", "2B"]
    height: SupportsIndex
    at_once: bool
    extra_notches: bool
    lot: str | Sequence[SupportsIndex]
    deck: bool
    pile: Sequence[str]
    placements: Sequence[Table]
    reserve: Mapping[str, SupportsIndex]
    blocks: Mapping[str, Table]


class TangramKeys(_Titled, total=False):
    pieces: Mapping[str, Table]
    turn: Literal["free", "rotate"]
    placements: Sequence[Table]
    tolerance: SupportsFloat


def tiling(
    board: Drawing,
    pieces: str | Sequence[str] | Mapping[str, Table | Drawing],
    **keys: Unpack[TilingKeys],
) -> Puzzle:
    """A board, and a named set or pieces by name. A piece may be just its shape."""
    return load({"game": "tiling", "board": board, "pieces": _tables(pieces, "shape"), **keys})


def cityblox(
    cards: Mapping[str, Table | Drawing] | Drawing, **keys: Unpack[CityBloxKeys]
) -> Puzzle:
    """Cards by name, or one alone. A card may be just its cut-out."""
    named = cards if isinstance(cards, Mapping) else {"card": cards}
    return load({"game": "cityblox", "cards": _tables(named, "cutout"), **keys})


def tangram(outline: Points | Sequence[Points], **keys: Unpack[TangramKeys]) -> Puzzle:
    """A figure, as one ring of `(x, y)` or several."""
    return load({"game": "tangram", "outline": outline, **keys})


def _tables(named: object, key: str) -> object:
    if not isinstance(named, Mapping):
        return named
    return {name: it if isinstance(it, Mapping) else {key: it} for name, it in named.items()}
