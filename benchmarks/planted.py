"""Seeded tiling puzzles, each built from a known layout, so that all of them can be solved."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

from tilewright.games.tiling.position import Apart, Face, Piece, Position
from tilewright.geometry import (
    CUBES,
    HALF_SQUARES,
    HALVES,
    HEXAGONS,
    SPHERES,
    SQUARES,
    TRIANGLES,
    Lattice,
    Part,
    Shape,
    Turn,
    neighbours,
    orientations,
)
from tilewright.geometry.sets import polyforms

_LATTICES = (SQUARES, SQUARES, SQUARES, HEXAGONS, TRIANGLES, CUBES, SPHERES, HALF_SQUARES)
_TURNS: tuple[Turn, ...] = ("free", "free", "free", "rotate", "fixed")


@dataclass(frozen=True)
class Planted:
    name: str
    position: Position


def planted(seed: int) -> Planted:
    """The families take turns, and the seed settles all else."""
    family = _FAMILIES[seed % len(_FAMILIES)]
    position = family(random.Random(seed))
    required, rule = position.board - position.optional, position.apart or position.wrap or ""
    facts = (
        f"{position.board.area:g} {position.lattice.name} ({required.area:g} required)",
        f"{len(position.pieces)} kinds of up to {max(p.areas[-1] for p in position.pieces):g}",
    )
    return Planted(f"{seed}: {family.__name__} {rule}".strip() + f", {', '.join(facts)}", position)


def jigsaw(chance: random.Random) -> Position:
    """A box cut into random pieces, some of which may be missing."""
    lattice, size = chance.choice(_LATTICES), chance.choice((3, 4, 5, 6, 8, 12, 20))
    most_pieces = {3: 600, 4: 300, 5: 60, 6: 20}.get(size, 12)
    board = _box(chance, lattice, size * _spread(chance, 6, most_pieces))
    layout = _cut(chance, board, lattice, size)
    return _with_slack(chance, board, layout, lattice, chance.choice((0, 0, 0, 0.05, 0.15, 0.3)))


def heap(chance: random.Random) -> Position:
    """A few kinds of piece laid side by side. The ragged region that they cover is the board."""
    lattice = chance.choice(_LATTICES[:-1])
    box, turn = _box(chance, lattice, _spread(chance, 50, 2500)), chance.choice(_TURNS)
    layout = _pile(chance, box, _kinds(chance, lattice), lattice, turn)
    board = Shape.union(layout)
    ranges = chance.choice((_exactly, _any_number, _any_number, _about))
    return Position(board, Shape(()), _pieces(layout, lattice, turn, ranges), lattice=lattice)


def packing(chance: random.Random) -> Position:
    """The same, but the board is the whole box, and what is not covered is optional."""
    lattice = chance.choice(_LATTICES[:-1])
    box, turn = _box(chance, lattice, _spread(chance, 50, 4000)), chance.choice(_TURNS)
    layout = _pile(chance, box, _kinds(chance, lattice), lattice, turn)
    layout = _some(chance, layout, chance.choice((1, 1, 0.9, 0.6)))
    required = Shape.union(_some(chance, layout, chance.choice((0, 0, 0, 0.3, 1))))
    return Position(box, box - required, _pieces(layout, lattice, turn), lattice=lattice)


def spaced(chance: random.Random) -> Position:
    """Pieces that keep apart."""
    rules: tuple[Apart, ...] = ("edges", "corners")
    box, apart = _box(chance, SQUARES, _spread(chance, 50, 2500)), chance.choice(rules)
    shapes = polyforms(chance.randint(4, 7))
    kinds = chance.sample(shapes, min(chance.choice((2, 5, 20)), len(shapes)))
    layout = _pile(chance, box, kinds, SQUARES, "free", apart)
    layout = _some(chance, layout, chance.choice((1, 1, 0.8)))
    return Position(box, box, _pieces(layout, SQUARES, "free"), apart=apart)


def rectangles(chance: random.Random) -> Position:
    """A box cut into rectangles, large or small, by filling its first empty cell each time."""
    side = _spread(chance, 8, 48)
    rows, columns = side, round(side * chance.uniform(1, 1.5))
    longest = max(round(side / chance.uniform(1.5, 3.5)), 3)
    heights, layout = [0] * columns, []
    while (top := min(heights)) < rows:
        left = heights.index(top)
        room = next((c for c in range(left, columns) if heights[c] > top), columns) - left
        height, width = (chance.randint(longest // 3 + 1, longest) for _ in range(2))
        height, width = min(height, rows - top), min(width, room)
        heights[left : left + width] = [top + height] * width
        layout.append(Shape.rectangle(height, width).moved(top, left))
    slack = chance.choice((0, 0, 0.05, 0.15))
    return _with_slack(chance, Shape.rectangle(rows, columns), layout, SQUARES, slack)


def ruled(chance: random.Random) -> Position:
    """A jigsaw on squares that wraps, or whose pieces must match the board's colours."""
    size = chance.choice((3, 4, 5, 6))
    board = _box(chance, SQUARES, size * _spread(chance, 8, {3: 300, 4: 100}.get(size, 20)))
    layout = _cut(chance, board, SQUARES, size)
    if chance.random() < 0.5:
        wrap = chance.choice(("columns", "both"))
        return Position(board, Shape(()), _pieces(layout, SQUARES, "free"), wrap=wrap)
    black = Shape.from_squares(square for square in board.squares if sum(square) % 2)
    faces: Counter[Face] = Counter()
    for shape in layout:
        back = [-along for along in shape.corner]
        colours = (("b", shape & black), ("w", shape - black))
        faces[Face(shape.at_origin(), tuple((c, s.moved(*back)) for c, s in colours if s))] += 1
    pieces = (Piece(f"p{n}", (face,), k, k) for n, (face, k) in enumerate(faces.items()))
    return Position(board, Shape(()), tuple(pieces), colours=(("b", black), ("w", board - black)))


