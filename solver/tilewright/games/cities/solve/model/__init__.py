"""CP-SAT: a bound from a relaxation, and an exact model for proofs."""
