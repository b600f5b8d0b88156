"""The named sets of pieces, enumerated by growing smaller shapes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .adjacency import neighbours
from .cubes import CUBES
from .hexagons import HEXAGONS
from .lattice import Lattice, Turn
from .orientations import orientations
from .shapes import HALVES, WHOLE, Part, Shape
from .spheres import SPHERES
from .squares import HALF_SQUARES, SQUARES
from .triangles import TRIANGLES


def _family(prefixes: str, ending: str) -> tuple[str, ...]:
    return tuple(prefix + ending for prefix in prefixes.split())


_POLYOMINOES = _family("mon d tr tetr pent hex hept oct", "ominoes")
_FAMILIES = {
    SQUARES: _POLYOMINOES,
    HALF_SQUARES: _family("mon di tri tetr pent hex", "abolos"),
    HEXAGONS: _family("mono di tri tetra penta hexa", "hexes"),
    TRIANGLES: _family("mon d tr tetr pent hex hept oct", "iamonds"),
    CUBES: _family("mono di tri tetra penta hexa", "cubes"),
}
"""Each lattice's sets, from those of one cell upwards."""
_FIRST_WITH_TWINS = {SQUARES: 4, HALF_SQUARES: 2, HEXAGONS: 4, TRIANGLES: 4}
_ONE_SIDED = "one-sided "

_LATTICE_OF = {
    **{name: lattice for lattice, names in _FAMILIES.items() for name in names},
    **{
        _ONE_SIDED + name: lattice
        for lattice, size in _FIRST_WITH_TWINS.items()
        for name in _FAMILIES[lattice][size - 1 :]
    },
    "tetris": SQUARES,
    "plates": SQUARES,
    "tangram": HALF_SQUARES,
    "soma": CUBES,
}
SET_NAMES = tuple(_LATTICE_OF)
LETTERED_SETS = (
    *_POLYOMINOES[4::-1],
    *(_ONE_SIDED + name for name in _POLYOMINOES[4:2:-1]),
    "tetris",
)
"""Bare letters come from the first of these that has them all."""

# These only give enumerated shapes their customary letters, and say which side is up.
_LETTERS = (
    "M:# D:## I:### L:#./## I:#### O:##/## T:###/.#. S:.##/##. L:#./#./## "
    "F:.##/##./.#. I:##### L:#./#./#./## N:.#/.#/##/#. P:##/##/#. T:###/.#./.#. U:#.#/### "
    "V:#../#../### W:#../##./.## X:.#./###/.#. Y:.#/##/.#/.# Z:##./.#./.##"
)
_TETRIS = "I:#### O:##/## T:###/.#. S:.##/##. Z:##./.## J:.#/.#/## L:#./#./##"
_SOMA = "V:##/#. L:###/#.. T:###/.#. Z:##./.## A:##/#.|.# B:##/#.|../#. P:##/#.|#"
_PLATES = {
    1: (1, 2, 3, 4, 6, 8, 10, 12),
    2: (2, 3, 4, 6, 8, 10, 12, 16),
    4: (4, 6, 8, 10, 12),
    6: (6, 8, 10),
    8: (8,),
}
"""The usual plates of building bricks: for each width, the lengths."""


class Member(NamedTuple):
    """One kind of piece in a set."""

    name: str
    shape: Shape
    copies: int = 1
    turn: Turn = "free"


def set_lattices(name: str) -> tuple[Lattice, ...]:
    """The lattices that a set can lie on. The first is the one that it implies."""
    lattice = _LATTICE_OF[name]
    if name in _POLYOMINOES:
        return SQUARES, HALF_SQUARES, CUBES, SPHERES
    return (SQUARES, HALF_SQUARES) if lattice is SQUARES else (lattice,)


