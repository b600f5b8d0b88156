"""TOML text: parsing it within the limits, with faults in plain words."""

import re
from itertools import islice
from typing import Any

import rtoml

from ..answers import Json
from . import limits
from .errors import InputError

# A string may be left open, so that no text is ever scanned twice.
_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
TOKEN = re.compile(rf"""{_STRING}|#[^\n]*+\n?|[^\s"'#\[\]{{}},=.]++|[^ \t]""", re.DOTALL)
_MENDABLE = re.compile(
    rf"{_STRING}|#[^\n]*+"
    r"|^[^\S\n]*+(?P<key>\w[\w ×-]*+)(?==)"
    r"|(?<==)(?P<truth>[ \t]*+(?i:true|false))\b"
    r"|(?P<space>[^\S\n \t])",
    re.DOTALL | re.MULTILINE,
)
_LONGEST_MENDED = 100_000
_OPEN_DRAWING = re.compile(r'= *+"""[^"=]*+(?:=|\Z)')
_PLACE = re.compile(r"(.*) at line (\d+) column (\d+)", re.DOTALL)
_FAULTS = {
    "must be quoted": (
        "a value is not understood",
        'Put text in straight quotes, as in board = "6x10", and commas between items.',
    ),
    "overflow|too large|as i128": ("a number is past the limit of TOML", "Make it smaller."),
    "unclosed table": ("this heading is not closed", "End it with ]; quote a name with spaces."),
    "invalid basic string": (
        "a text is not closed on its line",
        'End it with ", or put """ round it.',
    ),
    "duplicate key": ("this key is given twice", "Keep one."),
    "key with no value": (
        "this line is not a key and a value",
        'Write it as key = value. A drawing goes between """ and """.',
    ),
    "escaped value": ("a backslash has a meaning between double quotes", "Use single quotes."),
}


def parse_toml(text: str) -> Json:
    if len(text) > limits.FILE_ITEMS:
        limits.check_items(sum(1 for _ in islice(TOKEN.finditer(text), limits.FILE_ITEMS + 1)))
    try:
        tables = _parse_leniently(text)
    except rtoml.TomlParsingError as error:
        raise _refusal(str(error), text) from None
    check_depth(tables)
    return tables


def check_depth(value: object) -> None:
    level: list[Any] = [value]
    for depth in range(limits.NESTING + 2):
        nests = [item for item in level if isinstance(item, dict | list)]
        if not nests:
            return
        limits.check_nesting(depth)
        level = [item for nest in nests for item in (nest.values() if type(nest) is dict else nest)]


def _parse_leniently(text: str) -> Json:
    """People write `extra notches = True`, which TOML forbids but which can mean only one thing."""
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError:
        if len(text) > _LONGEST_MENDED:
            raise
        return rtoml.loads(_MENDABLE.sub(_mended, text))


def _mended(match: re.Match[str]) -> str:
    if match["key"] and not re.fullmatch(r"[A-Za-z0-9_-]+ *", match["key"]):
        return f'"{match["key"].strip()}" '
    if match["key"]:
        return " " * (match.start("key") - match.start()) + match["key"]
    return " " if match["space"] else match[0].lower() if match["truth"] else match[0]


def _refusal(message: str, text: str) -> InputError:
    if "recursion" in message:
        return limits.too_deep()
    # The parser sees an open drawing only at the end, or where the next one begins.
    if text.count('"""') % 2 and (opening := _OPEN_DRAWING.search(text)):
        line = text.count("\n", 0, opening.start()) + 1
        return InputError("a drawing is never closed", 'End it with """.', line=line)
    place = _PLACE.fullmatch(message)
    fault = place[1] if place else message
    known = [wording for sign, wording in _FAULTS.items() if re.search(sign, fault)]
    cause, cure = known[0] if known else (f"this is not TOML: {fault}", "Mend the line.")
    if not place:
        return InputError(cause, cure)
    line, column = int(place[2]), int(place[3]) - 1
    excerpt = text.split("\n", line)[line - 1]
    return InputError(cause, cure, line=line, excerpt=excerpt, column=column)
