"""The rule checker, in plain Python."""

from .checker import check_start, score, verify

__all__ = ["check_start", "score", "verify"]
