"""Short ways to write the puzzles that the tests use."""

import tilewright
from tilewright.games.tiling.solve.problem import Problem


def with_set(board, name, more="", **options):
    return tilewright.loads(f'board = "{rows(board)}"\npieces = "{name}"\n{more}', **options)


def with_any(board, *shapes, **options):
    tables = [f'[pieces.p{n}]\nshape = "{rows(shape)}"' for n, shape in enumerate(shapes)]
    text = "\n".join([f'board = "{rows(board)}"', 'count = "any"', *tables])
    return tilewright.loads(text, **options)


def cover_of(puzzle):
    return Problem.of(puzzle.position).cover


def rows(drawing):
    return drawing.replace("/", "\\n")
