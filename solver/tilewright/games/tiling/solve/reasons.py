"""Why a position has no tiling: arguments that need no search, each with its evidence."""

import numpy as np

from ....answers import Budget, Reason, off_the_clock, place_in_words, plural
from ....bitboard.compiled.bits import Ints
from ....bitboard.proofs.colouring import Colouring, colourings, parity_weights
from ....geometry import regions
from ..position import Position
from .problem import Problem

BY_SEARCH = Reason("search", "every way to lay the pieces was tried, and none fits")
_WEIGHING = "with the cells weighted as shown, the board weighs {:,}, but however they lie {}"


def plain_reason(problem: Problem) -> Reason | None:
    """The arguments that cost next to nothing."""
    position = problem.position
    return _no_place(problem) or _area(position) or _unreachable(problem) or _region(position)


def weighed_reason(problem: Problem, budget: Budget, *, finest: bool) -> Reason | None:
    """A colouring or parity argument: from repeating patterns, or with `finest` from any."""
    if problem.cover.grid.cells_per_place > 1 or budget.expired:
        return None
    for colouring in colourings(problem.cover, finest):
        if budget.expired:
            return None
        if reason := _colouring(problem, colouring, budget) or _parity(problem, colouring):
            return reason
    return None


def area_sums(position: Position, *, at_will: bool = False) -> int:
    """Bit `n` is set if the pieces left can add up to `n` half-squares, within the free area."""
    limit, sums = int(2 * position.free.area), 1
    for piece, (least, most) in zip(position.pieces, position.left_to_lay, strict=True):
        size, least = int(2 * piece.shape.area), 0 if at_will else least
        if least * size > limit:
            return 0
        sums <<= least * size
        spare, batch = (limit // size if most is None else min(most, limit // size)) - least, 1
        while spare > 0:
            sums |= sums << size * min(batch, spare)
            spare, batch = spare - batch, 2 * batch
        sums &= (2 << limit) - 1
    return sums


def _no_place(problem: Problem) -> Reason | None:
    cover = problem.cover
    places = np.bincount(cover.piece, minlength=len(cover.least))
    for number in np.flatnonzero((places == 0) & (cover.least > 0))[:1]:
        name = problem.position.pieces[number].name
        return Reason("no-place", f"{name} fits nowhere on the empty cells", {"piece": name})
    return None


def _area(position: Position) -> Reason | None:
    room = position.free.area
    needed = room - (position.optional & position.free).area
    if area_sums(position) >> int(2 * needed):
        return None
    sizes = [piece.shape.area for piece in position.pieces]
    counted = list(zip(sizes, position.left_to_lay, strict=True))
    least = sum(size * low for size, (low, _) in counted)
    most = sum(size * (2 * room if high is None else high) for size, (_, high) in counted)
    if least > room:
        text = f"the pieces need {plural(least, 'square')}, but there is room for only {room:,g}"
    elif most < needed:
        text = f"there are {plural(needed, 'square')} to fill, but the pieces cover only {most:,g}"
    else:
        text = f"no choice of the pieces adds up to the {plural(needed, 'square')} to be filled"
    return Reason("area", text, {"to_fill": needed, "room": room})


def _unreachable(problem: Problem) -> Reason | None:
    cover = problem.cover
    unreached = cover.required.copy()
    unreached[cover.cells] = False
    for cell in np.flatnonzero(unreached)[:1]:
        square = cover.grid.shape([cell]).parts[0][:2]
        text = f"no piece can cover the cell at {place_in_words(square)}"
        return Reason("unreachable", text, {"cell": square})
    return None


def _region(position: Position) -> Reason | None:
    parts = regions(position.free)
    if len(parts) < 2 or any(len(regions(piece.shape)) > 1 for piece in position.pieces):
        return None
    sums = area_sums(position, at_will=True)
    for region in sorted(parts, key=lambda region: region.area):
        needed = (region - position.optional).area
        if not (sums & ((2 << int(2 * region.area)) - 1)) >> int(2 * needed):
            text = (
                f"the region at {place_in_words(region.parts[0][:2])} has "
                f"{plural(needed, 'square')} to fill, and no choice of pieces adds up to that"
            )
            return Reason("region", text, {"cells": list(region.masks), "to_fill": needed})
    return None


def _colouring(problem: Problem, colouring: Colouring, budget: Budget) -> Reason | None:
    with off_the_clock():
        from ....cpsat.weighting import heaviest, lightest, outweighing

    left = problem.position.left_to_lay
    if (weights := outweighing(colouring, left, budget)) is None:
        return None
    board, pieces = lightest(colouring, weights), heaviest(colouring, left, weights)
    text = _WEIGHING.format(board, f"the pieces weigh at most {pieces:,}")
    evidence = {"board_weight": board, "pieces_weight": pieces}
    return Reason(
        "colouring", text, evidence | {"weights": _by_square(problem, colouring, weights)}
    )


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
    return Reason("parity", text, evidence | {"weights": _by_square(problem, colouring, weights)})


def _forced_copies(problem: Problem) -> dict[int, int]:
    """The pieces whose number is settled by their counts and the board's area."""
    cover = problem.cover
    sizes = np.array([int(piece.shape.area) for piece in problem.position.pieces])
    area, required = cover.on_board.sum(), cover.required.sum()
    most = np.minimum(cover.most, area)
    fewest = np.maximum(cover.least, most - (most @ sizes - required) // sizes)
    most = np.minimum(most, cover.least + (area - cover.least @ sizes) // sizes)
    is_forced = (fewest == most) & np.isin(np.arange(len(sizes)), cover.piece)
    return {piece: int(most[piece]) for piece in np.flatnonzero(is_forced).tolist()}


def _by_square(problem: Problem, colouring: Colouring, weights: Ints) -> list[list[int]]:
    """Row, column and weight, for the squares that weigh anything."""
    by_cell = zip(problem.position.free.squares, weights[colouring.colour].tolist(), strict=True)
    return [[row, column, weight] for (row, column), weight in by_cell if weight]
