import datetime

import pytest

from tilewright import InputError, best, dumps, load, loads, solve

WEEK = """
board = "2x4"
pieces = "monominoes"
labels = ["JANUARY Sept. 01 2", "Mon Tues Thu ."]
"""


def left_open(puzzle):
    labels = dict(puzzle.position.labels)
    assert not set(puzzle.position.date) & set(puzzle.position.board.squares)
    return [labels[square] for square in puzzle.position.date]


def test_every_date_of_the_shipped_calendar_can_be_solved():
    calendar = load("calendar")
    for day in range(366):
        date = datetime.date(2024, 1, 1) + datetime.timedelta(day)
        assert solve(calendar, date=date, threads=1).status == "solved", date


@pytest.mark.parametrize(
    "date",
    ["2026-12-03", "2026/12/3", "3 Dec", "dec-03", "December 3rd, 2026", "Thu 3 DEC 2026"],
)
def test_a_date_as_people_write_it(date):
    assert left_open(load("calendar", date=date)) == ["Dec", "3"]


def test_the_calendar_shows_today_unless_told_otherwise():
    before, shown, after = datetime.date.today(), load("calendar"), datetime.date.today()
    assert shown in (load("calendar", date=before), load("calendar", date=after))


@pytest.mark.parametrize(
    "date",
    ["1/2", "01/02/2026", "30 Feb", "2025-02-29", "Dec", "3 Dec 26", "Fri 3 Dec 2026", "soon"],
)
def test_an_ambiguous_or_impossible_date_is_refused(date):
    with pytest.raises(InputError, match="not a date"):
        load("calendar", date=date)


def test_a_board_with_weekdays_shows_the_weekday():
    puzzle = loads(WEEK + "date = 2026-09-01")
    assert left_open(puzzle) == ["Sept.", "01", "Tues"]
    assert loads(dumps(puzzle)) == puzzle
    assert left_open(loads(WEEK, date="Monday 2 Jan")) == ["JANUARY", "2", "Mon"]


@pytest.mark.parametrize(
    ("text", "date", "words"),
    [
        (WEEK, "1 Jan", "Give the year or the weekday"),
        (WEEK, "Mon 3 Jan", "no cell is labelled 3"),
        (WEEK.replace("2x4", "2x3"), "Mon 1 Jan", "'2' is off the board"),
        ('board = "2x2"\npieces = "dominoes"', "1 Jan", "no labels"),
    ],
)
def test_a_date_that_the_board_cannot_show(text, date, words):
    with pytest.raises(InputError, match=words):
        loads(text, date=date)


DUTCH = """
board = "3x3"
pieces = "dominoes"
count = 3
labels = ["Jan Feb Mrt", "1 2 3", "Ma Di Wo"]
"""
OWN_WORDS = 'months = ["jan", "feb", "mrt"]\nweekdays = ["Ma", "Di", "Wo"]'


@pytest.mark.parametrize("date", ["2026-03-02", "Mon 2 March", "ma 2 mrt"])
def test_a_board_with_its_own_words(date):
    puzzle = loads(DUTCH + OWN_WORDS, date=date)
    assert left_open(puzzle) == ["Mrt", "2", "Ma"]
    assert loads(dumps(puzzle)).position == puzzle.position


def test_a_label_that_the_date_cannot_place_is_refused_unless_the_pieces_must_cover_it():
    with pytest.raises(InputError, match="cannot place the label 'Mrt'"):
        loads(DUTCH, date="2026-01-02")
    signed = 'board = "2x2"\npieces = "dominoes"\nlabels = ["Jan 1", "logo ."]'
    assert solve(loads(signed, date="1 Jan")).status == "solved"
    with pytest.raises(InputError, match="several cells are labelled 1"):
        loads(signed.replace("logo", "1"), date="1 Jan")


def test_a_calendar_needs_a_date_or_cells_taken_off():
    with pytest.raises(InputError, match="no date"):
        solve(loads(DUTCH))
    assert best(loads(DUTCH), goal="most-cells", threads=1).value == 6
    by_label = loads(DUTCH, without=["january", "2", "WO"])
    assert by_label.position == loads(DUTCH, without=["0,0", (1, 1), "2,2"]).position
    with pytest.raises(InputError, match="no cell is labelled Zo"):
        loads(DUTCH, without="Zo")
