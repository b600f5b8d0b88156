import csv
import datetime
import itertools
import json
import pickle
import re
import threading

import pytest

import tilewright
from tilewright import InputError
from tilewright.answers import Answer
from tilewright.cli.app import command
from tilewright.families import puzzle_or_family
from tilewright.families.drawing import plan_gallery

DOMINOES = {"pieces": "dominoes", "copies": "any"}
ANY = {"one": {"shape": "#", "count": "any"}}
DICE = {
    "board": "2x3",
    "labels": ["=a b c", "d e f"],
    "dice": [["=a", "b", "b"], ["d", "f"]],
    "pieces": {"domino": {"shape": "1x2", "count": 2}},
}
WEEK = {
    "board": "2x7",
    "labels": ["Jan Feb Dec 1 2 29 31", "Mon Tue Wed Thu Fri Sat Sun"],
    "pieces": ANY,
}


def names(source, **options):
    return [member.name for member in puzzle_or_family(source, options).members]


def run(*arguments):
    return command.main([*map(str, arguments)], standalone_mode=False)


@pytest.mark.parametrize("threads", [1, 3])
def test_strips_count_as_fibonacci_does(threads):
    answer = tilewright.count("2x1..100", threads=threads, **DOMINOES)
    counts = [member.count for member in answer.members]
    assert counts == [1, 2, *map(sum, itertools.pairwise(counts[:-1]))]
    assert [member.member for member in answer.members] == [f"2x{n}" for n in range(1, 101)]
    assert answer.status == "counted"


def test_any_axis_may_be_a_range():
    assert names("2..3 X 4..5", **DOMINOES) == ["2x4", "2x5", "3x4", "3x5"]
    assert names("2x2x1..2", **DOMINOES) == ["2x2x1", "2x2x2"]


def test_the_status_is_the_worst_and_each_member_is_a_whole_answer():
    answer = tilewright.best("3x2..4", **DOMINOES)
    assert [(each.status, each.value) for each in answer.members] == [
        ("optimal", 3),
        ("infeasible", None),
        ("optimal", 6),
    ]
    assert (answer.status, answer.reason.data) == ("infeasible", {"members": ["3x3"]})
    assert tilewright.score("3x4", answer=answer.members[2], **DOMINOES).complete
    assert answer.members[0].grid.shape == (3, 2)
    assert re.search(r"3x4 +optimal +6", str(answer))
    assert pickle.loads(pickle.dumps(answer)).records == answer.records


def test_a_member_is_the_puzzle_that_its_name_gives():
    for source, option, value in (("calendar", "date", "27 Feb..2 Mar"), (DICE, "roll", "all")):
        family = puzzle_or_family(source, {option: value})
        for puzzle in map(family.make, family.members):
            assert puzzle.position == tilewright.load(source, **{option: puzzle.name}).position
            assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position


def test_dates():
    assert len(names("calendar", date="all")) == 366
    assert len(names("calendar", date="ALL", year=2026)) == 365
    assert names("calendar", date="28 Feb..1 Mar") == ["28 Feb", "29 Feb", "1 Mar"]
    assert names("calendar", date="31 Dec .. jan 1") == ["31 Dec", "1 Jan"]
    assert all("29 Feb" in names("calendar", date=it) for it in ("1 Dec..1 Mar", "2 Feb..1 Feb"))
    over_new_year = ["31 Dec 2026", "1 Jan 2027"]
    assert names("calendar", date="31 Dec..1 Jan", year=2026) == over_new_year
    assert names("calendar", date="2026-12-31..2027-01-01") == over_new_year
    assert names("calendar", date="31 Dec..1 Jan 2027") == over_new_year


def test_a_board_has_only_its_own_dates_and_a_year_gives_their_weekdays():
    family = puzzle_or_family(WEEK, {"date": "all", "year": 2026})
    assert len(family.members) == 4 + 2 + 4
    for member in family.members:
        weekday = datetime.datetime.strptime(member.name, "%d %b %Y").weekday()
        assert family.make(member).position.date[-1] == (1, weekday)
    assert tilewright.load(WEEK, date="1 Jan", year=2026).position.date[-1] == (1, 3)


def test_the_last_die_turns_fastest_and_a_repeated_face_is_tried_once():
    records = tilewright.count(DICE, roll="all").records
    counts = [(record["member"], record["count"]) for record in records]
    assert counts == [("=a,d", 2), ("=a,f", 1), ("b,d", 0), ("b,f", 0)]
    assert tilewright.count(DICE, roll="d =a").count == 2


