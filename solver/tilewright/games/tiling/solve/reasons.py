"""Certificates that a position has no tiling, found without a search.

The plain ones are a piece with no place, a cell that nothing covers, and an area (of the board or
of one region) that is no subset sum of the pieces. The weighed ones are colouring arguments: a
Farkas certificate from `cpsat/weighting`, or a parity argument from `bitboard/proofs`.
`rules/certificates` checks each independently. Many impossible positions have none of these.
"""

from functools import reduce
from operator import or_

import numpy as np

from ....answers import Budget, Reason, off_the_clock, place_in_words, plural
from ....bitboard import Cover
from ....bitboard.proofs.colouring import Colouring, colourings, parity_weights
from ....compiled.bits import Ints
from ....geometry import HALF_SQUARES, SQUARES, orientations, regions
from ....geometry.sets import named_set
from ..position import Position
from .problem import Problem

BY_SEARCH = Reason("search", "every way to lay the pieces was tried, and none fits")
_TO_TANGRAM = '; for a figure of any size or angle, use game = "tangram", which finds the scale'
_WEIGHING = "with the cells weighted as shown, the board weighs {:,}, but however they lie {}"


def plain_reason(problem: Problem) -> Reason | None:
    """The arguments that cost next to nothing."""
    position = problem.position
    return _no_place(problem) or _area(position) or _unreachable(problem) or _region(problem)


def weighed_reason(problem: Problem, budget: Budget, *, finest: bool) -> Reason | None:
    """A colouring or parity argument: from repeating patterns, or with `finest` from any."""
    if problem.position.lattice is HALF_SQUARES or budget.expired:
        return None
    for colouring in colourings(problem.loose, finest):
        if budget.expired:
            return None
        if reason := _colouring(problem, colouring, budget) or _parity(problem, colouring):
            return reason
    return None


def area_sums(position: Position, *, at_will: bool = False) -> int:
    """Bit `n` is set if the pieces left can add up to `n` half cells, within the free area."""
    limit, sums = int(2 * position.free.area), 1
    for piece, (least, most) in zip(position.pieces, position.left_to_lay, strict=True):
        sizes, least = [int(2 * area) for area in piece.areas], 0 if at_will else least
        if least * sizes[0] > limit:
            return 0
        room = limit // sizes[0]
        spare = (room if most is None else min(most, room)) - least
        if len(sizes) > 1:
            for copy in range(least + spare):
                longer = reduce(or_, (sums << size for size in sizes)) & ((2 << limit) - 1)
                sums = longer if copy < least else sums | longer
            continue
        sums, batch = sums << least * sizes[0], 1
        while spare > 0:
            sums |= sums << sizes[0] * min(batch, spare)
            spare, batch = spare - batch, 2 * batch
        sums &= (2 << limit) - 1
    return sums


def _no_place(problem: Problem) -> Reason | None:
    cover = problem.loose
    places = np.bincount(cover.piece, minlength=len(cover.least))
    for number in np.flatnonzero((places == 0) & (cover.least > 0))[:1]:
        piece = problem.position.pieces[number]
        text = f"{problem.position.in_words(piece.kind)} fits nowhere on the empty cells"
        return Reason("no-place", text, {"piece": piece.name})
    return None


def _area(position: Position) -> Reason | None:
    room = position.free.area
    needed = room - (position.optional & position.free).area
    if area_sums(position) >> int(2 * needed):
        return None
    counted = list(zip(position.pieces, position.left_to_lay, strict=True))
    least = sum(piece.areas[0] * low for piece, (low, _) in counted)
    most = sum(
        piece.areas[-1] * (2 * room if high is None else high) for piece, (_, high) in counted
    )
    to_fill = _cells(position, needed)
    if least > room:
        text = f"the pieces need {_cells(position, least)}, but there is room for only {room:,g}"
    elif most < needed:
        text = f"there are {to_fill} to fill, but the pieces cover only {most:,g}"
    else:
        text = f"no choice of the pieces adds up to the {to_fill} to be filled"
    if not position.laid and _has_the_tangram_set(position):
        text += _TO_TANGRAM
    return Reason("area", text, {"to_fill": needed, "room": room})


def _cells(position: Position, number: float) -> str:
    return plural(number, "square" if position.lattice in (SQUARES, HALF_SQUARES) else "cell")


