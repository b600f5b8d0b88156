"""Changing some values of a TOML text, and leaving its comments and layout as they are."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomlrt
from tomlrt import AoT, Array, Table

from ..answers import Json
from ..input.liberties import STRING_OR_COMMENT, in_standard_form
from ..input.toml import parse_toml
from .layout import laid_out, with_drawings

_WIDEST_LINE = 100
_INDENT = "    "


def edited(text: str, old: Json, new: Json) -> str:
    """`text`, which reads as `old`, changed to read as `new`."""
    text = text.removesuffix("\n") + "\n"
    document = tomlrt.loads(standard := in_standard_form(text))
    _edit_table(document, old, new)
    result = _as_typed(with_drawings(tomlrt.dumps(document), text), standard, text)
    if parse_toml(result) != new:  # checked, since it may replace the only copy of a game
        raise AssertionError("the edited file does not read as the new position")
    return result


def alignment(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Pairs of indices, in order. None is the partner of an item that is added or dropped."""
    if len(old) == len(new):
        yield from enumerate(range(len(new)))
        return
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(range(old_start, old_end), range(new_start, new_end))


def _edit_table(table: Any, old: Json, new: Json) -> None:
    is_inline = isinstance(table, Table) and table.is_inline
    for key, value in new.items():
        if key not in old or not _edit_in_place(table[key], old[key], value):
            has_heading = isinstance(table, tomlrt.Document) and _needs_a_heading(value)
            table[key] = laid_out(value, is_inline=not has_heading, may_break=not is_inline)
        if isinstance(table[key], Array) and value != old.get(key) and not is_inline:
            _wrap(table, key)
    for key in old.keys() - new.keys():
        del table[key]


def _edit_list(items: Any, old: list[Any], new: list[Any]) -> None:
    def made(value: Any) -> Any:
        if isinstance(items, AoT):
            return {key: laid_out(part, is_inline=True) for key, part in value.items()}
        return laid_out(value, is_inline=True)

    at = 0
    for old_index, new_index in alignment(old, new):
        if new_index is None:
            del items[at]
            continue
        if old_index is None:
            items.insert(at, made(new[new_index]))
        elif not _edit_in_place(items[at], old[old_index], new[new_index]):
            items[at] = made(new[new_index])
        at += 1


def _edit_in_place(item: Any, old: Any, new: Any) -> bool:
    """Change a table's or a list's contents. Returns False if `item` must be replaced instead."""
    if old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        _edit_table(item, old, new)
        return True
    if isinstance(old, list) and isinstance(new, list) and old and new:
        if isinstance(item, AoT) and not all(isinstance(part, dict) for part in new):
            return False
        _edit_list(item, old, new)
        return True
    return False


def _needs_a_heading(value: Any) -> bool:
    return isinstance(value, dict) and any(
        isinstance(part, dict) or "\n" in str(part) for part in value.values()
    )


def _wrap(table: Any, key: str) -> None:
    """Break a list that has outgrown its line: a line for each table, or full lines of words."""
    items = table[key]
    text = tomlrt.dumps({key: items})
    if len(items) < 2 or max(map(len, text.split("\n"))) <= _WIDEST_LINE:
        return
    if _comments_by_line(text) or any(isinstance(item, dict | list) for item in items):
        items.set_multiline(multiline=True)
        return
    lines = [""]
    for item in items:
        word = tomlrt.dumps({"item": item}).removeprefix("item = ").rstrip()
        if lines[-1] and len(f"{_INDENT}{lines[-1]} {word},") > _WIDEST_LINE:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word},".lstrip()
    filled = "".join(f"{_INDENT}{line}\n" for line in lines)
    table[key] = tomlrt.loads(f"items = [\n{filled}]")["items"]


def _as_typed(result: str, standard: str, typed: str) -> str:
    """`result` with the liberties of unchanged lines put back, and the comments of deleted ones.

    `standard` is the `typed` text in standard TOML, and `result` is `standard` after the edits.
    """
    old, new, own = standard.split("\n"), result.split("\n"), typed.split("\n")
    if len(own) != len(old):  # some of its lines end in Unicode's separators
        own, typed = old, standard
    comments = _comments_by_line(typed)
    lines: list[str] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            lines += own[start:end]
            continue
        dropped = (comments[line] for line in range(start, end) if line in comments)
        lines += [comment for comment in dropped if result.count(comment) < typed.count(comment)]
        lines += new[new_start:new_end]
    return "\n".join(lines)


def _comments_by_line(text: str) -> dict[int, str]:
    """Each comment, by the number of its line from 0."""
    comments, line, seen = {}, 0, 0
    for part in STRING_OR_COMMENT.finditer(text):
        if part[0].startswith("#"):
            line, seen = line + text.count("\n", seen, part.start()), part.start()
            comments[line] = part[0]
    return comments