def test_a_random_roll_follows_the_seed():
    def layouts(seeds):
        answers = (tilewright.solve("roadworks", roll="random", seed=seed) for seed in seeds)
        return {(answer.grid < 0).tobytes() for answer in answers}

    assert (len(layouts([5, 5, 5])), len(layouts(range(4)))) == (1, 4)
    assert len(layouts([None] * 5)) > 1


def test_a_sample_of_the_shipped_rolls_can_be_solved():
    """The benchmark solves them all."""
    family = puzzle_or_family("roadworks", {"roll": "all"})
    assert len(family.members) == 10_000
    assert all(tilewright.solve(family.make(each)).placements for each in family.members[::37])


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ("4x5..1", DOMINOES, "runs backwards"),
        ("1..999x1..999", DOMINOES, "998,001 members is past the limit of 100,000"),
        ("4x1..20000", DOMINOES, "past the limit of 40,000 squares"),
        ("4x0..2", DOMINOES, "4x0"),
        ("calendar", {"date": "2000-01-01..2999-01-01"}, "past the limit of 100,000"),
        ("calendar", {"date": "2027-01-01..2026-01-01"}, "run backwards"),
        ("calendar", {"date": "1 Jan..30 Feb"}, "'30 Feb' is not a date"),
        ("calendar", {"date": "1 Feb..29 Feb", "year": 2026}, "no 29 February"),
        ("calendar", {"date": "all", "year": 26}, "four digits"),
        ("calendar", {"date": "2025-01-01", "year": 2026}, "is not in 2026"),
        ("calendar", {"roll": "all"}, "no dice"),
        ("calendar", {"date": "all", "checkpoint": "x"}, "one count"),
        ("trio", {"date": "all"}, "it is for tiling"),
        (WEEK, {"date": "all"}, "Add --year"),
        (WEEK, {"date": "1 Mar..9 Mar", "year": 2026}, "none of the dates"),
        (DICE, {}, "no roll"),
        (DICE, {"roll": "b"}, "has 1 label, but the puzzle has 2 dice"),
        (DICE, {"roll": "b,b"}, "more than once"),
        (DICE, {"roll": "b,z"}, "no cell is labelled z"),
        (DICE | {"dice": [["b"], []]}, {}, "no faces"),
        (DICE | {"dice": ["b c d e"] * 64}, {"roll": "all"}, "past the limit of 100,000"),
    ],
)
def test_refusals_name_their_cause(source, options, words):
    with pytest.raises(InputError, match=words):
        tilewright.count(source, **options)


@pytest.mark.parametrize("verb", [tilewright.hint, tilewright.score, tilewright.load])
def test_other_verbs_refuse_a_family(verb):
    with pytest.raises(InputError, match="names a family"):
        verb("calendar", date="all")
    with pytest.raises(InputError, match="names a family"):
        verb("2x1..3", **DOMINOES)


def test_stopping_leaves_the_members_done_so_far():
    stop, fractions = threading.Event(), []

    def watch(progress):
        fractions.append(progress.fraction)
        if progress.fraction >= 0.25:
            stop.set()

    answer = tilewright.count("2x1..16", threads=1, stop=stop, progress=watch, **DOMINOES)
    assert [member.count for member in answer.members] == [1, 2, 3, 5, *[None] * 12]
    assert (answer.status, answer.members[-1].member, max(fractions)) == ("unknown", "2x16", 0.25)
    assert tilewright.count("2x1..3", time_limit=0, **DOMINOES).status == "unknown"


@pytest.mark.parametrize("threads", [1, 3])
def test_once_time_is_up_no_more_batches_are_begun(threads):
    reports = []
    answer = tilewright.count(
        "1..100x1..100", time_limit=0, threads=threads, progress=reports.append, **DOMINOES
    )
    assert len(reports) <= threads and len(answer.members) == 10_000
    assert answer.to_json()["members"][-1] == answer.members[-1].to_json()
    last = {"member": "100x100", "status": "unknown", "reason": None, "seconds": None}
    assert answer.records[-1] == last


def test_time_is_kept_back_for_writing_the_answers(monkeypatch):
    ticks = itertools.count(step=400)  # each answer seems to take 400 s to write
    monkeypatch.setattr("tilewright.families.asking.thread_time", lambda: next(ticks))
    answer = tilewright.count("2x1..6", time_limit=1000, threads=1, **DOMINOES)
    assert [member.count for member in answer.members] == [1, 2, 3, None, None, None]
    assert answer.to_json() == Answer.to_json(answer)


