"""Writing a tiling in the format of Knuth's DLX programs, with the same number of solutions.

It lays the pieces in plain Python, so that another solver's count also checks our engine's
placements. It uses DLX3's counts and ranges only where plain exact cover cannot say the same.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....answers import Foul
from ....geometry import QUARTERS, WHOLE, Part, Shape
from ....input import InputError, printable
from ..position import Piece, Position
from ..rules.checker import check_pieces

_SUFFIXES = {WHOLE: "", **dict(zip(QUARTERS, "nesw", strict=True))}
_NOTHING_LEFT = "+done"


class _Supply(NamedTuple):
    """The copies of a piece that are still to be laid."""

    piece: Piece
    least: int
    most: int
    item: str | None
    """None where the cells alone keep the number of copies right."""


def write_dlx(position: Position) -> Iterator[str]:
    try:
        check_pieces(position, position.laid)
    except Foul as foul:
        raise InputError(f"DLX cannot express a broken rule: {foul}", "Move that piece.") from None
    position.check_placement_limit()
    return _lines(position)


def _lines(position: Position) -> Iterator[str]:
    free, has_halves = position.free, len(position.lattice.cells) > 1
    top, left, _, _ = position.board.bounds
    # Counted from the board's own corner, the longest name is "39999,0n": DLX's eight characters.
    names = {
        cell: f"{cell[0] - top},{cell[1] - left}{_SUFFIXES[cell[2]]}"
        for cell in _cells(free, has_halves)
    }
    optional = [names[cell] for cell in _cells(free & position.optional, has_halves)]
    supplies = _supplies(position)
    # DLX drops an option that has no primary item. If there could be one, each optional cell
    # is made primary, with an option of its own that stands for leaving it empty.
    gaps = optional if any(supply.least == 0 for supply in supplies) else []
    secondary = [] if gaps else list(optional)
    passed_over = set(secondary)
    primary = [name for name in names.values() if name not in passed_over]
    for _, least, most, item in supplies:
        if item and (least, most) == (0, 1):
            secondary.append(item)
        elif item:
            primary.append(_multiplicity(least, most) + item)

    yield from _comments(position, supplies, has_halves)
    yield (
        " ".join([*(primary or [_NOTHING_LEFT]), *(["|", *secondary] if secondary else [])]) + "\n"
    )
    for supply in supplies:
        for cells in _placements(supply.piece, names, has_halves):
            yield " ".join([supply.item, *cells] if supply.item else cells) + "\n"
    for name in gaps if primary else [_NOTHING_LEFT]:
        yield name + "\n"


def _cells(shape: Shape, has_halves: bool) -> list[Part]:
    """The shape's squares, or else each of its quarters."""
    units = QUARTERS if has_halves else (WHOLE,)
    return [
        (row, column, unit) for row, column, mask in shape.parts for unit in units if mask & unit
    ]


def _supplies(position: Position) -> list[_Supply]:
    free, supplies = position.free, []
    for number, piece in enumerate(position.pieces, 1):
        room = int(free.area // piece.shape.area)
        least, most = position.left_to_lay[number - 1]
        most = room if most is None else min(room, most)
        item = piece.name if re.fullmatch(r"[A-Za-z][\w-]{0,7}", piece.name, re.A) else f"_{number}"
        if least or most:
            is_bound = least > 0 or most < room
            supplies.append(_Supply(piece, least, max(least, most), item if is_bound else None))
    return _without_implied_count(supplies, free) if not free & position.optional else supplies


def _without_implied_count(supplies: list[_Supply], free: Shape) -> list[_Supply]:
    """Where all other pieces are laid exactly once, the area counts the copies of the last."""
    others = [supply for supply in supplies if (supply.least, supply.most) == (1, 1)]
    if len(others) != len(supplies) - 1:
        return supplies
    (last,) = (supply for supply in supplies if (supply.least, supply.most) != (1, 1))
    copies = (free.area - sum(other.piece.shape.area for other in others)) / last.piece.shape.area
    return [*others, last._replace(item=None)] if last.least <= copies <= last.most else supplies


def _multiplicity(least: int, most: int) -> str:
    if least == most:
        return "" if most == 1 else f"{most}|"
    return f"{least}:{most}|"


def _placements(piece: Piece, names: dict[Part, str], has_halves: bool) -> Iterator[list[str]]:
    for form in piece.forms:
        pattern = _cells(form, has_halves)
        first_row, first_column, first_unit = pattern[0]
        for row, column, unit in names:
            if unit == first_unit:
                down, right = row - first_row, column - first_column
                if all((r + down, c + right, u) in names for r, c, u in pattern):
                    yield [names[r + down, c + right, u] for r, c, u in pattern]


def _comments(position: Position, supplies: list[_Supply], has_halves: bool) -> Iterator[str]:
    if position.name:
        yield f"| {printable(position.name[:200])}\n"
    quarter = ", then its north, east, south or west quarter" if has_halves else ""
    yield f"| A cell is its row and column from the top left of the board{quarter}.\n"
    for piece, _, _, item in supplies:
        if item and item != piece.name:
            yield f"| {item} is the piece {printable(piece.name[:200])}\n"
