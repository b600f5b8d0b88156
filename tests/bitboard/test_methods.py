"""Each method alone against the others, on covers too large for a brute force."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.games.tiling import brute_force
from tests.games.tiling.puzzles import cover_of, with_any, with_set
from tilewright.answers import Budget
from tilewright.bitboard.count.counting import count_covers
from tilewright.bitboard.count.depth_first import DepthFirstCount
from tilewright.bitboard.find.backtracking import EXHAUSTED, Backtracker
from tilewright.bitboard.find.beam import Beam
from tilewright.bitboard.find.cheap_covers import cheap_covers
from tilewright.bitboard.find.portfolio import find_cover
from tilewright.bitboard.find.tracing import Trace
from tilewright.bitboard.sweep.frontier import Part
from tilewright.bitboard.sweep.frontier_count import FrontierCount
from tilewright.bitboard.sweep.plan import GAP, narrowest_order, plan_sweep


def larger_cover(seed):
    tables = brute_force.random_tables(seed, halves=seed % 4 == 3)
    chance = random.Random(seed)
    rows, columns = (2, 3) if seed % 4 == 3 else (4, 5)
    marks = [[chance.choice("########?.") for _ in range(columns)] for _ in range(rows)]
    cover = cover_of(brute_force.puzzle_of(tables | {"board": "\n".join(map("".join, marks))}))
    is_quick = Backtracker(cover).run(1 << 21, pause_at_solutions=False) == EXHAUSTED
    return cover if is_quick else larger_cover(seed + 1000)


def by_backtracking(cover):
    search = Backtracker(cover)
    assert search.run(2**40, pause_at_solutions=False) == EXHAUSTED
    return search.solutions


def finished(frontier_count, steps=10_000):
    while not frontier_count.is_complete:
        frontier_count.advance(steps)
    return frontier_count.found


@pytest.mark.parametrize("seed", range(80))
def test_frontier_beam_and_backtracking_agree(seed):
    cover = larger_cover(seed)
    expected, sweep = by_backtracking(cover), plan_sweep(cover, *narrowest_order(cover))
    for memory in (1 << 26, 1 << 22):  # the second has no room for a small frontier's arrays
        assert finished(FrontierCount(sweep, [Part.whole(sweep)], memory), steps=50) == expected
    beam = Beam(sweep, 20_000, np.zeros_like(cover.least), seed, memory=1 << 32)
    assert beam.run(2**40)
    assert beam.is_exhaustive
    assert (beam.solution() is not None) == (expected > 0)


def assert_solves(cover, placements):
    covered = np.zeros(cover.grid.size, int)
    for placement in placements:
        covered[cover.cells_of(placement)] += 1
    assert (cover.required <= covered).all()
    assert (covered <= cover.on_board).all()
    used = np.bincount(cover.piece[placements], minlength=len(cover.least))
    assert ((cover.least <= used) & (used <= cover.most)).all()


def traced(cover):
    trace = Trace(plan_sweep(cover, *narrowest_order(cover)), 1 << 28)
    for _ in trace.run():
        pass
    assert trace.is_complete
    if not trace.has_cover:
        return None
    return [
        numbers[placement]
        for stretch, numbers in trace.stretches()
        for placement in find_cover(stretch, Budget()).placements
    ]


@pytest.mark.parametrize("seed", range(60))
def test_a_trace_leads_to_a_cover_if_there_is_one(seed, monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.find.tracing._SLICE", 1)
    monkeypatch.setattr("tilewright.bitboard.find.tracing._WINDOWS_PER_STAGE", 0.2)
    cover = larger_cover(seed)
    placements = traced(cover)
    assert (placements is not None) == (by_backtracking(cover) > 0)
    if placements is not None:
        assert_solves(cover, placements)


def test_a_trace_keeps_count_of_copies_through_many_stages():
    cover = cover_of(with_set("4x30", "tetrominoes", "count = 6"))
    assert_solves(cover, traced(cover))


def test_the_one_sided_hexominoes_are_laid_by_a_narrow_beam():
    cover = cover_of(with_set("18x20", "one-sided hexominoes"))
    found = find_cover(cover, Budget(seed=1))
    assert_solves(cover, found.placements)
    assert found.steps < 5_000_000


def spanning_sweep(cover):
    order, _ = narrowest_order(cover)
    cells = order[order != GAP]
    return plan_sweep(cover, cells, 0, least_span=max(len(cells), 1))


@pytest.fixture(params=["descent", "slicing"])
def kernel(request, monkeypatch):
    name = "tilewright.bitboard.count.depth_first.states_often_recur"
    monkeypatch.setattr(name, lambda _: request.param == "descent")


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("seed", range(50))
def test_depth_first_agrees_and_a_frontier_can_finish_what_it_leaves(seed):
    cover = larger_cover(seed)
    expected, sweep = by_backtracking(cover), spanning_sweep(cover)
    assert finished(DepthFirstCount(sweep, [Part.whole(sweep)], 1 << 26)) == expected
    begun = DepthFirstCount(sweep, [Part.whole(sweep)], 1 << 26)
    begun.advance(40)
    for method in (DepthFirstCount, FrontierCount):
        rest = method(sweep, list(begun.set_aside()), 1 << 26, found=begun.found)
        assert finished(rest) == expected


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize(("threads", "memory"), [(1, 1 << 26), (3, 1 << 28), (3, 1 << 12)])
@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (lambda: with_set("4x15", "pentominoes"), 1472),
        (lambda: with_any("6x8", "##"), 167089),
        (lambda: with_set("6x6", "tetrominoes", 'count = "any"'), 178939),
    ],
)
def test_depth_first_counts_with_any_threads_and_memory(puzzle, count, threads, memory):
    cover = cover_of(puzzle())
    sweep = spanning_sweep(cover)
    counter, fractions = DepthFirstCount(sweep, [Part.whole(sweep)], memory, threads), [0]
    with ThreadPoolExecutor(2) as pool:
        while not counter.is_complete:
            counter.advance(100_000, pool)
            fractions.append(counter.fraction)
    assert counter.found == count
    assert (np.diff(fractions) > -1e-9).all()
    assert fractions[-1] == 1


def test_batches_narrow_to_fit_a_full_stack(monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.count.depth_first._room", lambda _: 40)
    sweep = spanning_sweep(cover_of(with_any("6x6", "##")))
    assert finished(DepthFirstCount(sweep, [Part.whole(sweep)], 1 << 26)) == 6728


@pytest.mark.parametrize("seed", range(10))
def test_a_window_of_many_words_gives_the_same_count(seed):
    cover = larger_cover(seed)
    cells = np.flatnonzero(cover.on_board)
    order = np.full(9 * len(cells), -1, np.int32)
    order[::9] = np.random.default_rng(seed).permutation(cells)
    sweep = plan_sweep(cover, order, 0)
    assert sweep.window_words > 1
    assert finished(FrontierCount(sweep, [Part.whole(sweep)], 1 << 26)) == by_backtracking(cover)


def test_a_frontier_of_long_records_pauses_after_fewer_steps():
    def steps_taken(more):
        cover = cover_of(with_set("60x60", "tetrominoes", f'count = "any"\n{more}'))
        sweep = plan_sweep(cover, *narrowest_order(cover))
        counter = FrontierCount(sweep, [Part.whole(sweep)], 1 << 28)
        counter.advance(20_000)
        return counter.steps

    assert 0 < 2 * steps_taken('wrap = "both"') < steps_taken("")


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_any_number_of_threads_gives_the_same_count(threads):
    cover = cover_of(with_set("6x10", "pentominoes"))
    assert count_covers(cover, Budget(threads=threads)).found == 9356
    dominoes = count_covers(cover_of(with_any("16x16", "##")), Budget(threads=threads))
    assert dominoes.found == 2444888770250892795802079170816


@pytest.mark.parametrize("threads", [1, 3])
def test_a_small_memory_costs_steps_but_not_tilings(threads):
    cover = cover_of(with_set("6x10", "pentominoes"))
    roomy = count_covers(cover, Budget(threads=threads))
    tight = count_covers(cover, Budget(threads=threads, memory=1 << 20))
    assert (tight.found, tight.is_complete) == (9356, True)
    assert tight.steps > roomy.steps


@pytest.mark.parametrize(("board", "count"), [("2x70", 308061521170129), ("8x8", 12988816)])
def test_a_small_frontier_hands_over_where_it_must(board, count):
    assert count_covers(cover_of(with_any(board, "##")), Budget()).found == count


def test_steps_grow_in_proportion_to_a_strip():
    short, long = (cover_of(with_any(f"4x{length}", "##/#.")) for length in (300, 3000))
    for method in (count_covers, find_cover):
        assert 9 < method(long, Budget()).steps / method(short, Budget()).steps < 11


def test_many_exact_copies_are_laid_in_steps_proportional_to_the_board():
    small, large = (
        find_cover(cover_of(with_set(board, "tetrominoes", f"count = {copies}")), Budget())
        for board, copies in [("40x100", 200), ("40x400", 800)]
    )
    assert (len(small.placements), len(large.placements)) == (1000, 4000)
    assert large.steps < 20 * small.steps


@pytest.mark.parametrize("seed", range(20))
def test_the_widest_cheap_cover_has_a_tiling_if_there_is_one(seed):
    cover = larger_cover(seed)
    *_, last = cheap_covers(cover, np.arange(len(cover.least), dtype=float), Budget(seed=seed))
    assert (last is not None) == (by_backtracking(cover) > 0)


@pytest.mark.parametrize("dear", [0, 1])
def test_cheap_covers_give_little_of_the_board_to_the_dear_piece(dear):
    cover = cover_of(with_any("41x43", "#", "##/#."))
    first = next(cheap_covers(cover, np.eye(2)[dear], Budget()))
    areas = np.bincount(cover.piece[first], cover.sizes[first], minlength=2)
    assert areas[dear] < 0.05 * areas.sum()


def test_a_seed_fixes_the_cover_that_is_found():
    cover = cover_of(with_set("6x10", "pentominoes"))
    found = [sorted(find_cover(cover, Budget(seed=seed)).placements) for seed in (1, 1, 2)]
    assert found[0] == found[1] != found[2]
