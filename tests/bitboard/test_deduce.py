import threading

import pytest

import tilewright
from tests.analysis.small_tilings import naive_solutions, random_position, turned
from tilewright.answers import Budget
from tilewright.bitboard import OutOfTimeError
from tilewright.bitboard.deduce import Ladder, Rung, attempts, one_attempt, safe_moves
from tilewright.bitboard.find.portfolio import each_cover
from tilewright.bitboard.sweep.paths import placements_in_use
from tilewright.bitboard.sweep.plan import narrowest_order, plan_sweep
from tilewright.games.tiling.solve.problem import Problem
from tilewright.geometry import SQUARES


def problem_of(text):
    return Problem.of(tilewright.loads(text).position)


def test_no_rung_rules_out_a_move_of_any_solution():
    rungs_used = set()
    for seed in range(150):
        position = random_position(seed)
        problem, solutions = Problem.of(position), naive_solutions(position)
        ladder = Ladder(problem.cover)
        steps, halt = ladder.run((), Budget())
        for step in [*steps, halt] if halt else steps:
            options = set(map(problem.placement, step.options))
            assert all(solution & options for solution in solutions), seed
            rungs_used |= {step.rung} if solutions else set()
        found = one_attempt(ladder, Budget(seed=seed)).solution
        if solutions:
            assert frozenset(map(problem.placement, found)) in solutions, seed
        else:
            assert found is None, seed
        plausible = ladder.plausible_moves(Budget()).nonzero()[0]
        assert set().union(*solutions) <= set(map(problem.placement, plausible)), seed
    assert rungs_used == set(Rung)


@pytest.mark.parametrize("method", ["sweep", "list", "search"])
def test_safe_moves_are_those_of_the_naive_solutions(method, monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.deduce.traps._FEW_SOLUTIONS", 0)
    budget = Budget(memory=0) if method == "list" else Budget()
    for seed in range(25):
        position = random_position(seed)
        problem, solutions = Problem.of(position), naive_solutions(position)
        count = None if method == "search" else len(solutions)
        safe, doomed = safe_moves(problem.cover, count, budget)
        assert set(map(problem.placement, safe.nonzero()[0])) == set().union(*solutions), seed
        assert (safe != doomed).all()


@pytest.mark.parametrize(
    ("source", "options"),
    [("calendar", {"date": "5 Mar"}), ("3x20", {"pieces": "pentominoes"})],
)
def test_a_sweep_finds_the_moves_that_listing_does(source, options):
    cover = Problem.of(tilewright.load(source, **options).position).cover
    listed = {move for solution in each_cover(cover, Budget()) for move in solution}
    for span in (1, 70):  # keys of one word, and of several
        sweep = plan_sweep(cover, *narrowest_order(cover), least_span=span)
        assert set(placements_in_use(sweep, Budget()).nonzero()[0]) == listed


def test_turning_and_renaming_change_no_attempt():
    for seed in range(20):
        position = random_position(seed)
        ladders = [Ladder(Problem.of(turned(position, way)).cover) for way in SQUARES.symmetries]
        efforts = {tuple(one.effort for one in attempts(each, Budget())) for each in ladders}
        assert len(efforts) == len({ladder.fingerprint for ladder in ladders}) == 1, seed


def test_different_puzzles_have_different_fingerprints():
    assert len({Ladder(Problem.of(random_position(n)).cover).fingerprint for n in range(40)}) == 40


def test_forced_moves_cost_one_for_each_kind_of_piece_in_hand():
    problem = problem_of("""
        board = "#.##.###"
        pieces = { a = { shape = "1x1" }, b = { shape = "1x2" }, c = { shape = "1x3" } }
    """)
    [attempt] = attempts(Ladder(problem.cover), Budget())
    assert (attempt.effort, attempt.guesses, attempt.taken_back) == (3 + 2 + 1, 0, 0)


def test_the_seed_alone_decides_the_sample():
    cover = Problem.of(tilewright.load("calendar").position).cover
    first, again, other = (one_attempt(Ladder(cover), Budget(seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_stop_is_not_taken_for_an_answer():
    stop = threading.Event()
    stop.set()
    cover = Problem.of(tilewright.load("pentominoes-6x10").position).cover
    with pytest.raises(OutOfTimeError):
        attempts(Ladder(cover), Budget(stops=(stop,)))
    safe, doomed = safe_moves(cover, None, Budget(stops=(stop,)))
    assert not safe.any() and not doomed.any()
