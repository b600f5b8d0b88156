import math
import threading

import pytest

import tilewright
from benchmarks.turns import cathood
from tests.games.cathood.brute_force import SIDES, every_ending, small_town
from tests.games.cathood.towns import blank, card, town
from tilewright.answers import Budget
from tilewright.files.saving import to_toml
from tilewright.gamekit.turns import play_steps
from tilewright.games.cathood.analysis import measure
from tilewright.games.cathood.rules.steps import STEPS
from tilewright.games.cathood.rules.turn import Turn
from tilewright.games.cathood.solve.search import rank_turns
from tilewright.games.cathood.solve.streets import Streets

NO_COFFEE = [side for side in SIDES if side != "coffee"]
BEES = ["bee", "bee", "-", "green", "purple", "building"]


def ending_of(puzzle, answer):
    turn = Turn(puzzle.position)
    play_steps(answer.steps, STEPS, turn.play)
    return turn


def rank_of(turn):
    held = turn.held.total()
    points = turn.position.resource_points * held + sum(it["points"] for it in turn.purchases)
    return points, turn.reserved in (None, turn.position.reserved), held


@pytest.mark.parametrize(
    "tables",
    [small_town(seed, (2, 2), 2) for seed in (0, 1, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13)]
    + [small_town(seed, (3, 3), 2, NO_COFFEE) for seed in (20,)]
    + [small_town(seed, (1, 2), 3, NO_COFFEE) for seed in range(30, 34)]
    + [small_town(seed, (2, 2), 2, BEES) for seed in range(40, 46)],
)
def test_every_goal_agrees_with_brute_force(tables):
    puzzle = tilewright.loads(to_toml(tables))
    endings = list(every_ending(puzzle.position))
    assert rank_of(ending_of(puzzle, tilewright.best(puzzle))) == max(map(rank_of, endings))
    most_held = max(it.held.total() for it in endings)
    assert tilewright.best(puzzle, goal="resources").value == most_held
    can_buy = any(it.purchases for it in endings)
    assert tilewright.solve(puzzle).status == ("solved" if can_buy else "infeasible")


def test_one_more_resource_is_no_reason_to_take_on_a_reserved_card():
    tiles = blank(2, 5, t02="- - green -", t12="bee - - -")
    puzzle = town(tiles, cat=[2, 1], discs=1, toys=[card(1, purple=9)])
    assert tilewright.best(puzzle).flags == []
    greedy = tilewright.best(puzzle, goal="resources")
    assert (greedy.value, greedy.flags[0]["kind"]) == (1, "reserved")


@pytest.mark.parametrize(("seed", "goal"), [(1, "points"), (2, "resources"), (3, "points")])
def test_pruning_loses_no_turn(seed, goal, monkeypatch):
    position = tilewright.loads(to_toml(small_town(seed, (1, 6), 3, NO_COFFEE))).position

    def values(most):
        return [plan.value for plan in rank_turns(position, goal, Budget(), most).plans]

    best_five, every = values(5), values(math.inf)
    monkeypatch.setattr(Streets, "_relevant_tiles", lambda *_: frozenset(range(6)))
    assert every == values(math.inf)
    assert best_five == every[:5]


def test_a_search_cut_short_gives_an_honest_bound():
    class Soon(threading.Event):
        polls = 0

        def is_set(self):
            self.polls += 1
            return self.polls > 20

    puzzle = tilewright.loads(to_toml(cathood(0, 3)))
    answer = tilewright.best(puzzle, stop=Soon())
    assert answer.status == "solved"
    assert answer.value <= tilewright.best(puzzle).value <= answer.bound
    assert tilewright.best(puzzle, time_limit=0).status == "unknown"
    assert tilewright.solve(puzzle, time_limit=0).status == "unknown"


def test_nothing_to_buy_has_a_reason():
    shop = blank(1, 2, t00="petshop - - -")
    assert tilewright.solve(town(shop)).reason.kind == "nothing-for-sale"
    assert tilewright.solve(town(shop, toys=[card(1, green=1)])).reason.kind == "search"


def test_the_hint_is_the_best_turn():
    hint, best = tilewright.hint("alley-cat"), tilewright.best("alley-cat")
    assert (hint.value, hint.steps, hint.move) == (best.value, best.steps, best.steps[0])


def test_measures_compare_greedy_play_with_the_best_turn():
    keys = {"buildings": [card(2, green=1), card(8, green=2)], "resources": {"green": 1}}
    puzzle = town([["building - - -", "green - - -", "- - - -"]], discs=3, repeat=True, **keys)
    row = measure(puzzle.position, Budget())
    figures = {measure.key: measure.value for measure in row.measures}
    assert (figures["optimum"], figures["greedy"], figures["near_best"]) == (8, 2, 1)
    assert row.difficulty == round(5 * 0.75 + math.log2(figures["options"]), 2)
