"""The compiled parts: a board in words of bits, the exact search and its bounds, and playouts."""
