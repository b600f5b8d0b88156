"""The order of a booklet's pages, and what stands in their margins."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from matplotlib.backends.backend_pdf import PdfPages

from ...answers import Budget, printable
from ..palette import INK
from ..picture import house_style
from .contents import Chapter, Contents, Entry, TrueSize
from .cover import Listing, draw_cover
from .grids import Row, answer_rows, fitted, puzzle_rows
from .paper import ASIDE, BODY, FOOT, HEAD, HEADING, SIDE, SMALL, Page, Paper
from .strips import Strip, draw_all, height_of, paragraph, scene_strips

_RULE = 50
_PIECE_SCALES = (11, 10, 9, 8, 7, 6, 5, 4)
_TEXT_WIDTH = 150
"""The longest line of running text."""
_PIECES, _HINTS, _ANSWERS = "The pieces", "Hints", "Answers"
_AT_THE_BACK = (_HINTS, _ANSWERS)


@dataclass
class _Leaf:
    """What goes on one page."""

    head: str
    """The running head. If it is empty, the grades on the page are shown."""
    true_size: TrueSize | None
    strips: list[Strip] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


def booklet_bytes(contents: Contents, paper: Paper, budget: Budget) -> tuple[bytes, int] | None:
    """The PDF and its number of pages, or None if the work is stopped."""
    content = io.BytesIO()
    metadata = {"Title": printable(contents.title)}
    undated = dict.fromkeys(("Creator", "Producer", "CreationDate"))
    with house_style(), PdfPages(content, metadata=metadata | undated) as pdf:
        budget.report("Setting out the pages")
        leaves = list(_leaves(contents, paper))
        cover = Page(paper)
        draw_cover(cover, contents, list(_listings(contents, leaves)))
        pdf.savefig(cover.figure)
        pages = len(leaves) + 1
        for number, leaf in enumerate(leaves, 2):
            if budget.is_stopped:
                return None
            budget.report(f"Drawing page {number:,} of {pages:,}", number / pages)
            pdf.savefig(_drawn(leaf, number, contents.title, paper).figure)
    return content.getvalue(), pages


def _leaves(contents: Contents, paper: Paper) -> Iterator[_Leaf]:
    for chapter in contents.chapters:
        size = chapter.true_size
        opening = _opening(chapter, paper, is_named=len(contents.chapters) > 1)
        yield from _filled(map(Row, opening), _PIECES, size, paper)
        yield from _filled(
            puzzle_rows(chapter.entries, size and size.scale, paper), "", size, paper
        )
    hints = (row for each in contents.chapters for row in _hint_rows(each.entries, paper))
    yield from _filled(hints, _HINTS, None, paper)
    answers = (row for each in contents.chapters for row in answer_rows(each.entries, paper))
    yield from _filled(answers, _ANSWERS, None, paper)


def _hint_rows(entries: Sequence[Entry], paper: Paper) -> Iterable[Row]:
    """Hints are set out as answers are."""
    hinted = [entry._replace(back=entry.hint) for entry in entries if entry.hint]
    return answer_rows(hinted, paper) if hinted else ()


def _opening(chapter: Chapter, paper: Paper, *, is_named: bool) -> list[Strip]:
    """How to play, and the pieces: at true size, or else as large as one page allows."""
    width, true_scale = paper.body_width, chapter.true_size and chapter.true_size.scale
    strips: list[Strip] = []
    if chapter.task or is_named:
        strips += [*paragraph(chapter.title if is_named else "How to play", HEADING, width)]
        strips += [Strip(2), *paragraph(chapter.task, BODY, _TEXT_WIDTH)]
        strips.append(Strip(9))
    strips += [*paragraph(_PIECES, HEADING, width), Strip(7)]
    picture = fitted(chapter.pieces, true_scale, paper)
    most = picture.largest_scale(width, paper.body_height / 2)
    for scale in [true_scale] if true_scale else [min(each, most) for each in _PIECE_SCALES]:
        pieces = list(scene_strips(picture, scale, width, gap=min(1.3 * scale, 10)))
        if height_of(strips + pieces) <= paper.body_height:
            break
    return strips + pieces


def _filled(rows: Iterable[Row], head: str, size: TrueSize | None, paper: Paper) -> list[_Leaf]:
    leaves: list[_Leaf] = []
    room = 0.0
    for strip, entries in rows:
        if strip.height > room + 1e-6:
            if strip.draw is None:
                room = 0
                continue
            leaves.append(_Leaf(head, size))
            room = paper.body_height
        leaves[-1].strips.append(strip)
        leaves[-1].entries += entries
        room -= strip.height
    return leaves


def _listings(contents: Contents, leaves: Sequence[_Leaf]) -> Iterator[Listing]:
    """A line for each grade, or for each game if there are several."""
    page_of = {
        entry.number: page
        for page, leaf in enumerate(leaves, 2)
        for entry in leaf.entries
        if leaf.head not in _AT_THE_BACK
    }
    heads = [leaf.head for leaf in leaves]
    if len(contents.chapters) > 1:
        for chapter in contents.chapters:
            first = chapter.entries[0].number
            yield Listing(chapter.title, page_of[first], _numbers(chapter.entries))
    else:
        yield Listing(_PIECES, 2)
        for rank, run in groupby(contents.chapters[0].entries, lambda entry: entry.rank):
            entries = list(run)
            yield Listing(rank.name, page_of[entries[0].number], _numbers(entries), rank)
    yield from (Listing(head, heads.index(head) + 2) for head in _AT_THE_BACK if head in heads)


def _numbers(entries: Sequence[Entry]) -> str:
    first, last = entries[0].number, entries[-1].number
    return str(first) if first == last else f"{first}–{last}"


def _drawn(leaf: _Leaf, number: int, title: str, paper: Paper) -> Page:
    page, right, foot = Page(paper), paper.width - SIDE, paper.height - FOOT + 9
    if leaf.head in _AT_THE_BACK and leaf.entries:
        noun = leaf.head if leaf.entries[1:] else leaf.head.removesuffix("s")
        head = f"{noun} {_numbers(leaf.entries)}"
    else:
        head = leaf.head or " · ".join(dict.fromkeys(entry.rank.name for entry in leaf.entries))
    page.write(SIDE, HEAD - 8.5, ASIDE.shortened(title, paper.body_width / 2), ASIDE)
    page.write(right, HEAD - 8.5, head, SMALL._replace(weight="bold"), "right")
    page.line((SIDE, HEAD - 6.5), (right, HEAD - 6.5))
    draw_all(leaf.strips, page, SIDE, HEAD)
    page.write(right, foot, str(number), SMALL, "right")
    if leaf.true_size:
        _draw_rule(page, foot, leaf.true_size)
    return page


def _draw_rule(page: Page, baseline: float, size: TrueSize) -> None:
    page.line((SIDE, baseline), (SIDE + _RULE, baseline), INK)
    for along in range(0, _RULE + 1, 10):
        tick = 1.5 if along % _RULE else 2.5
        page.line((SIDE + along, baseline), (SIDE + along, baseline - tick), INK)
    advice = f"True size, {size.in_words}. Print at 100%: this rule is {_RULE} mm."
    page.write(SIDE + _RULE + 3, baseline, advice, ASIDE)
