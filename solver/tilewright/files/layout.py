"""TOML laid out for people: drawings on lines of their own, and a line for each placement."""

import re
from typing import Any

import tomlrt
from tomlrt import Array, Table

from ..answers import Json
from ..input.liberties import STRING_OR_COMMENT

# A heading is matched only to be skipped: its keys must stay on one line.
_HEADING_OR_TEXT = re.compile(rf"^\[[^\n]*+|{STRING_OR_COMMENT.pattern}", re.DOTALL | re.MULTILINE)
_DRAWING = re.compile(r'"(?:[^"\\]*+\\n)++"')


def table_text(table: Json) -> str:
    return with_drawings(tomlrt.dumps(tomlrt.Document(laid_out(table))))


def laid_out(value: Any, is_inline: bool = False, *, may_break: bool = True) -> Any:
    """`value` as tomlrt's tables and arrays. A key whose value is None is left out."""
    if isinstance(value, dict):
        table = {
            str(key): laid_out(part, is_inline, may_break=not is_inline)
            for key, part in value.items()
            if part is not None
        }
        return Table.inline(table) if is_inline else Table.section(table)
    if isinstance(value, list | tuple):
        items = [laid_out(item, is_inline=True, may_break=may_break) for item in value]
        return Array(items, multiline=may_break and any(map(_needs_a_line, value)))
    return value


def with_drawings(text: str, typed: str = "") -> str:
    """`text` with each drawing in triple quotes, unless the user has `typed` it on one line."""

    def drawn(match: re.Match[str]) -> str:
        string = match[0]
        is_key = text.startswith(" =", match.end())
        if is_key or not _DRAWING.fullmatch(string) or string in typed:
            return string
        return '"""\n' + string[1:-1].replace("\\n", "\n") + '"""'

    return _HEADING_OR_TEXT.sub(drawn, text)


def _needs_a_line(item: object) -> bool:
    if isinstance(item, list | tuple):
        return any(isinstance(part, str) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and "\n" in item)
