"""The browser page and its local server: a thin front end to the library."""

from .server import Studio

__all__ = ["Studio"]
