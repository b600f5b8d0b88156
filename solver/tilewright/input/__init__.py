"""Reading input: text, drawings, sizes and words as people type them, and the limits.

Import `input.fields` by name: it brings in pydantic, which the command's start-up avoids.
"""

from ..answers import printable
from .document import Document, read_document
from .errors import InputError, Key, at_key, nearest, quoted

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
