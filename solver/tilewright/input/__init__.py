"""The one door for input: text, drawings, sizes and words as people type them, and the limits.

Import `reading.fields` by name: it brings in pydantic, which the command's start-up avoids.
"""

from .document import Document, read_document
from .errors import InputError, Key, at_key, nearest, printable, quoted

__all__ = [
    "Document",
    "InputError",
    "Key",
    "at_key",
    "nearest",
    "printable",
    "quoted",
    "read_document",
]
