"""Users' text, as renderers show it."""

from anyascii import anyascii

from ..answers import printable as one_line

__all__ = ["harmless", "in_ascii", "one_line"]


def harmless(text: str) -> str:
    return "\n".join(map(one_line, text.split("\n")))


def in_ascii(text: str) -> str:
    """The nearest that a terminal without Unicode can show. A size stays a size."""
    return anyascii(text.replace("×", "x"))
