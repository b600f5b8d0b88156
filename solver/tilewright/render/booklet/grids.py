"""Numbered puzzles and answers in the cells of a grid, which is as dense as they allow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...scene import Scene
from ..palette import PAPER, ink_on
from .contents import STEPS, Entry, Rank
from .paper import ASIDE, BOLD, NUMERAL, Page, Paper
from .strips import Picture, Strip, draw_all, height_of, rows_of, scene_strips, tray_strips

_GUTTER, _ROW_GAP = 10, 6
_HEADING = 11
_ROOM_FOR_WORDS = 20
"""The height that a full-page panel leaves free for its heading and labels."""
_NARROWEST = 56
"""The least width of a cell, which its heading needs."""
_USUAL_SHARE = 0.85
"""The share of a chapter's entries that its grid must suit. The others get larger cells."""


class _Grid(NamedTuple):
    columns: int
    rows: int

    def cell(self, paper: Paper) -> tuple[float, float]:
        width = (paper.body_width + _GUTTER) / self.columns - _GUTTER
        return width, (paper.body_height + _ROW_GAP) / self.rows - _ROW_GAP


_WHOLE_PAGE = _Grid(1, 1)
_FOR_PUZZLES = [_Grid(*size) for size in ((2, 3), (2, 2), (1, 4), (1, 3), (1, 2), (1, 1))]
_FOR_ANSWERS = [_Grid(*size) for size in ((3, 5), (3, 4), (2, 5), (3, 3), (2, 4))] + _FOR_PUZZLES
_PUZZLE_SCALES = (12, 11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6)
_ANSWER_SCALES = (8, 7, 6, 5.5, 5, 4.6, 4.2, 3.8)


class Row(NamedTuple):
    strip: Strip
    entries: Sequence[Entry] = ()
    """The entries that begin in this row."""


class _Block:
    """A puzzle or an answer under its heading."""

    def __init__(self, entry: Entry, picture: Picture, *, is_answer: bool) -> None:
        self.entry, self.picture, self.is_answer = entry, picture, is_answer
        self.trays = [] if is_answer else list(map(Picture, entry.trays))

    def strips(self, scale: float, width: float) -> list[Strip]:
        heading = partial(_draw_heading, self.entry, width, self.is_answer)
        strips = [Strip(_HEADING - 2 * self.is_answer, heading)]
        strips += scene_strips(self.picture, scale, width, gap=min(scale, 6))
        if self.trays:
            strips.append(Strip(4))
        return strips + [strip for tray in self.trays for strip in tray_strips(tray, width)]

    def scale_in(self, grid: _Grid, scales: Sequence[float], paper: Paper) -> float | None:
        """The first of `scales` at which the block fits a cell of the grid, if any does."""
        width, height = grid.cell(paper)
        most = self.picture.largest_scale(width, height)
        fitting = (each for each in scales if each <= most)
        return next((s for s in fitting if height_of(self.strips(s, width)) <= height), None)


class _Cell(NamedTuple):
    block: _Block
    scale: float
    width: float


def largest_scale(scenes: Iterable[Scene], paper: Paper) -> float:
    """The largest scale at which every panel fits a page, upright or sideways."""
    width, height = _room(paper)
    return min(
        max(picture.largest_scale(width, height), picture.largest_scale(height, width))
        for picture in map(Picture, scenes)
    )


def fitted(scene: Scene, true_scale: float | None, paper: Paper) -> Picture:
    """The scene's picture: upright, unless at true size it only fits sideways."""
    picture = Picture(scene)
    is_too_wide = true_scale and picture.largest_scale(*_room(paper)) < true_scale
    return picture.sideways() if is_too_wide else picture


def puzzle_rows(entries: Sequence[Entry], true_scale: float | None, paper: Paper) -> Iterator[Row]:
    blocks = [_Block(e, fitted(e.front, true_scale, paper), is_answer=False) for e in entries]
    return _rows(blocks, _FOR_PUZZLES, [true_scale] if true_scale else _PUZZLE_SCALES, paper)


def answer_rows(entries: Sequence[Entry], paper: Paper) -> Iterator[Row]:
    blocks = [_Block(entry, Picture(entry.back), is_answer=True) for entry in entries]
    return _rows(blocks, _FOR_ANSWERS, _ANSWER_SCALES, paper)


def _room(paper: Paper) -> tuple[float, float]:
    return paper.body_width, paper.body_height - _ROOM_FOR_WORDS


def _rows(
    blocks: Sequence[_Block], grids: Sequence[_Grid], scales: Sequence[float], paper: Paper
) -> Iterator[Row]:
    most_cells = len(blocks) + len(blocks) % 2 if blocks[1:] else 1
    roomy = [grid for grid in grids if grid.columns * grid.rows <= most_cells]
    chosen = _grids_and_scales(blocks, roomy, scales, paper)
    if len(scales) == 1 and len(set(chosen)) > 1:
        yield from _shelves(blocks, scales[0], paper)
        return
    runs: list[list[int]] = []
    for number, (grid, _) in enumerate(chosen):
        if runs and chosen[runs[-1][0]][0].columns == grid.columns > len(runs[-1]):
            runs[-1].append(number)
        else:
            runs.append([number])
    for run in runs:
        grid = min((chosen[number][0] for number in run), key=lambda grid: grid.rows)
        width, height = grid.cell(paper)
        cells = [_Cell(blocks[number], chosen[number][1], width) for number in run]
        yield from _side_by_side(cells, 0 if grid == _WHOLE_PAGE else height, paper)