@cache
def named_set(name: str, lattice: Lattice = SQUARES) -> tuple[Member, ...]:
    """The members of the set with one of the `SET_NAMES`.

    The `lattice` matters only to polyominoes, which on a solid one are one layer thick.
    """
    own = _LATTICE_OF[name]
    if lattice.axes > own.axes:
        return tuple(each._replace(shape=_one_layer(each.shape)) for each in named_set(name))
    if name == "tangram":
        return _tangram()
    if name == "tetris":
        return tuple(member._replace(turn="rotate") for member in _drawn(_TETRIS, SQUARES))
    if name == "plates":
        sizes = ((width, length) for width, lengths in _PLATES.items() for length in lengths)
        return tuple(Member("{}x{}".format(*size), Shape.rectangle(*size)) for size in sizes)
    if name == "soma":
        return tuple(_drawn(_SOMA, CUBES))
    if name.startswith(_ONE_SIDED):
        return tuple(_one_sided(named_set(name.removeprefix(_ONE_SIDED)), own))
    shapes = polyforms(_FAMILIES[own].index(name) + 1, own)
    letters = _lettered() if own in (SQUARES, HALF_SQUARES) else {}
    if all(shape in letters for shape in shapes):
        return tuple(sorted(letters[shape] for shape in shapes))
    initial = name[0].upper()
    return tuple(Member(f"{initial}{number}", shape) for number, shape in enumerate(shapes, 1))


@cache
def polyforms(size: int, lattice: Lattice = SQUARES) -> tuple[Shape, ...]:
    """The free shapes of so many squares, half-squares, hexagons, triangles or cubes."""
    units = tuple(HALVES.values()) if lattice is HALF_SQUARES else lattice.cells
    if size == 1:
        unit = HALVES["SW"] if lattice is HALF_SQUARES else units[0]
        return (Shape.of([(*[0] * lattice.axes, unit)]),)
    found: list[Shape] = []
    seen: set[Shape] = set()
    for shape in polyforms(size - 1, lattice):
        for part in _additions(shape, units, lattice):
            larger = Shape.of([*shape.parts, part]).at_origin()
            if larger not in seen:
                forms = orientations(larger, "free", lattice)
                seen.update(forms)
                found.append(forms[0])
    return tuple(sorted(found))


def _additions(shape: Shape, units: tuple[int, ...], lattice: Lattice) -> Iterator[Part]:
    """The free units that share a whole side with `shape`."""
    for place, mask in shape.masks.items():
        for side, beyond, facing in neighbours(place, lattice):
            for unit in units:
                if mask & side and unit & facing and not unit & shape.masks.get(beyond, 0):
                    yield (*beyond, unit)


def _drawn(entries: str, lattice: Lattice) -> Iterator[Member]:
    for entry in entries.split():
        letter, drawing = entry.split(":")
        places = [
            (layer, row, column)[-lattice.axes :]
            for layer, rows in enumerate(drawing.split("|"))
            for row, marks in enumerate(rows.split("/"))
            for column, mark in enumerate(marks)
            if mark == "#"
        ]
        yield Member(letter, Shape.from_squares(places))


@cache
def _lettered() -> dict[Shape, Member]:
    return {orientations(member.shape)[0]: member for member in _drawn(_LETTERS, SQUARES)}


def _one_layer(shape: Shape) -> Shape:
    return Shape(tuple((0, *part) for part in shape.parts))


def _one_sided(members: tuple[Member, ...], lattice: Lattice) -> Iterator[Member]:
    mirror = next(symmetry for symmetry in lattice.symmetries if symmetry.mirrors)
    for member in members:
        yield member._replace(turn="rotate")
        twin = mirror(member.shape).at_origin()
        if twin not in orientations(member.shape, "rotate", lattice):
            yield Member(member.name.lower(), twin, turn="rotate")


def _tangram() -> tuple[Member, ...]:
    south_west, south_east, north_west = HALVES["SW"], HALVES["SE"], HALVES["NW"]
    return (
        Member("large", Shape.of([(0, 0, south_west), (1, 0, WHOLE), (1, 1, south_west)]), 2),
        Member("medium", Shape.of([(0, 0, south_east), (0, 1, south_west)])),
        Member("square", Shape.rectangle(1, 1)),
        Member("slant", Shape.of([(0, 0, south_east), (0, 1, north_west)])),
        Member("small", Shape.of([(0, 0, south_west)]), 2),
    )
