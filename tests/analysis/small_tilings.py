"""Seeded small tilings, and a naive solver for them that shares nothing with the engine."""

import random
from collections import Counter
from dataclasses import replace

from tilewright.games.tiling.position import Face, Piece, Placement, Position
from tilewright.geometry import HALVES, WHOLE, Shape, square_lattice

DRAWINGS = ("#", "##", "###", "##/#.", "##/##", "###/#..", "###/.#.", "##./.##", "#.#", "####")


def shape(drawing):
    rows = enumerate(drawing.split("/"))
    return Shape.from_squares(
        (r, c) for r, row in rows for c, mark in enumerate(row) if mark == "#"
    )


def random_position(seed):
    """With holes, optional cells, ranges, pieces in two parts and, now and then, half-squares."""
    chance = random.Random(seed)
    has_halves = seed % 5 == 0
    squares = Shape.rectangle(*((2, 3) if has_halves else (3, 4))).squares
    board = [square for square in squares if chance.random() < 0.88]
    optional = [square for square in board if chance.random() < 0.08]
    shapes = [shape(drawing) for drawing in chance.sample(DRAWINGS, 3 if has_halves else 5)]
    if has_halves:
        half = (0, 1, HALVES["NW"])
        shapes += [Shape.of([half]).at_origin(), Shape.of([(0, 0, WHOLE), half])]
    ranges = ((0, 1), (0, 1), (0, 2), (1, 1), (1, 2), (0, 2))
    pieces = tuple(
        Piece(
            f"p{number}",
            (Face(form),),
            *chance.choice(ranges),
            False,
            chance.choice(("free", "rotate")),
        )
        for number, form in enumerate(shapes)
    )
    return Position(
        Shape.from_squares(board),
        Shape.from_squares(optional),
        pieces,
        lattice=square_lattice(*shapes),
    )


def turned(position, symmetry):
    """The same puzzle with everything turned, and its pieces renamed and listed backwards."""
    top, left, _, _ = symmetry(position.board).bounds

    def image(region):
        return symmetry(region).moved(-top, -left)

    pieces = tuple(
        replace(piece, name=f"{piece.name}'", faces=(Face(symmetry(piece.shape).at_origin()),))
        for piece in reversed(position.pieces)
    )
    laid = tuple(Placement(f"{name}'", image(region)) for name, region in position.laid)
    return Position(
        image(position.board), image(position.optional), pieces, laid, lattice=position.lattice
    )


def naive_moves(position):
    free = position.board - Shape.union(region for _, region in position.laid)
    used = Counter(name for name, _ in position.laid)
    top, left, bottom, right = position.board.bounds
    return [
        Placement(piece.name, moved)
        for piece in position.pieces
        if piece.most is None or used[piece.name] < piece.most
        for form in piece.forms
        for row in range(top, bottom)
        for column in range(left, right)
        if (moved := form.moved(row, column)).within(free)
    ]


def naive_solutions(position):
    """Each as the set of placements still to lay."""

    def quarters(region):
        return {(r, c, bit) for r, c, mask in region.parts for bit in (1, 2, 4, 8) if mask & bit}

    moves = [(move, quarters(move.shape)) for move in naive_moves(position)]
    required = quarters(position.board - position.optional)

    def extend(chosen, open_quarters, candidates):
        used = Counter(name for name, _ in (*position.laid, *chosen))
        if any(
            piece.most is not None and used[piece.name] > piece.most for piece in position.pieces
        ):
            return
        if not open_quarters:
            if all(used[piece.name] >= piece.least for piece in position.pieces):
                yield frozenset(chosen)
            return
        first = min(open_quarters)
        if first not in required:
            yield from extend(chosen, open_quarters - {first}, candidates)
        for move, needs in candidates:
            if first in needs and needs <= open_quarters:
                yield from extend((*chosen, move), open_quarters - needs, candidates)

    free = position.board - Shape.union(region for _, region in position.laid)
    return list(extend((), quarters(free), moves))
