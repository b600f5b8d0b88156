"""One panel as lines of characters, no larger than its marks and arrows need."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from rich.cells import cell_len

from ...scene import LETTER_WIDTH
from ..layers import Box, Layers
from ..palette import Palette, ink_on
from ..text import in_ascii, one_line
from .canvas import Canvas, Cell, Place, Zoom
from .colours import draw_colours, shaded
from .letters import choose_letters, draw_letters, draw_rules, needs_rules

_NARROW = Zoom(1, 1)
_ZOOMS = (Zoom(1, 2), Zoom(2, 4), Zoom(3, 6), Zoom(4, 8), Zoom(5, 12))
_MOST_LABELS_IN_KEY = 40


@dataclass(frozen=True)
class Terminal:
    width: int
    has_colour: bool
    has_unicode: bool

    def spelt(self, text: str) -> str:
        return one_line(text) if self.has_unicode else in_ascii(one_line(text))


def draw_all(panels: list[Layers], palette: Palette, terminal: Terminal) -> list["Drawing"]:
    """Panels of one board are drawn at one size."""
    zooms: dict[Box, Zoom] = {}
    for layers in panels:
        zooms[layers.frame] = max(zooms.get(layers.frame, _NARROW), _least_zoom(layers, terminal))
    turns = count()
    return [
        Drawing(layers, zooms[layers.frame], choose_letters(layers, turns), palette, terminal)
        for layers in panels
    ]


def _least_zoom(layers: Layers, terminal: Terminal) -> Zoom:
    _, left, _, right = layers.bounds
    is_plain = not terminal.has_colour
    fitting = [zoom for zoom in _ZOOMS if (right - left) * zoom.characters < terminal.width]
    if not fitting:
        return _ZOOMS[0] if is_plain else _NARROW
    has_halves = any(north != south for north, _, south, _ in layers.owners.values())
    if has_halves or layers.panel.arrows or (is_plain and needs_rules(layers)):
        fitting = fitting[1:] or fitting
    roomy = (zoom for zoom in fitting if _marks_stand_apart(layers, zoom, terminal))
    return next(roomy, fitting[-1])


def _marks_stand_apart(layers: Layers, zoom: Zoom, terminal: Terminal) -> bool:
    """From each other, and from the squares beside their own."""
    canvas = Canvas(layers, zoom, is_plain=not terminal.has_colour)
    taken: set[Place] = set()
    for mark in layers.panel.marks:
        if span := canvas.span(mark.at, terminal.spelt(mark.text)):
            fits_a_square = len(span) * LETTER_WIDTH * mark.text_size <= 1.1
            room = zoom.characters - (not terminal.has_colour)
            if fits_a_square and len(span) > room:
                return False
            span.append((span[-1][0], span[-1][1] + 1))
            if not taken.isdisjoint(span):
                return False
            taken.update(span)
    return True


class Drawing:
    def __init__(
        self, layers: Layers, zoom: Zoom, letters: list[str], palette: Palette, terminal: Terminal
    ) -> None:
        self.panel = layers.panel
        self.letters = [terminal.spelt(letter)[:1] for letter in letters]
        self._layers, self._palette, self._terminal = layers, palette, terminal
        self._fills = shaded(layers, palette.fills(layers)) if terminal.has_colour else []
        self._unwritten: dict[str, list[str]] = defaultdict(list)
        self._canvas = Canvas(layers, zoom, is_plain=not terminal.has_colour)
        self._draw_patches()
        self._draw_outlines()
        self._draw_arrows()
        self._draw_labels()
        self._draw_marks()

    @property
    def lines(self) -> list[list[Cell]]:
        return self._canvas.cells

    @property
    def key(self) -> str:
        """What the letters stand for, where the labels found no room."""
        if sum(map(len, self._unwritten.values())) > _MOST_LABELS_IN_KEY:
            return ""
        return "; ".join(
            f"{','.join(dict.fromkeys(letters))}: {label}"
            for label, letters in self._unwritten.items()
        )

    def _draw_patches(self) -> None:
        canvas, terminal = self._canvas, self._terminal
        if terminal.has_colour:
            draw_colours(canvas, self._layers, self._fills, unicode=terminal.has_unicode)
            return
        draw_letters(canvas, self._layers, self.letters)
        if canvas.is_ruled:
            draw_rules(canvas, self._layers)

    def _draw_outlines(self) -> None:
        """Brackets round each row of the shape."""
        for patch in self.panel.patches:
            if patch.style == "outline":
                for place, bracket in self._brackets(patch.shape.masks.keys()):
                    self._put(place, bracket)

    def _brackets(self, squares: Collection[Sequence[int]]) -> Iterator[tuple[Place, str]]:
        canvas = self._canvas
        last = canvas.zoom.characters - self._terminal.has_colour
        for row, column in squares:
            line, start = canvas.place((row, column))[0], canvas.corner(row, column)[1]
            if (row, column - 1) not in squares:
                yield (line, start), "["
            if (row, column + 1) not in squares:
                yield (line, start + last), "]"

    def _draw_arrows(self) -> None:
        for arrow in self.panel.arrows:
            for place, char in self._canvas.trace(arrow.points).items():
                self._put(place, char)

    def _put(self, place: Place, char: str) -> None:
        paper = self._canvas.paper_at(place)
        self._canvas.put(place, char, paper and ink_on(paper))

    def _draw_labels(self) -> None:
        for index, patch in enumerate(self.panel.patches):
            label, letter = self._terminal.spelt(patch.label), self.letters[index]
            if not label or not (spot := self._layers.label_spot(index)):
                continue
            if self._terminal.has_colour:
                if cell_len(label) > spot.room * self._canvas.zoom.characters:
                    self._unwritten[label].append(letter)
                    label = letter
                fill = self._fills[index]
                self._canvas.write(spot.at, label, ink_on(fill), fill)
            elif label != letter and letter.strip():
                self._unwritten[label].append(letter)

    def _draw_marks(self) -> None:
        for mark in self.panel.marks:
            paper = self._canvas.paper_at(self._canvas.place(mark.at))
            if mark.colour is not None and self._terminal.has_colour:
                paper = self._palette[mark.colour]
            text = self._terminal.spelt(mark.text) or ("" if mark.colour is None else "•")
            self._canvas.write(mark.at, text, paper and ink_on(paper), paper)
