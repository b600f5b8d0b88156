"""A booklet as a PDF, by matplotlib. Lengths are millimetres from a page's top left corner."""

from .binding import booklet_bytes
from .contents import Chapter, Contents, Entry, Rank, TrueSize
from .grids import largest_scale
from .paper import PAPERS, Paper

__all__ = [
    "PAPERS",
    "Chapter",
    "Contents",
    "Entry",
    "Paper",
    "Rank",
    "TrueSize",
    "booklet_bytes",
    "largest_scale",
]
