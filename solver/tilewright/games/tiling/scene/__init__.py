"""What to show of a tiling."""

from .drawing import draw, draw_pieces

__all__ = ["draw", "draw_pieces"]
