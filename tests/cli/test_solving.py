import json
import signal
import subprocess
import sys
import threading
import time

import pytest
from click.testing import CliRunner

from tilewright.answers import Progress
from tilewright.cli import solving, working

LONG_COUNT = 'board = "6x15"\npieces = "one-sided pentominoes"\n'


def run(verb, *arguments):
    result = CliRunner().invoke(verb, arguments, standalone_mode=False, catch_exceptions=False)
    return result.return_value, result.stdout


@pytest.mark.parametrize(
    ("verb", "arguments", "status", "code"),
    [
        (solving.solve, ["pentominoes-3x20"], "solved", 0),
        (solving.solve, ["mutilated-chessboard"], "infeasible", 1),
        (solving.count, ["mutilated-chessboard"], "counted", 0),
        (solving.count, ["hexominoes-15x15", "--time-limit", "0.05"], "unknown", 3),
        (solving.best, ["tangram-house", "--goal", "Most Cells"], "optimal", 0),
        (solving.hint, ["tangram-house"], "solved", 0),
        (solving.score, ["tangram-house"], "legal", 0),
    ],
)
def test_each_status_has_its_exit_code_as_json_and_as_a_drawing(verb, arguments, status, code):
    returned, printed = run(verb, *arguments, "--json")
    assert (returned, json.loads(printed)["status"]) == (code, status)
    returned, printed = run(verb, *arguments)
    assert returned == code
    assert printed.strip().endswith(".")
    assert "\x1b" not in printed


def test_all_solutions_come_as_json_lines():
    code, printed = run(solving.solve, "pentominoes-3x20", "--all", "--json")
    layouts = {
        str(sorted(map(str, json.loads(line)["placements"]))) for line in printed.splitlines()
    }
    assert (code, len(printed.splitlines()), len(layouts)) == (0, 8, 8)
    assert (
        len(
            run(solving.solve, "pentominoes-3x20", "--all", "--json", "--at-most", "3")[
                1
            ].splitlines()
        )
        == 3
    )


def test_listing_an_impossible_puzzle_gives_the_reason():
    code, printed = run(solving.solve, "mutilated-chessboard", "--all", "--json")
    assert (code, json.loads(printed)["reason"]["kind"]) == (1, "colouring")


def test_an_answer_that_was_printed_can_be_scored(tmp_path):
    answer = tmp_path / "answer.json"
    answer.write_text(run(solving.solve, "tangram-boat", "--json")[1])
    assert run(solving.score, "tangram-boat", "--answer", str(answer))[0] == 0
    assert run(solving.score, "tangram-house", "--answer", str(answer))[0] == 1


def test_the_progress_bar_shows_on_a_terminal(monkeypatch, capsys):
    def work(stop, progress):
        progress(Progress("Counting [bold]", 0.25, 7200))
        threading.Event().wait(0.5)
        return "done"

    monkeypatch.setattr(working, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "120")
    assert working.run_interruptibly(work) == "done"
    shown = capsys.readouterr().err
    assert all(text in shown for text in ("Counting [bold]", "25%", "about 2 hours left"))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_prints_what_there_is_and_keeps_the_checkpoint(tmp_path):
    puzzle, checkpoint = tmp_path / "long.toml", tmp_path / "long.checkpoint"
    puzzle.write_text(LONG_COUNT)
    command = [sys.executable, "-m", "tilewright", "count", puzzle, "--json"]
    with subprocess.Popen(
        [*command, "--checkpoint", checkpoint, "--threads", "1"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.communicate()[0])
    assert (process.returncode, answer["status"]) == (3, "unknown")
    assert "count" not in answer
    assert sorted(path.name for path in tmp_path.iterdir()) == ["long.checkpoint", "long.toml"]
