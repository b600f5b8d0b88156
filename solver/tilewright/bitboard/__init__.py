"""The compiled exact cover engine, which knows no game and no particular grid.

`placements` lists the options and `cover` poses the problem. `find` looks for one solution, `count`
counts them all, and both build on `sweep`. `proofs` refutes without a search, and `deduce` models a
person. A *step* is a unit of work that is the same on every machine.
"""

from .count.counting import Tally, count_covers
from .cover import Cover, OutOfTimeError
from .find.portfolio import each_cover, find_cover
from .find.resumable import Found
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
