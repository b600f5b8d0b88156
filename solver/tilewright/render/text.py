"""Users' text, for a terminal without Unicode."""

from anyascii import anyascii


def in_ascii(text: str) -> str:
    """The nearest ASCII spelling of `text`. A size such as 6×10 becomes 6x10, not 6*10."""
    return anyascii(text.replace("×", "x"))
