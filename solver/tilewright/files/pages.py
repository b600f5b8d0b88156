"""From what was read in a picture to puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from ..answers import Json, plural
from ..input import Document, InputError
from ..input.pictures import Page
from ..protocol import AnyGame
from .puzzle import Puzzle


class PageError(InputError):
    """A picture has no figure, or it has several and none was chosen."""

    seen: bytes = b""
    """The picture as a JPEG, with what was read drawn over it."""
    puzzles: Sequence[Puzzle] = ()
    """Every figure, if the only fault is that there are several."""


def one_figure(game: AnyGame, page: Page, name: str, problem: int | None, options: Json) -> Puzzle:
    """The picture's only figure, or the one that `problem` numbers. Raises `PageError`."""
    count = len(page.figures)
    if page.error:
        error = PageError(page.error.cause, f"{page.error.cure} --picture shows what was seen.")
    elif problem is None and count > 1:
        cure = (
            f"Write a file for each with: tilewright import PAGE --game {game.name} --out DIR. "
            "Or choose one with --problem N. report and print take them all."
        )
        error = PageError(f"the picture holds {count} figures", cure)
        error.puzzles = [_figure(game, page, name, index + 1, options) for index in range(count)]
    elif (problem or 1) > count:
        error = PageError(f"the picture holds {plural(count, 'figure')}", "Lower --problem.")
    else:
        return _figure(game, page, name, problem or 1, options)
    error.seen = page.seen
    raise error


def _figure(game: AnyGame, page: Page, name: str, number: int, options: Json) -> Puzzle:
    tables = page.figures[number - 1]
    if len(page.figures) > 1:
        digits = max(len(str(len(page.figures))), 2)
        tables = {**tables, "name": f"{PurePath(name).stem}-{number:0{digits}}"}
    return replace(Puzzle.read(game, Document(tables, name), options), seen=page.seen)
