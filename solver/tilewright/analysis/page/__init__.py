"""A report as one page, with its pictures, style and script inside it."""

from .view import page_of

__all__ = ["page_of"]
