"""TOML laid out for people: drawings on lines of their own, and a line for each placement."""

from typing import Any

import tomlkit

from ..answers import Json


def table_text(table: Json, path: tuple[str, ...] = ()) -> str:
    inner = {key: value for key, value in table.items() if isinstance(value, dict) and value}
    lines = [
        f"{_key(key)} = {_value(value)}\n"
        for key, value in table.items()
        if key not in inner and value is not None
    ]
    header = f"\n[{'.'.join(map(_key, path))}]\n" if path and lines else ""
    tables = [table_text(value, (*path, key)) for key, value in inner.items()]
    return "".join([header, *lines, *tables])


def _key(key: object) -> str:
    return tomlkit.key(str(key)).as_string()


def _value(value: Any) -> str:
    if isinstance(value, str) and _is_drawing(value):
        return f'"""\n{value}"""'
    if isinstance(value, list | tuple) and any(map(_needs_a_line, value)):
        return "[\n" + "".join(f"  {_value(item)},\n" for item in value) + "]"
    return _inline(value)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{_key(key)} = {_inline(item)}" for key, item in value.items() if item is not None
        )
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value) if type(value) is int else tomlkit.item(value).as_string()


def _needs_a_line(item: object) -> bool:
    if isinstance(item, list | tuple):
        return any(isinstance(part, str) for part in item)
    return isinstance(item, dict) or (isinstance(item, str) and _is_drawing(item))


def _is_drawing(text: str) -> bool:
    is_plain = text.replace("\n", "").isprintable() and not set(text) & set('"\\')
    return is_plain and text.endswith("\n")
