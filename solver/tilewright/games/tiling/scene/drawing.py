"""The scenes of a board, of an answer and of the pieces."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import add

from ....answers import Answer, describe, listed, place_in_words
from ....geometry import HALF_SQUARES, SQUARES, Shape
from ....scene import Colour, Panel, Patch, Scene, Solid, Table
from ..amounts import in_digits
from ..file import read_layout
from ..position import Face, Piece, Placement, Position
from ..rules.placements import clash, readings, wrapped
from .looks import hues, paints, tags
from .panels import Marks, marked, panels_of, spotted
from .parts import colour_in_words, in_all, parts_by_colour, parts_table, verdict_on_worth
from .perspective import perspective

_UNITS = {"fewest-pieces": "piece", "most-pieces": "piece"}
_JOINS = {
    "columns": "The last column joins the first.",
    "rows": "The last row joins the first.",
    "both": "The last row and column join the first.",
}
_MOST_LABELS = 120
_MOST_NAMED = 12


def draw(position: Position, answer: Answer | None) -> Scene:
    layout, lattice = position.laid, position.lattice
    if answer is not None and answer.placements is not None:
        layout = read_layout(position, answer.placements)
    ground, pieces = list(_ground(position)), list(_pieces(position, layout))
    patches, marks = ground + pieces, _labels(position, layout) + _spots(position, layout)
    if answer is not None:
        for shape in _pointed_at(position, answer):
            patches.append(Patch.of(shape, "outline", "red", lattice=lattice))
        if answer.reason and (weights := answer.reason.data.get("weights")):
            patches += _shading(position, weights)
            marks = _weights(position, weights)
    panels = panels_of(patches, marks, position.board, lattice)
    if lattice.axes == 3:
        panels.append(perspective(pieces or ground, lattice, "From the front right"))
        if pieces:
            panels.append(perspective(pieces, lattice, "From the back left", from_behind=True))
    if position.wrap:
        panels[0] = replace(panels[0], caption=_JOINS[position.wrap])
    notes = _notes(position, answer) if answer else ()
    if 0 < len(given := sorted({name for name, _ in _given(position, layout)})) <= _MOST_NAMED:
        notes += (f"Given: {listed(given)}.",)
    if position.letters_from:
        notes += (f"The letters are from {listed(position.letters_from)}.",)
    return Scene(
        panels=tuple(panels),
        legend=_colour_legend(position) if position.is_mosaic else _legend(layout, pieces),
        table=(_choices(answer) or _parts(position, answer)) if answer else None,
        notes=notes,
        solid=Solid(lattice, tuple(patches)) if lattice.axes == 3 else None,
    )


def draw_pieces(position: Position) -> Scene:
    """A panel for each face, and for each layer of a solid one. All bear their piece's name."""
    paint, hue = paints(position), hues(position)
    panels: list[Panel] = []
    for piece in position.pieces:
        for number, face in enumerate(piece.faces, 1):
            words = [f"face {number}"] * (len(piece.faces) > 1) + _terms(position, piece) * (
                number == 1
            )
            first, *others = _face(piece, face, paint[piece.name], hue)
            caption = ", ".join(filter(None, [first.caption, *words]))
            panels += [replace(first, caption=caption), *others]
    return Scene(panels=tuple(panels))


def _face(piece: Piece, face: Face, paint: Colour, hue: dict[str, Colour]) -> Iterator[Panel]:
    lattice = piece.lattice
    patch = Patch.of(face.shape, colour=paint, lattice=lattice, letter=piece.name)
    spots = [
        spotted(part, lattice, letter, hue[letter])
        for letter, cells in face.colours
        for part in cells.parts
    ]
    layers = panels_of([patch], spots, face.shape, lattice)
    for layer in layers:
        caption = layer.title.lower() if len(layers) > 1 else ""
        yield replace(layer, title=piece.name, caption=caption, rulers=None)
    if len(layers) > 1:
        yield perspective([patch], lattice, piece.name)


def _ground(position: Position) -> Iterator[Patch]:
    lattice, hue = position.lattice, hues(position)
    plain = position.board - Shape.union(cells for _, cells in position.colours)
    for letter, cells in (("", plain), *position.colours):
        colour = hue.get(letter)
        yield Patch.of(cells - position.optional, "ground", colour, lattice=lattice, letter=letter)
        yield Patch.of(cells & position.optional, "optional", colour, lattice=lattice)


def _pieces(position: Position, layout: Sequence[Placement]) -> Iterator[Patch]:
    """A piece that may show in several parts has its label on every cell."""
    paint, copies = paints(position), Counter(name for name, _ in layout)
    is_scattered = position.lattice.axes == 3 or position.wrap is not None
    named = [(name, name if len(name) == copies[name] == 1 else "") for name, _ in layout]
    given, hue = _given(position, layout), hues(position)
    is_labelled = len(layout) <= _MOST_LABELS and (is_scattered or not position.is_mosaic)
    for placement, (label, letter) in zip(
        layout, tags(position, layout) if is_scattered else named, strict=True
    ):
        yield Patch.of(
            placement.shape,
            colour=hue.get(position.kind_of(placement)[1], paint[placement.piece]),
            lattice=position.lattice,
            label=label if is_labelled else "",
            letter=letter,
            labels_each=is_scattered,
            studs=placement in given,
        )


def _given(position: Position, layout: Sequence[Placement]) -> frozenset[Placement]:
    """They are only worth marking among others."""
    return position.given if len(layout) > len(position.given) else frozenset()


