"""The `tilewright` command: a thin front end to the library."""

from .app import main

__all__ = ["main"]
