"""Tilings on paper: the board, with the pieces that are left to lay under it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ....answers import Answer, Budget, listed
from ....bitboard import OutOfTimeError
from ....geometry import HEXAGONS, TRIANGLES, UP, orientations
from ....protocol.printing import Hints, Printing, Printout
from ....scene import Panel, Patch, Scene, own_colour
from ..amounts import in_digits
from ..file import read_layout
from ..position import Piece, Placement, Position
from ..scene import draw, draw_pieces
from ..scene.looks import paints
from ..scene.perspective import perspective
from ..solve.verbs import complete
from .building import BUILDING
from .clues import with_clues
from .subsets import Choice, card_choices, with_choice

_MOST_IN_A_TRAY = 16
_MOST_COPIES_TO_CUT = 24
_FILL = "Fill each board with its pieces, leaving no gap and no overlap."
_CHOOSE = "Each numbered row of pieces fills the shape above it."
_TURNS = {
    "free": "Pieces may be turned and flipped over.",
    "rotate": "Pieces may be turned, but not flipped over.",
    "mirror": "Pieces may be turned and mirrored.",
}
_APART = {"edges": "No two may share a side.", "corners": "No two may touch, even at a corner."}


def _printout(position: Position, answer: Answer, budget: Budget) -> Printout:
    front = _plain(draw(position, None))
    if answer.status.has_layout and (choices := card_choices(position, budget)):
        return _card(position, front, choices, budget)
    back = draw(position, answer)
    left = [
        _piece_panel(position, piece, _number(least, most))
        for piece, (least, most) in zip(position.pieces, position.left_to_lay, strict=True)
        if most != 0
    ]
    trays = [Scene(panels=tuple(left))] if 0 < len(left) <= _MOST_IN_A_TRAY else []
    back = _plain(back) if answer.status.has_layout else back
    return Printout(front, back, trays, [_FILL, *_task(position)])


def _card(position: Position, front: Scene, choices: Sequence[Choice], budget: Budget) -> Printout:
    """A shape with several choices of pieces, and a tiling for each."""
    trays, tilings = [], []
    for number, choice in enumerate(choices, 1):
        pieces = (_piece_panel(position, position.piece_named[name]) for name in choice)
        trays.append(Scene(str(number), tuple(pieces)))
        answer = complete(with_choice(position, choice), "auto", budget)
        first, *others = _plain(draw(position, answer)).panels
        tilings += [replace(first, caption=str(number)), *others]
    return Printout(front, Scene(panels=tuple(tilings)), trays, [_FILL, _CHOOSE, *_rules(position)])


def _unplayed(position: Position) -> Position:
    return replace(position, laid=tuple(each for each in position.laid if each in position.given))


def _unlaid(position: Position, answer: Answer) -> list[Placement]:
    return [each for each in read_layout(position, answer.placements) if each not in position.laid]


def _hint(
    position: Position, unlaid: Sequence[Placement], number: int, budget: Budget
) -> Scene | None:
    if card_choices(position, budget):  # a card has several answers
        return None
    try:
        return _plain(draw(with_clues(position, unlaid, number, budget), None))
    except OutOfTimeError:
        return None


def _task(position: Position) -> Iterator[str]:
    if position.laid:
        yield "Pieces that are already on the board stay where they are."
    if position.optional:
        yield "Cells with a dotted edge may stay empty."
    if position.date:
        yield "The date stays open."
    if position.roll:
        yield "The white cells, which the dice chose, stay open."
    if position.is_mosaic:
        yield "Each piece lies on one colour."
    elif position.colours:
        yield "A piece's colours must match the board's."
    if position.budget is not None:
        prices = listed(f"{p.name} {in_digits(p.cost)}" for p in position.pieces)
        yield f"The pieces may cost {in_digits(position.budget)} in all: {prices}."
    yield from _rules(position)


def _rules(position: Position) -> Iterator[str]:
    turns = {piece.turn for piece in position.pieces}
    if position.lattice.axes == 3:
        yield "A solid is drawn in layers, from the bottom up."
    elif len(turns) == 1:
        yield _TURNS.get(turns.pop(), "Pieces may not be turned.")
    elif stiff := [piece.name for piece in position.pieces if piece.turn == "rotate"]:
        yield f"Do not flip {listed(stiff, 'or')} over."
    if any(len(piece.faces) > 1 for piece in position.pieces):
        yield "A piece with several faces may lie as any one of them."
    if position.apart:
        yield _APART[position.apart]


def _plain(scene: Scene) -> Scene:
    """The scene without rulers, verdict, or studs on the given pieces."""
    panels = (
        replace(panel, rulers=None, patches=tuple(replace(p, studs=False) for p in panel.patches))
        for panel in scene.panels
    )
    return replace(scene, panels=tuple(panels), notes=())


def _number(least: int, most: int | None) -> str:
    if most is None:
        return "any"
    if least < most:
        return f"{least}–{most}"
    return "" if most == 1 else f"× {most}"


def _piece_panel(position: Position, piece: Piece, number: str = "") -> Panel:
    """A piece's panel: its faces side by side, each lying as flat as it may."""
    lattice, is_solid = position.lattice, position.lattice.axes == 3
    shapes = dict.fromkeys(
        face.shape
        if is_solid
        else min(orientations(face.shape, piece.turn, lattice), key=lambda form: form.size[0])
        for face in piece.faces
    )
    patches, column = [], 0
    for shape in shapes:
        moved = shape.moved(*[0] * (lattice.axes - 1), column)
        patches.append(Patch.of(moved, colour=paints(position)[piece.name], lattice=lattice))
        column += shape.size[-1] + (max(shape.size) + 1 if is_solid else 1)
        if lattice in (HEXAGONS, TRIANGLES):  # where only an even step keeps to the lattice
            column += 2 + column % 2
    panel = perspective(patches, lattice) if is_solid else Panel(tuple(patches))
    words = [number, "either face" if len(shapes) == 2 else "any face" * (len(shapes) > 2)]
    return replace(panel, caption=", ".join(filter(None, words)))


