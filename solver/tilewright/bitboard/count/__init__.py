"""Whole counts: on threads or a cluster, with checkpoints."""
