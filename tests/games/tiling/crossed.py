"""Puzzles that cross the rules of tilings with each other, on every grid.

Each is a board cut up into its own pieces, as a toy is, under a random half of `RULES`. To add a
rule, teach it to `real_space.Puzzle`, and list here a function that puts it on a puzzle.
"""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import product

from tests.games.tiling.real_space import HALVES, MOST_LAYOUTS, Piece, Puzzle, at_origin, centre

BOXES = {
    "squares": [(3, 4), (4, 4), (2, 6), (3, 3)],
    "half-squares": [(2, 2), (2, 3)],
    "hexagons": [(3, 7), (4, 6)],
    "triangles": [(2, 6), (3, 4)],
    "cubes": [(2, 2, 3), (2, 2, 2)],
    "spheres": [(2, 2, 3), (2, 2, 2)],
}
GRIDS = [*BOXES, "squares", "squares"]
PRICES = [0, 0.1, 0.2, 0.35, 2]
FARTHEST_NEIGHBOUR = {"half-squares": 0.48, "triangles": 0.58}


def with_faces(puzzle, chance):
    """A second face, most often of another area."""
    faces = (_face(_cut_up(puzzle.grid, puzzle.board, chance)[0], puzzle.grid) for _ in range(99))
    return _with_each_piece(
        puzzle, lambda piece: {"faces": chance.sample([*piece.faces, next(faces)], 2)}
    )


def with_colours(puzzle, chance):
    def painted(cells, palette):
        """Where a square is cut in halves, it still has one colour."""
        axes = 2 if puzzle.grid == "half-squares" else None
        colours = {at[:axes]: chance.choice(palette) for at in cells}
        return {at: colours[at[:axes]] for at in cells}

    board = {
        at: (puzzle.board[at][0], colour) for at, colour in painted(puzzle.board, "aab.").items()
    }
    return _with_each_piece(
        replace(puzzle, board=board),
        lambda piece: {"faces": [painted(face, "ab....") for face in piece.faces]},
    )


def with_wrap(puzzle, chance):
    return replace(puzzle, wrap=chance.choice(["columns", "rows", "both"]))


def with_apart(puzzle, chance):
    """Pieces that keep apart need room, so some go and most cells may stay empty."""
    board = {at: (chance.random() < 0.8, colour) for at, (_, colour) in puzzle.board.items()}
    pieces = dict(list(puzzle.pieces.items())[: chance.randint(2, 3)])
    return replace(puzzle, board=board, pieces=pieces, apart=chance.choice(["edges", "corners"]))


def with_ranges(puzzle, chance):
    counts = [1, 1, 2, [0, 1], [0, 2], [1, 2], "any"]
    return _with_each_piece(puzzle, lambda _: {"count": chance.choice(counts)})


def with_turns(puzzle, chance):
    turns = ["rotate", "mirror", "fixed"]
    return _with_each_piece(puzzle, lambda _: {"turn": chance.choice(turns)})


