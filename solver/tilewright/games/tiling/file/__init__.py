"""A tiling file, read and written."""

from .keys import File
from .labels import check_has_date
from .reading import Details, from_drawing, read, read_layout
from .writing import write

__all__ = ["Details", "File", "check_has_date", "from_drawing", "read", "read_layout", "write"]
