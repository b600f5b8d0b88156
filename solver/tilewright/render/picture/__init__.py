"""A scene as PNG, SVG or PDF, by matplotlib."""

from .figures import figure_bytes, house_style
from .page import picture_bytes
from .plotting import plot_scene
from .saving import save_picture

__all__ = [
    "figure_bytes",
    "house_style",
    "picture_bytes",
    "plot_scene",
    "save_picture",
]
