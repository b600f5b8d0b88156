"""A played position in its own file's words: which keys must change, and to what.

A file may say a thing in many ways that its game's writer would not: a named set, blocks drawn as
letters, a file of tiles. So only what the moves changed is carried over to the file's own tables,
and the game's reader is the judge of whether that was enough.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Any

from ..answers import Json
from ..catalog import DEFAULT_GAME
from ..input import Document, InputError
from ..input.document import is_file
from ..input.notices import without_notices
from ..input.words import fold
from .editing import alignment, edited
from .puzzle import Puzzle

_ABSENT: Any = object()
_MOST_TRIALS = 300
"""The most trial readings in `_mended`. After them, the rest stays as the game writes it."""


def rewritten(puzzle: Puzzle, origin: Document, folder: Path | None) -> str:
    """The text of `origin`, changed so that in `folder` it reads as `puzzle`."""
    file = puzzle.definition.file

    def read(tables: Json, folder: Path | None) -> Json | None:
        try:
            return _plain(file.write(file.read(Document(tables, origin.name, "", folder), {})))
        except InputError:
            return None

    with without_notices():  # they were given when the file was loaded
        after = _plain(file.write(puzzle.position))
        before = read(origin.tables, origin.folder) or {}
        tables = _merged(origin.tables, before, after)
        if _key_in(tables, "game") not in tables and puzzle.definition is not DEFAULT_GAME:
            tables = {"game": puzzle.game} | tables
        home = origin.folder if folder else None
        if (wanted := read(after, home)) != read(tables, home):
            tables = _mended(tables, after, lambda trial: read(trial, home) == wanted)
        if home and folder and home.resolve() != folder.resolve():
            tables = _relinked(tables, after, home, folder)
        return edited(origin.text, origin.tables, tables)


def _plain(tables: Json) -> Json:
    """The tables as TOML would give them back: lists for tuples, text for keys, and no None."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return _plain(value)
        return list(map(plain, value)) if isinstance(value, list | tuple) else value

    return {str(key): plain(value) for key, value in tables.items() if value is not None}


def _relinked(own: Json, written: Json, home: Path, folder: Path) -> Json:
    """The tables, with any file that they name from `home` named from `folder` instead."""
    tables = dict(own)
    for key, value in own.items():
        may_be_link = isinstance(value, str) and value != written.get(_key_in(written, key))
        if may_be_link and not Path(value).is_absolute() and is_file(path := home / value):
            tables[key] = _link(path.resolve(), folder.resolve())
    return tables


def _link(file: PurePath, folder: PurePath) -> str:
    try:
        return type(file)(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return file.as_posix()


def _merged(own: Any, before: Any, after: Any) -> Any:
    """`own`, which the game writes as `before`, with the change from that to `after`."""
    if before == after:
        return own
    kind = type(before if after is _ABSENT else after)
    parts = [kind() if part is _ABSENT else part for part in (own, before, after)]
    if kind in (dict, list) and all(type(part) is kind for part in parts):
        merged = _merged_table(*parts) if kind is dict else _merged_list(*parts)
        stays_when_empty = kind is list and any(not isinstance(item, dict) for item in parts[0])
        return merged if merged or stays_when_empty or after is not _ABSENT else _ABSENT
    # A game leaves out a count that has fallen to nothing, but the file has a line for it.
    return 0 if after is _ABSENT and kind is int and own is not _ABSENT else after


def _merged_table(own: Json, before: Json, after: Json) -> Json:
    table = dict(own)
    for name in before | after:
        key = _key_in(own, name)
        table[key] = _merged(
            own.get(key, _ABSENT), before.get(name, _ABSENT), after.get(name, _ABSENT)
        )
    return {key: value for key, value in table.items() if value is not _ABSENT}


def _merged_list(own: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    """The file's list with the change made. If it is short, another key gives the first items."""
    if (elsewhere := len(before) - len(own)) < 0 or before[:elsewhere] != after[:elsewhere]:
        return after
    before, after = before[elsewhere:], after[elsewhere:]
    return [
        own[old] if old is not None and before[old] == after[new] else after[new]
        for old, new in alignment(before, after)
        if new is not None
    ]


def _mended(own: Json, written: Json, is_right: Callable[[Json], bool]) -> Json:
    """Tables that pass `is_right`, with as many of the file's `own` values as they can keep."""
    start = next(filter(is_right, _with_one_key_written(own, written)), written)
    tables, trials = _plain(start), iter(range(_MOST_TRIALS))

    def restore(table: Json, own: Json) -> None:
        for name in list(table):
            table[_key_in(own, name)] = table.pop(name)
        for key in table | own:
            mine, theirs = own.get(key, _ABSENT), table.get(key, _ABSENT)
            if mine == theirs or next(trials, None) is None:
                continue
            _put(table, key, mine)
            if not is_right(tables):
                _put(table, key, theirs)
                if isinstance(mine, dict) and isinstance(theirs, dict):
                    restore(theirs, mine)

    restore(tables, own)
    return tables if is_right(tables) else written


def _with_one_key_written(own: Json, written: Json) -> Iterator[Json]:
    for name in written | own:
        key, value = _key_in(own, name), written.get(_key_in(written, name), _ABSENT)
        if own.get(key, _ABSENT) != value:
            _put(trial := dict(own), key, value)
            yield trial


def _put(table: Json, key: str, value: Any) -> None:
    if value is _ABSENT:
        del table[key]
    else:
        table[key] = value


def _key_in(table: Json, name: str) -> str:
    """The key `name` as the table spells it."""
    return name if name in table else next((key for key in table if fold(key) == fold(name)), name)
