"""From paths, folders and families to a list of puzzles."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..files import Puzzle, PuzzleLike
from ..files.loading import may_hold_puzzle
from ..files.pages import PageError
from ..input import InputError
from ..input.folders import files_under, pass_over
from ..input.values import Array
from .naming import puzzle_or_family


class Unreadable(NamedTuple):
    file: str
    error: InputError


def puzzles_in(
    paths: PuzzleLike | Iterable[PuzzleLike], options: Mapping[str, Any]
) -> list[Puzzle | Unreadable]:
    """The puzzles in order, each under the path that was given. A bad file is `Unreadable`."""
    return [found for source in _expanded(_listed(paths)) for found in _loaded(source, options)]


def _listed(paths: Any) -> list[PuzzleLike]:
    """The sources as a list. Rows of numbers, or a set of cells, are one drawing and no list."""
    if isinstance(paths, Mapping | Array | str) or not isinstance(paths, Iterable):
        return [paths]
    sources: Any = paths if isinstance(paths, frozenset | set) else list(paths)
    is_drawing = any(isinstance(source, list | tuple) for source in sources)
    return [sources] if is_drawing else list(sources)


def _expanded(sources: Iterable[PuzzleLike]) -> Iterator[PuzzleLike]:
    """Replace each folder by the puzzles under it. An empty one stays, to get its own error."""
    seen = set()
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            yield source
            continue
        for file in list(_puzzles_under(os.fspath(source))) or [os.fspath(source)]:
            if file not in seen:
                seen.add(file)
                yield file


def _puzzles_under(folder: str) -> Iterator[str]:
    for path in files_under(folder):
        if may_hold_puzzle(path):
            yield str(path)
        else:
            pass_over(path, "it is no position, drawing, grid or picture")


def _loaded(source: PuzzleLike, options: Mapping[str, Any]) -> list[Puzzle] | list[Unreadable]:
    file = source if isinstance(source, str) else ""
    if isinstance(source, Puzzle):
        file = source.document.name
    try:
        named = puzzle_or_family(source, options)
        puzzles = [named] if isinstance(named, Puzzle) else list(map(named.make, named.members))
    except InputError as error:
        if isinstance(error, PageError) and error.puzzles:
            return list(error.puzzles)
        if isinstance(source, str) and os.path.isdir(source):  # noqa: PTH112 - never raises
            error.cause, error.cure = "there is no puzzle in this folder", "Name another."
        return [Unreadable(file, error)]
    return [replace(puzzle, document=replace(puzzle.document, name=file)) for puzzle in puzzles]
