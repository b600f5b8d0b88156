"""Reading BurrTools' `.xmpuzzle` files."""

import re
from collections.abc import Sequence
from math import prod
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ....answers import Json
from ....geometry import CUBES, DOWN, SQUARES, TRIANGLES, Lattice, Part, Shape
from ....input import InputError, limits, quoted
from ....input.drawings import write_colours, write_drawing
from ....input.text import unpacked
from ....input.xml import parse_xml
from .colours import Colouring
from .cubes import Cube, is_one_layer, lattice_for, parts_of, picked, whole_number

_PRISMS = 1
_OTHER_GRIDS = {2: "spheres", 3: "rhombic tetrahedra", 4: "tetrahedra and octahedra"}
_READABLE = "Of BurrTools' grids, cubes can be read, and prisms that lie in one layer."
_RESAVE = "Open it in BurrTools and save it again."
_WITHOUT_COLOURS = str.maketrans("", "", "0123456789 \t\n")


class _Voxel(NamedTuple):
    """BurrTools' word for a shape."""

    name: str
    cubes: list[Cube]
    optional: list[Cube]
    colours: dict[Cube, int]
    """Each cube's colour, numbered as in a `<pair>`. The colour that fits anything is left out."""


class _Piece(NamedTuple):
    voxel: _Voxel
    least: int
    most: int


def read_burrtools(content: bytes, number: int | None) -> Json:
    root = parse_xml(unpacked(content))
    _check_root(root)
    has_prisms = _has_prisms(root)
    problem = picked(root.findall("problems/problem"), number)
    shapes = root.findall("shapes/voxel")
    if (result := problem.find("result")) is None or _number(result, "id") >= len(shapes):
        raise InputError("the problem has no result shape", "Set one in BurrTools.")
    target = _read_voxel(shapes, _number(result, "id"))
    pieces = _read_pieces(problem, shapes)
    # BurrTools heeds the cap only where some piece has a range.
    if "maxHoles" in problem.attrib and any(each.least < each.most for each in pieces.values()):
        target, pieces = _with_holes_capped(_number(problem, "maxHoles"), target, pieces)
    voxels = [target, *(piece.voxel for piece in pieces.values())]
    lattice = _lattice(voxels, has_prisms)
    colouring = Colouring(
        {(_number(pair, "piece"), _number(pair, "result")) for pair in problem.iter("pair")},
        on_pieces={colour for voxel in voxels[1:] for colour in voxel.colours.values()},
        on_board=set(target.colours.values()),
    )
    return {
        "name": problem.get("name", ""),
        **({} if lattice is SQUARES else {"grid": lattice.name}),
        **_board(target, lattice, colouring),
        "pieces": _piece_tables(pieces, lattice, colouring),
    }


def _check_root(root: Element) -> None:
    if root.tag != "puzzle":
        raise InputError("this is not a BurrTools puzzle", "Check that it is the right file.")
    if (version := _number(root, "version", 1)) not in (1, 2):
        raise InputError(f"version {version} of the format is unknown", "Save it as version 2.")


def _has_prisms(root: Element) -> bool:
    grid = root.find("gridType")
    kind = 0 if grid is None else _number(grid, "type", 0)
    if kind > _PRISMS:
        raise InputError(f"the grid is of {_OTHER_GRIDS.get(kind, f'type {kind}')}", _READABLE)
    return kind == _PRISMS


def _lattice(voxels: Sequence[_Voxel], has_prisms: bool) -> Lattice:
    if not has_prisms:
        return lattice_for(voxel.cubes for voxel in voxels)
    for voxel in voxels:
        if not is_one_layer(voxel.cubes):
            raise InputError(
                f"the grid is of prisms, and {quoted(voxel.name)} is not flat", _READABLE
            )
    return TRIANGLES


def _number(element: Element, attribute: str, default: int | None = None) -> int:
    if (text := element.get(attribute)) is not None:
        return whole_number(text, f"{attribute} in a <{element.tag}>")
    if default is None:
        raise InputError(f"a <{element.tag}> has no {attribute}", _RESAVE)
    return default


