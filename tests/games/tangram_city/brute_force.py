"""Small random games, and their answers by trying every step with no cleverness."""

import random
from functools import cache

from tilewright.games.tangram_city.file import sample_tiles
from tilewright.games.tangram_city.position import FOUNTAIN, FOUNTAIN_FORMS, Position, Step
from tilewright.geometry import HALVES, WHOLE, Shape


def small_game(
    seed, boards=((2, 3), (2, 3), (3, 3), (2, 4)), rounds=((2,), (1, 2), (2, 1), (1, 1, 1))
):
    chance = random.Random(seed)
    board, rounds = Shape.rectangle(*chance.choice(boards)), chance.choice(rounds)
    if chance.random() < 0.2:
        board -= Shape(((0, 0, chance.choice([WHOLE, HALVES["NW"]])),))
    starts = [Shape(), Shape()]
    for square in chance.sample(board.squares, chance.randrange(3) + len(board.squares) // 3 - 1):
        part = (*square, chance.choice([WHOLE, WHOLE, *HALVES.values()]))
        starts[chance.random() < 0.2] |= Shape((part,))
    tiles = tuple(chance.sample(sample_tiles(), sum(rounds)))
    return Position(board, rounds, tiles, *starts, order=tuple(tile.name for tile in tiles))


def steps_with(position, piece):
    """Every way to play a piece on the empty board."""
    faces = {None: FOUNTAIN_FORMS} if piece == FOUNTAIN else position.tile_named[piece].forms
    _, _, rows, columns = position.board.bounds
    return [Step(piece)] + [
        Step(piece, shape, side)
        for side, forms in faces.items()
        for form in forms
        for row in range(rows)
        for column in range(columns)
        if (shape := form.moved(row, column)).within(position.board)
    ]


def played_at_random(position, steps, seed):
    chance = random.Random(seed)
    for _, place in position.turns[:steps]:
        built = Shape.union([*position.start.values(), *(step.shape for step in position.steps)])
        options = steps_with(position, FOUNTAIN if place is None else position.order[place])
        position = position.after(
            chance.choice([s for s in options if not s.shape.overlaps(built)])
        )
    return position


def quarters(shape):
    return frozenset((r, c, q) for r, c, mask in shape.parts for q in (1, 2, 4, 8) if mask & q)


def exhaust(position):
    """The best total, the largest final rectangle, and whether the board can be filled."""
    board = quarters(position.board)
    _, _, rows, columns = position.board.bounds
    rectangles = [
        quarters(Shape.rectangle(height, width).moved(top, left))
        for top in range(rows)
        for left in range(columns)
        for height in range(1, rows - top + 1)
        for width in range(1, columns - left + 1)
    ]
    pieces = [FOUNTAIN if at is None else position.order[at] for _, at in position.turns]
    options = [[step] for step in position.steps]
    options += [steps_with(position, piece) for piece in pieces[len(options) :]]
    options = [[(quarters(step.shape), step.side) for step in steps] for steps in options]

    @cache
    def largest(built):
        return max((len(each) // 4 for each in rectangles if each <= built), default=0)

    def count(colour, built, other):
        squares = {(r, c) for r, c, _ in colour} - {(r, c) for r, c, _ in other}
        return sum(all((*square, q) in built for q in (1, 2, 4, 8)) for square in squares)

    @cache
    def best(number, built, red, green):
        if number == len(pieces):
            gap = abs(count(red, built, green) - count(green, built, red))
            balance = 20 if gap == 0 else 10 if gap <= 2 else 5 if gap <= 4 else 0
            return balance + 15 * (built == board), largest(built), built == board
        outcomes = []
        for shape, side in options[number]:
            if shape.isdisjoint(built):
                colours = (
                    red | shape if side == "red" else red,
                    green | shape if side == "green" else green,
                )
                total, *rest = best(number + 1, built | shape, *colours)
                outcomes.append(
                    (total + (pieces[number] == FOUNTAIN) * largest(built | shape), *rest)
                )
        return tuple(map(max, zip(*outcomes, strict=True)))

    red, green = map(quarters, position.start.values())
    return best(0, red | green, red, green)
