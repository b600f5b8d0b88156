"""TOML laid out for people: drawings on lines of their own, and a line for each placement."""

from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Trivia

from ..answers import Json


def table_text(table: Json) -> str:
    return tomlkit.dumps(_laid_out(table))


def _laid_out(value: Any, is_inline: bool = False) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table() if is_inline else {}
        table.update({str(k): _laid_out(v, is_inline) for k, v in value.items() if v is not None})
        return table
    if isinstance(value, list | tuple):
        return _array(value)
    if isinstance(value, str) and value.endswith("\n") and _needs_no_escapes(value):
        return tomlkit.value(f'"""\n{value}"""')
    return value


def _array(values: list[Any] | tuple[Any, ...]) -> Array:
    """Made whole, since tomlkit takes time by the square of the length to append to one."""
    items: list[Item] = [tomlkit.item(_laid_out(value, is_inline=True)) for value in values]
    if any(map(_needs_a_line, values)):
        return Array(items, Trivia(), multiline=True)
    spaced = [part for item in items for part in (tomlkit.ws(", "), item)]
    return Array(spaced[1:], Trivia())


def _needs_a_line(item: object) -> bool:
    if isinstance(item, list | tuple):
        return any(isinstance(part, str) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and "\n" in item)


def _needs_no_escapes(text: str) -> bool:
    return text.replace("\n", "").isprintable() and not set(text) & set('"\\')
