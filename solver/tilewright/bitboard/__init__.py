"""The compiled engine: it enumerates placements, and searches and counts them. It knows no grid."""

from .count.counting import Tally, count_covers
from .cover import Cover, OutOfTimeError
from .find.portfolio import Found, each_cover, find_cover
from .placements import PlacementTable, enumerate_placements

__all__ = [
    "Cover",
    "Found",
    "OutOfTimeError",
    "PlacementTable",
    "Tally",
    "count_covers",
    "each_cover",
    "enumerate_placements",
    "find_cover",
]
