"""Small puzzles on every grid and under every rule, and their answers by the plainest search.

Cells are their centres in real space, and are turned by matrices. It uses none of the package.
"""

import json
import math
import random
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import count, islice, permutations, product

import numpy as np

ROOT = math.sqrt(3) / 2
BOXES = {
    "squares": [(2, 4), (3, 3), (3, 4), (1, 6), (4, 2)],
    "hexagons": [(3, 5), (2, 7), (3, 7)],
    "triangles": [(2, 3), (2, 5), (3, 3), (2, 6)],
    "cubes": [(2, 2, 2), (2, 2, 3), (1, 3, 3), (2, 1, 4)],
    "spheres": [(2, 2, 2), (2, 3, 3), (2, 2, 3)],
}
COUNTS = ["any", "any", "any", 1, 1, 2, [0, 1], [0, 2], [1, 3]]
MOST_LAYOUTS = 300
QUARTERS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)]) / 3
"""On half-squares a cell is a row, a column and one of these, clockwise from the top."""
HALVES = {"NW": (0, 3), "NE": (0, 1), "SW": (2, 3), "SE": (1, 2)}
SIGNS = {"NW": "◤", "NE": "◥", "SW": "◣", "SE": "◢"}


def centre(place, grid):
    """Triangles point up where row and column add up to an even number."""
    if grid == "half-squares":
        return place[:2] + QUARTERS[place[2]]
    *layers, row, column = place
    if grid == "hexagons":
        return np.array([row * ROOT, column / 2])
    if grid == "triangles":
        return np.array([(row + (1 if (row + column) % 2 else 2) / 3) * ROOT, column / 2])
    if grid == "spheres":
        return np.array([layers[0] * math.sqrt(0.5), row + layers[0] / 2, column + layers[0] / 2])
    return np.array(place, float)


@cache
def matrices(grid, turn="mirror"):
    if grid in ("cubes", "spheres"):
        signs = product((1, -1), repeat=3)
        found = [np.diag(s)[list(order)] for s in signs for order in permutations(range(3))]
        if grid == "spheres":
            half = math.sqrt(0.5)
            eighth = np.array([[1, 0, 0], [0, half, half], [0, -half, half]])
            found = [eighth.T @ matrix @ eighth for matrix in found]
    else:
        turns = 4 if grid.endswith("squares") else 6
        angles = [2 * math.pi * n / turns for n in range(turns)]
        found = [
            np.array([[math.cos(a), math.sin(a)], [-math.sin(a), math.cos(a)]]) @ np.diag([1, flip])
            for flip in (1, -1)
            for a in angles
        ]
    if turn == "rotate" or (turn == "free" and len(found) == 48):
        return [matrix for matrix in found if np.linalg.det(matrix) > 0]
    return found[:1] if turn == "fixed" else found


def place_at(point, grid):
    if grid == "half-squares":
        return *map(round, point), int(np.argmax(QUARTERS @ (point - np.round(point))))
    if grid == "hexagons":
        return round(point[0] / ROOT), round(2 * point[1])
    if grid == "triangles":
        return math.floor(point[0] / ROOT), round(2 * point[1])
    if grid == "spheres":
        layer = round(point[0] / math.sqrt(0.5))
        return layer, round(point[1] - layer / 2), round(point[2] - layer / 2)
    return tuple(map(round, point))


def turned(places, matrix, grid):
    """About the origin, or among triangles about a corner of the first."""
    return [place_at(matrix @ centre(place, grid), grid) for place in places]


def shifts(places, target, grid):
    """The places moved so that the first is on the target; None if that is out of step."""
    step = [to - at for to, at in zip(target, places[0], strict=True)]
    if grid in ("hexagons", "triangles") and sum(step) % 2:
        return None
    if grid == "half-squares" and step[-1]:
        return None
    return [tuple(at + by for at, by in zip(place, step, strict=True)) for place in places]


