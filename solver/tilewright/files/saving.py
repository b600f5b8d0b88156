"""From a `Puzzle` back to TOML, or to another solver's format."""

import os
from pathlib import Path
from typing import Any

from ..answers import Json, listed
from ..disk import write_atomically
from ..input import InputError
from ..input.errors import in_file
from .formats import readers, writers
from .loading import GRIDS, PuzzleLike, Source, as_puzzle
from .puzzle import Puzzle


def dumps(puzzle: PuzzleLike) -> str:
    """TOML text that reads back as the same position."""
    return text_for(as_puzzle(puzzle, {}), None)


def text_for(puzzle: Puzzle, folder: Path | None) -> str:
    """For a file in that folder. After a move, it keeps the comments and layout of the first."""
    if (origin := puzzle.origin) is None or not origin.text:
        return to_toml(puzzle.definition.file.write(puzzle.position))
    from .rewriting import rewritten

    return rewritten(puzzle, origin, folder).replace("\n", origin.line_end)


def check_takes_toml(path: Path) -> None:
    """Refuse a name under which TOML would not be read again."""
    if (extension := path.suffix.lower()) in (*GRIDS, *readers(), *writers()):
        with in_file(str(path)):
            raise InputError(f"a {extension} file cannot hold a game", "End the name in .toml.")


def save(puzzle: PuzzleLike, path: Source) -> None:
    """Write the position as TOML, in place of any file that is there."""
    write_atomically(Path(path), text_for(as_puzzle(puzzle, {}), Path(path).parent))


def convert(source: PuzzleLike, out: Source, *, force: bool = False, **options: Any) -> None:
    """Write a position in the format that `out`'s extension names, with the same count.

    A file that is there is replaced only with `force`. The other options are `load`'s.
    """
    path, known = Path(out), writers()
    extension = path.suffix.lower()
    with in_file(str(path)):
        if extension not in (writable := [".toml", *known]):
            cure = f"End the name in {listed(writable, 'or')}."
            raise InputError("this format cannot be written", cure)
        if not force and os.path.lexists(path):
            raise InputError("the file already exists", "Add --force to replace it.")
    puzzle = as_puzzle(source, options)
    if extension == ".toml":
        save(puzzle, path)
        return
    game, writer = known[extension]
    with puzzle.document.blamed():
        if game.name != puzzle.game:
            cause = f"{extension} cannot express a {puzzle.game} position, only a {game.name}"
            raise InputError(cause, "Write it as .toml.")
        lines = writer(puzzle.position)
    write_atomically(path, lines)


def to_toml(tables: Json) -> str:
    from .layout import table_text

    return table_text(tables).lstrip("\n")
