"""From a file to plain text, however it was saved, and back to how it was saved."""

import os
import re
import sys
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections import Counter
from math import inf
from pathlib import Path

from . import limits
from .errors import InputError

_LINE_END = re.compile("\r\r\n|\r\n?")
_ANY_LINE_END = re.compile(f"({_LINE_END.pattern}|\n)")
_END_OF_FILE = "\x1a\x00"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 - on Windows, the error does not say so
            raise InputError("this is a folder", "Name a file in it.") from None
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
    """Plain text, whatever its encoding and line ends."""
    return plain(_read(content, declared)[0])


def encoded_like(saved: bytes, text: str) -> bytes:
    """Plain `text` in the encoding of `saved`, and with its mark and line ends.

    A character that the encoding lacks is written as an escape, such as `\\u25e4`.
    """
    encoding = _read(saved)[1]
    mark = BOM_UTF8 if saved.startswith(BOM_UTF8) else b""
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if saved.startswith(BOM_UTF16_LE) else "_be"
        mark = "\ufeff".encode(encoding)
    return mark + with_line_ends_of(saved, text).encode(encoding, "backslashreplace")


def with_line_ends_of(saved: bytes, text: str) -> str:
    """A line that `saved` has too ends as it did there, and a new line as most of them did."""
    from difflib import SequenceMatcher

    whole = _read(saved)[0].lstrip("\ufeff")
    body = whole.rstrip(_END_OF_FILE)
    parts = _ANY_LINE_END.split(body)
    old, old_ends = parts[::2], parts[1::2]
    new = text.removesuffix("\n").split("\n")
    ends = [Counter(old_ends or ["\n"]).most_common(1)[0][0]] * len(new)
    if len(set(old_ends)) > 1:
        for start, new_start, size in SequenceMatcher(None, old[:-1], new).get_matching_blocks():
            ends[new_start : new_start + size] = old_ends[start : start + size]
    if old[-1] == new[-1]:  # the last line had no end
        ends[-1] = ""
    return "".join(line + end for line, end in zip(new, ends, strict=True)) + whole[len(body) :]


def _read(content: bytes, declared: str | None = None) -> tuple[str, str]:
    """The text, and its encoding: the first of the known ones that can decode it."""
    from charset_normalizer import from_bytes

    known = ["utf_32", "utf_16", "utf_8", declared or "cp1252", "cp1252", "latin_1"]
    # The library's own choice goes by how like prose a reading is, and a drawing is not prose.
    fits = from_bytes(
        content.removeprefix(BOM_UTF8),
        cp_isolation=known,
        threshold=inf,
        preemptive_behaviour=False,
    )
    ranks = [min(map(known.index, fit.could_be_from_charset)) for fit in fits]
    return str(fits[ranks.index(min(ranks))]), known[min(ranks)]


def plain(text: str) -> str:
    """`text` with one kind of line end, and nothing that an editor put round it."""
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip(_END_OF_FILE))
    if "\x00" in text:
        cure = "Save it as UTF-8 text, or as CSV."
        raise InputError("this is not a text file", cure, kind="not-text")
    if "\n" not in text.strip():  # only then are Unicode's separators the file's own line ends
        text = re.sub("[\x85\u2028\u2029]", "\n", text)
    return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)
