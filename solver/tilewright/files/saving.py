"""From a `Puzzle` back to TOML, or to another solver's format."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..answers import Json, listed
from ..input import InputError
from ..input.errors import in_file
from ..input.text import decode, encoded_like, with_line_ends_of
from .formats import readers, writers
from .loading import GRIDS, PuzzleLike, Source, as_puzzle
from .outputs import Outputs, is_same_file
from .puzzle import Puzzle


def dumps(puzzle: PuzzleLike) -> str:
    """Write `puzzle` as TOML text that reads back as the same position."""
    return text_for(as_puzzle(puzzle, {}), None)


def text_for(puzzle: Puzzle, folder: Path | None) -> str:
    """TOML for a file in `folder`. After a move, it keeps the original's comments and layout."""
    if (origin := puzzle.origin) is None or not origin.text:
        return to_toml(puzzle.definition.file.write(puzzle.position))
    from .rewriting import rewritten

    return with_line_ends_of(origin.saved, rewritten(puzzle, origin, folder))


def bytes_for(puzzle: Puzzle, path: Path) -> bytes:
    """The bytes for the file at `path`. After a move, they keep the original's encoding too.

    Which code page a file is in cannot be told, so only its own bytes are sure to keep its words.
    """
    if (origin := puzzle.origin) is None or not origin.text:
        return text_for(puzzle, path.parent).encode(errors="replace")
    from ..input.toml import parse_toml
    from .rewriting import rewritten

    text = rewritten(puzzle, origin, path.parent)
    content = encoded_like(origin.saved, text)
    with suppress(InputError):
        if parse_toml(decode(content)) == parse_toml(text):
            return content
    with in_file(origin.name):
        raise InputError("the file's encoding cannot hold this position", "Save it as UTF-8.")


def check_takes_toml(path: Path) -> None:
    """Refuse a name under which TOML would not be read again."""
    if (extension := path.suffix.lower()) in (*GRIDS, *readers(), *writers()):
        with in_file(str(path)):
            raise InputError(f"a {extension} file cannot hold a game", "End the name in .toml.")


def save(puzzle: PuzzleLike, path: Source) -> None:
    """Write `puzzle` as TOML to `path`, replacing any file there that is not read-only."""
    puzzle, path = as_puzzle(puzzle, {}), Path(path)
    source = puzzle.origin or puzzle.document
    if source.file and is_same_file(source.file, path):
        puzzle = replace(puzzle, origin=source)
    outputs = Outputs(positions=[path], inputs=source.included, force=True)
    outputs.write({path: bytes_for(puzzle, path)})


def convert(source: PuzzleLike, out: Source, *, force: bool = False, **options: Any) -> None:
    """Write a position in another format. See `tilewright.convert`."""
    path, known = Path(out), writers()
    extension = path.suffix.lower()
    with in_file(str(path)):
        if extension not in (writable := [".toml", *known]):
            cure = f"End the name in {listed(writable, 'or')}."
            raise InputError("this format cannot be written", cure)
    puzzle = as_puzzle(source, options)
    outputs = Outputs(positions=[path], inputs=puzzle.files, force=force)
    if extension == ".toml":
        outputs.write({path: bytes_for(puzzle, path)})
        return
    game, writer = known[extension]
    with puzzle.document.blamed():
        if game.name != puzzle.game:
            cause = f"{extension} cannot express a {puzzle.game} position, only a {game.name}"
            raise InputError(cause, "Write it as .toml.")
        lines = writer(puzzle.position)
    outputs.write({path: lines})


def to_toml(tables: Json) -> str:
    from .layout import table_text

    return table_text(tables).lstrip("\n")
