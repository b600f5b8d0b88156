"""Each source beside the card that was read from it. Lengths are inches, from the top left."""

import math
import textwrap
from collections.abc import Collection, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from PIL import Image

from ..answers import printable
from .palette import INK, MUTED, PAPER
from .picture import figure_bytes, house_style

TITLE = "Tilewright contact sheet"
"""In the file's metadata, so that a later import of its folder can pass it over."""
_SIDE = 1.7
_GAP = 0.12
_WIDTH, _HEIGHT = 2 * _SIDE + 3 * _GAP + 0.15, _SIDE + 0.95
_ALARM = "#d01c4b"
_DPI = 130
_MOST_PIXELS = 40e6
_LETTERS, _LINES = 66, 4
_SOURCE_LETTERS, _SOURCE_LINES = 26, 13


class Frame(NamedTuple):
    title: str
    source: Any
    """Text, or pixels."""
    notes: Sequence[str]
    corners: Sequence[tuple[float, float]] = ()
    """The card's corners, across and down, as shares of the picture's sides."""
    size: tuple[int, int] | None = None
    """None if no card was read."""
    colour: str = PAPER
    cutout: Collection[tuple[int, int]] = ()
    doubtful: Collection[tuple[int, int]] = ()


def contact_sheet(frames: Sequence[Frame], format: str) -> bytes:
    columns = min(len(frames), max(3, math.isqrt(len(frames) // 2)))
    width, height = columns * _WIDTH + _GAP, math.ceil(len(frames) / columns) * _HEIGHT + _GAP
    with house_style():
        figure = Figure((width, height))
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        for index, frame in enumerate(frames):
            row, column = divmod(index, columns)
            _draw(axes, frame, column * _WIDTH + 2 * _GAP, row * _HEIGHT + 0.42)
        axes.set(xlim=(0, width), ylim=(height, 0))
        dpi = min(_DPI, math.sqrt(_MOST_PIXELS / width / height))
        return figure_bytes(figure, format, dpi, TITLE)


def is_contact_sheet(path: Path) -> bool:
    """Is this a PNG that `contact_sheet` made, and so no photograph of a card?"""
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return image.info.get("Title") == TITLE
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def _draw(axes: Axes, frame: Frame, left: float, top: float) -> None:
    title = printable(frame.title if len(frame.title) < 42 else f"{frame.title[:40]}…")
    axes.text(left, top - 0.08, title, size=9, weight="bold", color=INK)
    if isinstance(frame.source, str):
        lines = frame.source.strip("\n").split("\n")[:_SOURCE_LINES]
        text = "\n".join(printable(line.expandtabs(2)[:_SOURCE_LETTERS]) for line in lines)
        axes.text(left, top, text, size=7.5, family="monospace", va="top", color=INK)
    else:
        _draw_photograph(axes, frame, left, top)
    beside = left + _SIDE + _GAP
    if frame.size:
        _draw_card(axes, frame, frame.size, beside, top)
    else:
        axes.text(beside + _SIDE / 2, top + _SIDE / 2, "Not read", ha="center", color=_ALARM)
    notes = textwrap.wrap(printable("; ".join(frame.notes)), _LETTERS, max_lines=_LINES)
    axes.text(left, top + _SIDE + 0.06, "\n".join(notes), size=7, va="top", color=_ALARM)


def _draw_photograph(axes: Axes, frame: Frame, left: float, top: float) -> None:
    height, width = (_SIDE * side / max(frame.source.shape[:2]) for side in frame.source.shape[:2])
    axes.imshow(frame.source, extent=(left, left + width, top + height, top), aspect="auto")
    if frame.corners:
        outline = [(left + across * width, top + down * height) for across, down in frame.corners]
        axes.add_collection(PolyCollection([outline], facecolor="none", edgecolor="#00c8ff"))


def _draw_card(axes: Axes, frame: Frame, size: tuple[int, int], left: float, top: float) -> None:
    rows, columns = size
    unit = _SIDE / max(size)

    def add(places: Collection[tuple[int, int]], **style: Any) -> None:
        around = ((0, 0), (1, 0), (1, 1), (0, 1))
        squares = [
            [(left + (column + x) * unit, top + (row + y) * unit) for x, y in around]
            for row, column in sorted(places)
        ]
        axes.add_collection(PolyCollection(squares, **style))

    add(
        list(product(range(rows), range(columns))),
        facecolor=frame.colour,
        edgecolor=MUTED,
        linewidth=0.2,
    )
    add(frame.cutout, facecolor=PAPER, edgecolor=MUTED, linewidth=0.2)
    add(frame.doubtful, facecolor="none", edgecolor=_ALARM, linewidth=1.4)
    for row, column in sorted(frame.doubtful):
        middle = left + (column + 0.5) * unit, top + (row + 0.55) * unit
        axes.text(*middle, "?", size=50 * unit, weight="bold", ha="center", va="center", color=INK)
