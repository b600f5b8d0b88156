"""The library's sentences on a page, where advice about the command's flags is of no use."""

import re

# A later sentence, up to its full stop. One inside a word, as in a file's name, does not end it.
_LATER_SENTENCE = re.compile(r"(?<=\.) (?:[^.\n]|\.(?=\S))*\.?")
_FLAG = re.compile(r" --[a-z]")


def without_flags(text: str) -> str:
    """Leave out, whole, each sentence that names a flag. The first, which is no advice, stays."""
    return _LATER_SENTENCE.sub(lambda it: "" if _FLAG.search(it[0]) else it[0], text)
