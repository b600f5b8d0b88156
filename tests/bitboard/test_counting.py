"""Whole counts: their method, progress and limits."""

import threading

import pytest

import tilewright
from tests.games.tiling.puzzles import cover_of, with_any, with_set
from tilewright.answers import Budget
from tilewright.bitboard import OutOfTimeError
from tilewright.bitboard.count.counting import count_covers
from tilewright.bitboard.find.portfolio import find_cover


@pytest.mark.parametrize(
    ("puzzle", "method", "count"),
    [
        (lambda: with_set("2x5x6", "pentominoes"), "depth-first", 2112),
        (lambda: with_set("2x3x10", "pentominoes"), "frontier", 96),
        (lambda: with_set("5x12", "pentominoes"), "frontier", 4040),
        (lambda: with_any("2x3x4", "##"), "frontier", 1845),
    ],
)
def test_the_method_suits_the_board(puzzle, method, count):
    answer = tilewright.count(puzzle(), threads=2)
    assert (answer.method, answer.count) == (method, count)


@pytest.mark.parametrize(
    ("puzzle", "count", "distinct"),
    [
        (lambda: with_set("3x4x5", "pentominoes"), 31520, 3940),
        (lambda: with_set("2x4x4", "tetracubes"), 11120, 695),
        (lambda: with_any("5x5x5", "###./..##"), 192, 4),
        (lambda: with_any("5x5x5", "####/.#.."), 60672, 1264),
    ],
)
def test_symmetric_solids_have_their_published_counts(puzzle, count, distinct):
    answer = tilewright.count(puzzle(), distinct=True, threads=2)
    assert (answer.method, answer.count, answer.distinct) == ("depth-first", count, distinct)


def test_a_depth_first_count_stops_once_it_has_enough():
    cover = cover_of(with_set("3x4x5", "pentominoes"))
    tally = count_covers(cover, Budget(), at_most=200)
    assert not tally.is_complete
    assert 200 <= tally.found < 31520


def test_progress_only_grows(monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.count.counting._SECONDS_BEFORE_FRACTION", 0)
    monkeypatch.setattr("tilewright.bitboard.count.counting._STEPS", 20_000)
    reports = []
    cover = cover_of(with_set("6x10", "pentominoes"))
    count_covers(cover, Budget(memory=1 << 22, on_progress=reports.append))
    fractions = [report.fraction for report in reports if report.fraction is not None]
    assert len(set(fractions)) > 3
    assert fractions == sorted(fractions)


def test_a_count_whose_layers_still_grow_gives_no_fraction_but_some_tilings(monkeypatch):
    monkeypatch.setattr("tilewright.bitboard.count.counting._SECONDS_BEFORE_FRACTION", 0)
    stop, reports = threading.Event(), []

    def note(report):
        reports.append(report)
        if len(reports) == 10:
            stop.set()

    cover = cover_of(with_set("15x15", "pentominoes", 'count = "any"'))
    assert count_covers(cover, Budget(on_progress=note, stops=(stop,))).found > 0
    assert {report.fraction for report in reports} == {None}


def test_a_sweep_that_would_not_fit_in_memory_is_not_planned():
    cover = cover_of(with_set("100x100", "pentominoes", 'count = "any"'))
    assert count_covers(cover, Budget(memory=1 << 20))[:2] == (0, False)
    with pytest.raises(OutOfTimeError):
        find_cover(cover, Budget(memory=1 << 20))
