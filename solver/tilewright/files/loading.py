"""From a path, a shipped name or standard input to a `Puzzle`."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ..answers import Json
from ..catalog import DEFAULT_GAME, find_game
from ..reading import Document, InputError, at_key, nearest, read_document
from ..reading.document import decode, read_bytes
from ..reading.words import fold
from .puzzle import Puzzle
from .shipped import shipped_puzzles

Source = str | os.PathLike[str]


def load(source: Source, *, game: str | None = None, **options: Any) -> Puzzle:
    """Read a position from a file, from `-` (standard input), or by a shipped puzzle's name.

    `game` gives the rules where the file does not. The other options are the game's own.
    """
    return _puzzle(_document(os.fspath(source)), game, options)


def loads(text: str, *, game: str | None = None, **options: Any) -> Puzzle:
    """Read a position from TOML text. It may not name other files."""
    return _puzzle(Document.parse(text), game, options)


def load_answer(source: Source) -> Json:
    """An answer that was saved from `--json`."""
    with Document({}, os.fspath(source)).blamed():
        try:
            answer = json.loads(decode(read_bytes(Path(source))))
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"this is not valid JSON: {error}", "Save it from --json.") from None
        if not isinstance(answer, dict):
            raise InputError("this is not an answer", "Save it from --json.")
    return answer


def _document(source: str) -> Document:
    if source == "-":
        return Document.parse(decode(sys.stdin.buffer.read()), "standard input", Path())
    if Path(source).is_file():
        return read_document(Path(source))
    shipped = shipped_puzzles()
    if source in shipped:
        return read_document(shipped[source])
    if Path(source).exists() or Path(source).suffix:
        return read_document(Path(source))
    raise InputError(f"{source!r} is neither a file nor a shipped puzzle", nearest(source, shipped))


def _puzzle(document: Document, game: str | None, options: Json) -> Puzzle:
    named = [value for key, value in document.tables.items() if fold(key) == "game"]
    with document.blamed(), at_key("game"):
        definition = find_game(named[0] if named else game or DEFAULT_GAME.name)
    return Puzzle.read(definition, document, options)
