"""The compiled engine: it enumerates placements, and searches and counts them. It knows no game."""

from .cover import Cover, OutOfTimeError
from .search import Found, Tally, count_covers, each_cover, find_cover
from .table import Grid, Table, enumerate_placements

__all__ = [
    "Cover",
    "Found",
    "Grid",
    "OutOfTimeError",
    "Table",
    "Tally",
    "count_covers",
    "each_cover",
    "enumerate_placements",
    "find_cover",
]
