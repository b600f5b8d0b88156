"""The error that bad input and bad usage raise."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..answers import Json, listed, printable
from .notices import notices_about

Key = tuple[str | int, ...]
"""A path into a document, such as `("pieces", "L", "count")`."""

_MOST_CHOICES_LISTED = 16
_LONGEST_QUOTE = 60
_LONGEST_SENTENCE = 400
_EXCERPT_WIDTH = 70


class InputError(ValueError):
    """Bad input or usage: the file, the place in it, the cause and the cure."""

    def __init__(
        self,
        cause: str,
        cure: str = "",
        *,
        key: Key = (),
        line: int | None = None,
        excerpt: str = "",
        column: int | None = None,
        kind: str = "",
        data: Json | None = None,
    ) -> None:
        """`excerpt` is the faulty line, or row of a drawing, and `column` an index into it.

        From `kind` and `data`, the studio makes a message that names its own controls.
        """
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure
        self.key = key
        self.line = line
        self.excerpt = excerpt
        self.column = column
        self.kind = kind
        self.data = data or {}
        self.file = ""

    def __str__(self) -> str:
        steps = (f"[{s}]" if isinstance(s, int) else f".{_shortened(s)}" for s in self.key)
        place = [self.file, f"line {self.line}" if self.line else "", "".join(steps).lstrip(".")]
        where = ", ".join(filter(None, place))
        cause, cure = (_shortened(text, _LONGEST_SENTENCE) for text in (self.cause, self.cure))
        sentence = f"{cause}. {cure}".rstrip()
        message = printable(f"{where}: {sentence}" if where else sentence)
        return f"{message}\n{_pointing(self.excerpt, self.column)}" if self.excerpt else message


@contextmanager
def at_key(*key: str | int) -> Iterator[None]:
    """Place any `InputError` raised inside under this key."""
    try:
        yield
    except InputError as error:
        error.key = (*key, *error.key)
        raise


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Place any `InputError` raised inside on this line."""
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Name this file in any `InputError` raised inside that names no other."""
    try:
        with notices_about(name):
            yield
    except InputError as error:
        error.file = error.file or name
        raise


def nearest(word: str, choices: Iterable[str]) -> str:
    """A cure for an unknown name: the closest of `choices`, or a list of them."""
    from difflib import get_close_matches

    names = list(choices)
    by_folded = {_shortened(name).casefold(): name for name in names}
    if close := get_close_matches(_shortened(word).casefold(), by_folded, n=1):
        return f"Did you mean {quoted(by_folded[close[0]])}?"
    shown = [_shortened(name) for name in names[:_MOST_CHOICES_LISTED]]
    if len(names) > len(shown):
        return f"Use one of {', '.join(shown)}, ..."
    return f"Use {listed(shown, 'or')}." if names else "There are none to choose from."


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, str):
        return repr(_shortened(value))
    return str(value).lower() if isinstance(value, bool) else _shortened(str(value))


def _shortened(text: str, length: int = _LONGEST_QUOTE) -> str:
    """`text` without its middle, if it is too long."""
    return text if len(text) <= length else f"{text[: length // 2]}...{text[-length // 2 + 3 :]}"


def _pointing(line: str, column: int | None) -> str:
    """The part of `line` round `column`, with a caret beneath."""
    from rich.cells import cell_len

    start = max(0, (column or 0) - _EXCERPT_WIDTH + 10)
    margin = "    ..." if start else "    "
    shown = margin + printable(line[start : start + _EXCERPT_WIDTH])
    if column is None:
        return shown
    return f"{shown}\n{' ' * cell_len(margin + printable(line[start:column]))}^"