def _read_voxel(shapes: Sequence[Element], index: int) -> _Voxel:
    if index >= len(shapes):
        raise InputError(f"the problem uses shape {index}, which is not there", _RESAVE)
    element, text = shapes[index], shapes[index].text or ""
    name = element.get("name") or f"S{index + 1}"
    if text.count("#") + text.count("+") > limits.BOX_SQUARES:
        raise limits.too_large(f"the shape {quoted(name)}")
    width, depth, height = (_number(element, axis) for axis in "xyz")
    marks = text.translate(_WITHOUT_COLOURS)
    if len(marks) != width * depth * height or sum(map(marks.count, "#+_")) != len(marks):
        raise InputError(f"the cells of the shape {quoted(name)} do not fit its size", _RESAVE)
    voxel = _Voxel(name, [], [], {})
    digits = re.findall("[#+]([0-9]*)", text)
    for mark, colour in zip(re.finditer("[#+]", marks), digits, strict=True):
        rest, x = divmod(mark.start(), width)
        voxel.cubes.append(cube := (x, rest % depth, rest // depth))
        if mark[0] == "+":
            voxel.optional.append(cube)
        if number := whole_number(colour or "0", "a colour"):
            voxel.colours[cube] = number - 1
    return voxel


def _read_pieces(problem: Element, shapes: Sequence[Element]) -> dict[str, _Piece]:
    entries = problem.findall("shapes/shape")
    limits.check_piece_kinds(len(entries))
    pieces: dict[str, _Piece] = {}
    cubes = marks = 0
    for position, entry in enumerate(entries, 1):
        count = _number(entry, "count", 1)
        least = _number(entry, "min", count)
        if not (most := _number(entry, "max", max(least, count))) and not least:
            continue
        voxel = _read_voxel(shapes, index := _number(entry, "id"))
        # A problem may name one shape many times, which the file's size does not bound.
        limits.check_file_size(marks := marks + len(shapes[index].text or ""))
        limits.check_piece_squares(cubes := cubes + len(voxel.cubes))
        if not voxel.cubes or voxel.optional:
            fault = "has variable cells" if voxel.optional else "is empty"
            raise InputError(
                f"the piece {quoted(voxel.name)} {fault}", "Give it filled cells only."
            )
        name = voxel.name
        while name in pieces:
            name += f" ({position})"
        pieces[name] = _Piece(voxel, least, most)
    if not pieces:
        raise InputError("the problem has no pieces", "Add some in BurrTools.")
    return pieces


def _with_holes_capped(
    cap: int, target: _Voxel, pieces: dict[str, _Piece]
) -> tuple[_Voxel, dict[str, _Piece]]:
    """The same puzzle with at most `cap` empty cells, where a tiling can say so."""
    least_volume = sum(piece.least * len(piece.voxel.cubes) for piece in pieces.values())
    excess = len(target.cubes) - least_volume - cap
    if excess <= 0 or len(target.optional) <= cap:
        return target, pieces
    if cap == 0:
        return target._replace(optional=[]), pieces
    ranged = [name for name, piece in pieces.items() if piece.least < piece.most]
    if len(ranged) == 1:
        piece = pieces[ranged[0]]
        least = piece.least - excess // -len(piece.voxel.cubes)
        if least <= piece.most:
            return target, pieces | {ranged[0]: piece._replace(least=least)}
    cause = f"a tiling cannot express this problem's cap on holes (maxHoles is {cap})"
    raise InputError(cause, "Take it off, or give all pieces but one a fixed count.")


def _parts(voxel: _Voxel, lattice: Lattice, what: str) -> dict[Cube, Part]:
    """A solid's y runs against the rows, or else it would be read as its mirror image."""
    sign = -1 if lattice is CUBES else 1
    turned = [(x, sign * y, z) for x, y, z in voxel.cubes]
    parts = parts_of(turned, lattice, f"the {what} {quoted(voxel.name)}")
    return dict(zip(voxel.cubes, parts.values(), strict=True))


def _board(target: _Voxel, lattice: Lattice, colouring: Colouring) -> Json:
    parts = _parts(target, lattice, "result")
    is_all_optional = len(target.optional) == len(parts)
    if is_all_optional and lattice.whole((0, 0), parts[target.cubes[0]]) == (0, 0, DOWN):
        # Triangles that are all drawn as '?' are taken to point up at the origin.
        parts = {cube: (row, column + 1, mask) for cube, (row, column, mask) in parts.items()}
    board, optional = Shape.of(parts.values()), Shape.of(parts[cube] for cube in target.optional)
    tables = {"board": write_drawing(board, optional, lattice)}
    if colours := colouring.of_board({parts[cube]: n for cube, n in target.colours.items()}):
        tables["colours"] = write_colours(colours, board, lattice)
    return tables


def _piece_tables(pieces: dict[str, _Piece], lattice: Lattice, colouring: Colouring) -> Json:
    tables: Json = {}
    drawn = 0
    for name, (voxel, least, most) in pieces.items():
        parts = _parts(voxel, lattice, "piece")
        shape = Shape.of(parts.values())
        ways = colouring.of_piece({parts[cube]: n for cube, n in voxel.colours.items()}, name)
        limits.check_piece_squares(drawn := drawn + prod(shape.size) * len(ways))
        faces = [
            {"shape": write_drawing(shape, lattice=lattice)}
            | ({"colours": write_colours(colours, shape, lattice)} if colours else {})
            for colours in ways
        ]
        count = least if least == most else [least, most]
        tables[name] = {**(faces[0] if len(faces) == 1 else {"faces": faces}), "count": count}
    return tables
