"""CP-SAT: a bound from a relaxation, and an exact model for proofs."""

from .proving import bound_by_relaxation, improve_in_frame, most_by_relaxation

__all__ = ["bound_by_relaxation", "improve_in_frame", "most_by_relaxation"]
