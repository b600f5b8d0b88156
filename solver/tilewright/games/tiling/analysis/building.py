"""A mosaic as pages to build from: the whole, its parts, and then one section at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ....answers import Answer
from ....geometry import Part, Shape
from ....protocol.printing import Building
from ....scene import Mark, Panel, Patch, Rulers, Scene, Table, box_round
from ..file import read_layout
from ..position import Placement, Position
from ..rules.worth import parts_of
from ..scene import draw
from ..scene.looks import hues
from ..scene.panels import marked
from ..scene.parts import in_all, parts_by_colour, parts_table

_SIDE = 16
_MOST_ROWS = 48
_HOW_TO = (
    "Build the sections in order. Each piece is marked with its name and its colour's letter, and "
    "a piece of one cell with the letter alone. An arrow shows that a piece runs on past the edge "
    "of the section. A pale piece marked “laid” went down with an earlier section."
)

_Section = tuple[int, ...]
"""Its number along each axis. In a solid, each layer has sections of its own."""


def _goal(position: Position) -> str | None:
    if not position.is_mosaic:
        return None
    is_priced = any(piece.cost != 1 for piece in position.by_colour.pieces)
    return "least-cost" if is_priced else "fewest-pieces"


def _pages(position: Position, answer: Answer) -> Iterator[Scene]:
    layout = read_layout(position, answer.placements)
    shown: dict[_Section, list[Placement]] = defaultdict(list)
    for placement in layout:
        for section in set(map(_section_of, placement.shape.parts)):
            shown[section].append(placement)
    cells: dict[_Section, list[Part]] = defaultdict(list)
    for part in position.board.parts:
        cells[_section_of(part)].append(part)
    sections = {section: Shape(tuple(cells[section])) for section in sorted(shown)}

    whole = draw(position, answer)
    panels = whole.panels if position.lattice.axes == 3 else _mapped(position, whole, sections)
    notes = (*whole.notes, _HOW_TO)
    yield replace(whole, title="The whole mosaic", panels=panels, table=None, notes=notes)
    table = _side_by_side(parts_table(position, answer.parts))
    yield Scene("Parts", table=table, notes=(in_all(position, answer.parts),))
    for number, (section, board) in enumerate(sections.items(), 1):
        page = _section_page(position, section, board, shown[section])
        yield replace(page, title=f"Section {number} of {len(sections)}: {_extent(board)}")


def _side_by_side(table: Table) -> Table:
    """A long list in two columns."""
    if len(table.rows) <= _MOST_ROWS:
        return table
    half = (len(table.rows) + 1) // 2
    pairs = zip_longest(table.rows[:half], table.rows[half:], fillvalue=())
    return Table((*table.headings, "", *table.headings), tuple((*a, "", *b) for a, b in pairs))


def _section_of(part: Part) -> _Section:
    *layer, row, column, _ = part
    return *layer, row // _SIDE, column // _SIDE


def _mapped(position: Position, whole: Scene, sections: dict[_Section, Shape]) -> tuple[Panel]:
    """The whole picture, with each section outlined and numbered."""
    panel = replace(whole.panels[0], rulers=None, marks=())
    if len(sections) == 1:
        return (panel,)
    outlines = [
        Patch.of(s, "outline", "black", lattice=position.lattice) for s in sections.values()
    ]
    size = max(position.board.size) / 28
    marks = []
    for number, outline in enumerate(outlines, 1):
        top, left, bottom, right = outline.box
        marks.append(Mark(((top + bottom) / 2, (left + right) / 2), str(number), "white", size))
    return (replace(panel, patches=(*panel.patches, *outlines), marks=tuple(marks)),)


def _section_page(
    position: Position, section: _Section, board: Shape, placements: Sequence[Placement]
) -> Scene:
    lattice, hue = position.lattice, hues(position)
    earlier, patches, new = [Patch.of(board, "ground", lattice=lattice)], [], []
    marks: list[Mark] = []
    for placement in placements:
        within, colour = placement.shape & board, hue[position.kind_of(placement)[1]]
        if min(map(_section_of, placement.shape.parts)) < section:
            earlier.append(Patch.of(within, "faint", colour, lattice=lattice, label="laid"))
            continue
        words = _words(position, placement, section)
        if within.size[-1] == 1 < len(within.parts):  # too narrow for both words on one line
            middle = within.parts[len(within.parts) // 2 - 1 :]
            marks += [
                marked(at, lattice, word, 0.3)[1] for at, word in zip(middle, words, strict=False)
            ]
            words = []
        patches.append(Patch.of(within, "piece", colour, lattice=lattice, label=" ".join(words)))
        new.append(placement)
    rulers = Rulers(*(tuple((n + 1, at) for n, at in ruler) for ruler in Rulers.of(board, lattice)))
    top, left, _, _ = box_round(point for part in board.parts for point in lattice.polygon(part))
    # Sections at the rim are smaller, but are drawn to the same scale.
    frame = (top, left, top + 1, left + _SIDE) if max(position.board.size) > _SIDE else None
    panel = Panel((*earlier, *patches), tuple(marks), rulers=rulers, frame=frame)
    parts = [
        {key: entry for key, entry in part.items() if key not in ("cost", "total")}
        for part in parts_of(position, new)
    ]
    return Scene(panels=(panel,), table=parts_by_colour(position, parts) if parts else None)


def _words(position: Position, placement: Placement, section: _Section) -> list[str]:
    name, letter = position.kind_of(placement)
    if len(placement.shape.parts) == 1:
        return [letter]
    *_, last_row, last_column = map(max, zip(*map(_section_of, placement.shape.parts), strict=True))
    arrows = ("→" if last_column > section[-1] else "") + ("↓" if last_row > section[-2] else "")
    return [name, letter + arrows]


def _extent(board: Shape) -> str:
    """Builders count from 1."""
    *layer, top, left = (first + 1 for first in board.corner)
    bottom, right = board.bounds[-2:]
    where = f"rows {top}–{bottom}, columns {left}–{right}"
    return f"layer {layer[0]}, {where}" if layer else where


BUILDING = Building(_goal, _pages)
