"""Other solvers' formats for tilings, by extension."""

from .burrtools import read_burrtools
from .dlx import write_dlx
from .polycube import read_polycube

READERS = {".xmpuzzle": read_burrtools, ".def": read_polycube}
WRITERS = {".dlx": write_dlx}
