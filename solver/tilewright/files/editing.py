"""Changing some values of a TOML text, and leaving its comments and layout as they are."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from ..answers import Json
from ..input import InputError
from ..input.toml import comments_by_line, in_standard_form, parse_toml
from .layout import laid_out, table_text

_WIDEST_LINE = 100
_INDENT = "    "


def edited(text: str, old: Json, new: Json) -> str:
    """`text`, which reads as `old`, changed to read as `new`."""
    with suppress(TOMLKitError, InputError):
        standard = in_standard_form(text := text if text.endswith("\n") else f"{text}\n")
        document = tomlkit.parse(standard)
        _edit_table(document, old, new, is_top=True)
        if parse_toml(result := _as_typed(document.as_string(), standard, text)) == new:
            return result
    # tomlkit cannot follow every layout. The comments are still worth keeping.
    return "\n".join([*comments_by_line(text).values(), table_text(new).lstrip("\n")])


def alignment(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Pairs of indices, in order. None is the partner of an item that is added or dropped."""
    if len(old) == len(new):
        yield from enumerate(range(len(new)))
        return
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(range(old_start, old_end), range(new_start, new_end))


def _edit_table(table: Any, old: Json, new: Json, is_top: bool = False) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key not in old or not _edit(table[key], old[key], value):
            table[key] = laid_out(value, is_inline=not (is_top and _needs_a_heading(value)))
        if isinstance(value, list) and value != old.get(key) and not isinstance(table, InlineTable):
            _wrap(table, key)


def _wrap(table: Any, key: str) -> None:
    """A list that has outgrown its line gets a line for each table, or as many as it fills."""
    if not isinstance(items := table[key], Array):
        return
    text = f"{key} = {items.as_string()}"
    if len(items) < 2 or max(map(len, text.split("\n"))) <= _WIDEST_LINE:
        return
    if comments_by_line(text) or any(isinstance(item, dict | list) for item in items):
        items.multiline(True)
        return
    lines = [""]
    for word in (f"{tomlkit.item(item).as_string()}," for item in items):
        if lines[-1] and len(f"{_INDENT}{lines[-1]} {word}") > _WIDEST_LINE:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    table[key] = tomlkit.value("[\n" + "".join(f"{_INDENT}{line}\n" for line in lines) + "]")


def _needs_a_heading(value: Any) -> bool:
    return isinstance(value, dict) and any(
        isinstance(part, dict) or "\n" in str(part) for part in value.values()
    )


def _edit(item: Any, old: Any, new: Any) -> bool:
    """Returns whether it could be changed in place."""
    if old == new:
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        # tomlkit leaves an inline table untidy when its keys come and go.
        if is_editable := not isinstance(item, InlineTable) or old.keys() == new.keys():
            _edit_table(item, old, new)
        return is_editable
    if isinstance(old, list) and isinstance(new, list) and old and new:
        _edit_list(item, old, new)
        return True
    return False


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
        elif not _edit(items[at], old[old_index], new[new_index]):
            items[at] = made(new[new_index])
        at += 1


def _as_typed(result: str, standard: str, typed: str) -> str:
    """With each unchanged line as its writer typed it, and the comments of lines that are gone."""
    old, new, own = standard.split("\n"), result.split("\n"), typed.split("\n")
    if len(own) != len(old):
        own, typed = old, standard
    comments = comments_by_line(typed)
    lines: list[str] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            lines += own[start:end]
            continue
        if change == "insert" and _is_before_heading(old[start:]):
            _insert_above_comments(lines, new[new_start:new_end])
            continue
        dropped = (comments[line] for line in range(start, end) if line in comments)
        lines += [comment for comment in dropped if result.count(comment) < typed.count(comment)]
        for line in new[new_start:new_end]:
            follows_a_key = bool(lines) and lines[-1][:1] not in ("", "#")
            if line.startswith("[[") and follows_a_key and "\n\n[[" in typed:
                lines.append("")
            lines.append(line)
    return "\n".join(lines)


def _is_before_heading(lines: list[str]) -> bool:
    return next(filter(str.strip, lines), "").startswith("[")


def _insert_above_comments(lines: list[str], added: list[str]) -> None:
    """The comments just above a heading are that heading's, but tomlkit adds keys beneath them."""
    at = len(lines)
    for kind in ("#", ""):
        while at and lines[at - 1].strip()[:1] == kind:
            at -= 1
    if text := "\n".join(added).strip("\n"):
        lines.insert(at, f"\n{text}" if text.startswith("[") else text)