def _labels(position: Position, layout: Sequence[Placement]) -> Marks:
    """Each empty cell's label, or else its value. A covered cell's value moves to its corner."""
    words = {place: in_digits(value) for place, value in position.values} | dict(position.labels)
    covered = {place for _, shape in layout for place in shape.masks} if words else ()
    return [
        marked(part, position.lattice, word, size=0.3)
        for place, word in words.items()
        if place not in covered
        for part in position.cells_at([place]).parts
    ] + [
        spotted(part, position.lattice, in_digits(value), "white")
        for place, value in position.values
        if place in covered
        for part in position.cells_at([place]).parts
    ]


def _spots(position: Position, layout: Sequence[Placement]) -> Marks:
    """The colours that the laid pieces show."""
    hue, board = hues(position), position.colour_at
    spots: Marks = []
    for name, shape in layout if hue and not position.is_mosaic else ():
        fitting = (
            (sorted(way.colours), offset)
            for way, offset in readings(position, position.piece_named[name], shape)
            if clash(position, board, way, offset) is None
        )
        colours, offset = min(fitting, default=([], ()))
        for at, letter in colours:
            place = wrapped(position, tuple(map(add, at, offset)))
            spots.append(
                spotted((*place, shape.masks[place]), position.lattice, letter, hue[letter])
            )
    return spots


def _pointed_at(position: Position, answer: Answer) -> Iterator[Shape]:
    move = answer.details.get("move")
    for _, shape in read_layout(position, [move] if move else answer.details.get("remove") or []):
        yield shape
    if rectangle := answer.details.get("rectangle"):
        top, left, rows, columns = rectangle
        yield Shape.rectangle(rows, columns).moved(top, left)
    evidence = answer.reason.data if answer.reason else {}
    cells = [evidence["cell"]] if "cell" in evidence else evidence.get("cells")
    if cells and not answer.details.get("remove"):
        yield position.cells_at(cells)


def _shading(position: Position, weights: list[list[int]]) -> Iterator[Patch]:
    for sign, colour in ((1, "orange"), (-1, "sky")):
        cells = position.cells_at(place for *place, weight in weights if sign * weight > 0)
        yield Patch.of(cells, "faint", colour, lattice=position.lattice)


def _weights(position: Position, weights: list[list[int]]) -> Marks:
    return [
        marked(part, position.lattice, str(weight))
        for *place, weight in weights
        for part in position.cells_at([place]).parts
    ]


def _legend(layout: Sequence[Placement], patches: list[Patch]) -> tuple[tuple[str, Colour], ...]:
    """The pieces that are not labelled with their names."""
    entries = {
        name: patch.colour
        for (name, _), patch in zip(layout, patches, strict=True)
        if patch.labels_each and patch.label not in ("", name) and patch.colour
    }
    return tuple(entries.items())


def _colour_legend(position: Position) -> tuple[tuple[str, Colour], ...]:
    hue = hues(position)
    return tuple((colour_in_words(position, own), hue[own]) for own, _ in position.colours)


def _parts(position: Position, answer: Answer) -> Table | None:
    """The list of parts of a whole layout, where pieces repeat."""
    parts = answer.details.get("parts", ())
    if "move" in answer.details or all(part["number"] == 1 for part in parts):
        return None
    return parts_by_colour(position, parts) if position.is_mosaic else parts_table(position, parts)


def _choices(answer: Answer) -> Table | None:
    columns = {"count": "Tilings"} | ({} if answer.distinct is None else {"distinct": "Distinct"})
    rows = tuple(
        (_choice(choice["pieces"]), *(f"{choice[key]:,}" for key in columns))
        for choice in answer.details.get("by_pieces") or ()
    )
    return Table(("Pieces", *columns.values()), rows) if rows else None


def _choice(names: list[str]) -> str:
    copies = Counter(names).items()
    return (
        ", ".join(name if times == 1 else f"{name} × {times}" for name, times in copies) or "none"
    )


def _notes(position: Position, answer: Answer) -> tuple[str, ...]:
    if move := answer.details.get("move"):
        name, shape = read_layout(position, [move])[0]
        return f"Lay {name} as outlined, from {place_in_words(shape.parts[0][:-1])}.", answer.why
    if "move" in answer.details and answer.status.has_layout:
        return ("The tiling is already complete.",)
    cell = "square" if position.lattice in (SQUARES, HALF_SQUARES) else "cell"
    unit = _UNITS.get(answer.goal or "", cell)
    verdict = verdict_on_worth(position, answer) or describe(answer, "tiling", unit)
    if remove := answer.details.get("remove"):
        names = [name for name, _ in read_layout(position, remove)]
        return verdict, f"Take back {listed(names)}, as outlined, and it can be finished."
    if any("cost" in part for part in answer.details.get("parts", ())):
        return verdict, f"It takes {in_all(position, answer.parts)}"
    return (verdict,)


def _terms(position: Position, piece: Piece) -> list[str]:
    if piece.by_colour:
        return ["stock by colour"]
    copies = _copies(piece) + (" of each colour" if position.is_mosaic and piece.most else "")
    amounts = (("cost", piece.cost, 1), ("value", piece.value, 0))
    return [copies, *(f"{noun} {in_digits(own)}" for noun, own, usual in amounts if own != usual)]


def _copies(piece: Piece) -> str:
    if piece.most is None:
        return "any number"
    return f"× {piece.most}" if piece.least == piece.most else f"{piece.least} to {piece.most}"
