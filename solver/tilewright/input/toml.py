"""Parsing a position file's TOML within the limits, and finding the line of a key in it."""

import re
from itertools import accumulate, islice
from typing import Any

import rtoml

from ..answers import Json
from . import limits
from .errors import InputError, Key
from .liberties import STRING_OR_COMMENT, in_standard_form
from .notices import notice
from .words import fold

_TOKEN = re.compile(rf"""{STRING_OR_COMMENT.pattern}\n?|[^\s"'#\[\]{{}},=.]++|[^ \t]""", re.DOTALL)
_KEY_IN_COMMENT = re.compile(r"[\v\f\x85\u2028\u2029][\w .-]++=")
_OPEN_DRAWING = re.compile(r'= *+"""[^"=]*+(?:=|\Z)')
_CURE = 'Write each key once, as board = "6x10": text in straight quotes, a drawing between """.'
_HEADING_CURE = "Write each heading once, as [pieces.L], and quote a name with spaces."
_LONGEST_SEARCHED = 50_000
"""Characters. In a longer file a message gives the key but no line: a refusal must be quick."""


def parse_toml(text: str) -> Json:
    _check_limits(text)
    try:
        tables = rtoml.loads(standard := in_standard_form(text))
    except rtoml.TomlParsingError as error:
        raise _refusal(str(error), standard) from None
    limits.check_depth(tables)
    comments = STRING_OR_COMMENT.findall(text)
    if any(map(_KEY_IN_COMMENT.search, comments)):
        notice("A comment runs on past a Unicode line separator, so the key after it is not read.")
    return tables


def line_of(text: str, key: Key, excerpt: str = "") -> int | None:
    """The line of `key`, or of as much of it as the text has, or of `excerpt` in its value.

    The parsers report no places. But tomlrt keeps every character that is not edited, so the place
    is where the text first differs once the value has been changed.
    """
    import tomlrt

    if not key or len(text) > _LONGEST_SEARCHED:
        return None
    try:
        document = tomlrt.loads(text := in_standard_form(text))
    except tomlrt.TOMLError:
        return None
    holder: Any = None
    item: Any = document
    for step in key:
        steps = list(range(len(item))) if isinstance(item, list) else item
        spelt = [s for s in steps if fold(s) == fold(step)] if isinstance(item, list | dict) else []
        if not spelt:
            break
        holder, last = item, step if step in spelt else spelt[0]
        item = holder[last]
    if holder is None:
        return None
    _change(holder, last)
    pairs = zip(text, tomlrt.dumps(document), strict=False)
    start = next((at for at, (old, new) in enumerate(pairs) if old != new), len(text))
    return text.count("\n", 0, max(start, text.find(excerpt, start))) + 1


def _change(holder: Any, step: str | int) -> None:
    """Make any change on the first line of `holder[step]`."""
    import tomlrt

    item = holder[step]
    if isinstance(item, tomlrt.AoT):
        _change(item, 0)
    elif isinstance(item, tomlrt.Table) and not item.is_inline:
        try:
            item.header_comment = f"{item.header_comment} changed"
        except tomlrt.TOMLError:  # dotted keys imply the table, and it has no heading
            _change(item, next(iter(item)))
    else:
        holder[step] = not item


def _check_limits(text: str) -> None:
    """Refuse a text on which the parser would spend too much time or memory."""
    if len(text) > limits.FILE_ITEMS:
        limits.check_items(sum(1 for _ in islice(_TOKEN.finditer(text), limits.FILE_ITEMS + 1)))
    structure = STRING_OR_COMMENT.sub("_", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", structure))
    limits.check_nesting(max(accumulate(steps), default=0))
    for dotted_key in re.findall(r"(?:\.[ \t]*+[\w-]++[ \t]*+){2,}+", structure):
        limits.check_nesting(dotted_key.count("."))


def _refusal(message: str, text: str) -> InputError:
    """The message and cure for a syntax error. rtoml gives the place only in its `message`."""
    # The parser sees an open drawing only at the end, or where the next one begins.
    if text.count('"""') % 2 and (opening := _OPEN_DRAWING.search(text)):
        line = text.count("\n", 0, opening.start()) + 1
        return InputError("a drawing is never closed", 'End it with """.', line=line)
    if not (place := re.search(r" at line (\d+) column (\d+)$", message)):
        return InputError(f"this is not TOML: {message}", _CURE)
    line, column = int(place[1]), int(place[2]) - 1
    excerpt = text.split("\n", line)[line - 1]
    cause = f"this is not TOML: {message[: place.start()]}"
    cure = _HEADING_CURE if excerpt.startswith("[") else _CURE
    if re.match("[0-9]{19}", excerpt[column:]):
        cause, cure = "a number is past the limit of TOML", "Make it smaller."
    return InputError(cause, cure, line=line, excerpt=excerpt, column=column)
