"""What users stored with an earlier release. The samples in `stored/` are never regenerated."""

import json
from pathlib import Path

import pytest

import tilewright
from tilewright import dumps, load, loads

FIRST = Path(__file__).with_name("stored") / "1"
"""Written by commit 2d8d202."""


def each(pattern):
    return pytest.mark.parametrize("path", sorted(FIRST.glob(pattern)), ids=lambda path: path.name)


@each("*.toml")
def test_a_position_opens_whole(path):
    puzzle = load(path)
    assert loads(dumps(puzzle)).position == puzzle.position
    assert tilewright.score(puzzle).status == "legal"


@each("*.answer.json")
def test_an_answer_keeps_its_worth_and_can_be_played(path):
    puzzle = load(path.with_name(path.name.replace(".answer.json", ".toml")))
    stored = json.loads(path.read_text(encoding="utf-8"))
    verdict = tilewright.score(puzzle, answer=path)
    assert verdict.status == "legal"
    assert verdict.value == stored.get("value", verdict.value)
    assert tilewright.play(puzzle, stored).position != puzzle.position


@each("*.log.jsonl")
def test_a_game_log_replays(path):
    verdict = tilewright.replay(path)
    assert verdict.status == "legal"
    assert verdict.games == len(path.read_text(encoding="utf-8").splitlines()) - 1


def test_dragons_named_after_their_cards_are_read_so_with_a_notice(caplog):
    position = load(FIRST / "dragons-by-card.toml").position
    assert dict(position.dragons) == {"red": "b20", "green": "b14"}
    assert "black is read as the red dragon" in caplog.text
