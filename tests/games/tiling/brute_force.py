"""Random small puzzles, and their answers by the plainest search. It uses none of the package."""

import json
import random
from collections import Counter
from itertools import islice, permutations, product

import tilewright

MARKS = {"#": (0, 1, 2, 3), "?": (0, 1, 2, 3), "◤": (0, 3), "◥": (0, 1), "◣": (2, 3), "◢": (1, 2)}
SHAPES = [
    "#",
    "##",
    "##",
    "###",
    "##/#.",
    "##/##",
    "###/#..",
    "###/..#",
    "###/.#.",
    ".##/##.",
    "#.#",
]
HALF_SHAPES = ["◣", "◣", "◢◣", "◢◤", "#◣", "#", "◣./#◣"]
COUNTS = ["any", "any", "any", 1, 1, 2, 3, [0, 1], [0, 2], [1, 3], [2, 40]]


def random_tables(seed, halves=False):
    chance = random.Random(seed)
    rows, columns = chance.choice(
        [(2, 2), (1, 3), (2, 2)] if halves else [(2, 4), (3, 3), (3, 4), (1, 7), (5, 2)]
    )
    marks = chance.choice(["#", "#", "#####.", "####?", "###?."]) + (
        "◢◤" if halves and seed % 2 else ""
    )
    board = [[chance.choice(marks) for _ in range(columns)] for _ in range(rows)]
    if chance.random() < 0.5 and not halves:
        board = [row[: columns // 2] + row[: (columns + 1) // 2][::-1] for row in board]
    board[0][0] = board[0][-1] = "#"
    shapes = chance.sample(HALF_SHAPES if halves else SHAPES, chance.randint(1, 3))
    pieces = {
        f"p{number}": {
            "shape": shape.replace("/", "\n"),
            "count": chance.choice(COUNTS),
            "turn": chance.choice(["free", "free", "rotate", "fixed"]),
            "cost": chance.randint(0, 5),
        }
        for number, shape in enumerate(shapes)
    }
    if chance.random() < 0.6:
        filler = "◣" if halves else chance.choice(["#", "##"])
        pieces["filler"] = {"shape": filler, "count": [0, 4], "turn": "free", "cost": 3}
    return {"board": "\n".join(map("".join, board)), "pieces": pieces}


def puzzle_of(tables):
    lines = [f"board = {json.dumps(tables['board'])}"]
    laid = [
        f"{{piece = '{name}', cells = {sorted([r, c] for r, c, quarter in shape if not quarter)}}}"
        for name, shape in tables.get("laid", ())
    ]
    lines.append(f"placements = [{', '.join(laid)}]")
    for name, piece in tables["pieces"].items():
        lines += [f"[pieces.{name}]", *(f"{k} = {json.dumps(v)}" for k, v in piece.items())]
    return tilewright.loads("\n".join(lines))


def quarters(drawing, marks=MARKS):
    return frozenset(
        (row, column, quarter)
        for row, line in enumerate(drawing.split("\n"))
        for column, mark in enumerate(line)
        if mark in marks
        for quarter in MARKS[mark]
    )


def moved(shape, turns, flips):
    if flips:
        shape = {(row, -column, -quarter % 4) for row, column, quarter in shape}
    for _ in range(turns):
        shape = {(column, -row, (quarter + 1) % 4) for row, column, quarter in shape}
    return frozenset(shape)


def shifted(shape, down, right):
    return frozenset((row + down, column + right, quarter) for row, column, quarter in shape)


def corner(shape):
    return min(row for row, _, _ in shape), min(column for _, column, _ in shape)


def at_origin(shape):
    return shifted(shape, *(-edge for edge in corner(shape)))


def forms(piece):
    turns = range(1 if piece["turn"] == "fixed" else 4)
    flips = (False, True) if piece["turn"] == "free" else (False,)
    return {at_origin(moved(quarters(piece["shape"]), t, f)) for t in turns for f in flips}


def copies(piece, as_supply):
    count = piece["count"]
    if count == "any":
        return 0, 1000
    return count if isinstance(count, list) else (0 if as_supply else count, count)


def layouts(tables, as_supply=False, may_leave_gaps=False, at_most=None):
    board = quarters(tables["board"])
    optional = board if may_leave_gaps else quarters(tables["board"], "?")
    ranges = {name: copies(piece, as_supply) for name, piece in tables["pieces"].items()}
    options = [
        (name, shape)
        for name, piece in tables["pieces"].items()
        for form in forms(piece)
        for down in range(8)
        for right in range(8)
        if (shape := shifted(form, down, right)) <= board
    ]

    def extend(empty, layout):
        used = Counter(name for name, _ in layout)
        if not empty:
            if all(used[name] >= least for name, (least, _) in ranges.items()):
                yield frozenset(layout)
            return
        first = min(empty)
        if first in optional:
            yield from extend(empty - {first}, layout)
        for name, shape in options:
            if first in shape and shape <= empty and used[name] < ranges[name][1]:
                yield from extend(empty - shape, [*layout, (name, shape)])

    laid = tables.get("laid", [])
    return list(islice(extend(board.difference(*(shape for _, shape in laid)), laid), at_most))


def distinct(tables, tilings):
    """Tries every renaming for every symmetry, and takes a choice that gives the largest group.

    A choice must not, by doing one symmetry after another, rename pieces that have not moved.
    """
    board = quarters(tables["board"])
    cells, names = sorted(board), list(tables["pieces"])
    identity = tuple(cells + names)
    groups = [{identity}]
    for turns, flips in product(range(4), (False, True)):
        top, left = corner(moved(board, turns, flips))
        images = [min(shifted(moved({cell}, turns, flips), -top, -left)) for cell in cells]
        moves = [
            move
            for renamed in (permutations(names) if flips else [names])
            if is_symmetry(tables, dict(zip(identity, move := (*images, *renamed), strict=True)))
            and all(
                is_image(tables["pieces"], old, new, turns, flips)
                for old, new in zip(names, renamed, strict=True)
            )
        ]
        grown = [closure(identity, {*group, move}) for group in groups for move in moves]
        groups += [g for g in grown if len({m[: len(cells)] for m in g}) == len(g)]
        groups = list(set(map(frozenset, groups)))
    maps = [dict(zip(identity, move, strict=True)) for move in max(groups, key=len)]
    return len({frozenset(mapped(tiling, image) for image in maps) for tiling in tilings})


def mapped(layout, image):
    return frozenset((image[name], frozenset(map(image.get, shape))) for name, shape in layout)


def is_symmetry(tables, image):
    regions = quarters(tables["board"]), quarters(tables["board"], "?")
    laid = frozenset(tables.get("laid", ()))
    return all(set(map(image.get, r)) == r for r in regions) and mapped(laid, image) == laid


def is_image(pieces, old, new, turns, flips):
    before, after = forms(pieces[old]), forms(pieces[new])
    is_twin = before != after and copies(pieces[old], False) == copies(pieces[new], False)
    return (old == new or is_twin) and {at_origin(moved(f, turns, flips)) for f in before} == after


def closure(identity, moves):
    maps = [dict(zip(identity, move, strict=True)) for move in moves]
    while more := {tuple(map(image.get, move)) for move in moves for image in maps} - moves:
        moves |= more
    return moves


def optimum(tables, goal):
    is_partial = goal in ("most-cells", "largest-rectangle")
    values = [worth(tables, layout, goal) for layout in layouts(tables, True, is_partial)]
    return (max if is_partial else min)(values, default=None)


def worth(tables, layout, goal):
    covered = {part for _, shape in layout for part in shape}
    if goal == "fewest-pieces":
        return len(layout)
    if goal == "least-cost":
        return sum(tables["pieces"][name]["cost"] for name, _ in layout)
    if goal == "most-cells":
        return len(covered) / 4
    whole = {square for square, n in Counter(part[:2] for part in covered).items() if n == 4}
    areas = [
        len(box)
        for top, left in whole
        for bottom, right in whole
        if (box := {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)})
        <= whole
    ]
    return max(areas, default=0)