_FAMILIES = (jigsaw, heap, packing, jigsaw, spaced, rectangles, heap, packing, jigsaw, ruled)


def _spread(chance: random.Random, low: int, high: int) -> int:
    """A number whose logarithm is uniform."""
    return round(math.exp(chance.uniform(math.log(low), math.log(high))))


def _some(chance: random.Random, layout: list[Shape], share: float) -> list[Shape]:
    return chance.sample(layout, int(share * len(layout)))


def _box(chance: random.Random, lattice: Lattice, cells: int) -> Shape:
    cells //= 2 if lattice in (TRIANGLES, HALF_SQUARES) else 1
    stretch = chance.choice((1, 1, 1.5, 4))
    side = max(round((cells / stretch) ** (1 / lattice.axes)), 3)
    return lattice.box([side] * (lattice.axes - 1) + [max(cells // side ** (lattice.axes - 1), 3)])


def _kinds(chance: random.Random, lattice: Lattice) -> list[Shape]:
    sizes = [chance.randint(3, 7 if lattice.axes == 2 else 5) for _ in range(chance.randint(1, 5))]
    box = _box(chance, lattice, 64)
    return [max(_cut(chance, box, lattice, size), key=lambda s: s.area) for size in sizes]


def _cut(chance: random.Random, board: Shape, lattice: Lattice, size: int) -> list[Shape]:
    """Grow pieces of up to `size` parts, each from the first part that is left."""
    parts = list(board.parts)
    if lattice is HALF_SQUARES:
        pairs = (("NW", "SE"), ("NE", "SW"))
        parts = [(*part[:-1], HALVES[half]) for part in parts for half in chance.choice(pairs)]
    free, layout = set(parts), []
    masks = sorted({part[-1] for part in parts})

    def beside(part: Part) -> Iterator[Part]:
        yield from ((*part[:-1], mask) for mask in masks)
        for side, place, facing in neighbours(part[:-1], lattice):
            yield from ((*place, mask) for mask in masks if part[-1] & side and mask & facing)

    for first in parts:
        piece, rim = [], [first]
        while len(piece) < size and (rim := [part for part in rim if part in free]):
            piece.append(chance.choice(rim))
            free.remove(piece[-1])
            rim += beside(piece[-1])
        if piece:
            layout.append(Shape.of(piece))
    return layout


def _pile(
    chance: random.Random,
    box: Shape,
    kinds: list[Shape],
    lattice: Lattice,
    turn: Turn,
    apart: Apart | None = None,
) -> list[Shape]:
    """At each empty cell in turn, lay any piece that fits."""
    forms = [form.parts for kind in kinds for form in orientations(kind, turn, lattice)]
    free, layout = set(box.parts), []
    steps = [s for s in product((-1, 0, 1), repeat=2) if apart == "corners" or (apart and 0 in s)]
    for cell in box.parts:
        for form in chance.sample(forms, len(forms)) if cell in free else ():
            shift = [to - start for to, start in zip(cell[:-1], form[0][:-1], strict=True)]
            shape = Shape(form).moved(*shift)
            if free.issuperset(shape.parts):
                layout.append(shape)
                free.difference_update(shape.parts, *(shape.moved(*step).parts for step in steps))
                break
    return layout


def _exactly(copies: int) -> tuple[int, int | None]:
    return copies, copies


def _about(copies: int) -> tuple[int, int | None]:
    return copies - copies // 4, copies + copies // 4


def _any_number(_: int) -> tuple[int, int | None]:
    return 0, None


def _pieces(
    layout: list[Shape],
    lattice: Lattice,
    turn: Turn,
    ranges: Callable[[int], tuple[int, int | None]] = _exactly,
) -> tuple[Piece, ...]:
    shapes = Counter(shape.at_origin() for shape in layout)
    kinds: Counter[Shape] = Counter()
    for shape, copies in shapes.items():
        kinds[min(orientations(shape, turn, lattice))] += copies
    return tuple(
        Piece(f"p{number}", (Face(shape),), *ranges(copies), False, turn, lattice=lattice)
        for number, (shape, copies) in enumerate(kinds.items())
    )


def _with_slack(
    chance: random.Random, board: Shape, layout: list[Shape], lattice: Lattice, slack: float
) -> Position:
    """With slack, that share of the pieces is left out, and every cell is optional."""
    pieces = _pieces(_some(chance, layout, 1 - slack), lattice, chance.choice(_TURNS))
    return Position(board, board if slack else Shape(()), pieces, lattice=lattice)
