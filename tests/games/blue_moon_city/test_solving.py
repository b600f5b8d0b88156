import threading

import pytest

import tilewright
from benchmarks.turns import blue_moon_city
from tests.games.blue_moon_city.brute_force import every_account, small_city
from tests.games.blue_moon_city.cities import city
from tilewright.answers import Budget, Status
from tilewright.files.saving import to_toml
from tilewright.games.blue_moon_city.analysis import measure
from tilewright.games.blue_moon_city.solve import model


def merit(goal, turn):
    if goal == "fewest-cards":
        return turn["wins"], -turn["cards_spent"]
    return turn["wins"], turn[goal], turn["crystals"], turn["contributions"], -turn["cards_spent"]


def merits(goal, answer):
    if answer.status == "infeasible":
        return []
    assert answer.status == "optimal"
    return [merit(goal, turn) for turn in (answer.to_json(), *answer.alternatives)]


@pytest.mark.parametrize("seed", range(30))
def test_every_goal_agrees_with_brute_force(seed):
    puzzle = tilewright.loads(to_toml(small_city(seed)))
    turns = list(every_account(puzzle.position))
    for goal in ("crystals", "contributions", "offerings"):
        options = {}
        for turn in sorted(turns, key=lambda turn: merit(goal, turn)):
            kind = turn["at"], turn["contributions"], turn["offerings"]
            options[kind if any(kind[1:]) else "idle"] = merit(goal, turn)
        expected = sorted(options.values(), reverse=True)[:5]
        assert merits(goal, tilewright.best(puzzle, goal=goal)) == expected

    target = puzzle.position.building_named[puzzle.position.target]
    deed = target.name, len(target.free_spaces)
    finishes = [turn for turn in turns if (turn["at"], turn["contributions"]) == deed]
    wins = [turn for turn in turns if turn["wins"]]
    expected = sorted((merit("fewest-cards", turn) for turn in finishes + wins), reverse=True)
    assert merits("fewest-cards", tilewright.best(puzzle, goal="fewest-cards"))[:1] == expected[:1]
    assert tilewright.solve(puzzle).status == ("solved" if finishes else "infeasible")


def test_other_ways_to_finish_the_target_spend_other_cards():
    answer = tilewright.best(city(["red 3", "red 2", "green 1", "blue 3"]), goal="fewest-cards")
    assert (answer.value, [turn["value"] for turn in answer.alternatives]) == (1, [2])


@pytest.mark.parametrize(
    ("hand", "keys", "kind", "words"),
    [
        (["red 3"], {"at": "tower"}, "out-of-reach", "4 steps away"),
        (["red 2", "blue 3"], {}, "too-few-cards", "at most 2"),
        (["white 2", "blue 2", "blue 2"], {}, "search", "needs 3 in red"),
    ],
)
def test_an_impossible_target_has_a_reason(hand, keys, kind, words):
    reason = tilewright.solve(city(hand, **keys)).reason
    assert reason.kind == kind
    assert words in reason.text


def test_solve_needs_a_target():
    puzzle = city(["red 3"], target=None)
    with pytest.raises(tilewright.InputError, match="target"):
        tilewright.solve(puzzle)
    assert tilewright.solve(puzzle, target="Forge").finished


def test_the_hint_is_the_best_turn():
    hint, best = tilewright.hint("moonrise"), tilewright.best("moonrise")
    assert (hint.value, hint.steps, hint.move) == (best.value, best.steps, best.steps[0])


@pytest.mark.parametrize("goal", ["crystals", "fewest-cards"])
def test_a_stop_proves_nothing(goal):
    stop = threading.Event()
    stop.set()
    assert tilewright.best("moonrise", goal=goal, stop=stop).status == "unknown"


@pytest.mark.parametrize("seed", range(4))
def test_a_search_cut_short_gives_a_legal_turn_and_an_honest_bound(seed, monkeypatch):
    puzzle = tilewright.loads(to_toml(blue_moon_city(seed, 14)))
    optimum, run = tilewright.best(puzzle).value, model.run

    def first_found(problem, budget, **parameters):
        problem.clear_objective()
        return run(problem, budget, **parameters)

    monkeypatch.setattr(model, "run", first_found)
    answer = tilewright.best(puzzle)
    assert answer.status is Status.SOLVED
    assert answer.value <= optimum <= answer.bound


def test_measures_compare_greedy_play_with_the_best_turn():
    forge = {"construction": {"crystals": 4}}
    mill = {"colour": "blue", "spaces": [2], "construction": {"crystals": 1}}
    position = city(["brown 1", "brown 1", "blue 2"], forge=forge, mill=mill).position
    row = measure(position, Budget())
    figures = {measure.key: measure.value for measure in row.measures}
    assert figures == {"optimum": 4, "greedy": 1, "options": 3, "near_best": 1}
    assert row.difficulty == 5.33
    assert measure(position, Budget(time_limit=0)).difficulty is None


def test_a_report_shows_a_win_as_such():
    row = measure(tilewright.load("last-offering").position, Budget())
    assert [measure.value for measure in row.measures[:2]] == ["win", 10]
