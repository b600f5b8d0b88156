"""A panel's patches as blocks of colour."""

from functools import cache

from ...scene import Patch
from ..layers import Layers, Owners
from ..palette import INK, PAPER, ink_on, mixed
from .canvas import Canvas, Cell, Zoom

_SHADES = ((PAPER, 0), (INK, 0.28), (PAPER, 0.45), (INK, 0.52), (PAPER, 0.72), (INK, 0.72))
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def shaded(layers: Layers, fills: list[str]) -> list[str]:
    """With no lines between them, touching pieces of one colour each need a shade of it."""
    shades = list(fills)
    for index, others in layers.touching.items():
        taken = {shades[other] for other in others if other < index}
        choices = (mixed(fills[index], *shade) for shade in _SHADES)
        shades[index] = next((shade for shade in choices if shade not in taken), fills[index])
    return shades


def draw_colours(canvas: Canvas, layers: Layers, fills: list[str], *, unicode: bool) -> None:
    patches = layers.panel.patches
    blocks: dict[Owners, list[list[Cell]]] = {}
    for square, owners in layers.owners.items():
        north, east, south, west = owners
        if owners not in blocks:
            left, right = (None if owner is None else fills[owner] for owner in (west, east))
            if north == south and north is not None:
                blocks[owners] = _whole(canvas.zoom, fills[north], _texture(patches[north]))
            else:
                blocks[owners] = _halves(canvas.zoom, left, right, north == west, unicode)
        line, start = canvas.corner(*square)
        for step, cells in enumerate(blocks[owners]):
            canvas.cells[line + step][start : start + len(cells)] = cells


def _texture(patch: Patch) -> str:
    if patch.studs:
        return "•"
    if patch.style == "optional":
        return "·" if patch.letter else "?"
    return "·" if patch.style == "ground" else " "


def _whole(zoom: Zoom, fill: str, texture: str) -> list[list[Cell]]:
    ink = mixed(fill, ink_on(fill), 0.35)
    block = [[Cell(" ", None, fill)] * zoom.characters for _ in range(zoom.lines)]
    block[(zoom.lines - 1) // 2][zoom.characters // 2] = Cell(texture, ink, fill)
    return block


def _halves(
    zoom: Zoom, left: str | None, right: str | None, is_rising: bool, unicode: bool
) -> list[list[Cell]]:
    def cell(on_left: int) -> Cell:
        if on_left in (0, 15) or not unicode:
            return Cell(" ", None, left if on_left.bit_count() >= 2 else right)
        if left is None:  # the terminal's own background can only be paper
            return Cell(_QUADRANTS[15 - on_left], right, None)
        return Cell(_QUADRANTS[on_left], left, right)

    return [list(map(cell, line)) for line in _left_of_diagonal(zoom, is_rising)]


@cache
def _left_of_diagonal(zoom: Zoom, is_rising: bool) -> list[list[int]]:
    """For each character of a square, a mask of its quadrants that lie left of the diagonal."""

    def mask(line: int, character: int) -> int:
        found = 0
        for quadrant in range(4):
            down = (line + 0.25 + quadrant // 2 / 2) / zoom.lines
            across = (character + 0.25 + quadrant % 2 / 2) / zoom.characters
            found |= (across < (1 - down if is_rising else down)) << quadrant
        return found

    return [[mask(line, at) for at in range(zoom.characters)] for line in range(zoom.lines)]
