"""Users' text, made harmless."""

import unicodedata

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
_IN_ASCII = {
    "×": "x",
    "–": "-",
    "—": "-",
    "\N{MINUS SIGN}": "-",
    "’": "'",
    "“": '"',
    "”": '"',
    "·": ".",
    "…": "~",
    "✓": "v",
    "✗": "x",
    **dict.fromkeys("•●★◆■", "*"),
    **dict.fromkeys("○◇□", "o"),
    **dict.fromkeys("↑▲", "^"),
    **dict.fromkeys("→▶►", ">"),
    **dict.fromkeys("↓▼", "v"),
    **dict.fromkeys("←◀◄", "<"),
    "─": "-",
    "│": "|",
}


def harmless(text: str) -> str:
    """`text` with nothing that a terminal or a viewer would obey, but for its line breaks."""
    return text if text.isprintable() else "".join(map(_harmless, text))


def one_line(text: str) -> str:
    return harmless(text).replace("\n", " ")


def in_ascii(text: str) -> str:
    """The nearest that a terminal without Unicode can show."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", "".join(_IN_ASCII.get(char, char) for char in text))
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    return unaccented.encode("ascii", "replace").decode()


def _harmless(char: str) -> str:
    if char.isspace():
        return char if char == "\n" else " "
    is_obeyed = unicodedata.category(char) in ("Cc", "Cs") or char in _REORDERING
    return "\N{REPLACEMENT CHARACTER}" if is_obeyed else char
