"""From a path, a shipped name, a size or standard input to a `Puzzle`."""

import logging
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from ..answers import Json, listed, printable
from ..catalog import DEFAULT_GAME, GAMES, find_game
from ..input import Document, InputError, at_key, limits, nearest, quoted
from ..input.document import is_file
from ..input.errors import in_file
from ..input.families import names_a_family, names_sizes
from ..input.folders import TO_CONVERT, check_format
from ..input.pictures import LONGEST_SIDE, PHOTOGRAPHS, Page, read_pixels
from ..input.settings import read_positive
from ..input.text import decode, plain, read_bytes, read_standard_input
from ..input.values import Array, Cells, Matrix, as_drawing, is_drawn_in_numbers, plain_value
from ..input.words import fold, look_up
from ..protocol import AnyGame
from ..protocol.game import Reader
from ..protocol.importing import CardReader
from .formats import readers, writers
from .pages import one_figure
from .puzzle import Puzzle, checked_options

Source = str | os.PathLike[str]
Given = Source | Mapping[str, Any] | Array | Matrix | Cells
"""A file, its keys and values, or a bare drawing in numbers."""
PuzzleLike = Puzzle | Given

_PACKAGE = Path(__file__).parents[1]
GRIDS = (".csv", ".tsv")
_OWN_FORMATS = ("", ".toml", ".txt", *GRIDS)
_KEY_AND_VALUE = r"""(?m)^(?!sep=)[ \t]*+[\w"'][\w"'. -]*+= *+[\w"'\[{]"""


def load(
    source: Given, *, game: str | None = None, problem: int | None = None, **options: Any
) -> Puzzle:
    """Read a position from a file, a name, a size or a value. See `tilewright.load`."""
    if not isinstance(source, str | os.PathLike):
        return _read_value(plain_value(source), game, options)
    name = os.fspath(source)
    if name == "-":
        with in_file("standard input"):
            content = read_standard_input()
        return _read(content, "standard input", Path(), game, problem, options)
    if (path := _find(name)) is None:
        return _read(name, name, None, game, problem, options)
    with in_file(str(path)):
        content = read_bytes(path)
    return _read(content, str(path), path.parent, game, problem, options)


def loads(
    content: str | bytes,
    *,
    name: str = "",
    game: str | None = None,
    problem: int | None = None,
    **options: Any,
) -> Puzzle:
    """Read a position from a file's content. See `tilewright.loads`."""
    with in_file(name):
        if not isinstance(content, str | bytes):
            raise InputError(f"{quoted(content)} is not a file's content", "Give it to `load`.")
        limits.check_file_size(len(content))
    return _read(content, name, None, game, problem, options)


def as_puzzle(source: PuzzleLike, options: Mapping[str, Any]) -> Puzzle:
    return source.with_options(options) if isinstance(source, Puzzle) else load(source, **options)


def shipped_puzzles() -> dict[str, Path]:
    """Each shipped puzzle's file by its name, game by game."""
    # A wheel carries them inside the package; a checkout has them at its top level.
    home = _PACKAGE if (_PACKAGE / "puzzles").is_dir() else _PACKAGE.parents[1]
    return {path.stem: path for path in sorted(home.glob("puzzles/*/*.toml"))}


def load_answer(source: Source) -> Json:
    """An answer that was saved from `--json`."""
    from pydantic_core import from_json

    cure = "Save one answer from --json."
    with in_file(os.fspath(source)):
        text = decode(read_standard_input() if source == "-" else read_bytes(Path(source)))
        limits.check_items(sum(map(text.count, ",[{")))
        try:
            answer = from_json(text)
        except ValueError as error:
            raise InputError(f"this is not JSON, or is past a limit: {error}", cure) from None
        limits.check_depth(answer)
        if not isinstance(answer, dict):
            raise InputError("this is not an answer", cure)
        return answer


def read_move(text: str) -> Json:
    """A table in TOML or JSON, a list of steps, or a word such as `pass`."""
    from pydantic_core import from_json

    from ..input.toml import parse_toml

    text = plain(text).strip()
    if text.isalpha():
        return {text.lower(): True}
    try:
        move = from_json(text)
    except ValueError:
        table = text if text.startswith(("{", "[")) else f"{{{text}}}"
        try:
            move = parse_toml(f"move = {table.rstrip(',')}")["move"]
        except InputError:
            move = None
    if not move or not isinstance(move, dict | list):
        cure = 'Write it as a file would: { piece = "L", cells = [[0, 0], [0, 1], [1, 0]] }.'
        raise InputError(f"{quoted(text)} is not a move", cure)
    limits.check_depth(move)
    return move if isinstance(move, dict) else {"steps": move}


def is_bare_drawing(content: bytes, name: str) -> bool:
    """Whether the file is only a drawing, and so gives neither its game nor its pieces."""
    extension = PurePath(name).suffix.lower()
    with in_file(name):
        return extension not in readers() and _is_bare(decode(content), extension)


def may_hold_puzzle(path: Path) -> bool:
    """Whether a file in a folder is meant as one. Why it cannot be read is for `load` to say."""
    from ..input.spreadsheets import holds_drawing

    extension = path.suffix.lower()
    if extension not in (".txt", *GRIDS):
        return extension in (".toml", *readers(), *TO_CONVERT)
    try:
        text = decode(read_bytes(path))
    except InputError:
        return True
    return not _is_bare(text, extension) or holds_drawing(text)