def _has_the_tangram_set(position: Position) -> bool:
    if position.lattice is not HALF_SQUARES:
        return False
    tangram = {orientations(member.shape) for member in named_set("tangram")}
    return {piece.forms for piece in position.pieces} == tangram


def _unreachable(problem: Problem) -> Reason | None:
    cover = problem.loose
    unreached = cover.required.copy()
    unreached[cover.cells] = False
    for cell in np.flatnonzero(unreached)[:1]:
        square = cover.grid.shape([cell]).parts[0][:-1]
        text = f"no piece can cover the cell at {place_in_words(square)}"
        return Reason("unreachable", text, {"cell": square})
    return None


def _region(problem: Problem) -> Reason | None:
    position, lattice = problem.position, problem.position.lattice
    if position.wrap or _is_in_one_part(problem.loose):
        return None
    faces = (face for piece in position.pieces for face in piece.faces)
    if any(len(regions(face.shape, lattice)) > 1 for face in faces):
        return None
    sums = area_sums(position, at_will=True)
    for region in sorted(regions(position.free, lattice), key=lambda region: region.area):
        needed = (region - position.optional).area
        if not (sums & ((2 << int(2 * region.area)) - 1)) >> int(2 * needed):
            text = (
                f"the region at {place_in_words(region.parts[0][:-1])} has "
                f"{_cells(position, needed)} to fill, and no choice of pieces adds up to that"
            )
            return Reason("region", text, {"cells": list(region.masks), "to_fill": needed})
    return None


def _is_in_one_part(cover: Cover) -> bool:
    """Whether the board is connected. Posing it as one placement lets a kernel flood it."""
    cells = np.flatnonzero(cover.on_board).astype(np.int32)
    whole = cover._replace(starts=np.array([0, len(cells)]), cells=cells)
    return bool(whole.smallest_parts()[0] == len(cells))


def _colouring(problem: Problem, colouring: Colouring, budget: Budget) -> Reason | None:
    with off_the_clock():
        from ....cpsat.weighting import farkas_weights, heaviest, lightest

    left = problem.position.left_to_lay
    if (weights := farkas_weights(colouring, left, budget)) is None:
        return None
    board, pieces = lightest(colouring, weights), heaviest(colouring, left, weights)
    text = _WEIGHING.format(board, f"the pieces weigh at most {pieces:,}")
    evidence = {"board_weight": board, "pieces_weight": pieces}
    return Reason("colouring", text, evidence | {"weights": _by_place(problem, colouring, weights)})


def _parity(problem: Problem, colouring: Colouring) -> Reason | None:
    if (found := parity_weights(colouring, _forced_copies(problem))) is None:
        return None
    weights, modulus = found
    board = int(colouring.cells @ weights)
    if modulus == 2:
        clash = f"the pieces weigh an {'even' if board % 2 else 'odd'} amount"
    else:
        clash = f"the pieces' weight leaves another remainder when divided by {modulus}"
    text = _WEIGHING.format(board, clash)
    evidence = {"board_weight": board, "modulus": modulus}
    return Reason("parity", text, evidence | {"weights": _by_place(problem, colouring, weights)})


def _forced_copies(problem: Problem) -> dict[int, int]:
    """The pieces whose number is settled by their counts and the board's area."""
    cover = problem.loose
    sizes = [(piece.areas[0], piece.areas[-1]) for piece in problem.position.pieces]
    small, large = np.array(sizes, np.int64).T
    area, required = cover.on_board.sum(), cover.required.sum()
    most = np.minimum(cover.most, area)
    fewest = np.maximum(cover.least, most - (most @ large - required) // large)
    most = np.minimum(most, cover.least + (area - cover.least @ small) // small)
    is_forced = (fewest == most) & np.isin(np.arange(len(sizes)), cover.piece)
    return {piece: int(most[piece]) for piece in np.flatnonzero(is_forced).tolist()}


def _by_place(problem: Problem, colouring: Colouring, weights: Ints) -> list[list[int]]:
    """Each place that weighs anything, and then its weight."""
    by_cell = zip(problem.position.free.masks, weights[colouring.colour].tolist(), strict=True)
    return [[*place, weight] for place, weight in by_cell if weight]
