"""The largest rectangle among some squares."""

from collections.abc import Collection

from .shapes import Shape, Square


def largest_rectangle(squares: Collection[Square]) -> Shape:
    """The largest upright rectangle within `squares`; empty if there are none."""
    heights: dict[Square, int] = {}
    rising: list[tuple[int, int]] = []  # left column and height of the rectangles still open
    best = (0, 0, 0, 0, 0)
    ends = {(row, column + 1) for row, column in squares}.difference(squares)
    for row, column in sorted([*squares, *ends]):
        height = 0 if (row, column) in ends else heights.get((row - 1, column), 0) + 1
        heights[row, column] = height
        left = column
        while rising and rising[-1][1] >= height:
            left, rows = rising.pop()
            if rows * (column - left) > best[0]:
                best = (rows * (column - left), row - rows + 1, left, rows, column - left)
        if height:
            rising.append((left, height))
    _, top, left, rows, columns = best
    return Shape.rectangle(rows, columns).moved(top, left)
