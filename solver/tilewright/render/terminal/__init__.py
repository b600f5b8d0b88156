"""A scene as terminal text: in colour, or in plain letters where colour is not wanted."""

from .page import show

__all__ = ["show"]