def _shelves(blocks: Sequence[_Block], scale: float, paper: Paper) -> Iterator[Row]:
    """Figures of all sizes at one scale suit no grid, so each row takes as many as fit."""
    widths = [
        min(
            max(sum(wide + 1 for wide, _ in block.picture.sizes) * scale - scale, _NARROWEST),
            paper.body_width,
        )
        for block in blocks
    ]
    for row in rows_of(widths, paper.body_width, _GUTTER):
        spare = (paper.body_width + _GUTTER - sum(widths[at] + _GUTTER for at in row)) / len(row)
        yield from _side_by_side(
            [_Cell(blocks[at], scale, widths[at] + spare) for at in row], 0, paper
        )
        yield Row(Strip(_ROW_GAP))  # no cell's spare height parts these rows


def _grids_and_scales(
    blocks: Sequence[_Block], grids: Sequence[_Grid], scales: Sequence[float], paper: Paper
) -> list[tuple[_Grid, float]]:
    """Each block's grid and scale. Those that may stand side by side have one scale."""

    def suits_most(grid: _Grid) -> bool:
        fitting = sum(block.scale_in(grid, scales[-1:], paper) is not None for block in blocks)
        return fitting >= _USUAL_SHARE * len(blocks)

    usual = next(filter(suits_most, grids), _WHOLE_PAGE)
    # No block is shrunk to fit a cell smaller than the usual one. At true size, none shrinks.
    first = 0 if usual == _WHOLE_PAGE and len(scales) == 1 else grids.index(usual)
    own = [_first_fit(block, grids[first:], scales, paper) for block in blocks]
    by_grid = defaultdict(list)
    for grid, scale in own:
        by_grid[grid].append(scale)
    least = {grid: min(found) for grid, found in by_grid.items() if grid.columns > 1}
    # One that needs a larger cell is not drawn larger than the others.
    most = least.get(usual, scales[0])
    return [(grid, min(most, least.get(grid, scale))) for grid, scale in own]


def _first_fit(
    block: _Block, grids: Sequence[_Grid], scales: Sequence[float], paper: Paper
) -> tuple[_Grid, float]:
    for grid in grids:
        if scale := block.scale_in(grid, scales, paper):
            return grid, scale
    return _WHOLE_PAGE, min(scales[-1], block.picture.largest_scale(*_room(paper)))


def _side_by_side(cells: Sequence[_Cell], least_height: float, paper: Paper) -> Iterator[Row]:
    """A row of cells. If it is taller than a page, its cells run on from page to page."""
    columns = [block.strips(scale, width) for block, scale, width in cells]
    height = max(least_height, *map(height_of, columns))

    def draw(page: Page, left: float, top: float) -> None:
        for cell, strips in zip(cells, columns, strict=True):
            draw_all(strips, page, left, top)
            left += cell.width + _GUTTER

    if height <= paper.body_height:
        yield Row(Strip(height, draw), [cell.block.entry for cell in cells])
    else:
        for cell, (heading, first, *others) in zip(cells, columns, strict=True):
            start = Strip(heading.height + first.height, partial(draw_all, [heading, first]))
            yield from (Row(start, [cell.block.entry]), *map(Row, others))
    yield Row(Strip(_ROW_GAP))


def _draw_heading(
    entry: Entry, width: float, is_answer: bool, page: Page, left: float, top: float
) -> None:
    number, radius = str(entry.number), 2.9 if is_answer else 3.6
    size = min(
        NUMERAL.size, NUMERAL.size * 1.45 * radius / NUMERAL.width(max(number, "00", key=len))
    )
    numeral = NUMERAL._replace(size=size, colour=ink_on(entry.rank.colour))
    middle, start, end = top + radius, left + 2 * radius + 2, left + width
    page.disc(left + radius, middle, radius, entry.rank.colour)
    page.write(left + radius, middle + 0.36 * numeral.height, number, numeral, "center")
    if not is_answer:
        page.write(start, middle + 1.3, entry.rank.name, BOLD)
        start += BOLD.width(entry.rank.name) + 3
        end -= draw_pips(entry.rank, page, end, middle) + 3
    if name := ASIDE.shortened(entry.name, end - start):
        page.write(start, middle + 1.3, name, ASIDE)
    elif is_answer:
        page.line((start, middle), (end, middle))


def draw_pips(rank: Rank, page: Page, right: float, middle: float) -> float:
    """Draw the grade as five pips, filled up to its step. Returns their width."""
    for step in range(1, STEPS + 1) if rank.step else ():
        fill = rank.colour if step <= rank.step else PAPER
        page.disc(right - 1 - 2.8 * (STEPS - step), middle, 1, fill, rank.colour)
    return 2.8 * STEPS