def at_origin(places, grid):
    corner = [min(axis) for axis in zip(*places, strict=True)]
    corner[-1] -= sum(corner) % 2 if grid in ("hexagons", "triangles") else 0
    corner[-1] *= grid != "half-squares"
    return [tuple(at - by for at, by in zip(place, corner, strict=True)) for place in places]


def turned_face(face, matrix, grid):
    return dict(zip(at_origin(turned(face, matrix, grid), grid), face.values(), strict=True))


@dataclass(frozen=True)
class Piece:
    faces: list
    """Each is the colour at each place, with "." for any."""
    count: object
    turn: str
    cost: float
    value: float = 0
    by_colour: dict = field(default_factory=dict)
    """In a mosaic, the `count` and the `cost` of the colours that have their own."""

    def range(self, is_supply=False):
        if self.count == "any":
            return 0, math.inf
        return (
            self.count
            if isinstance(self.count, list)
            else (self.count * (not is_supply), self.count)
        )

    def ways(self, grid, first=None):
        faces = self.faces if first is None else [turned_face(f, first, grid) for f in self.faces]
        turns = matrices(grid, self.turn)
        return frozenset(frozenset(turned_face(f, m, grid).items()) for f in faces for m in turns)


@dataclass(frozen=True)
class Puzzle:
    grid: str
    board: dict
    """Whether each place may stay empty, and its colour."""
    pieces: dict
    wrap: str = ""
    apart: str = ""
    laid: tuple = ()
    values: dict = field(default_factory=dict)
    """By cell. On half-squares, each quarter has its square's value, and earns a quarter of it."""
    budget: float | None = None
    mosaic: bool = False

    @cached_property
    def stock(self):
        """The piece for each name and, in a mosaic, each colour."""
        colours = {colour for _, colour in self.board.values()} if self.mosaic else [None]
        return {
            (name, colour): replace(piece, **piece.by_colour.get(colour, {}))
            for name, piece in self.pieces.items()
            for colour in colours
        }

    def kind(self, move):
        name, cells = move
        return name, self.board[min(cells)][1] if self.mosaic else None

    def cost(self, layout):
        return sum(Fraction(str(self.stock[self.kind(move)].cost)) for move in layout)

    def affords(self, layout):
        return self.budget is None or self.cost(layout) <= Fraction(str(self.budget))

    def has_copy_for(self, move, layout):
        used = sum(self.kind(other) == self.kind(move) for other in layout)
        return used < self.stock[self.kind(move)].range()[1] and self.affords([*layout, move])

    def terms(self, name):
        """What a piece must share with its mirror twin."""
        own = (piece for (other, _), piece in self.stock.items() if other == name)
        return tuple((*p.range(), None if self.budget is None else p.cost) for p in own)

    @cached_property
    def periods(self):
        ends = [max(axis) + 1 for axis in zip(*self.board, strict=True)]
        return [end * (self.wrap in (axis, "both")) for end, axis in zip(ends, ("rows", "columns"))]  # noqa: B905

    def wrapped(self, place):
        if not self.wrap:
            return place
        return tuple(at % n if n else at for at, n in zip(place, self.periods, strict=True))

    @cached_property
    def moves(self):
        found = set()
        for name, piece in self.pieces.items():
            for way, target in product(piece.ways(self.grid), self.board):
                places, colours = zip(*way, strict=True)
                cells = list(map(self.wrapped, shifts(places, target, self.grid) or ()))
                if len(self.board.keys() & cells) == len(way):
                    pairs = zip(colours, (self.board[cell][1] for cell in cells), strict=True)
                    if self.mosaic and len({self.board[cell][1] for cell in cells}) > 1:
                        continue
                    if all("." in pair or pair[0] == pair[1] for pair in pairs):
                        found.add((name, frozenset(cells)))
        return sorted(found, key=lambda move: (move[0], sorted(move[1])))

    def reach(self, cells):
        """All that no other piece may then cover."""
        if not self.apart:
            return cells
        steps = [s for s in product((-1, 0, 1), repeat=2) if self.apart == "corners" or 0 in s]
        return {self.wrapped((r + down, c + right)) for r, c in cells for down, right in steps}

    def layouts(self, is_supply=False, leaves_gaps=False):
        ranges = {kind: piece.range(is_supply) for kind, piece in self.stock.items()}
        starting_at = {at: [move for move in self.moves if min(move[1]) == at] for at in self.board}

        def grow(layout, left, barred):
            used = Counter(map(self.kind, layout))
            if not self.affords(layout):
                return
            if not left:
                if all(used[kind] >= least for kind, (least, _) in ranges.items()):
                    yield frozenset(layout)
                return
            first = min(left)
            if leaves_gaps or self.board[first][0]:
                yield from grow(layout, left - {first}, barred)
            for name, cells in starting_at[first]:
                fits = cells <= left and not cells & barred
                if fits and used[kind := self.kind((name, cells))] < ranges[kind][1]:
                    yield from grow(
                        [*layout, (name, cells)], left - cells, barred | self.reach(cells)
                    )

        covered = frozenset().union(*(cells for _, cells in self.laid))
        return list(
            islice(grow(self.laid, self.board.keys() - covered, self.reach(covered)), MOST_LAYOUTS)
        )

    def symmetries(self):
        """Each as the image of every cell, and of every piece's name."""
        grid, places = self.grid, list(self.board)
        names = {(p.ways(grid), self.terms(name)): name for name, p in self.pieces.items()}
        for matrix in matrices(grid):
            if self.wrap and not np.allclose(abs(matrix) @ self.periods, self.periods):
                continue
            renamed = {
                n: names.get((p.ways(grid, matrix), self.terms(n))) for n, p in self.pieces.items()
            }
            keeps_names = all(old == new for old, new in renamed.items())
            if None in renamed.values() or not (keeps_names or np.linalg.det(matrix) < 0):
                continue
            for target in places:
                moved = shifts(turned(places, matrix, grid), target, grid) or ()
                image = dict(zip(places, map(self.wrapped, moved), strict=False))
                keeps_board = {new: self.board[old] for old, new in image.items()} == self.board
                if keeps_board and mapped(self.laid, image, renamed) == set(self.laid):
                    yield image, renamed

    def classes(self, layouts):
        symmetries, left, found = list(self.symmetries()), set(layouts), []
        while left:
            found.append(alike := [left.pop()])
            for layout in alike:
                images = {mapped(layout, *symmetry) for symmetry in symmetries} & left
                alike += images
                left -= images
        return found

    def optimum(self, goal):
        share = Fraction(1, 4 if self.grid == "half-squares" else 1)
        worth = {
            "most-cells": lambda name, cells: len(cells) * share,
            "least-cost": lambda *move: self.cost([move]),
            "most-value": lambda name, cells: (
                Fraction(str(self.pieces[name].value))
                + share * sum(Fraction(str(self.values.get(cell, 0))) for cell in cells)
            ),
        }.get(goal, lambda name, cells: 1)
        is_most = goal.startswith("most")
        ranges = {kind: piece.range(is_supply=True) for kind, piece in self.stock.items()}
        known = {}

        def best(layout, left, barred):
            """The worth of the best way to go on. Layouts that leave the same are tried once."""
            used = Counter(map(self.kind, layout))
            if (state := (left, barred & left, frozenset(used.items()))) in known:
                return known[state]
            if not left:
                return (
                    0 if all(used[kind] >= least for kind, (least, _) in ranges.items()) else None
                )
            first, found = min(left), []
            if is_most or self.board[first][0]:
                found.append(best(layout, left - {first}, barred))
            for move in self.moves:
                cells = move[1]
                if (
                    min(cells) == first
                    and cells <= left
                    and not cells & barred
                    and self.has_copy_for(move, layout)
                ):
                    rest = best([*layout, move], left - cells, barred | self.reach(cells))
                    found.append(None if rest is None else rest + worth(*move))
            values = (value for value in found if value is not None)
            return known.setdefault(state, (max if is_most else min)(values, default=None))

        covered = frozenset().union(*(cells for _, cells in self.laid))
        rest = best(self.laid, frozenset(self.board) - covered, frozenset(self.reach(covered)))
        return None if rest is None else float(rest + sum(worth(*move) for move in self.laid))

    def turned(self, matrix):
        """For a board that does not wrap. The pieces come in the other order."""
        image = dict(zip(self.board, turned_face(self.board, matrix, self.grid), strict=True))
        pieces = {
            name: replace(piece, faces=[turned_face(f, matrix, self.grid) for f in piece.faces])
            for name, piece in reversed(self.pieces.items())
        }
        laid = tuple(mapped(self.laid, image, {name: name for name in pieces}))
        board = turned_face(self.board, matrix, self.grid)
        values = {image[cell]: value for cell, value in self.values.items()}
        return replace(self, board=board, pieces=pieces, laid=laid, values=values)

    def written(self, cells):
        """A placement's `cells`, and on half-squares its `halves`."""
        if self.grid != "half-squares":
            return {"cells": sorted(cells)}
        squares = {}
        for row, column, quarter in sorted(cells):
            squares.setdefault((row, column), []).append(quarter)
        named = {quarters: half for half, quarters in HALVES.items()}
        return {
            "cells": [at for at, own in squares.items() if len(own) == 4],
            "halves": [[*at, named[tuple(own)]] for at, own in squares.items() if len(own) == 2],
        }

    def layout_of(self, placements):
        """From an answer's placements."""

        def cells(placement):
            if self.grid != "half-squares":
                return map(tuple, placement["cells"])
            halves = [(r, c, q) for r, c, half in placement.get("halves", ()) for q in HALVES[half]]
            return halves + [(r, c, q) for r, c in placement.get("cells", ()) for q in range(4)]

        return frozenset((each["piece"], frozenset(cells(each))) for each in placements)

    def text(self):
        def face(colours, optional=()):
            signs = "^v" if self.grid == "triangles" else "##"
            marks = {at: "?" if at in optional else signs[sum(at) % 2] for at in colours}
            if self.grid == "half-squares":
                marks = {at[:2]: mark for at, mark in marks.items()}
                marks |= {(r, c): SIGNS[half] for r, c, half in self.written(colours)["halves"]}
                colours = {at[:2]: colour for at, colour in colours.items()}
            has_colours = set(colours.values()) != {"."}
            return {"shape": drawing(marks)} | (
                {"colours": drawing(colours)} if has_colours else {}
            )

        optional = [at for at, (may_stay_empty, _) in self.board.items() if may_stay_empty]
        board = face({at: colour for at, (_, colour) in self.board.items()}, optional)
        tables = {"grid": self.grid, "board": board.pop("shape"), **board}
        tables |= {
            key: getattr(self, key) for key in ("wrap", "apart", "mosaic") if getattr(self, key)
        }
        tables |= {} if self.budget is None else {"budget": self.budget}
        if self.values:
            axes = 2 if self.grid == "half-squares" else None
            words = {at[:axes]: f" {self.values.get(at, '.')} " for at in self.board}
            box = product(*(range(max(axis) + 1) for axis in zip(*words, strict=True)))
            blanks = {at: "" if self.grid == "hexagons" and sum(at) % 2 else " . " for at in box}
            tables["values"] = drawing(blanks | words)

        def by_colour(name, key):
            own = {c: getattr(p, key) for (n, c), p in self.stock.items() if n == name}
            return own if self.pieces[name].by_colour else getattr(self.pieces[name], key)

        tables["placements"] = [{"piece": n, **self.written(cells)} for n, cells in self.laid]
        tables["pieces"] = {
            name: {
                "faces": list(map(face, p.faces)),
                "count": by_colour(name, "count"),
                "turn": p.turn,
                "cost": by_colour(name, "cost"),
                "value": p.value,
            }
            for name, p in self.pieces.items()
        }
        return "\n".join(f"{key} = {toml(value)}" for key, value in tables.items())