def _find(name: str) -> Path | None:
    """The file that `name` stands for; None if it is a size."""
    if is_file(Path(name)):
        return Path(name)
    from ..input.drawings import read_extent

    shipped = shipped_puzzles()
    for known, path in shipped.items():
        if fold(known) == fold(name):
            return path
    if read_extent(name):
        return None
    if names_sizes(name):
        raise names_a_family(name)
    if Path(name).suffix or os.sep in name or os.path.lexists(name):
        return Path(name)
    cause = f"{quoted(name)} is not a file, a shipped puzzle or a size"
    raise InputError(cause, nearest(name, shipped))


def _read(
    content: str | bytes,
    name: str,
    folder: Path | None,
    game: str | None,
    problem: int | None,
    options: Json,
) -> Puzzle:
    fallback = DEFAULT_GAME if game is None else find_game(game)
    problem = read_positive(problem, "problem")
    extension = PurePath(name).suffix.lower()
    with in_file(name):
        check_format(name)
        if fallback.load_cards and extension in PHOTOGRAPHS:
            return _read_photograph(
                _as_saved(content), name, fallback, fallback.load_cards(), options
            )
        if game and fallback.reads_pictures and extension in PHOTOGRAPHS:
            picture = Document({}, name, folder=folder, saved=_as_saved(content), is_picture=True)
            return Puzzle.read(fallback, picture, options)
        if found := _outside_reader(extension):
            definition, reader = found
            read = reader(_as_saved(content), problem)
            if isinstance(read, Page):
                return one_figure(definition, read, name, problem, options)
            return Puzzle.read(definition, Document(read, name), options)
        if problem not in (None, 1):
            raise InputError("this file holds one problem", "Leave out --problem.")
        text = plain(content) if isinstance(content, str) else decode(content)
        if not text or text.isspace():
            raise InputError("the file is empty", "Draw a board in it.")
        if _is_bare(text, extension):
            return _read_bare(text, name, extension in GRIDS, fallback, options)
    document = replace(Document.parse(text, name, folder), saved=_as_saved(content))
    return _read_toml(document, fallback, options)


def _read_value(value: object, game: str | None, options: Json) -> Puzzle:
    fallback = DEFAULT_GAME if game is None else find_game(game)
    if isinstance(value, dict):
        return _read_toml(Document(value, folder=Path()), fallback, options)
    if not is_drawn_in_numbers(value):
        cure = "Give a path, a shipped name, a size, a dict of a file's keys, or an array."
        raise InputError(f"{quoted(value)} is not a puzzle", cure)
    tables = _drawing_reader(fallback)(as_drawing(value), "drawing")
    return Puzzle.read(fallback, Document(tables), options)


def _as_saved(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _is_bare(text: str, extension: str) -> bool:
    if extension in (".toml", *GRIDS):
        return extension in GRIDS
    return "=" not in text or re.search(_KEY_AND_VALUE, text) is None


def _read_toml(document: Document, fallback: AnyGame, options: Json) -> Puzzle:
    named = look_up(document.tables, "game")
    with document.blamed(), at_key("game"):
        definition = fallback if named is None else find_game(named)
    try:
        return Puzzle.read(definition, document, options)
    except InputError as error:
        if named is None and len(error.key) == 1 and error.cause.startswith("unknown key"):
            error.cure += f' If this is no {definition.name} file, add game = "NAME".'
        raise


def _outside_reader(extension: str) -> tuple[AnyGame, Reader] | None:
    if extension in _OWN_FORMATS:
        return None
    readable = readers()
    if extension not in readable and extension in writers():
        cure = f"Give a {listed([*_OWN_FORMATS[1:], *readable], 'or')} file."
        raise InputError(f"{extension} files are written, but not read", cure)
    return readable.get(extension)


def _drawing_reader(game: AnyGame) -> Callable[[str, str], Json]:
    if (from_drawing := game.rulebook.from_drawing) is None:
        others = listed((name for name, it in GAMES.items() if it.rulebook.from_drawing), "or")
        cause = f"a {game.name} position is more than a drawing"
        raise InputError(cause, f"Write it as TOML, or use the game {others}.")
    return from_drawing


def _read_photograph(
    content: bytes, name: str, game: AnyGame, room: CardReader, options: Json
) -> Puzzle:
    given = checked_options(game, options, lambda game: game.options)
    card = room.read_photograph(read_pixels(content, LONGEST_SIDE), given)
    for doubt in card.doubts:
        logging.getLogger("tilewright").warning(printable(f"Check {name}: {doubt}."))
    return Puzzle.read(game, Document(room.deck({PurePath(name).stem: card}, given), name), options)


def _read_bare(text: str, name: str, is_grid: bool, game: AnyGame, options: Json) -> Puzzle:
    from ..input.spreadsheets import read_bare_text, read_grid

    from_drawing = _drawing_reader(game)
    drawing, title = read_grid(text) if is_grid else read_bare_text(text)
    tables = from_drawing(drawing, title or PurePath(name).stem or "drawing")
    try:
        return Puzzle.read(game, Document(tables, name), options)
    except InputError as error:
        if error.excerpt and (offset := text.find(error.excerpt)) >= 0:
            error.line = text.count("\n", 0, offset) + 1
        error.key = ()  # a bare drawing has no keys to point at
        raise
