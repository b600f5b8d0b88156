"""Each search of the portfolio alone: against a brute force, and on what it is there for."""

import random
import threading
import tracemalloc
from itertools import islice

import pytest

import tilewright
from tests.games.tiling import brute_force
from tests.games.tiling.puzzles import cover_of, with_set
from tilewright.answers import Budget
from tilewright.bitboard import OutOfTimeError
from tilewright.bitboard.find.portfolio import Finder, find_cover
from tilewright.bitboard.find.rectangles import Rectangles
from tilewright.bitboard.find.resumable import MILLISECOND
from tilewright.bitboard.find.searches import Searches

from .test_methods import assert_solves


def outcome(search, turns=10_000):
    """What a search finds within so many turns, if anything."""
    ending = []

    def run():
        ending.append((yield from search))

    for _ in islice(run(), turns):
        pass
    return ending[0] if ending else None


def rectangle_tables(seed):
    """Half have a plain board and pieces of just its area, which no sum of areas can settle."""
    chance = random.Random(seed)
    is_plain = seed % 2
    rows, columns = (chance.randint(3, 6 if is_plain else 4) for _ in range(2))
    marks = "#" if is_plain else chance.choice(["#####.", "####??", "###??.", "??????."])
    board = [[chance.choice(marks) for _ in range(columns)] for _ in range(rows)]
    board[0][0] = "#"
    pieces, left = {}, sum(mark != "." for row in board for mark in row)
    while left > (0 if is_plain else 2):
        height, width, copies = (chance.randint(1, most) for most in (3, 4, 2))
        if copies * height * width <= left:
            left -= copies * height * width
            pieces[f"p{len(pieces)}"] = {
                "shape": "\n".join(["#" * width] * height),
                "count": copies if is_plain else chance.choice([copies, [0, copies], "any"]),
                "turn": chance.choice(["free", "fixed"]),
            }
    if not 0 < len(pieces) <= 5:
        return rectangle_tables(seed + 1000)
    return {"board": "\n".join(map("".join, board)), "pieces": pieces}


def has_layout(tables):
    return bool(list(brute_force.layouts(tables, at_most=1)))


def test_the_skyline_agrees_with_a_brute_force(monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.find.searches.SLICE", 1)
    verdicts = []
    for seed in range(200):
        tables = rectangle_tables(seed)
        cover = cover_of(brute_force.puzzle_of(tables))
        if cover.lacks_a_piece or not cover.placements:
            continue
        verdicts.append(has_layout(tables))
        searches, shapes = Searches(cover, Budget(memory=1 << 18)), Rectangles.of(cover, 1 << 20)
        found = outcome(searches.fill_valleys(shapes))
        assert (found.placements is not None) == verdicts[-1], tables
        hasty = outcome(searches.restart_valleys(Rectangles.of(cover, 1 << 20)), turns=30)
        for each in filter(None, [found if verdicts[-1] else None, hasty]):
            assert_solves(cover, each.placements)
    assert min(verdicts.count(True), verdicts.count(False)) > 20


@pytest.mark.parametrize("search", [Searches.pack, Searches.dive])
def test_an_incomplete_search_finds_only_covers_and_proves_nothing(search):
    possible = solved = 0
    for seed in range(80):
        tables = brute_force.random_tables(seed)
        cover = cover_of(brute_force.puzzle_of(tables))
        if cover.lacks_a_piece or not cover.placements:
            continue
        possible += has_layout(tables)
        if found := outcome(search(Searches(cover, Budget())), turns=10):
            assert_solves(cover, found.placements)
            solved += 1
    assert solved > 0.8 * possible > 10


@pytest.mark.parametrize(
    ("shape", "more", "is_rectangle"),
    [
        ("###/###", "", True),
        ("###/##.", "", False),
        (".##/##.", "", False),
        ("#.#/###/.#.", "turn = 'fixed'", False),
        ("#..##/..###", "turn = 'fixed'", False),
        ("###/###", "wrap = 'both'", False),
        ("###/###", "apart = 'edges'", False),
    ],
)
def test_only_plain_rectangles_go_to_the_skyline(shape, more, is_rectangle):
    drawing = shape.replace("/", "\\n")
    puzzle = tilewright.loads(f'board = "6x6"\n{more}\npieces.p.shape = "{drawing}"')
    assert (Rectangles.of(cover_of(puzzle), 1 << 20) is not None) == is_rectangle


def partridge(order):
    side = order * (order + 1) // 2
    squares = (f'pieces.s{n} = {{shape = "{n}x{n}", count = {n}}}' for n in range(1, order + 1))
    return tilewright.loads("\n".join([f'board = "{side}x{side}"', *squares]))


def test_the_partridge_puzzle_is_refuted_at_small_orders_and_solved_at_8():
    for order in (4, 5):
        assert find_cover(cover_of(partridge(order)), Budget())[:2] == (None, "skyline")
    answer = tilewright.solve(partridge(8))
    assert (answer.status, answer.method) == ("solved", "skyline")


def optional_board(side):
    return "/".join(["?" * side] * side)


@pytest.mark.parametrize(
    ("side", "more", "method"),
    [
        (45, "count = 20", "greedy"),
        (45, "count = 9\napart = 'corners'", "greedy"),
        (45, "count = 12\napart = 'corners'", "local-search"),
        (12, "apart = 'corners'", "local-search"),
    ],
)
def test_pieces_with_room_to_spare_are_packed(side, more, method):
    answer = tilewright.solve(with_set(optional_board(side), "pentominoes", more))
    assert (answer.status, answer.method) == ("solved", method)


@pytest.mark.parametrize(
    ("engine", "method"), [("auto", "cp-sat"), ("bitboard", "most-constrained")]
)
def test_only_auto_gives_a_ragged_board_to_cp_sat(engine, method, monkeypatch):
    run_until = Finder.run_until
    monkeypatch.setattr(  # a search that needs more than every stage allows
        Finder,
        "run_until",
        lambda self, until, budget: run_until(self, until, budget) if until > 1e20 else None,
    )
    answer = tilewright.solve(
        with_set("##.##/..#../#.#.#/#...#", "dominoes", 'count = "any"'), engine=engine
    )
    assert (answer.status, answer.method) == ("solved", method)


def test_pausing_does_not_change_the_cover():
    cover = cover_of(with_set(optional_board(12), "pentominoes", "apart = 'corners'"))
    finder, pauses = Finder(cover, Budget()), 0
    while True:
        try:
            found = finder.run(Budget(time_limit=0))
            break
        except OutOfTimeError:
            pauses += 1
    assert pauses > 3
    assert found == find_cover(cover, Budget())


@pytest.mark.parametrize(
    "puzzle",
    [lambda: partridge(10), lambda: with_set(optional_board(30), "pentominoes", "count = 15")],
    ids=["skyline", "local search and diving"],
)
def test_a_long_search_keeps_to_its_memory_and_stops_when_told(puzzle):
    cover, budget = cover_of(puzzle()), Budget(memory=1 << 25)
    Finder(cover, budget).run_until(100 * MILLISECOND, budget)  # compiling takes memory too
    tracemalloc.start()
    try:
        finder = Finder(cover, budget)
        assert finder.run_until(100 * MILLISECOND, budget) is None
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < budget.memory
    stop = threading.Event()
    stop.set()
    with pytest.raises(OutOfTimeError):
        finder.run(budget.until(stop))
