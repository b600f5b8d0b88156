import json
import subprocess
import sys

import pytest

import tilewright
from tilewright.cli import app


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tilewright", *arguments])
        return app._run(), *capsys.readouterr()

    return run


def test_a_question_with_no_file(run):
    arguments = "count 3x3 --pieces dominoes --copies any --without 1,1 --json --threads 1"
    code, out, _ = run(*arguments.split())
    assert (code, json.loads(out)["count"]) == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve", "Missing argument 'FILE'"),
        ("slove 2x2", "'solve'"),
        ("solve 2x2 --jsno", "--json"),
        ("solve 2x2 --threads many", "--threads"),
        ("solve 2x2 --pieces dominoes --time-limit nan", "time limit"),
        ("solve 2x2 --pieces dominoes --memory lots", "memory"),
        ("solve 2x2 --pieces dominoes --copies -1", "negative"),
        ("solve 2x2 --pieces dominoes --level 2", "cityblox"),
        ("solve 2x2 --pieces dominoes --problem 0", "1 or more"),
        ("solve 2x2 --game chess", "unknown game"),
        ("solve 2x2 --\x1b[2J", "No such option"),
        ("solve missing.toml", "missing.toml: cannot be read"),
        ("list --picture out.png", "Name it"),
        ("convert calendar out.xmpuzzle", ".toml or .dlx"),
        ("schema nothing", "position or answer"),
    ],
)
def test_bad_usage_is_one_line_and_exit_2(run, arguments, words):
    code, out, err = run(*arguments.split())
    assert (code, out) == (2, "")
    assert words in err
    assert err.removesuffix("\n").isprintable()


def test_convert_replaces_a_file_only_with_force(run, tmp_path):
    out = tmp_path / "new" / "out.toml"
    assert run("convert", "calendar", str(out), "--date", "1 May")[0] == 0
    code, _, err = run("convert", "pentominoes-3x20", str(out))
    assert (code, "--force" in err) == (2, True)
    assert tilewright.load(out) == tilewright.load("calendar", date="1 May")
    assert run("convert", "pentominoes-3x20", str(out), "--force")[0] == 0
    assert tilewright.load(out) == tilewright.load("pentominoes-3x20")


def test_list_names_what_is_shipped(run):
    rows = json.loads(run("list", "--json")[1])["puzzles"]
    assert {row["name"]: row["game"] for row in rows}["calendar"] == "tiling"
    assert "pentominoes-6x10" in run("list")[1]
    assert len(json.loads(run("list", "pentominoes-6x10", "--json")[1])["pieces"]) == 12


def test_schema_prints_one_game_or_all(run):
    assert "cards" in json.loads(run("schema", "--game", "City Blox")[1])["properties"]
    assert json.loads(run("schema", "answer")[1]) == tilewright.schema("answer")


@pytest.mark.parametrize(("fault", "code"), [(ZeroDivisionError, 70), (MemoryError, 3)])
def test_a_fault_of_ours_is_never_taken_for_infeasible(run, monkeypatch, fault, code):
    def fail(*_):
        raise fault

    monkeypatch.setattr("tilewright.files.schema", fail)
    assert run("schema")[0] == code


def test_help_imports_nothing_slow():
    call = [sys.executable, "-X", "importtime", "-m", "tilewright", "--help"]
    log = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "numba", "pydantic", "rich", "rtoml", "tomlrt", "jinja2"}


@pytest.mark.parametrize(
    ("flags", "taken"),
    [
        ("--copies 1 --copies=any", ["--copies any"]),
        ("--force --problem 2 --force --problem 1", ["--force", "--problem 1"]),
        ("--without 0,0 --without 0,1", []),
    ],
)
def test_a_flag_given_twice_says_which_it_took(run, caplog, flags, taken):
    assert run("convert", "2x2", "out.toml", "--pieces", "dominoes", *flags.split())[0] == 0
    assert [notice.partition("the last: ")[2][:-1] for notice in caplog.messages] == taken
