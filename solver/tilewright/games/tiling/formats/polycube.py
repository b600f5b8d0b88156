"""Reading the `.def` files of the polycube solver."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from ....answers import Json
from ....geometry import CUBES, Lattice, Shape, Turn, orientations
from ....input import InputError, limits, quoted
from ....input.drawings import write_drawing
from ....input.errors import at_line
from ....input.text import decode
from ....input.words import choose
from .cubes import Cube, is_one_layer, lattice_for, picked, shape_of, whole_number

_Line = tuple[int, str]
"""A line's number, and its text without the comment."""

_AXES = ("xDim", "yDim", "zDim")
_ANY_SIGN = -(10**9)


@dataclass
class _Definition:
    """One puzzle. Its y counts down from the top of the box, where polycube's counts up."""

    size: Cube
    turn: Turn
    pieces: dict[str, set[Cube]] = field(default_factory=dict)
    stationary: set[str] = field(default_factory=set)
    volume: int = 0

    def define(self, name: str) -> None:
        if name in self.pieces:
            raise InputError(f"the piece {quoted(name)} is defined twice", "Rename one.")
        self.pieces[name] = set()

    def add_cube(self, name: str, cube: Cube) -> None:
        if cube in self.pieces[name]:
            raise InputError(f"the piece {quoted(name)} has a cell twice", "List each cell once.")
        self.pieces[name].add(cube)
        self.volume += 1
        if self.volume > limits.BOX_SQUARES:
            raise limits.too_large("the pieces' volume")


def read_polycube(content: bytes, number: int | None) -> Json:
    text = decode(content)
    limits.check_items(lines_and_ends := 2 * sum(map(text.count, "\n\x85\u2028")))
    text = re.sub("[\x85\u2028]", "\n", re.sub("#.*", "", text))
    limits.check_items(lines_and_ends + sum(map(text.count, "\t ,:")))
    first, *rest = picked(_puzzles_in(text), number)
    with at_line(first[0]):
        definition = _read_box(first[1])
    lines = iter(rest)
    for line, directive in lines:
        if directive:
            with at_line(line):
                _read_directive(definition, directive, lines)
    free = _free_cubes(definition)
    moving = {n: cubes for n, cubes in definition.pieces.items() if n not in definition.stationary}
    lattice = lattice_for([free, *moving.values()])
    board = shape_of(free, lattice, "the space to be filled")
    return {
        **({"grid": lattice.name} if lattice is CUBES else {}),
        "board": write_drawing(board, lattice=lattice),
        "turn": definition.turn,
        "pieces": _copies(moving, definition.turn, lattice),
    }


def _puzzles_in(text: str) -> list[list[_Line]]:
    """The lines of each puzzle, from its `D` up to its `~D`."""
    puzzles: list[list[_Line]] = []
    is_open = False
    for line, words in enumerate(map(str.strip, text.split("\n")), 1):
        if is_open:
            is_open = words != "~D"
            puzzles[-1] += [(line, words)] * is_open
        elif words.partition(":")[0].strip() == "D":
            puzzles.append([(line, words)])
            is_open = True
        elif words:
            cure = "Begin a puzzle with D:xDim=..:yDim=..:zDim=.., or a comment with #."
            raise InputError("this is outside any puzzle", cure, line=line, excerpt=words)
    if is_open:
        raise InputError("this puzzle never ends", "End it with ~D.", line=puzzles[-1][0][0])
    return puzzles


def _fields(directive: str, required: Sequence[str], optional: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in directive.split(":")[1:] if pair.strip())
    known = [*required, optional]
    fields = {choose(key.strip(), known, "key"): value.strip() for key, _, value in pairs}
    for key in required:
        if key not in fields:
            raise InputError(f"the key {key!r} is missing", "Add it.", excerpt=directive)
    return fields


