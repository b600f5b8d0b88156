"""The compiled engine: it enumerates placements, and searches and counts them. It knows no game."""

from .counting import Tally, count_covers
from .cover import Cover, OutOfTimeError
from .finding import Found, each_cover, find_cover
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
