"""A file's keys and values, before any game has read them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..answers import Json
from .errors import InputError, in_file, quoted
from .notices import notices_about
from .text import decode, read_bytes

STANDARD_INPUT = Path("/dev/stdin")
"""It leads to a file where the shell has put one there with `<`."""


@dataclass(frozen=True)
class Document:
    tables: Json
    name: str = ""
    """What messages call it: the path as given."""
    text: str = ""
    """The TOML that the tables were read from, if they were."""
    folder: Path | None = None
    """Where the files that it names are found. Without one, it may name no file."""
    saved: bytes = field(default=b"", repr=False)
    """The text as it was saved, in its own encoding and with its own line ends."""
    included: set[Path] = field(default_factory=set, compare=False)
    """The files that `beside` has read."""
    is_picture: bool = False
    """It has no tables: `saved` is a PNG or a JPEG, which the game reads as its options say."""

    @classmethod
    def parse(cls, text: str, name: str = "", folder: Path | None = None) -> Document:
        from .toml import parse_toml

        with in_file(name):
            return cls(parse_toml(text), name, text, folder)

    def beside(self, path: str) -> Document:
        """Another file that this one names."""
        if self.folder is None:
            cause = f"{quoted(path)} names a file, which is not allowed here"
            raise InputError(cause, "Paste it in.")
        if not is_file(self.folder / path):
            raise InputError(f"there is no file {quoted(path)} beside this one", "Check the path.")
        self.included.add(self.folder / path)
        return read_document(self.folder / path)

    @property
    def file(self) -> Path | None:
        """The file that it was read from, if there is one."""
        path = STANDARD_INPUT if self.name == "standard input" else Path(self.name)
        return path if is_file(path) else None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this document and its line in any `InputError` raised inside that names no other."""
        try:
            with notices_about(self.name):
                yield
        except InputError as error:
            from .toml import line_of

            if not error.file:
                error.file = self.name
                error.line = error.line or line_of(self.text, error.key, error.excerpt)
            raise


def read_document(path: Path) -> Document:
    with in_file(str(path)):
        return Document.parse(decode(read_bytes(path)), str(path), path.parent)


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this says no to a name that is too long to look up."""
    try:
        return path.is_file()
    except OSError:
        return False
