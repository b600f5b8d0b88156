"""From a file to plain text, however it was saved."""

import codecs
import sys
from pathlib import Path

from . import limits
from .errors import InputError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKED_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028")
_END_OF_FILE = "\x1a\x00"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except IsADirectoryError:
        raise InputError("this is a folder", "Name a file in it.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {cause}", "Check the path.") from None
    limits.check_file_size(len(content))
    return content


def read_standard_input() -> bytes:
    try:
        content = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    except (AttributeError, OSError):
        raise InputError("cannot be read", "Pipe a file in, or name one.") from None
    limits.check_file_size(len(content))
    return content


def unpacked(content: bytes) -> bytes:
    """`content`, through gzip if it was packed so."""
    import gzip
    import io
    import zlib

    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the packed file is damaged", "Save or fetch it again.") from None
    limits.check_file_size(len(content))
    return content


def decode(content: bytes) -> str:
    """Plain text, from UTF-8, UTF-16 or UTF-32 with a mark, or Windows-1252."""
    for mark, encoding in _MARKED_ENCODINGS.items():
        if content.startswith(mark):
            return plain(content.decode(encoding, errors="replace"))
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return plain(content.decode())
    except UnicodeDecodeError:
        return plain(content.decode("cp1252", errors="replace"))


def plain(text: str) -> str:
    """`text` with one kind of line end, and nothing that an editor put round it."""
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE)
    if "\x00" in text:
        raise InputError("this is not a text file", "Save it as UTF-8 text, or as CSV.")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text
