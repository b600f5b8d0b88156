"""What to show of a tiling."""

from collections.abc import Iterator

from ...answers import Answer, describe, place_in_words
from ...geometry import Shape
from ...scene import Mark, Panel, Patch, Rulers, Scene
from .file import read_layout
from .position import Piece, Placement, Position

_UNITS = {"fewest-pieces": "piece", "least-cost": "cost unit"}
_MOST_LABELS = 120


def draw(position: Position, answer: Answer | None) -> Scene:
    layout = position.laid
    if answer is not None and answer.placements is not None:
        layout = read_layout(position, answer.placements)
    patches = [Patch.of(position.board - position.optional, "ground")]
    patches += [Patch.of(position.optional, "optional"), *_pieces(position, layout)]
    covered = {square for _, shape in layout for square in shape.masks} if position.labels else ()
    marks = [
        Mark(square, label, size=0.3) for square, label in position.labels if square not in covered
    ]
    rulers = Rulers.of(position.board)
    if answer is None:
        return Scene(panels=(Panel(tuple(patches), tuple(marks), rulers=rulers),))
    patches += [Patch.of(shape, "outline", "red") for shape in _pointed_at(position, answer)]
    if answer.reason and (weights := answer.reason.data.get("weights")):
        patches += _shading(weights)
        marks = [Mark((row, column), str(weight)) for row, column, weight in weights]
    panel = Panel(tuple(patches), tuple(marks), rulers=rulers)
    return Scene(panels=(panel,), notes=_notes(position, answer))


def draw_pieces(position: Position) -> Scene:
    panels = (
        Panel((Patch.of(piece.shape, colour=number),), title=piece.name, caption=_copies(piece))
        for number, piece in enumerate(position.pieces)
    )
    return Scene(panels=tuple(panels))


def _pieces(position: Position, layout: tuple[Placement, ...]) -> Iterator[Patch]:
    """A piece keeps its colour from one layout to the next, unless it has several copies."""
    numbers = {piece.name: number for number, piece in enumerate(position.pieces)}
    has_copies = len({name for name, _ in layout}) < len(layout)
    for index, (name, shape) in enumerate(layout):
        yield Patch.of(
            shape,
            colour=index if has_copies else numbers[name],
            label=name if len(layout) <= _MOST_LABELS else "",
            letter=name if len(name) == 1 and not has_copies else "",
        )


def _pointed_at(position: Position, answer: Answer) -> Iterator[Shape]:
    if move := answer.details.get("move"):
        yield read_layout(position, [move])[0].shape
    if rectangle := answer.details.get("rectangle"):
        top, left, rows, columns = rectangle
        yield Shape.rectangle(rows, columns).moved(top, left)
    evidence = answer.reason.data if answer.reason else {}
    if cells := [evidence["cell"]] if "cell" in evidence else evidence.get("cells"):
        yield Shape.from_squares((row, column) for row, column in cells)


def _shading(weights: list[list[int]]) -> Iterator[Patch]:
    heavy = Shape.from_squares((row, column) for row, column, weight in weights if weight > 0)
    light = Shape.from_squares((row, column) for row, column, weight in weights if weight < 0)
    yield Patch.of(heavy, "faint", "orange")
    yield Patch.of(light, "faint", "sky")


def _notes(position: Position, answer: Answer) -> tuple[str, ...]:
    if "move" not in answer.details:
        return (describe(answer, "tiling", _UNITS.get(answer.goal or "", "square")),)
    if answer.move is None:
        return ("The tiling is already complete.",)
    name, shape = read_layout(position, [answer.move])[0]
    return f"Lay {name} as outlined, from {place_in_words(shape.parts[0][:2])}.", answer.why


def _copies(piece: Piece) -> str:
    if piece.most is None:
        return "any number"
    return f"× {piece.most}" if piece.least == piece.most else f"{piece.least} to {piece.most}"
