"""What to show of Cathood: the streets as the turn begins, with the steps drawn on them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...answers import Answer, Json, plural
from ...gamekit.turns import alternatives_table, play_steps, turn_notes
from ...geometry import Point, Shape, Square
from ...scene import Arrow, Hue, Mark, Panel, Patch, Rulers, Scene, Table
from .position import RESOURCES, Card, Position
from .rules.steps import STEPS
from .rules.turn import Turn, in_kind, tile_in_words

_SIDE_SPOTS = ((-1, 0), (0, 1), (1, 0), (0, -1))
_SIGNS: dict[str, tuple[str, Hue | None]] = {
    **{resource: (resource[0].upper(), resource) for resource in RESOURCES},
    **{f"park:{resource}": (f"pk{resource[0].upper()}", resource) for resource in RESOURCES},
    "coffee": ("cup", "brown"),
    "dog": ("dog", "red"),
    "bee": ("bee", "yellow"),
    "building": ("bld", "blue"),
    "petshop": ("pet", "sky"),
    "petshop:closed": ("x", "grey"),
    "park:closed": ("x", "grey"),
}
_KEY = (
    "P, O, G: shops. pk: park. pet: pet shop. bld: building. cup: coffee. x: closed. "
    "@: your cat. c: another."
)


def draw(position: Position, answer: Answer | None) -> Scene:
    turn, steps = Turn(position), answer.details.get("steps", []) if answer else []
    patches, marks = _board(turn)
    numbers, arrows = _drawn_steps(position, steps)
    rulers = Rulers(*(tuple((at, 2 * at) for at in range(2 * n + 1)) for n in position.size))
    caption = f"{_KEY}\n{_holdings(position)}"
    panels = [Panel(patches, (*marks, *numbers), arrows, caption=caption, rulers=rulers)]
    if answer is None:
        return Scene(panels=tuple(panels), table=_market(position))
    if any(step["action"] in ("rotate", "swap") for step in steps):
        play_steps(steps, STEPS, turn.play)
        panels.append(Panel(*_board(turn), caption="After the turn.", rulers=rulers))
    unit = "resource" if answer.goal == "resources" else "point"
    notes = (*turn_notes(answer, unit), *(flag["text"] for flag in answer.details.get("flags", ())))
    return Scene(panels=tuple(panels), table=alternatives_table(answer, unit), notes=notes)


def draw_pieces(position: Position) -> Scene:
    panels = (
        Panel((_tile((0, 0)),), tuple(_signs((0, 0), sides)), title=_title(tile))
        for tile, sides in Turn(position).tiles.items()
    )
    return Scene(panels=tuple(panels), columns=position.size[1], table=_market(position))


def _title(tile: Square) -> str:
    return tile_in_words(tile).removeprefix("the tile at ").capitalize()


def _point(place: Sequence[float]) -> Point:
    """A street is one square wide, and a tile three."""
    return 2 * place[0], 2 * place[1]


def _centre(tile: Sequence[int]) -> Point:
    return _point((2 * tile[0] + 1, 2 * tile[1] + 1))


def _tile(tile: Square) -> Patch:
    shape = Shape.rectangle(3, 3).moved(4 * tile[0] + 1, 4 * tile[1] + 1)
    return Patch.of(shape, colour="white", letter=" ")


def _signs(tile: Square, sides: Sequence[str]) -> Iterator[Mark]:
    row, column = _centre(tile)
    for (down, right), side in zip(_SIDE_SPOTS, sides, strict=True):
        if side in _SIGNS:
            text, colour = _SIGNS[side]
            yield Mark((row + down, column + right), text, colour, 0.42 if len(text) == 1 else 0.5)


def _board(turn: Turn) -> tuple[tuple[Patch, ...], tuple[Mark, ...]]:
    rows, columns = turn.position.size
    streets = Patch.of(Shape.rectangle(4 * rows + 1, 4 * columns + 1), "faint", letter=" ")
    marks = [mark for tile, sides in turn.tiles.items() for mark in _signs(tile, sides)]
    cats: Mapping[Square, list[str]] = defaultdict(list, {turn.cat: ["@"]})
    for other in turn.position.others:
        cats[other].append("c")
    for space, signs in cats.items():
        marks.append(Mark(_point(space), "".join(signs), "black" if "@" in signs else "grey", 0.36))
    return (streets, *map(_tile, turn.tiles)), tuple(marks)


def _drawn_steps(position: Position, steps: Sequence[Json]) -> tuple[list[Mark], tuple[Arrow, ...]]:
    """Each step's number stands on the tile that it uses, or beside the space that it reaches."""
    cat: Sequence[int] = position.cat
    numbers: defaultdict[Point, list[str]] = defaultdict(list)
    arrows: list[Arrow] = []
    for number, step in enumerate(steps, 1):
        if "route" in step:
            arrows += _trail(position, [cat, *step["route"]], "black")
            cat = step["route"][-1]
            numbers[_beside(cat)].append(str(number))
        for tile in step.get("tiles", [step["tile"]] if "tile" in step else []):
            sign = {"clockwise": "↻", "anticlockwise": "↺"}.get(step.get("turn", ""), "")
            numbers[_centre(tile)].append(f"{number}{'↔' if 'tiles' in step else sign}")
        if "dog" in step:
            arrows += _trail(position, [cat, step["dog"]], "red")
            cat = step["dog"]
    marks = [Mark(at, ",".join(texts), "white", 0.32) for at, texts in numbers.items()]
    return marks, tuple(arrows)


def _beside(space: Sequence[int]) -> Point:
    row, column = _point(space)
    return (row + 1, column) if space[0] % 2 else (row, column + 1)


def _trail(position: Position, spaces: Sequence[Sequence[int]], colour: Hue) -> Iterator[Arrow]:
    """A walk past the end of a street leaves the board, and comes in again at the other end."""
    points = [_point(spaces[0])]
    for end in map(_point, spaces[1:]):
        start = points[-1]
        if max(abs(start[0] - end[0]), abs(start[1] - end[1])) > 4:
            out, back = _street_ends(position, start, end)
            yield Arrow((*points, out), colour)
            points = [back]
        points.append(end)
    if len(set(points)) > 1:
        yield Arrow(tuple(points), colour)


def _street_ends(position: Position, start: Point, end: Point) -> list[Point]:
    """The end by which the cat leaves, and the one by which it comes back."""
    rows, columns = position.size
    if start[0] == end[0]:
        ends = [(start[0], -0.4), (start[0], 4 * columns + 0.4)]
    else:
        ends = [(-0.4, start[1]), (4 * rows + 0.4, start[1])]
    return ends if start < end else ends[::-1]


def _holdings(position: Position) -> str:
    repeat = ", with Repeat" if position.repeat else ""
    houses = position.houses_placed
    placed = f" You have placed {plural(houses, 'house')}." if houses else ""
    return (
        f"You hold {in_kind(position.resources)}, and have {plural(position.discs, 'action')}"
        f"{repeat}. A park is worth {plural(position.park_points, 'point')}.{placed}"
    )


def _market(position: Position) -> Table | None:
    cards: list[tuple[str, Card]] = [("", card) for card in (*position.toys, *position.buildings)]
    cards += [("reserved ", position.reserved)] if position.reserved else []
    rows = tuple((state + it.kind, in_kind(it.cost), str(it.points)) for state, it in cards)
    return Table(("Card", "Cost", "Points"), rows) if rows else None