def _read_box(directive: str) -> _Definition:
    fields = _fields(directive, _AXES, "oneSide")
    width, depth, height = (whole_number(fields[axis], axis, 1) for axis in _AXES)
    if width * depth * height > limits.BOX_SQUARES:
        raise limits.too_large(f"{width}x{depth}x{height}")
    is_one_sided = whole_number(fields.get("oneSide", "0") or "1", "oneSide")
    if is_one_sided and height > 1:
        raise InputError("oneSide is for flat puzzles", "Make zDim 1.")
    return _Definition((width, depth, height), "rotate" if is_one_sided else "free")


def _read_directive(definition: _Definition, directive: str, lines: Iterator[_Line]) -> None:
    match directive.partition(":")[0].strip():
        case "C":
            _read_coordinates(definition, _fields(directive, ("name", "layout"), "type"))
        case "L":
            stationary = _fields(directive, (), "stationary").get("stationary", "").split()
            drawn = _read_drawing(definition, lines)
            if undrawn := [name for name in stationary if name not in drawn]:
                raise InputError(f"the stationary {quoted(undrawn[0])} is not drawn", "Draw it.")
            definition.stationary.update(stationary)
        case _:
            raise InputError("unknown directive", "Begin it with C or L.", excerpt=directive)


def _read_coordinates(definition: _Definition, fields: dict[str, str]) -> None:
    definition.define(name := fields["name"])
    if choose(fields.get("type", "M"), "MS", "type") == "S":
        definition.stationary.add(name)
    for cell in filter(str.strip, fields["layout"].split(",")):
        if len(words := cell.split()) != 3:
            raise InputError(f"{quoted(cell.strip())} is not a cell", "Give x, y and z.")
        x, y, z = (whole_number(word, "a coordinate", _ANY_SIGN) for word in words)
        definition.add_cube(name, (x, definition.size[1] - 1 - y, z))


def _read_drawing(definition: _Definition, lines: Iterator[_Line]) -> set[str]:
    """Returns the names that it draws. Every line is a row, even a blank one."""
    drawn = {"."}
    for y, (line, text) in enumerate(lines):
        if text == "~L":
            return drawn - {"."}
        for z, layer in enumerate(text.split(",") if text else ()):
            for x, name in enumerate(layer.split()):
                if name not in drawn:
                    with at_line(line):
                        definition.define(name)
                    drawn.add(name)
                if name != ".":
                    definition.add_cube(name, (x, y, z))
    raise InputError("this drawing never ends", "End it with ~L.")


def _free_cubes(definition: _Definition) -> set[Cube]:
    width, depth, height = definition.size
    free = set(product(range(width), range(depth), range(height)))
    volume = len(free)
    for name in sorted(definition.stationary):
        if not definition.pieces[name] <= free:
            cause = f"the stationary {quoted(name)} is outside the box, or on another piece"
            raise InputError(cause, "In a drawing, blank lines and comments count as rows.")
        free -= definition.pieces[name]
    if definition.volume != volume:
        cause = f"the pieces' volume is {definition.volume:,}, and the box's is {volume:,}"
        raise InputError(cause, "Fill any holes with stationary pieces.")
    return free


def _copies(pieces: dict[str, set[Cube]], turn: Turn, lattice: Lattice) -> Json:
    """The pieces, with those of one shape as copies of the first."""
    kinds: dict[Shape, tuple[str, Json]] = {}
    squares = 0
    for name, cubes in pieces.items():
        what = f"the piece {quoted(name)}"
        if turn == "rotate" and not is_one_layer(cubes):
            raise InputError(f"{what} is not flat", "With oneSide, keep each piece to one z.")
        shape = shape_of(cubes, lattice, what)
        if (kind := orientations(shape, turn, lattice)[0]) not in kinds:
            limits.check_piece_kinds(len(kinds) + 1)
            limits.check_piece_squares(squares := squares + prod(shape.size))
            kinds[kind] = name, {"shape": write_drawing(shape, lattice=lattice), "count": 0}
        kinds[kind][1]["count"] += 1
    return dict(kinds.values())
