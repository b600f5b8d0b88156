"""What to show of a tangram."""

from collections.abc import Iterator, Sequence

from ...answers import Answer, Status, describe
from ...scene import Panel, Patch, Polygon, Scene
from .file import read_layout
from .position import Placement, Position, Ring, signed_area

CELLS_TO_A_UNIT = 3
_MOST_UNITS_ACROSS = 50
"""A mistyped corner can make a figure far longer than its pieces. It is then drawn smaller."""


def draw(position: Position, answer: Answer | None) -> Scene:
    """With nothing on it, the figure is a solid silhouette, which gives no layout away."""
    layout = position.laid
    if answer is not None and answer.placements is not None:
        layout = read_layout(position, answer.placements)
    figure = _figure(position)
    if layout:
        patches = [Patch(parts, "ground", holes=holes) for parts, holes in figure]
        patches += _pieces(position, layout)
    else:
        patches = [Patch(parts, colour="black", letter="#", holes=holes) for parts, holes in figure]
    if answer is None:
        return Scene(panels=(Panel(tuple(patches)),))
    if answer.goal or "closest" in answer.details:
        patches += [Patch(parts, "outline", "black", holes=holes) for parts, holes in figure]
    move = answer.details.get("move")
    for _, corners, _ in read_layout(
        position, [move] if move else answer.details.get("remove", [])
    ):
        patches.append(Patch((_polygon(position, corners),), "outline", "red"))
    return Scene(panels=(Panel(tuple(patches)),), notes=_notes(answer))


def draw_pieces(position: Position) -> Scene:
    panels, colour = [], 0
    for name, _, copies in position.pieces:
        shape = tuple(CELLS_TO_A_UNIT * corner for corner in position.shapes[name])
        patch = Patch((tuple((z.imag, z.real) for z in shape),), colour=colour)
        panels.append(Panel((patch,), title=name, caption=f"× {copies}", copies=copies))
        colour += copies
    return Scene(panels=tuple(panels))


def _polygon(position: Position, ring: Ring) -> Polygon:
    origin = position.figure[0][0]
    reach = max(abs(corner - origin) for part in position.figure for corner in part)
    unit = max(position.unit, reach / _MOST_UNITS_ACROSS)
    points = ((z - origin) * CELLS_TO_A_UNIT / unit for z in ring)
    return tuple((point.imag, point.real) for point in points)


def _figure(position: Position) -> list[tuple[tuple[Polygon, ...], tuple[Polygon, ...]]]:
    """Each part, with its holes."""
    parts: list[list[Polygon]] = []
    for ring in position.figure:
        if signed_area(ring) > 0:
            parts.append([])
        parts[-1].append(_polygon(position, ring))
    return [((outer,), tuple(holes)) for outer, *holes in parts]


def _pieces(position: Position, layout: Sequence[Placement]) -> Iterator[Patch]:
    """Each copy has a colour of its own, which it keeps from one layout to the next."""
    free = [name for name, _, copies in position.pieces for _ in range(copies)]
    for name, corners, _ in layout:
        colour = free.index(name) if name in free else len(free)
        free[colour : colour + 1] = [""]
        yield Patch((_polygon(position, corners),), colour=colour, label=name)


def _worst_edge(answer: Answer) -> str:
    return f"the worst edge is {answer.error:.3f} units off"


def _inexact(answer: Answer) -> list[str]:
    is_exact = answer.details.get("exact", True)
    return [] if is_exact else [f"The layout is not exact: {_worst_edge(answer)}."]


def _verdict(answer: Answer) -> str:
    if answer.status is Status.UNKNOWN and answer.reason:
        return f"Unknown: {answer.reason.text}."
    return describe(answer, "layout")


def _notes(answer: Answer) -> tuple[str, ...]:
    if "move" in answer.details:
        move = answer.move
        advice = f"Lay {move['piece']} as outlined." if move else "The layout is already complete."
        return advice, *_inexact(answer)
    if "closest" in answer.details:
        nearest = f"The closest layout found, which is drawn, covers {answer.closest:.1%}."
        take_back = ("Take back what is outlined in red.",) if "remove" in answer.details else ()
        return _verdict(answer), nearest, *take_back
    if answer.value is None:
        if answer.details.get("exact") is False:
            return (f"Solved within the tolerance, but not exactly: {_worst_edge(answer)}.",)
        return (_verdict(answer),)
    if answer.status is Status.OPTIMAL:
        return ("Optimal: the layout covers the whole figure.", *_inexact(answer))
    if answer.status is Status.LEGAL:
        state = "Legal and complete" if answer.complete else "Legal so far"
        return (f"{state}: {answer.value:.1%} of the figure is covered.", *_inexact(answer))
    return (f"The closest layout found covers {answer.value:.1%} of the figure.",)
