"""From bytes to tables: a file's keys and values, before any game has read them."""

from __future__ import annotations

import codecs
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..answers import Json
from . import limits
from .errors import InputError


@dataclass(frozen=True)
class Document:
    tables: Json
    name: str = ""
    """What messages call it: the path as given."""
    text: str = ""
    folder: Path | None = None
    """Where the files that it names are found. Without one, it may name no file."""

    @classmethod
    def parse(cls, text: str, name: str = "", folder: Path | None = None) -> Document:
        with cls({}, name).blamed():
            try:
                return cls(tomllib.loads(text), name, text, folder)
            except tomllib.TOMLDecodeError as error:
                raise InputError(f"this is not valid TOML: {error}", "Mend that line.") from None
            except RecursionError:
                raise InputError(f"the nesting is past the limit of {limits.NESTING}") from None

    def beside(self, path: str) -> Document:
        """Another file that this one names."""
        if self.folder is None:
            raise InputError(f"{path!r} names a file, which is not allowed here", "Paste it in.")
        return read_document(self.folder / path)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this document in any `InputError` raised inside that names no other."""
        try:
            yield
        except InputError as error:
            error.file = error.file or self.name
            raise


def read_document(path: Path) -> Document:
    with Document({}, str(path)).blamed():
        return Document.parse(decode(read_bytes(path)), str(path), path.parent)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", "Check the path.") from None
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"the file is past the limit of {limits.FILE_BYTES // 1000**2} MB")
    return content


def decode(content: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16 with a mark, or Windows-1252."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