def mapped(layout, image, renamed):
    return frozenset((renamed[name], frozenset(map(image.get, cells))) for name, cells in layout)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def drawing(marks):
    *layers, rows, columns = (range(max(axis) + 1) for axis in zip(*marks, strict=True))
    return "\n\n".join(
        "\n".join("".join(marks.get((*at, r, c), ".") for c in columns) for r in rows)
        for at in product(*layers)
    )


def _random_puzzle(grid, chance):
    box = product(*map(range, chance.choice(BOXES[grid])))
    places = [at for at in box if grid != "hexagons" or sum(at) % 2 == 0]
    if grid == "spheres" and chance.random() < 0.6:
        side = max(at[1] for at in places)
        places = [at for at in places if at[0] + max(at[1:]) <= side]
    if chance.random() < 0.3:
        places.remove(chance.choice(places[1:-1]))
    wrap, apart = "", ""
    if grid == "squares":
        wrap = chance.choice(["", "", "columns", "rows", "both"])
        apart = chance.choice(["", "", "edges", "corners"])
    palette = chance.choice([".", ".", "ab.", "a.."])
    gaps = chance.choice([1, 1, 0.8] if apart else [0, 0, 0, 0.2])
    is_chequered = palette != "." and chance.random() < 0.5
    board = {
        at: (
            chance.random() < gaps and (at != places[0] or grid == "squares"),
            "ab"[sum(at) % 2] if is_chequered else chance.choice(palette),
        )
        for at in places
    }

    def face():
        cells = [chance.choice(places)]
        for _ in range(chance.choice([0, 1, 1, 1, 2, 2, 3])):
            rest = sorted(set(places) - set(cells))
            near = [math.dist(centre(at, grid), centre(cells[-1], grid)) for at in rest]
            limit = min(near, default=0) + chance.choice([0.01] * 9 + [1])
            cells += chance.choices(
                [at for at, far in zip(rest, near, strict=True) if far < limit] or cells[:1]
            )
        return {at: chance.choice(palette + "..") for at in at_origin(cells, grid)}

    pieces = {}
    for name in "PQR"[: chance.randint(1, 3)]:
        faces = [face() for _ in range(chance.choice([1, 1, 1, 2]))]
        turn = chance.choice(["free", "free", "rotate", "mirror", "fixed"])
        pieces[name] = Piece(faces, chance.choice(COUNTS), turn, chance.randint(0, 5))
    if chance.random() < 0.4:
        mirror = next(matrix for matrix in matrices(grid) if np.linalg.det(matrix) < 0)
        twin = [turned_face(each, mirror, grid) for each in pieces["P"].faces]
        pieces["T"] = replace(pieces["P"], faces=twin)
    # Pieces that are alike in every way can be paired variously; that has a test of its own.
    kinds = {(piece.ways(grid), tuple(piece.range())): name for name, piece in pieces.items()}
    puzzle = Puzzle(grid, board, {name: pieces[name] for name in kinds.values()}, wrap, apart)
    if puzzle.moves and chance.random() < 0.25:
        return replace(puzzle, laid=(chance.choice(puzzle.moves),))
    return puzzle


@cache
def random_puzzle(seed):
    """With its tilings. Two in three have some, and none has many."""
    chance, grids = random.Random(seed), [*BOXES, "squares", "squares"]
    for _ in count():
        puzzle = _random_puzzle(grids[seed % len(grids)], chance)
        tilings = puzzle.layouts()
        if len(tilings) < MOST_LAYOUTS and (len(tilings) > 1 or seed % 3 == 0):
            return puzzle, tilings
    raise AssertionError
