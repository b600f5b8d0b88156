"""Compiling and caching kernels, and the operations on words that they share."""