def with_optional_cells(puzzle, chance):
    """A piece may go too. The first cell stays, as a drawing of triangles needs one arrow."""
    axes = 2 if puzzle.grid == "half-squares" else None
    places = list(dict.fromkeys(at[:axes] for at in puzzle.board))[1:]
    optional = chance.sample(places, len(places) // 3)
    board = {at: (was or at[:axes] in optional, c) for at, (was, c) in puzzle.board.items()}
    pieces = list(puzzle.pieces.items())
    return replace(puzzle, board=board, pieces=dict(pieces[chance.randint(0, len(pieces) > 1) :]))


def with_prices_and_values(puzzle, chance):
    axes = 2 if puzzle.grid == "half-squares" else None
    values = {at[:axes]: chance.choice([0, 0, 0.1, 2, -1.5]) for at in puzzle.board}
    return _with_each_piece(
        replace(puzzle, values={at: values[at[:axes]] for at in puzzle.board}),
        lambda _: {"cost": chance.choice(PRICES), "value": chance.choice([0.7, 1, 4.25, -2])},
    )


def with_mosaic(puzzle, chance):
    """The board is painted in two or three patches. A piece of one cell fills what is left."""
    axes = 2 if puzzle.grid == "half-squares" else None
    places = sorted(
        {at[:axes] for at in puzzle.board}, key=lambda at: at[:: chance.choice([1, -1])]
    )
    first, last = sorted(chance.sample(range(1, len(places) + 1), 2))
    painted = {at: "ab"[first <= number < last] for number, at in enumerate(places)}
    board = {at: (is_optional, painted[at[:axes]]) for at, (is_optional, _) in puzzle.board.items()}
    pieces = {
        name: replace(
            piece,
            faces=[dict.fromkeys(face, ".") for face in piece.faces],
            count=chance.choice([[0, 1], [0, 2]]),
            by_colour={"b": {"count": chance.choice([0, 1, "any"]), "cost": chance.choice(PRICES)}},
        )
        for name, piece in puzzle.pieces.items()
    }
    least = list(puzzle.board)[: 2 if axes else 1]
    pieces["Z"] = Piece([_face(least, puzzle.grid)], [0, 3], "free", 1)
    return replace(puzzle, board=board, pieces=pieces, mosaic=True)


def with_budget(puzzle, chance):
    """It is just enough for some tiling, and where it can be, too little for another."""
    costs = sorted({puzzle.cost(tiling) for tiling in puzzle.layouts()})
    return replace(puzzle, budget=float(chance.choice(costs[:-1] or costs or [3])))


def with_a_laid_piece(puzzle, chance):
    moves = [move for move in puzzle.moves if puzzle.has_copy_for(move, ())]
    return replace(puzzle, laid=tuple(chance.sample(moves, min(len(moves), 1))))


RULES = [
    with_faces,
    with_colours,
    with_wrap,
    with_apart,
    with_ranges,
    with_turns,
    with_optional_cells,
    with_prices_and_values,
    with_mosaic,
    with_budget,
    with_a_laid_piece,
]
"""In the order in which they are put on."""


def rules_on(grid):
    return [rule for rule in RULES if grid == "squares" or rule not in (with_wrap, with_apart)]


def plan(seed):
    """The grid and the rules. A grid's next turn has just the rules that this one lacks."""
    turn, place = divmod(seed, len(GRIDS))
    grid, chance = GRIDS[place], random.Random(f"{turn // 2} {place}")
    return grid, [rule for rule in rules_on(grid) if (chance.random() < 0.5) == turn % 2]


@cache
def crossed_puzzle(seed):
    """With its tilings, which are few. Only one puzzle in seven may have none."""
    (grid, rules), chance = plan(seed), random.Random(seed)
    box = chance.choice(BOXES[grid])
    while True:
        puzzle = _plain_puzzle(grid, box, chance)
        for rule in rules:
            puzzle = rule(puzzle, chance)
        # Pieces that are alike in every way can be paired variously; that has a test of its own.
        kinds = {(piece.ways(grid), tuple(piece.range())) for piece in puzzle.pieces.values()}
        if len(kinds) == len(puzzle.pieces):
            tilings = puzzle.layouts()
            if len(tilings) == MOST_LAYOUTS:
                box = (*box[:-1], max(box[-1] - 1, 2))
            elif tilings or seed % 7 == 0:
                return puzzle, tilings


def _plain_puzzle(grid, box, chance):
    cells = list(product(*map(range, box)))
    if grid == "hexagons":
        cells = [at for at in cells if sum(at) % 2 == 0]
    if grid == "half-squares":
        cells = [(*square, quarter) for square in cells for quarter in range(4)]
    pieces = {
        name: Piece([_face(patch, grid)], 1, "free", chance.randint(0, 5))
        for name, patch in zip("ABCDEFGHIJKLMNOP", _cut_up(grid, cells, chance), strict=False)
    }
    return Puzzle(grid, dict.fromkeys(cells, (False, ".")), pieces)


def _cut_up(grid, cells, chance):
    """Into connected patches of up to five cells, or five half-squares."""
    parts = [[at] for at in cells]
    if grid == "half-squares":
        parts = [
            [(*square, quarter) for quarter in HALVES[half]]
            for square in sorted({at[:2] for at in cells})
            for half in chance.choice([("NW", "SE"), ("NE", "SW")])
        ]
    chance.shuffle(parts)
    patches = []
    while parts:
        patches.append(patch := parts.pop())
        for _ in range(chance.randint(1, 4)):
            beside = (p for p in parts if any(_touch(*two, grid) for two in product(p, patch)))
            if part := next(beside, None):
                parts.remove(part)
                patch += part
    return patches


@cache
def _touch(one, other, grid):
    return math.dist(centre(one, grid), centre(other, grid)) < FARTHEST_NEIGHBOUR.get(grid, 1.01)


def _face(cells, grid):
    return dict.fromkeys(at_origin(cells, grid), ".")


def _with_each_piece(puzzle, changes):
    pieces = {name: replace(piece, **changes(piece)) for name, piece in puzzle.pieces.items()}
    return replace(puzzle, pieces=pieces)
