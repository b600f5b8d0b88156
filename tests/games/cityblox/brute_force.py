"""City Blox the slow way, sharing nothing with the engines or the checker; and random positions."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations, product

from tilewright import loads
from tilewright.files.saving import to_toml
from tilewright.games.cityblox.file import write
from tilewright.games.cityblox.position import BOX, Card, Placement, Position
from tilewright.geometry import Shape


def places(position, card):
    """Each block's name and studs, wherever it lies inside the cut-outs."""
    cutout, found = set(card.cutout.squares), set()
    for block in position.blocks:
        studs = block.shape.squares
        for _ in range(4):
            studs = [(column, -row) for row, column in studs]
            for row, column in cutout:
                moved = {(r - studs[0][0] + row, c - studs[0][1] + column) for r, c in studs}
                if moved <= cutout:
                    found.add((block.name, frozenset(moved)))
    return sorted(found, key=lambda place: (place[0], sorted(place[1])))


def packings(options):
    """Every choice of options that do not overlap."""
    yield ()
    for index, option in enumerate(options):
        apart = [other for other in options[index + 1 :] if not other[1] & option[1]]
        for rest in packings(apart):
            yield (option, *rest)


def card_builds(position, card):
    """Every way to complete one card, whatever the reserve: the added (level, name, studs)."""
    built = [(b.level, b.piece, frozenset(b.shape.squares)) for b in position.built_on(card)]
    everywhere = [place for place in places(position, card) if position.stock[place[0]] > 0]
    layers = []
    for level in range(1, position.levels + 1):
        shut = {stud for on, _, studs in built if on >= level for stud in studs}
        free = [place for place in everywhere if not place[1] & shut]
        layers.append([[(level, *place) for place in chosen] for chosen in packings(free)])
    for chosen in product(*layers):
        added = [block for layer in chosen for block in layer]
        if is_complete(position, card, built + added):
            yield added


def is_complete(position, card, blocks):
    on = [set() for _ in range(position.levels + 2)]
    for level, _, studs in blocks:
        if level > position.levels or studs & on[level]:
            return False
        on[level] |= studs
    if set().union(*on) != set(card.cutout.squares):
        return False
    if any(level > 1 and not studs & on[level - 1] for level, _, studs in blocks):
        return False
    if position.level in ("1", "1B"):
        return True
    asked = ["residence", "school", "supermarket"].index(card.kind) + 1
    asked = 1 if position.level == "2" else asked
    notches = on[2] - on[1]
    seen = sum(is_visible(notch, on[1]) for notch in notches)
    return seen >= asked if position.extra_notches else seen == len(notches) == asked


def is_visible(notch, ground):
    row, column = notch
    across = [c for r, c in ground if r == row]
    down = [r for r, c in ground if c == column]
    return not (
        any(c < column for c in across)
        and any(c > column for c in across)
        and any(r < row for r in down)
        and any(r > row for r in down)
    )


@cache
def sizes(position):
    """How many completions there are with each number of blocks."""
    totals = Counter({position.reserve: 1})
    for card in position.cards:
        usages = Counter(
            tuple(sum(name == block.name for _, name, _ in added) for block in position.blocks)
            for added in card_builds(position, card)
        )
        before, totals = totals, Counter()
        for (left, ways), (usage, times) in product(before.items(), usages.items()):
            rest = tuple(have - need for have, need in zip(left, usage, strict=True))
            if min(rest) >= 0:
                totals[rest] += ways * times
    found = Counter()
    for left, ways in totals.items():
        found[sum(position.reserve) - sum(left)] += ways
    return found


def fewest(position):
    return min(sizes(position), default=None)


def fits_in_turn(position):
    """In some order of the cards, each returning its blocks once it is finished."""

    def fits(order):
        richer = position
        for card in order:
            if not sizes(richer.only(card)):
                return False
            richer = richer.given(block.piece for block in position.built_on(card))
        return True

    return position.level != "1" and any(map(fits, permutations(position.cards)))


def can_finish(position):
    return bool(sizes(position)) or (not position.at_once and fits_in_turn(position))


def fewest_removed(position, can_finish=can_finish):
    for number in range(len(position.built) + 1):
        for removed in combinations(position.built, number):
            rest = position.without(removed)
            is_closed = not any(gone.is_beneath(kept) for gone in removed for kept in rest.built)
            if is_closed and can_finish(rest):
                return number
    return None


def legal_moves(position):
    for card in position.cards:
        built = position.built_on(card)
        for name, studs in places(position, card):
            touched = {block.level for block in built if studs & set(block.shape.squares)}
            level = max(touched, default=0) + 1
            if position.stock[name] > 0 and level <= position.levels:
                yield Placement(card.name, level, name, Shape.from_squares(studs))


def blob(rng, studs, side):
    """Mostly in one piece."""
    squares = {(rng.randrange(side), rng.randrange(side))}
    while len(squares) < studs:
        row, column = rng.choice(sorted(squares))
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)] * 5 + [(2, 0), (0, 2)])
        if 0 <= row + down < side and 0 <= column + right < side:
            squares.add((row + down, column + right))
    return Shape.from_squares(squares)


RULES = [
    ({"level": "1", "height": 1}, 9),
    ({"level": "1B", "height": 1}, 8),
    ({"level": "2"}, 5),
    ({"level": "2B"}, 5),
    ({"level": "2B", "extra_notches": True}, 5),
    ({"height": 2}, 5),
    ({"height": 3}, 3),
]


def random_position(seed):
    """One or two small cards on a short reserve, with a few blocks built at random."""
    rng = random.Random(seed)
    rules, most_studs = RULES[seed % len(RULES)]
    kinds = ["residence", "school", "supermarket"]
    cards = tuple(
        Card(name, rng.choice(kinds), blob(rng, most_studs - rng.randrange(2), 3 + most_studs // 8))
        for name in "ab"[: rng.choice([1, 1, 2])]
    )
    reserve = tuple(rng.choice([0, 1, 1, 2, 3, 9]) for _ in BOX)
    position = Position(cards, reserve=reserve, **rules)
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        if moves := list(legal_moves(position)):
            position = position.after(rng.choice(moves))
    return replace(
        position, pile=tuple(n for n in position.stock if position.stock[n] and rng.random() < 0.4)
    )


def puzzle_of(position):
    return loads(to_toml(write(position)))
