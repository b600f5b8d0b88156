"""Finding a key in TOML text, which no parser's result tells."""

from collections.abc import Iterator

from .errors import Key
from .toml import TOKEN
from .words import fold

_Path = tuple[str, ...]
_Entry = tuple[_Path, int]

_MOST_SEARCHED = 200_000
"""Characters. Further on, a message gives only the key: a refusal must be quick."""


def find_key(text: str, key: Key) -> int | None:
    """Where in valid TOML `key` stands, or else the longest part of it that is there."""
    wanted = tuple(map(fold, key))
    found, longest = None, 0
    for path, offset in _Outline(text).entries():
        if len(path) > longest and path == wanted[: len(path)]:
            found, longest = offset, len(path)
        if longest == len(wanted):
            return found
    return found if len(text) <= _MOST_SEARCHED else None


class _Outline:
    """Walks valid TOML, and gives the folded path and the offset of each key and list item."""

    def __init__(self, text: str) -> None:
        self._tokens = TOKEN.finditer(text, 0, _MOST_SEARCHED)
        self._token = ""
        self._offset = 0
        self._last_table: dict[_Path, int] = {}
        self._advance()

    def entries(self) -> Iterator[_Entry]:
        table: _Path = ()
        while self._skip_to_content():
            if self._token == "[":
                offset = self._offset
                table = self._header()
                yield from ((table[: end + 1], offset) for end in range(len(table)))
            else:
                yield from self._pair(table)

    def _advance(self) -> None:
        match = next(self._tokens, None)
        self._token, self._offset = (match[0], match.start()) if match else ("", 0)

    def _skip_to_content(self) -> bool:
        while self._token.startswith(("\n", "#", ",")):
            self._advance()
        return bool(self._token)

    def _key(self, end: str) -> list[str]:
        """The steps of a dotted key, up to and over the token that ends it."""
        steps = [""]
        while self._token not in (end, ""):
            if self._token == ".":
                steps.append("")
            else:
                steps[-1] += fold(self._token.strip("\"'"))
            self._advance()
        self._advance()
        return steps

    def _header(self) -> _Path:
        self._advance()
        if starts_item := self._token == "[":
            self._advance()
        *parents, last = self._key("]")
        path: _Path = ()
        for step in parents:
            path += (step,)
            if path in self._last_table:
                path += (str(self._last_table[path]),)
        path += (last,)
        if not starts_item:
            return path
        self._advance()
        self._last_table[path] = self._last_table.get(path, -1) + 1
        return (*path, str(self._last_table[path]))

    def _pair(self, path: _Path) -> Iterator[_Entry]:
        offset = self._offset
        for step in self._key("="):
            path += (step,)
            yield path, offset
        yield from self._value(path)

    def _value(self, path: _Path) -> Iterator[_Entry]:
        if self._token not in ("[", "{"):
            while self._token[:1] not in ("", "\n", "#", ",", "]", "}"):
                self._advance()
            return
        is_list, index = self._token == "[", 0
        self._advance()
        while self._skip_to_content() and self._token not in ("]", "}"):
            if is_list:
                yield (*path, str(index)), self._offset
                yield from self._value((*path, str(index)))
                index += 1
            else:
                yield from self._pair(path)
        self._advance()
