"""The compiled parts: a board in words of bits, the exact search, and quick playouts."""
