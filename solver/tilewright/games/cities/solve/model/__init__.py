"""CP-SAT: a bound from a census of the spaces, and an exact model for proofs."""

from .proving import bound_by_census, improve_in_frame, most_by_census

__all__ = ["bound_by_census", "improve_in_frame", "most_by_census"]
