import pytest

import tilewright
from tests.games.tiling.puzzles import with_any, with_set

CENTRE = [(3, 3), (3, 4), (4, 3), (4, 4)]


@pytest.mark.parametrize(
    ("board", "pieces", "without", "count", "distinct"),
    [
        ("6x10", "pentominoes", [], 9356, 2339),
        ("12x5", "pentominoes", [], 4040, 1010),
        ("4x15", "pentominoes", [], 1472, 368),
        ("3x20", "pentominoes", [], 8, 2),
        ("8x8", "pentominoes", CENTRE, 520, 65),
        ("3x30", "one-sided pentominoes", [], 184, 46),
        (".◢◣./◢##◣/◥##◤/.◥◤.", "tangram", [], 8, 1),
    ],
)
def test_published_counts_of_sets(board, pieces, without, count, distinct):
    answer = tilewright.count(with_set(board, pieces, without=without), distinct=True)
    assert (answer.status, answer.count, answer.distinct) == ("counted", count, distinct)


def test_published_counts_with_copies():
    assert tilewright.count(with_any("12x12", "##")).count == 53060477521960000
    assert tilewright.count(with_set("8x8", "tetrominoes", 'count = "any"')).count == 19077209438
    squares = tilewright.count(with_any("8x8", *(f"{n}x{n}" for n in range(1, 9))), distinct=True)
    assert (squares.count, squares.distinct) == (35863972, 4495023)


def test_a_long_strip_gives_a_fibonacci_number_and_its_symmetry_classes():
    fibonacci = [1, 1]
    while len(fibonacci) <= 1000:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    answer = tilewright.count(with_any("2x1000", "##"), distinct=True)
    palindromes = fibonacci[500] + fibonacci[499]
    assert (answer.count, answer.distinct) == (
        fibonacci[1000],
        (fibonacci[1000] + palindromes) // 2,
    )


@pytest.mark.parametrize(("twin_count", "distinct"), [("[0, 2]", 1), ("[0, 3]", 2)])
def test_a_reflection_swaps_twins_only_if_their_counts_agree(twin_count, distinct):
    puzzle = tilewright.loads(f"""
        board = "2x4"
        turn = "rotate"
        pieces.L = {{ shape = ["###", "#.."], count = [0, 2] }}
        pieces.J = {{ shape = ["###", "..#"], count = {twin_count} }}
    """)
    answer = tilewright.count(puzzle, distinct=True)
    assert (answer.count, answer.distinct) == (2, distinct)


def test_a_symmetry_must_keep_the_names_of_what_is_laid():
    text = """
        board = "2x5"
        placements = ["A###{0}", "A###{0}"]
        count = "any"
        pieces.A.shape = "##"
        pieces.B = {{ shape = "##", count = {1} }}
    """
    assert tilewright.count(tilewright.loads(text.format("A", 0)), distinct=True).distinct == 2
    assert tilewright.count(tilewright.loads(text.format("B", 1)), distinct=True).distinct == 3


@pytest.mark.parametrize(
    "puzzle",
    [
        lambda: with_set(
            "15x15", "hexominoes", without=[(r, c) for r in (6, 7, 8) for c in range(5, 10)]
        ),
        lambda: with_any("15x15", "####/.#.."),
        lambda: with_any("64x64", "##/#.", without=[(20, 41)]),
        lambda: with_any("45x45", "####/#..."),
    ],
)
def test_first_solutions_on_large_boards(puzzle):
    assert tilewright.solve(puzzle()).status == "solved"


def test_at_most_stops_with_a_lower_bound():
    answer = tilewright.count("pentominoes-6x10", at_most=2)
    assert (answer.status, answer.at_least, answer.count) == ("counted", 2, None)
    assert tilewright.count("pentominoes-3x20", at_most=9).count == 8
    assert tilewright.count(with_any("45x45", "####/#..."), at_most=2).at_least == 2


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
def test_out_of_time_is_never_a_count(engine):
    answer = tilewright.count(
        with_set("9x10", "one-sided pentominoes"), time_limit=0.05, engine=engine
    )
    assert (answer.status, answer.count) == ("unknown", None)
    assert answer.at_least >= 0


@pytest.mark.parametrize("goal", ["most-cells", "largest-rectangle"])
def test_best_out_of_time_keeps_an_honest_bound(goal):
    answer = tilewright.best("pentominoes-3x20", goal=goal, time_limit=0)
    assert answer.status == "solved"
    assert answer.value < answer.bound == 60


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.count, tilewright.best])
def test_time_that_runs_out_while_a_model_is_built_gives_unknown(verb):
    answer = verb(with_set("20x20", "pentominoes", 'count = "any"'), engine="cp-sat", time_limit=0)
    assert answer.status == "unknown"


def test_a_large_packing_always_has_a_layout():
    answer = tilewright.best(with_set("40x40", "pentominoes"), goal="most-cells", time_limit=0)
    assert (answer.status, answer.bound) == ("solved", 60)


@pytest.mark.parametrize("goal", ["most-cells", "largest-rectangle"])
def test_best_fills_a_box_that_can_be_filled(goal):
    answer = tilewright.best("pentominoes-6x10", goal=goal)
    assert (answer.status, answer.value) == ("optimal", 60)
