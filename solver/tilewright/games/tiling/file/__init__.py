"""A tiling file, read and written."""

from .keys import File
from .labels import check_has_date
from .placements import read_layout, read_move
from .reading import Details, from_drawing, read
from .writing import write

__all__ = [
    "Details",
    "File",
    "check_has_date",
    "from_drawing",
    "read",
    "read_layout",
    "read_move",
    "write",
]
