"""Writing a tiling in the format of Knuth's DLX programs, with the same number of solutions.

It lays the pieces in plain Python, so that another solver's count also checks our engine's
placements. It uses DLX3's counts and ranges only where plain exact cover cannot say the same.
"""

import re
from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

from ....answers import Foul
from ....geometry import HALF_SQUARES, QUARTERS, Part, Place, Shape
from ....input import InputError, printable
from ..position import Piece, Position
from ..rules.checker import check_pieces
from ..rules.placements import every_placement, joints, open_cells
from ..rules.worth import cost_of

_SUFFIXES = dict(zip(QUARTERS, "nesw", strict=True))
_LONGEST_NAME = 8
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
    position = position.by_colour
    if _may_overspend(position):
        cure = "Write it as .toml, or take the budget out of the file."
        raise InputError("DLX cannot express a budget", cure, key=("budget",))
    return _lines(position)


def _may_overspend(position: Position) -> bool:
    if position.budget is None:
        return False
    dearest = sum(supply.most * supply.piece.cost for supply in _supplies(position))
    return cost_of(position, position.laid) + dearest > position.budget


def _lines(position: Position) -> Iterator[str]:
    free, has_halves = position.free, position.lattice is HALF_SQUARES
    names = _names(_cells(free, has_halves), position.board.corner, has_halves)
    shared = sorted(joints(position, open_cells(position)))
    joint_names = {joint: f"+{number}" for number, joint in enumerate(shared)}
    optional = [names[cell] for cell in _cells(free & position.optional, has_halves)]
    supplies = _supplies(position)
    # DLX drops an option that has no primary item. If there could be one, each optional cell
    # is made primary, with an option of its own that stands for leaving it empty.
    gaps = optional if any(supply.least == 0 for supply in supplies) else []
    secondary = [] if gaps else list(optional)
    passed_over = set(secondary)
    primary = [name for name in names.values() if name not in passed_over]
    secondary += joint_names.values()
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
        for shape in every_placement(position, supply.piece):
            items = [names[cell] for cell in _cells(shape, has_halves)]
            items += [joint_names[joint] for joint in sorted(joints(position, shape))]
            yield " ".join([supply.item, *items] if supply.item else items) + "\n"
    for name in gaps if primary else [_NOTHING_LEFT]:
        yield name + "\n"


def _names(cells: Sequence[Part], corner: Place, has_halves: bool) -> dict[Part, str]:
    """The cells' item names. A cell whose place is too long for DLX is numbered instead."""
    names = {}
    for number, cell in enumerate(cells):
        name = ",".join(map(str, map(sub, cell[:-1], corner)))
        name += _SUFFIXES[cell[-1]] if has_halves else ""
        names[cell] = name if len(name) <= _LONGEST_NAME else f"#{number}"
    return names


def _cells(shape: Shape, has_halves: bool) -> Sequence[Part]:
    """The shape's parts, or else each of its quarters."""
    if not has_halves:
        return shape.parts
    return [(*place, unit) for *place, mask in shape.parts for unit in QUARTERS if mask & unit]


def _supplies(position: Position) -> list[_Supply]:
    free, supplies = position.free, []
    for number, piece in enumerate(position.pieces, 1):
        room = int(free.area // piece.areas[0])
        least, most = position.left_to_lay[number - 1]
        most = room if most is None else min(room, most)
        is_usable = not piece.colour and re.fullmatch(r"[A-Za-z][\w-]{0,7}", piece.name, re.A)
        item = piece.name if is_usable else f"_{number}"
        if least or most:
            is_bound = least > 0 or most < room
            supplies.append(_Supply(piece, least, max(least, most), item if is_bound else None))
    return _without_implied_count(supplies, free) if not free & position.optional else supplies


def _without_implied_count(supplies: list[_Supply], free: Shape) -> list[_Supply]:
    """Where all other pieces are laid exactly once, the area counts the copies of the last."""
    others = [supply for supply in supplies if (supply.least, supply.most) == (1, 1)]
    if len(others) != len(supplies) - 1 or any(len(it.piece.areas) > 1 for it in supplies):
        return supplies
    (last,) = (supply for supply in supplies if (supply.least, supply.most) != (1, 1))
    copies = (free.area - sum(other.piece.shape.area for other in others)) / last.piece.shape.area
    return [*others, last._replace(item=None)] if last.least <= copies <= last.most else supplies


def _multiplicity(least: int, most: int) -> str:
    if least == most:
        return "" if most == 1 else f"{most}|"
    return f"{least}:{most}|"


def _comments(position: Position, supplies: list[_Supply], has_halves: bool) -> Iterator[str]:
    if position.name:
        yield f"| {printable(position.name[:200])}\n"
    quarter = ", then its north, east, south or west quarter" if has_halves else ""
    axes = "row and column" if position.lattice.axes == 2 else "layer, row and column"
    yield f"| A cell is its {axes} from the corner of the board's box{quarter}.\n"
    if position.apart:
        yield f"| +0, +1 and so on are the {position.apart} that no two pieces may share.\n"
    for piece, _, _, item in supplies:
        if item and item != piece.name:
            yield f"| {item} is the piece {printable(position.in_words(piece.kind)[:200])}\n"
