"""The compiled exact cover engine, which knows no game and no particular grid.

`placements` lists the options and `cover` poses the problem. `find` looks for one solution, `count`
counts them all, and both build on `sweep`. `proofs` refutes without a search, and `deduce` models a
person. A *step* is a unit of work that is the same on every machine.

Only the problem and its results are exported here. A search is imported from its own module, so
that a game which never runs it does not wait for it to load.
"""

from .count.tally import Tally
from .cover import Cover, OutOfTimeError
from .find.resumable import Found
from .placements import PlacementTable, enumerate_placements

__all__ = ["Cover", "Found", "OutOfTimeError", "PlacementTable", "Tally", "enumerate_placements"]
