"""A tiling file, read and written."""

from .dates import check_has_date
from .dice import check_has_roll
from .families import family
from .keys import File
from .placements import read_layout, read_move
from .reading import Details, from_drawing, how_read, read
from .writing import write

__all__ = [
    "Details",
    "File",
    "check_has_date",
    "check_has_roll",
    "family",
    "from_drawing",
    "how_read",
    "read",
    "read_layout",
    "read_move",
    "write",
]
