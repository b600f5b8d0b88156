"""The named sets of pieces, enumerated by growing smaller shapes."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .adjacency import neighbours
from .lattice import Turn
from .orientations import orientations
from .shapes import HALVES, WHOLE, Part, Shape
from .squares import MIRROR

_POLYOMINOES = (
    "monominoes",
    "dominoes",
    "trominoes",
    "tetrominoes",
    "pentominoes",
    "hexominoes",
    "heptominoes",
    "octominoes",
)
_POLYABOLOS = ("monabolos", "diabolos", "triabolos", "tetrabolos", "pentabolos", "hexabolos")
_ONE_SIDED = "one-sided "

SET_NAMES = (
    *_POLYOMINOES,
    *_POLYABOLOS,
    *(_ONE_SIDED + name for name in _POLYOMINOES[3:] + _POLYABOLOS[1:]),
    "tangram",
)
LETTERED_SETS = (*_POLYOMINOES[4::-1], *(_ONE_SIDED + name for name in _POLYOMINOES[4:2:-1]))
"""The largest first."""

# These only give enumerated shapes their customary letters, and say which side is up.
_LETTERS = (
    "M:# D:## I:### L:#./## I:#### O:##/## T:###/.#. S:.##/##. L:#./#./## "
    "F:.##/##./.#. I:##### L:#./#./#./## N:.#/.#/##/#. P:##/##/#. T:###/.#./.#. U:#.#/### "
    "V:#../#../### W:#../##./.## X:.#./###/.#. Y:.#/##/.#/.# Z:##./.#./.##"
)


class Member(NamedTuple):
    """One kind of piece in a set."""

    name: str
    shape: Shape
    copies: int = 1
    turn: Turn = "free"


@cache
def polyominoes(squares: int) -> tuple[Shape, ...]:
    """The free shapes of so many squares."""
    if squares == 1:
        return (Shape.rectangle(1, 1),)
    return _grown(polyominoes(squares - 1), (WHOLE,))


@cache
def polyabolos(halves: int) -> tuple[Shape, ...]:
    """The free shapes of so many half-squares."""
    if halves == 1:
        return (Shape.of([(0, 0, HALVES["SW"])]),)
    return _grown(polyabolos(halves - 1), tuple(HALVES.values()))


@cache
def named_set(name: str) -> tuple[Member, ...]:
    """The members of the set with one of the `SET_NAMES`."""
    if name == "tangram":
        return _tangram()
    if name.startswith(_ONE_SIDED):
        return tuple(_one_sided(named_set(name.removeprefix(_ONE_SIDED))))
    if name in _POLYOMINOES:
        shapes = polyominoes(_POLYOMINOES.index(name) + 1)
    else:
        shapes = polyabolos(_POLYABOLOS.index(name) + 1)
    letters = _lettered()
    if all(shape in letters for shape in shapes):
        return tuple(sorted(letters[shape] for shape in shapes))
    initial = name[0].upper()
    return tuple(Member(f"{initial}{number}", shape) for number, shape in enumerate(shapes, 1))


def _grown(shapes: tuple[Shape, ...], units: tuple[int, ...]) -> tuple[Shape, ...]:
    larger = {
        Shape.of([*shape.parts, part]).at_origin()
        for shape in shapes
        for part in _additions(shape, units)
    }
    return tuple(sorted({orientations(shape)[0] for shape in larger}))


def _additions(shape: Shape, units: tuple[int, ...]) -> Iterator[Part]:
    """The free units that share a whole edge with `shape`."""
    for square, mask in shape.masks.items():
        if mask != WHOLE:
            yield (*square, WHOLE & ~mask)
        for side, beyond, facing in neighbours(square):
            for unit in units:
                if mask & side and unit & facing and not unit & shape.masks.get(beyond, 0):
                    yield (*beyond, unit)


@cache
def _lettered() -> dict[Shape, Member]:
    members = {}
    for entry in _LETTERS.split():
        letter, drawing = entry.split(":")
        shape = Shape.from_squares(
            (row, column)
            for row, marks in enumerate(drawing.split("/"))
            for column, mark in enumerate(marks)
            if mark == "#"
        )
        members[orientations(shape)[0]] = Member(letter, shape)
    return members


def _one_sided(members: tuple[Member, ...]) -> Iterator[Member]:
    for member in members:
        yield member._replace(turn="rotate")
        twin = MIRROR(member.shape).at_origin()
        if twin not in orientations(member.shape, "rotate"):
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