def _pieces(position: Position) -> Scene:
    """The pieces, without the counts that differ by puzzle, so that a booklet can merge them."""
    single = (
        replace(piece, least=1, most=1) if piece.most == 1 else piece for piece in position.pieces
    )
    panels = draw_pieces(replace(position, pieces=tuple(single))).panels
    captions = ([word for word in p.caption.split(", ") if word != "× 1"] for p in panels)
    pairs = zip(panels, captions, strict=True)
    return Scene(panels=tuple(replace(panel, caption=", ".join(words)) for panel, words in pairs))


def _cutouts(position: Position) -> Scene:
    """Every copy of a flat piece, unless there are very many."""
    panels: list[Panel] = []
    for piece in position.pieces:
        copies = piece.most or 0
        is_repeated = position.lattice.axes == 2 and 1 < copies <= _MOST_COPIES_TO_CUT
        shown = replace(piece, least=1, most=1) if is_repeated else piece
        panels += _pieces(replace(position, pieces=(shown,))).panels * (
            copies if is_repeated else 1
        )
    return Scene(panels=tuple(panels))


def _matched(positions: Sequence[Position]) -> list[Position]:
    """Give each piece one colour in all the puzzles. The longest list keeps its colours."""
    paint: dict[tuple[str, object], str] = {}
    fresh = map(own_colour, count())
    for position in sorted(positions, key=lambda position: -len(position.pieces)):
        for piece in position.pieces:
            if (known := (piece.name, piece.forms)) not in paint:
                paint[known] = piece.paint or next(c for c in fresh if c not in paint.values())
    return [
        replace(
            position,
            pieces=tuple(replace(p, paint=paint[p.name, p.forms]) for p in position.pieces),
        )
        for position in positions
    ]


def _span(position: Position) -> float:
    """The length by which a cell is measured: a triangle's side, and otherwise one unit."""
    if position.lattice is not TRIANGLES:
        return 1
    return math.dist(*TRIANGLES.polygon((0, 0, UP))[:2])


PRINTING = Printing(
    _printout, _pieces, _cutouts, _matched, BUILDING, _unplayed, Hints(_unlaid, _hint), span=_span
)
