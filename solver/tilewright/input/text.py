"""From a file to plain text, however it was saved."""

import re
import sys
from codecs import BOM_UTF8
from math import inf
from pathlib import Path

from . import limits
from .errors import InputError

_LINE_END = re.compile("\r\r\n|\r\n?")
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


def decode(content: bytes, declared: str | None = None) -> str:
    """Plain text, in the first encoding that fits. UTF-16 and UTF-32 fit only with their mark."""
    from charset_normalizer import from_bytes

    known = ["utf_32", "utf_16", "utf_8", declared or "cp1252", "cp1252", "latin_1"]
    # The library's own choice goes by how like prose a reading is, and a drawing is not prose.
    fits = from_bytes(
        content.removeprefix(BOM_UTF8),
        cp_isolation=known,
        threshold=inf,
        preemptive_behaviour=False,
    )
    return plain(str(min(fits, key=lambda fit: min(map(known.index, fit.could_be_from_charset)))))


def plain(text: str) -> str:
    """`text` with one kind of line end, and nothing that an editor put round it."""
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip(_END_OF_FILE))
    if "\x00" in text:
        raise InputError("this is not a text file", "Save it as UTF-8 text, or as CSV.")
    if "\n" not in text.strip():  # only then are Unicode's separators the file's own line ends
        text = re.sub("[\x85\u2028\u2029]", "\n", text)
    return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)
