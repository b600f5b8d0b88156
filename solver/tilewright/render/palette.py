"""The colours, as `#rrggbb`, that every medium gives to a scene.

Hues that colour-blind readers confuse differ in lightness too: red is dark and green is light.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..geometry import Point
from ..scene import LETTER_WIDTH, NUMBERED, Colour, Style
from .composite import Composite

INK = "#22262e"
PAPER = "#ffffff"
MUTED = "#5f6672"
GROUND = "#e9e6df"

HUES: dict[str, str] = {
    "red": "#d02e28",
    "orange": "#f0962a",
    "yellow": "#f7e05e",
    "green": "#63cba0",
    "blue": "#1f64b8",
    "sky": "#aadcfa",
    "purple": "#a678c8",
    "brown": "#5f3d22",
    "grey": "#8b9099",
    "black": INK,
    "white": PAPER,
}
_PALENESS = {"ground": 0.45, "optional": 0.75, "faint": 0.68}
GRID = "#b9b5ab"
LINES: dict[Style, tuple[str, float]] = {
    "ground": ("#8d897f", 0.03),
    "optional": ("#8d897f", 0.03),
    "faint": ("#9a9ea6", 0.035),
    "tint": (PAPER, 0.025),
    "piece": (INK, 0.055),
}
"""The colour and width of the edge of each style of patch."""


class Inscription(NamedTuple):
    """A label or a mark, ready to be written."""

    at: Point
    text: str
    size: float
    ink: str
    disc: str | None = None
    radius: float = 0


class Palette:
    """A scene's colours. Each colour number keeps one colour, unlike those that it touches."""

    def __init__(self, panels: Sequence[Composite]) -> None:
        rivals: dict[int, set[int]] = defaultdict(set)
        for composite in panels:
            colours = [
                _colour_of(composite, index) for index in range(len(composite.panel.patches))
            ]
            if not any(isinstance(each, int) and each >= len(NUMBERED) for each in colours):
                continue
            for index, others in composite.touching.items():
                if isinstance(number := colours[index], int):
                    beside = (colours[other] for other in others)
                    rivals[number].update(other for other in beside if isinstance(other, int))
        self._numbered = dict(enumerate(NUMBERED))
        for number in sorted(rivals.keys() - self._numbered.keys()):
            taken = {self._numbered.get(other) for other in rivals[number]}
            turn = number % len(NUMBERED)
            choices = NUMBERED[turn:] + NUMBERED[:turn]
            self._numbered[number] = next((c for c in choices if c not in taken), choices[0])

    def __getitem__(self, colour: Colour) -> str:
        if isinstance(colour, str):
            return colour if colour.startswith("#") else HUES[colour]
        return self._numbered.get(colour) or NUMBERED[colour % len(NUMBERED)]

    def fills(self, composite: Composite) -> list[str]:
        """The colour of each patch; for an outline, that of its line."""
        fills = []
        for index, patch in enumerate(composite.panel.patches):
            colour = _colour_of(composite, index)
            if colour is None:
                plain = {"ground": GROUND, "optional": mixed(GROUND, PAPER, 0.65), "outline": INK}
                fill = plain.get(patch.style, PAPER)
            else:
                fill = mixed(self[colour], PAPER, _PALENESS.get(patch.style, 0))
            fills.append(mixed(fill, INK, patch.shadow) if patch.shadow else fill)
        return fills

    def inscriptions(self, composite: Composite) -> Iterator[Inscription]:
        fills, raster = [*self.fills(composite), PAPER], composite.raster  # `NOBODY` is -1
        largest = 0.3 if any(mark.is_spot for mark in composite.panel.marks) else 0.42
        for index, patch in enumerate(composite.panel.patches):
            for at in composite.label_points(index):
                most, margin = (
                    (0.32, 0.5) if patch.studs else (largest, 0.2)
                )  # within a single stud
                size = max(raster.room_at(at) - margin, 0.4) / (LETTER_WIDTH * len(patch.label))
                yield Inscription(at, patch.label, min(most, size), ink_on(fills[raster.at(at)]))
        for mark in composite.panel.marks:
            disc = None if mark.colour is None else self[mark.colour]
            ink = ink_on(disc or fills[raster.at(mark.at)])
            yield Inscription(mark.at, mark.text, mark.text_size, ink, disc, mark.radius)


def _colour_of(composite: Composite, index: int) -> Colour | None:
    patch = composite.panel.patches[index]
    if patch.colour is not None:
        return patch.colour
    if patch.style == "piece":
        return len(NUMBERED) + index
    return "grey" if patch.style == "faint" else None


@cache
def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, moved that share of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + share * (end - start)) for start, end in pairs).hex()


@cache
def ink_on(colour: str) -> str:
    """Dark or white, whichever is easier to read on `colour`."""
    return INK if _luminance(colour) > 0.22 else PAPER


@cache
def edge_on(colour: str) -> str:
    """The line round a piece: dark, unless the piece is too dark to show that."""
    return INK if _luminance(colour) > 0.1 else mixed(colour, PAPER, 0.6)


def _luminance(colour: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
