import copy
import json

import pytest

import tilewright
from tilewright import InputError
from tilewright.answers import Budget, Foul
from tilewright.games.cityblox.analysis import simulation
from tilewright.games.cityblox.analysis.simulation.lineup import EVENTS


def games(number, level="1", **options):
    setup = simulation.prepare(tilewright.load("town", level=level).position, options)
    played = (simulation.play(setup, Budget(seed=seed)) for seed in range(number))
    return setup, [game._replace(log=game.log()) for game in played]


def steps(played, kind):
    return [step for game in played for step in game.log["steps"] if step["step"] == kind]


@pytest.mark.parametrize("level", ["1", "1B", "2", "2B"])
@pytest.mark.parametrize("policy", ["random,planner", "greedy,random,planner", "greedy"])
def test_every_game_replays_through_the_checker(level, policy):
    setup, played = games(3, level, policy=policy)
    for game in played:
        simulation.replay(setup, json.loads(json.dumps(game.log)))
        assert game.outcome.places
        # Only at level 1 do finished lots keep their blocks for good.
        has_run_dry = level == "1" and "1x1" in game.outcome.ran_out
        assert len(game.outcome.places) >= setup.players - 1 or has_run_dry
    assert (
        max(len(step["blocks"]) for step in steps(played, "pile"))
        == {2: 4, 3: 3, 4: 4}[setup.players]
    )
    if level != "1B":
        assert len(steps(played, "clear")) == (0 if level == "1" else len(steps(played, "finish")))


@pytest.mark.parametrize("event", EVENTS)
def test_each_event_has_its_effect(event):
    setup, played = games(2, events=["all=0", f"{event}=1"], policy="greedy")
    assert {step["event"] for step in steps(played, "event")} == {event}
    causes = {step["cause"] for step in steps(played, "build") + steps(played, "remove")}
    assert (event in causes) == (event != "lunch-break")
    for game in played:
        simulation.replay(setup, game.log)


def test_the_same_seed_plays_the_same_game():
    assert games(1)[1][0].log == games(1)[1][0].log != games(2)[1][1].log


def test_the_planner_beats_the_random_player():
    setup, played = games(12, policy="random,planner")
    found = simulation.summarise(setup, [game.outcome for game in played]).measures
    random_wins, planner_wins = next(each.value for each in found if each.key == "wins")
    assert planner_wins.low > random_wins.high


def first(log, kind):
    return next(step for step in log["steps"] if step["step"] == kind)


@pytest.mark.parametrize(
    "cheat",
    [
        lambda log: first(log, "build")["placement"].update(level=2),
        lambda log: first(log, "build").update(cause="donation"),
        lambda log: first(log, "pile").update(seat=1),
        lambda log: first(log, "pile").update(blocks=["2x4"] * 4),
        lambda log: log["steps"].remove(first(log, "event")),
        lambda log: log["steps"].insert(1, first(log, "finish")),
        lambda log: log["steps"].append({"step": "clear", "card": first(log, "finish")["card"]}),
        lambda log: log["places"].reverse(),
    ],
)
def test_a_cheat_is_caught(cheat):
    setup, (game,) = games(1)
    log = copy.deepcopy(game.log)
    cheat(log)
    with pytest.raises(Foul):
        simulation.replay(setup, log)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 5},
        {"players": 3, "policy": "random,greedy"},
        {"policy": "x"},
        {"events": "storm"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        games(0, **options)