def test_a_picture_shows_as_many_members_as_the_time_limit_allows(monkeypatch):
    ticks = itertools.count(step=20)  # each member seems to take 10 s to draw
    monkeypatch.setattr("tilewright.families.drawing.perf_counter", lambda: next(ticks))
    family = puzzle_or_family("1..20x1..6", DOMINOES)
    plans = [plan_gallery(family, limit) for limit in (10_000, 200, 10)]
    assert plans == [(100, 1020), (8, 80), (4, 4)]


def test_members_run_on_a_cluster():
    answer = tilewright.count(DICE, roll="all", cluster="local", threads=1)
    assert [member.count for member in answer.members] == [2, 1, 0, 0]


def test_the_command_shows_a_table_and_writes_it(tmp_path, capsys):
    tilewright.save(tilewright.load(DICE), file := tmp_path / "dice.toml")
    outputs = ("--csv", table := tmp_path / "rolls.csv", "--picture", tmp_path / "rolls.svg")
    assert run("solve", file, "--roll", "all", *outputs) == 1
    assert "4 members: 2 solved and 2 infeasible." in capsys.readouterr().out
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert [(row["member"], row["status"]) for row in rows[1:3]] == [
        ("'=a,f", "solved"),
        ("b,d", "infeasible"),
    ]
    assert (tmp_path / "rolls.svg").stat().st_size
    assert run("count", file, "--roll", "all", "--json") == 0
    assert json.loads(capsys.readouterr().out)["members"][0]["member"] == "=a,d"


def test_ctrl_c_writes_a_new_table_but_leaves_an_earlier_one(tmp_path, monkeypatch, capsys):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tilewright.cli.working._watch", press_ctrl_c)
    table = tmp_path / "rolls.csv"
    assert run("solve", "roadworks", "--roll", "all", "--csv", table) == 3
    assert "unknown" in table.read_text()
    table.write_text("earlier")
    assert run("solve", "roadworks", "--roll", "all", "--csv", table) == 3
    assert table.read_text() == "earlier" and "not replaced" in capsys.readouterr().err


def test_records_are_flat_and_have_the_same_keys():
    report = tilewright.report(["3x2..4", "missing.toml"], threads=1, **DOMINOES)
    assert [record["name"] for record in report.records] == ["3x2", "3x3", "3x4", "missing"]
    assert [record["solutions"] for record in report.records] == [3, 0, 11, None]
    for records in (report.records, tilewright.solve("3x2..4", **DOMINOES).records):
        assert len({tuple(record) for record in records}) == 1
        assert not any(isinstance(cell, dict | list) for row in records for cell in row.values())


def test_a_calendar_has_a_year_view(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.analysis.page.view._MOST_MEMBERS_IN_FULL", 2)
    report = tilewright.report("calendar", tmp_path, date="31 Dec..2 Jan", year=2026, threads=1)
    page = (tmp_path / "index.html").read_text()
    assert re.findall(r"<h2>(.*): day by day", page) == ["Calendar 2026", "Calendar 2027"]
    scores, counts = (year_cells(page, title) for title in ("Difficulty", "Solutions"))
    for (_, number, name, grade, shown), row in zip(scores, report.puzzles, strict=True):
        assert (name, grade) == (row.name, row.grade) and f'id="row-{number}"' in page
        assert float(shown) == row.difficulty
    assert [int(shown) for *_, shown in counts] == [r.measures["solutions"] for r in report.puzzles]


def test_days_of_one_grade_are_shaded_by_rank(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.analysis.page.view._MOST_MEMBERS_IN_FULL", 2)
    report = tilewright.report("calendar", tmp_path, date="27 Feb..2 Mar", threads=1)
    page = (tmp_path / "index.html").read_text()
    assert len({row.grade for row in report.puzzles}) == 1
    shades = [
        int(cell[0]) for cell in sorted(year_cells(page, "Difficulty"), key=lambda cell: cell[-1])
    ]
    assert shades == sorted(shades) and shades[0] < shades[-1]
    assert {int(shown): int(shade) for shade, *_, shown in year_cells(page, "Solutions")} == {
        2310: 0,
        2090: 1,
        1820: 2,
        1164: 3,
        801: 4,
    }


def year_cells(page, title):
    grids = "".join(re.findall(f'(?s)class="year" aria-label="{title}".*?</table>', page))
    return re.findall(r'shade-(\d)"><a href="#row-(\d)" title="([^":]*): (\w+)">([\d.]+)<', grids)
