"""TOML laid out for people: drawings on lines of their own, and a line for each placement."""

from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import Array, InlineTable, Item, Trivia

from ..answers import Json


def table_text(table: Json) -> str:
    return tomlkit.dumps(laid_out(table))


def laid_out(value: Any, is_inline: bool = False, *, may_break: bool = True) -> Any:
    if isinstance(value, dict):
        given = {str(key): part for key, part in value.items() if part is not None}
        return _inline_table(given) if is_inline else {k: laid_out(v) for k, v in given.items()}
    if isinstance(value, list | tuple):
        return _array(value, may_break)
    if isinstance(value, str) and value.endswith("\n") and _needs_no_escapes(value):
        return tomlkit.value(f'"""\n{value}"""')
    return value


def _inline_table(values: Json) -> InlineTable:
    """As people write one: `{ a = 1, b = 2 }`."""
    body = Container()
    for number, (key, value) in enumerate(values.items()):
        item = tomlkit.item(laid_out(value, is_inline=True, may_break=False))
        body.append(None, tomlkit.ws(", " if number else " "))
        body.append(key, item)
    body.append(None, tomlkit.ws(" " if values else ""))
    return InlineTable(body, Trivia())


def _array(values: list[Any] | tuple[Any, ...], may_break: bool) -> Array:
    """Made whole, since tomlkit takes time by the square of the length to append to one."""
    items: list[Item] = [tomlkit.item(laid_out(it, True, may_break=may_break)) for it in values]
    if may_break and any(map(_needs_a_line, values)):
        return Array(items, Trivia(), multiline=True)
    spaced = [part for item in items for part in (tomlkit.ws(", "), item)]
    return Array(spaced[1:], Trivia())


def _needs_a_line(item: object) -> bool:
    if isinstance(item, list | tuple):
        return any(isinstance(part, str) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and "\n" in item)


def _needs_no_escapes(text: str) -> bool:
    return text.replace("\n", "").isprintable() and not set(text) & set('"\\')
