"""A score is never made up: where a model gives up, the row has none and says why."""

import csv
import json

import pytest
from click.testing import CliRunner

import tilewright
from tilewright.cli import analysis as cli
from tilewright.gamekit.deduction import GAVE_UP, NO_FLOOR

DOMINOES = 'board = "4x4"\npieces.domino = { shape = "1x2", count = "any" }'
CARD = 'game = "cityblox"\n[cards.plain]\ncutout = "2x4"'


def give_up_after(monkeypatch, guesses):
    monkeypatch.setattr("tilewright.bitboard.deduce.effort._GUESSES_TO_GIVE_UP", guesses)


def test_every_form_of_a_report_says_why_there_is_no_score(tmp_path, monkeypatch):
    give_up_after(monkeypatch, 0)
    (file := tmp_path / "square.toml").write_text(DOMINOES)
    shown = CliRunner().invoke(cli.report, [str(file), "--out", str(out := tmp_path / "out")])
    [row] = json.loads((out / "report.json").read_text())["puzzles"]
    assert (row["status"], row["difficulty"], row["grade"]) == ("solved", None, None)
    assert row["why"] == NO_FLOOR and not {"points", "log_effort"} & row["measures"].keys()
    [record] = csv.DictReader((out / "report.csv").read_text("utf-8-sig").splitlines())
    assert (record["difficulty"], record["grade"], record["why"]) == ("", "", NO_FLOOR)
    for text in (shown.output, (out / "index.html").read_text("utf-8")):
        assert "not graded" in text and NO_FLOOR in " ".join(text.split())


def test_a_booklet_says_why_a_puzzle_has_no_grade(tmp_path, monkeypatch, caplog):
    give_up_after(monkeypatch, 0)
    (file := tmp_path / "square.toml").write_text(DOMINOES)
    [printed] = tilewright.booklet(file, tmp_path / "book.pdf").puzzles
    assert (printed.difficulty, printed.grade) == (None, None)
    assert NO_FLOOR in caplog.text


@pytest.mark.parametrize(("guesses", "grade"), [(0, None), (100, "expert")])
def test_a_floor_is_kept_only_if_it_settles_the_grade(guesses, grade, monkeypatch):
    give_up_after(monkeypatch, guesses)
    [row] = tilewright.difficulty("pentominoes-3x20", threads=1).puzzles
    assert (row.grade, row.flags) == (grade, [GAVE_UP] if grade else [])


def test_a_card_that_the_planner_cannot_finish_has_no_score(monkeypatch):
    assert tilewright.difficulty(tilewright.loads(CARD)).puzzles[0].difficulty is not None
    monkeypatch.setattr("tilewright.games.cityblox.analysis.players.solo._TURNS_TO_GIVE_UP", 0)
    [row] = tilewright.difficulty(tilewright.loads(CARD)).puzzles
    assert (row.difficulty, row.why) == (None, NO_FLOOR)
