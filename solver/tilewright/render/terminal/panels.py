"""One panel as lines of characters, no larger than its marks and arrows need."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rich.cells import cell_len

from ...geometry import Square
from ..layers import Layers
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


class Drawing:
    def __init__(self, layers: Layers, palette: Palette, terminal: Terminal) -> None:
        self.panel = layers.panel
        self.letters = [terminal.spelt(letter)[:1] for letter in choose_letters(layers)]
        self._layers, self._palette, self._terminal = layers, palette, terminal
        self._fills = shaded(layers, palette.fills(layers)) if terminal.has_colour else []
        self._unwritten: dict[str, list[str]] = defaultdict(list)
        self._canvas = self._smallest_canvas()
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

    def _smallest_canvas(self) -> Canvas:
        _, left, _, right = self._layers.bounds
        is_plain = not self._terminal.has_colour
        fitting = [z for z in _ZOOMS if (right - left) * z.characters < self._terminal.width]
        if self.panel.arrows or (is_plain and needs_rules(self._layers, self.letters)):
            fitting = fitting[1:] or fitting
        for zoom in fitting or [_ZOOMS[0] if is_plain else _NARROW]:
            canvas = Canvas(self._layers, zoom, ruled=is_plain and zoom.lines > 1)
            if self._marks_stand_apart(canvas):
                break
        return canvas

    def _marks_stand_apart(self, canvas: Canvas) -> bool:
        taken: set[Place] = set()
        for mark in self.panel.marks:
            if span := canvas.span(mark.at, self._terminal.spelt(mark.text)):
                span.append((span[-1][0], span[-1][1] + 1))
                if not taken.isdisjoint(span):
                    return False
                taken.update(span)
        return True

    def _draw_patches(self) -> None:
        canvas, terminal = self._canvas, self._terminal
        if terminal.has_colour:
            draw_colours(canvas, self._layers, self._fills, unicode=terminal.has_unicode)
            return
        draw_letters(canvas, self._layers, self.letters)
        if canvas.zoom.lines > 1:
            draw_rules(canvas, self._layers)

    def _draw_outlines(self) -> None:
        """Brackets round each row of the shape."""
        for patch in self.panel.patches:
            if patch.style == "outline":
                for place, bracket in self._brackets(patch.shape.masks.keys()):
                    self._put(place, bracket)

    def _brackets(self, squares: Collection[Square]) -> Iterator[tuple[Place, str]]:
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
