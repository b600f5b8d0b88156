"""Reading BurrTools' `.xmpuzzle` files."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ....answers import Json
from ....geometry import Shape
from ....input import InputError, limits, quoted
from ....input.drawings import write_drawing
from ....input.text import unpacked
from ....input.xml import parse_xml
from .cubes import Cube, flat_shape, laid_flat, picked, whole_number

_GRIDS = {1: "prisms", 2: "spheres", 3: "rhombic tetrahedra", 4: "tetrahedra and octahedra"}
_RESAVE = "Open it in BurrTools and save it again."
_WITHOUT_COLOURS = str.maketrans("", "", "0123456789 \t\n")


class _Voxel(NamedTuple):
    """BurrTools' word for a shape."""

    name: str
    filled: list[Cube]
    optional: list[Cube]
    colours: set[int]
    """Numbered as in a `<pair>`, and without the colour that fits anything."""


class _Part(NamedTuple):
    shape: Shape
    least: int
    most: int
    colours: set[int]


def read_burrtools(content: bytes, number: int | None) -> Json:
    root = parse_xml(unpacked(content))
    _check_root(root)
    problem = picked(root.findall("problems/problem"), number)
    shapes = root.findall("shapes/voxel")
    if (result := problem.find("result")) is None or _number(result, "id") >= len(shapes):
        raise InputError("the problem has no result shape", "Set one in BurrTools.")
    target = _read_voxel(shapes, _number(result, "id"))
    squares = laid_flat(target.filled + target.optional, f"the result {quoted(target.name)}")
    board = Shape.from_squares(squares.values())
    optional = Shape.from_squares(squares[cube] for cube in target.optional)
    parts = _read_parts(problem, shapes)
    _check_colours(problem, parts, target.colours)
    # BurrTools heeds the cap only where some piece has a range.
    if "maxHoles" in problem.attrib and any(part.least < part.most for part in parts.values()):
        optional, parts = _with_holes_capped(_number(problem, "maxHoles"), board, optional, parts)
    return {
        "name": problem.get("name", ""),
        "board": write_drawing(board, optional),
        "pieces": {name: _piece(part) for name, part in parts.items()},
    }


def _check_root(root: Element) -> None:
    if root.tag != "puzzle":
        raise InputError("this is not a BurrTools puzzle", "Check that it is the right file.")
    if (version := _number(root, "version", 1)) not in (1, 2):
        raise InputError(f"version {version} of the format is unknown", "Save it as version 2.")
    grid = root.find("gridType")
    if grid is not None and (kind := _number(grid, "type", 0)):
        cause = f"the grid is of {_GRIDS.get(kind, f'type {kind}')}"
        raise InputError(cause, "Only flat puzzles on the grid of cubes can be read.")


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
    cubes: dict[str, list[Cube]] = {"#": [], "+": []}
    for mark in re.finditer("[#+]", marks):
        rest, x = divmod(mark.start(), width)
        cubes[mark[0]].append((x, rest % depth, rest // depth))
    colours = {whole_number(digits, "a colour") for digits in re.findall("[#+]([0-9]+)", text)}
    return _Voxel(name, cubes["#"], cubes["+"], {colour - 1 for colour in colours if colour})


def _read_parts(problem: Element, shapes: Sequence[Element]) -> dict[str, _Part]:
    entries = problem.findall("shapes/shape")
    limits.check_piece_kinds(len(entries))
    parts: dict[str, _Part] = {}
    squares = marks = 0
    for position, entry in enumerate(entries, 1):
        count = _number(entry, "count", 1)
        least = _number(entry, "min", count)
        if not (most := _number(entry, "max", max(least, count))) and not least:
            continue
        voxel = _read_voxel(shapes, index := _number(entry, "id"))
        # A problem may name one shape many times, which the file's size does not bound.
        limits.check_file_size(marks := marks + len(shapes[index].text or ""))
        what = f"the piece {quoted(voxel.name)}"
        if voxel.optional:
            raise InputError(f"{what} has variable cells", "Only the result may have those.")
        shape = flat_shape(voxel.filled, what)
        limits.check_piece_squares(squares := squares + shape.size[0] * shape.size[1])
        name = voxel.name
        while name in parts:
            name += f" ({position})"
        parts[name] = _Part(shape, least, most, voxel.colours)
    if not parts:
        raise InputError("the problem has no pieces", "Add some in BurrTools.")
    return parts


def _check_colours(problem: Element, parts: dict[str, _Part], on_board: set[int]) -> None:
    pairs = problem.findall("bitmap/pair")
    allowed = {(_number(pair, "piece"), _number(pair, "result")) for pair in pairs}
    on_pieces = {colour for part in parts.values() for colour in part.colours}
    if not all(pair in allowed for pair in product(on_pieces, on_board)):
        cause = "colour constraints (color constraints, in BurrTools) restrict where pieces go"
        raise InputError(cause, "A tiling cannot express them: take them off.")


def _with_holes_capped(
    cap: int, board: Shape, optional: Shape, parts: dict[str, _Part]
) -> tuple[Shape, dict[str, _Part]]:
    """The same puzzle with at most `cap` empty cells, where a tiling can say so."""
    least_area = sum(part.least * len(part.shape.parts) for part in parts.values())
    excess = len(board.parts) - least_area - cap
    if excess <= 0 or len(optional.parts) <= cap:
        return optional, parts
    if cap == 0:
        return Shape(), parts
    ranged = [name for name, part in parts.items() if part.least < part.most]
    if len(ranged) == 1:
        part = parts[ranged[0]]
        least = part.least - excess // -len(part.shape.parts)
        if least <= part.most:
            return optional, parts | {ranged[0]: part._replace(least=least)}
    cause = f"a tiling cannot express this problem's cap on holes (maxHoles is {cap})"
    raise InputError(cause, "Take it off, or give all pieces but one a fixed count.")


def _piece(part: _Part) -> Json:
    count = part.least if part.least == part.most else [part.least, part.most]
    return {"shape": write_drawing(part.shape), "count": count}
