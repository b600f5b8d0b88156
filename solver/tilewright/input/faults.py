"""From pydantic's list of faults to one refusal in plain words."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from ..answers import listed, plural
from .errors import InputError, Key, quoted
from .words import fold

_Fault = Mapping[str, Any]

_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "frozen": "a list",
    "dict": "a table",
    "model": "a table",
    "mapping": "a table",
    "dataclass": "a table",
}
"""What a value should have been, by the first word of the fault's type."""
_BOUNDS = {
    "greater_than_equal": ("too small", "Give {ge:,} or more."),
    "greater_than": ("too small", "Give more than {gt:,}."),
    "less_than_equal": ("past the limit", "Give {le:,} or less."),
    "less_than": ("past the limit", "Give less than {lt:,}."),
    "int_parsing_size": ("past the limit", "Give a smaller number."),
    "string_too_short": ("too short", "Write it out."),
    "string_too_long": ("past the limit of {max_length:,} characters", "Shorten it."),
}


def refusal(error: ValidationError, table: object) -> InputError:
    """The error for the first fault. In a union, it is from the branch most likely meant."""
    faults = error.errors(include_url=False)
    faults = [fault for fault in faults if fault["loc"][:1] == faults[0]["loc"][:1]]
    placed = [(_key_in(table, fault["loc"]), fault) for fault in faults[:100]]
    key, fault = max(placed, key=lambda pair: (len(pair[0]), _expected(pair[1]) is None))
    if isinstance(own := fault.get("ctx", {}).get("error"), InputError):
        own.key = (*key, *own.key)
        return own
    if _expected(fault) is None:
        return InputError(*_explained(fault), key=key)
    if fault["type"] == "dict_type" and _is_list_of_tables(fault["input"]):
        cure = f"Name each in its heading, as [{'.'.join(map(str, key))}.NAME]."
        return InputError("these tables have no names", cure, key=key)
    kinds = (_expected(rival) for rival_key, rival in placed if rival_key == key)
    cure = f"Give {listed(dict.fromkeys(filter(None, kinds)), 'or')}."
    return InputError(f"{_shown(fault['input'])} will not do", cure, key=key)


def _expected(fault: _Fault) -> str | None:
    """What should have stood there, if the value is of the wrong kind altogether."""
    if fault["type"] in ("literal_error", "enum"):
        return str(fault["ctx"]["expected"])
    return None if fault["type"] in _BOUNDS else _EXPECTED.get(fault["type"].split("_")[0])


def _explained(fault: _Fault) -> tuple[str, str]:
    value, context = _shown(fault["input"]), fault.get("ctx", {})
    match fault["type"]:
        case "missing" if isinstance(fault["input"], Mapping):
            return f"the key {fault['loc'][-1]!r} is missing", "Add it."
        case "missing":
            return f"{value} is too short", "Add what is missing from the list."
        case "too_short":
            return f"{value} is too short", f"Give {plural(context['min_length'], 'item')} or more."
        case "too_long":
            most = plural(context["max_length"], "item")
            return f"{value} is past the limit of {most}", "Take some out."
        case kind if kind in _BOUNDS:
            cause, cure = (text.format_map(context) for text in _BOUNDS[kind])
            is_negative = cause == "too small" and value.lstrip("'").startswith("-")
            return f"{value} is {'negative' if is_negative else cause}", cure
        case _:
            return f"{value} will not do", f"{context.get('error') or fault['msg']}."


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], Mapping)


def _shown(value: object) -> str:
    if _is_list_of_tables(value):
        return "this list of tables"
    return "this table" if isinstance(value, Mapping) else quoted(value)


def _key_in(table: Any, location: Key) -> Key:
    """`location` as the file spells it, without the labels that pydantic gives to branches."""
    key: list[str | int] = []
    for step in location:
        if isinstance(table, Mapping):
            spellings = [step] if step in table else [k for k in table if fold(k) == fold(step)]
            if spellings:
                key.append(str(spellings[0]))
                table = table[spellings[0]]
        elif isinstance(table, list | tuple) and isinstance(step, int) and step < len(table):
            key.append(step)
            table = table[step]
    return tuple(key)
