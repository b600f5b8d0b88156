import json

import pytest
from click.testing import CliRunner

from tilewright.cli.app import command


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The exit code, standard output and standard error of the command, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        result = CliRunner().invoke(
            command, line.split(), standalone_mode=False, catch_exceptions=False
        )
        return result.return_value, result.stdout, result.stderr

    return run


def test_a_report_goes_on_past_a_bad_file_and_exits_with_2(run, tmp_path):
    code, output, errors = run("report missing.toml pentominoes-3x20 --out made --json")
    assert code == 2 and "missing.toml" in errors
    assert json.loads(output) == json.loads((tmp_path / "made" / "report.json").read_text())
    assert [row["file"] for row in json.loads(output)["puzzles"]] == [
        "missing.toml",
        "pentominoes-3x20",
    ]


def test_a_simulation_is_logged_drawn_and_replayed(run, tmp_path):
    seats = "--players 2 --policy random --policy greedy"
    code, output, _ = run(f"simulate town --games 5 {seats} --log log --picture charts.svg")
    assert code == 0 and "Played 5 games" in output and "random, greedy" in output
    assert "<svg" in (tmp_path / "charts.svg").read_text()
    assert run("replay log")[:2] == (0, "Legal: every step of 5 games.\n")


def test_generating_too_few_says_so_and_exits_with_3(run):
    code, _, errors = run("generate pentominoes-6x10 --number 5 --out made --time-limit 0")
    assert code == 3 and "only 0 of 5" in errors
