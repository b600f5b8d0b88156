import json

import pytest
from click.testing import CliRunner

from tilewright import InputError, load
from tilewright.cli import solving

LOT = 'game = "cityblox"  # ours\n[cards.hut]\ncutout = "1x3"\n'
MOVE = '{ piece = "1x2", cells = [[0, 0], [0, 1]] }'


def run(*arguments, verb=solving.play):
    arguments = list(map(str, arguments))
    result = CliRunner().invoke(verb, arguments, standalone_mode=False, catch_exceptions=False)
    return result.return_value, result.stdout, result.stderr


@pytest.fixture
def lot(tmp_path):
    (path := tmp_path / "lot.toml").write_text(LOT)
    return path


@pytest.mark.parametrize(
    "move", [MOVE, MOVE.strip("{}"), '{"piece": "2x1", "cells": [[0, 0], [0, 1]]}']
)
def test_the_position_goes_to_standard_output_and_the_sentence_apart(lot, move):
    code, text, said = run(lot, "--move", move)
    assert (code, said) == (0, "Built the 1x2 at row 0, column 0.\n")
    assert text.startswith('game = "cityblox"  # ours\nplacements = [')
    assert lot.read_text() == LOT


def test_an_illegal_move_names_its_rule_and_writes_nothing(lot):
    run(lot, "--move", MOVE, "--out", lot)
    once = lot.read_text()
    code, text, said = run(lot, "--move", MOVE, "--out", lot)
    assert (code, text, lot.read_text()) == (1, "", once)
    assert "overlaps another block" in said
    assert json.loads(run(lot, "--move", MOVE, "--json")[1])["reason"]["kind"] == "overlap"
    assert run(lot, "--undo", "--out", lot)[0] == 0
    assert lot.read_text() == LOT


def test_a_saved_build_is_followed_to_its_end(lot):
    (plan := lot.with_name("plan.json")).write_text(run(lot, "--json", verb=solving.best)[1])
    assert [run(lot, "--answer", plan, "--out", lot)[0] for _ in range(3)] == [0, 0, 1]
    assert len(load(lot).position.built) == 2


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--move", "1x2 at the top"], "is not a move"),
        (["--move", MOVE, "--undo"], "Give one of them"),
        (["--undo", "--pile", "1x1"], "undo makes no move"),
        (["--draw", "red 2"], "no option 'draw'"),
        (["--out", "lot.csv"], "cannot hold a game"),
    ],
)
def test_bad_usage_is_refused(lot, flags, words):
    with pytest.raises(InputError, match=words):
        run(lot, *flags)


def test_help_lists_each_games_flags_under_that_game():
    common, *games = run("--help")[1].split("Options for ")
    assert "--pile" not in common
    with_draw = [game.partition(" (")[0] for game in games if "--draw" in game]
    assert sorted(with_draw) == ["Blue Moon City", "Cities", "Tangram City"]
    assert "The next pile" in next(game for game in games if game.startswith("City Blox"))


def test_a_gallery_shows_each_distinct_solution(tmp_path):
    flags = ["--all", "--distinct", "--json", "--picture", out := tmp_path / "all.svg"]
    code, lines, _ = run("pentominoes-3x20", *flags, verb=solving.solve)
    assert (code, len(lines.splitlines())) == (0, 2)
    assert "2 solutions." in out.read_text(encoding="utf-8")
