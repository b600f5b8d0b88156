"""A tiling file, read and written."""

from .keys import File
from .reading import Details, from_drawing, read, read_layout
from .writing import write

__all__ = ["Details", "File", "from_drawing", "read", "read_layout", "write"]
