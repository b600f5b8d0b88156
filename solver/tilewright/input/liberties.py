"""The liberties that a position file may take with TOML, which no parser allows.

People write `extra notches = True`. TOML forbids that, but it can mean only one thing, so the text
is respelt in standard TOML before a parser sees it. Each line keeps its number.
"""

import re

# A string may be left open, so that no text is ever scanned twice.
_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
STRING_OR_COMMENT = re.compile(rf"{_STRING}|#(?P<comment>[^\n]*+)", re.DOTALL)
"""Each branch begins with a literal, outside any group, which lets `re` skip quickly to it."""

_LIBERTIES = re.compile(
    STRING_OR_COMMENT.pattern
    + r"|(?<![^\n\x85\u2028])[^\S\n\x85\u2028]*+(?P<key>\w[\w ×-]*+)(?==)"
    + r"|(?<==)(?P<truth>[ \t]*+(?i:true|false))\b"
    + r"|(?P<line_end>[\x85\u2028]++)|(?P<space>[^\S\n \t\x85\u2028]++)"
    + r"|[\w \t]{8,}+",  # no liberty, but skipping a long run at once is quicker
    re.DOTALL,
)


def in_standard_form(text: str) -> str:
    return _LIBERTIES.sub(_respelt, text)


def _respelt(match: re.Match[str]) -> str:
    match match.lastgroup:
        case "key" if not re.fullmatch(r"[A-Za-z0-9_-]+ *", match["key"]):
            return f'"{match["key"].strip()}" '
        case "key":
            return match["key"].rjust(len(match[0]))
        case "truth":
            return match[0].lower()
        case "comment":
            return match[0] if match[0].expandtabs().isprintable() else "#"
        case "line_end" | "space":
            return ("\n" if match["line_end"] else " ") * len(match[0])
    return match[0]
