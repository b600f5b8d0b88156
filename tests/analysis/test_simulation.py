import json
import threading

import pytest

import tilewright

TABLE = {"players": 3, "policy": "greedy"}


def figures(simulation):
    return {key: value for key, value in simulation.to_json().items() if key != "seconds"}


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    log = tmp_path_factory.mktemp("simulation") / "games.jsonl"
    return tilewright.simulate("town", 12, log=log, threads=1, **TABLE), log


def test_the_seed_decides_and_the_threads_do_not(logged, tmp_path):
    again = tilewright.simulate("town", 12, log=tmp_path / "log", threads=3, **TABLE)
    other = tilewright.simulate("town", 12, seed=1, **TABLE)
    assert figures(logged[0]) == figures(again) != figures(other)
    assert logged[1].read_text() == (tmp_path / "log").read_text()


def test_keys_are_attributes_with_intervals(logged):
    simulation = logged[0]
    assert (simulation.status, simulation.games, len(simulation.wins)) == ("solved", 12, 3)
    assert simulation.turns["low"] < simulation.turns["mean"] < simulation.turns["high"]
    assert not hasattr(simulation, "score")


def test_a_log_has_different_games_and_replays(logged):
    assert len(set(logged[1].read_text().splitlines())) == 1 + 12
    assert tilewright.replay(logged[1]).to_json() == {"status": "legal", "games": 12}


def test_a_log_does_not_replay_on_other_cards(logged, tmp_path):
    header, *games = logged[1].read_text().splitlines()
    header = json.loads(header)
    for card in header["position"]["cards"].values():
        card["cutout"] = "1x1"
    (tmp_path / "log").write_text("\n".join([json.dumps(header), *games]))
    answer = tilewright.replay(tmp_path / "log")
    assert answer.status == "illegal" and answer.reason.text.startswith("in game 1, ")


@pytest.mark.parametrize("spoil", [lambda text: "", lambda text: text[:-40], lambda text: "[1]"])
def test_a_broken_log_is_bad_input(spoil, logged, tmp_path):
    (tmp_path / "log").write_text(spoil(logged[1].read_text()))
    with pytest.raises(tilewright.InputError, match="not a whole log"):
        tilewright.replay(tmp_path / "log")


def test_a_stop_keeps_the_games_that_were_played():
    stop = threading.Event()
    simulation = tilewright.simulate(
        "town", 400, threads=1, stop=stop, progress=lambda _: stop.set()
    )
    assert simulation.status == "unknown"
    assert 0 < simulation.games == simulation.turns["samples"] < 400


@pytest.mark.parametrize(
    ("puzzle", "games", "words"),
    [("calendar", 1, "no verb 'simulate'"), ("town", 0, "1 or more"), ("town", 10**9, "limit")],
)
def test_refusals(puzzle, games, words):
    with pytest.raises(tilewright.InputError, match=words):
        tilewright.simulate(puzzle, games)
