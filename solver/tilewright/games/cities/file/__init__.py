"""A Cities file, read and written."""

from .reading import Details, File, read, write

__all__ = ["Details", "File", "read", "write"]
