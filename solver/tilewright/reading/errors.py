"""The error that bad input and bad usage raise."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from ..answers import listed

Key = tuple[str | int, ...]
"""A path into a document, such as `("pieces", "L", "count")`."""

_MOST_CHOICES_LISTED = 16


class InputError(ValueError):
    """Bad input or usage: the file, the place in it, the cause and the cure."""

    def __init__(self, cause: str, cure: str = "", *, key: Key = (), excerpt: str = "") -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure
        self.key = key
        self.excerpt = excerpt
        self.file = ""
        self.line: int | None = None

    def __str__(self) -> str:
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.key)
        place = [self.file, f"line {self.line}" if self.line else "", steps.removeprefix(".")]
        where = ", ".join(filter(None, place))
        sentence = f"{self.cause}. {self.cure}" if self.cure else f"{self.cause}."
        message = f"{where}: {sentence}" if where else sentence
        return f"{message}\n{self.excerpt}" if self.excerpt else message


@contextmanager
def at_key(*key: str | int) -> Iterator[None]:
    """Place any `InputError` raised inside under this key."""
    try:
        yield
    except InputError as error:
        error.key = (*key, *error.key)
        raise


def nearest(word: str, choices: Iterable[str]) -> str:
    """A cure for an unknown name: the closest of `choices`, or a list of them."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold()[:100], by_folded, n=1):
        return f"Did you mean {by_folded[close[0]]!r}?"
    names = list(by_folded.values())
    if len(names) > _MOST_CHOICES_LISTED:
        return f"Use one of {', '.join(names[:_MOST_CHOICES_LISTED])}, ..."
    return f"Use {listed(names, 'or')}." if names else "There are none to choose from."
