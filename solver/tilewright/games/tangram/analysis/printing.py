"""Tangrams on paper: silhouettes, and pieces to cut out at the same scale."""

from collections.abc import Sequence
from dataclasses import replace

from ....answers import Answer, Budget
from ....protocol.printing import Hints, Printing, Printout
from ....scene import Panel, Patch, Scene
from ..file import read_layout
from ..position import Placement, Position
from ..scene import CELLS_TO_A_UNIT, draw, draw_pieces
from ..solve.problem import Problem
from .difficulty import glance_at

_TASK = "Cut out the pieces. Cover each figure with all of them, so that none overlaps another."
_NO_FLIPS = "Do not turn any piece over."


def _printout(position: Position, answer: Answer, budget: Budget) -> Printout:
    back = _unlabelled(draw(position, answer))
    return Printout(
        _unlabelled(draw(position, None)),
        replace(back, notes=()) if answer.status.has_layout else back,
        task=[_TASK, _NO_FLIPS] if position.turn == "rotate" else [_TASK],
    )


def _unplayed(position: Position) -> Position:
    return replace(position, laid=tuple(each for each in position.laid if each.is_given))


def _unlaid(position: Position, answer: Answer) -> Sequence[Placement]:
    return read_layout(position, answer.placements)[len(position.laid) :]


def _hint(position: Position, rest: Sequence[Placement], number: int, budget: Budget) -> Scene:
    """Each hint is the piece that leaves the most telling outline: one from deep in the figure."""
    for _ in range(number):
        unlaid = (each for each in rest if each not in position.laid)
        choices = [replace(position, laid=(*position.laid, each)) for each in unlaid]
        position = min(choices, key=lambda choice: sum(glance_at(Problem(choice))))
    return _unlabelled(draw(position, None))


def _unlabelled(scene: Scene) -> Scene:
    [panel] = scene.panels
    patches = tuple(replace(patch, label="") for patch in panel.patches)
    return replace(scene, panels=(Panel(patches),))


def _pieces(position: Position) -> Scene:
    """Every copy, in the colour that it has in the answers."""
    kinds = zip(draw_pieces(position).panels, position.pieces, strict=True)
    shapes = [panel.patches[0].polygons for panel, piece in kinds for _ in range(piece.copies)]
    # Files give one set at many scales, whose corners then differ by rounding alone.
    tidy = [tuple((round(down, 3), round(across, 3)) for down, across in ring) for [ring] in shapes]
    return Scene(panels=tuple(Panel((Patch((ring,), colour=n),)) for n, ring in enumerate(tidy)))


PRINTING = Printing(
    _printout,
    _pieces,
    unplayed=_unplayed,
    hints=Hints(_unlaid, _hint),
    noun="figure",
    pitch=16,
    pitch_of="side of the square piece",
    span=lambda position: CELLS_TO_A_UNIT,
)
