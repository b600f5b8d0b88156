"""TOML 1.1 and the few liberties that position files may take, within the limits."""

import re
from itertools import accumulate, islice
from typing import Any

import rtoml

from ..answers import Json
from . import limits
from .errors import InputError, Key
from .notices import notice
from .words import fold

# A string may be left open, so that no text is ever scanned twice.
_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"""{_STRING}|#[^\n]*+\n?|[^\s"'#\[\]{{}},=.]++|[^ \t]""", re.DOTALL)
_TEXT = re.compile(rf"{_STRING}|#[^\n]*+", re.DOTALL)
_LIBERTIES = re.compile(
    rf"{_STRING}|(?P<comment>#[^\n]*+)"
    r"|(?<![^\n\x85\u2028])[^\S\n\x85\u2028]*+(?P<key>\w[\w ×-]*+)(?==)"
    r"|(?<==)(?P<truth>[ \t]*+(?i:true|false))\b"
    r"|(?P<line_end>[\x85\u2028]++)|(?P<space>[^\S\n \t\x85\u2028]++)"
    r"|[\w \t]{8,}+",  # passed over whole, which is quicker
    re.DOTALL,
)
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
    if any(part[0] == "#" and _KEY_IN_COMMENT.search(part) for part in _TEXT.findall(text)):
        notice("A comment runs on past a Unicode line separator, so the key after it is not read.")
    return tables


def in_standard_form(text: str) -> str:
    return _LIBERTIES.sub(_in_standard_form, text)


def comments_by_line(text: str) -> dict[int, str]:
    """Lines count from 0."""
    comments, line, seen = {}, 0, 0
    for part in _TEXT.finditer(text):
        if part[0].startswith("#"):
            line, seen = line + text.count("\n", seen, part.start()), part.start()
            comments[line] = part[0]
    return comments


def line_of(text: str, key: Key, excerpt: str = "") -> int | None:
    """Where `key`, or as much of it as is there, stands: tomlkit writes the text with it marked."""
    import tomlkit
    from tomlkit.items import AoT, Table

    if not key or len(text) > _LONGEST_SEARCHED:
        return None
    text, mark = in_standard_form(text), "\U0010fffd"
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError:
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
    # tomlkit may gather tables that stood apart, and then its lines are not the file's.
    if holder is None or document.as_string().replace(" ", "") != text.replace(" ", ""):
        return None
    while isinstance(item, AoT) or (isinstance(item, Table) and item.is_super_table()):
        holder, last = item, 0 if isinstance(item, list) else next(iter(item))
        item = holder[last]
    if isinstance(item, Table):
        item.comment(mark)
    else:
        holder[last] = mark
    before, found, _ = document.as_string().partition(mark)
    offset = max(len(before), text.find(excerpt, len(before)))
    return before.count("\n") + text.count("\n", len(before), offset) + 1 if found else None


def _in_standard_form(match: re.Match[str]) -> str:
    """People write `extra notches = True`, which TOML forbids but which can mean only one thing."""
    match match.lastgroup:
        case "key" if not re.fullmatch(r"[A-Za-z0-9_-]+ *", match["key"]):
            return f'"{match["key"].strip()}" '
        case "key":
            return match["key"].rjust(len(match[0]))
        case "truth":
            return match[0].lower()
        case "comment":
            return match[0] if match[0].expandtabs().isprintable() else "#"
        case "line_end" | "space":
            return ("\n" if match["line_end"] else " ") * len(match[0])
    return match[0]


def _check_limits(text: str) -> None:
    if len(text) > limits.FILE_ITEMS:
        limits.check_items(sum(1 for _ in islice(_TOKEN.finditer(text), limits.FILE_ITEMS + 1)))
    structure = _TEXT.sub("_", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", structure))
    limits.check_nesting(max(accumulate(steps), default=0))
    for dotted_key in re.findall(r"(?:\.[ \t]*+[\w-]++[ \t]*+){2,}+", structure):
        limits.check_nesting(dotted_key.count("."))


def _refusal(message: str, text: str) -> InputError:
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
