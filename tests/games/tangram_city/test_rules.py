import pytest

import tilewright
from tests.games.tangram_city.examples import game

TILES = {"ramp": "◢#", "plot": "#", "shard": "◣", "pair": "##"}
RAMP = '{piece = "ramp", cells = [[0, 1]], halves = [[0, 0, "SE"]], colour = "red"}'
FOUNTAIN = '{piece = "fountain", halves = [[0, 0, "NW"]]}'
OPENING = [RAMP, '{piece = "plot", skip = true}', FOUNTAIN]


def puzzle(*steps, order='"ramp", "plot", "shard", "pair"'):
    keys = f'board = "2x2"\nrounds = [2, 2]\norder = [{order}]\nplacements = [{", ".join(steps)}]'
    return game(keys, **TILES)


def skip(piece):
    return f'{{piece = "{piece}", skip = true}}'


def test_a_whole_game_with_its_last_cards_swapped():
    pair = '{piece = "pair", cells = [[1, 0], [1, 1]], colour = "green"}'
    answer = tilewright.score(puzzle(*OPENING, pair, skip("shard"), skip("fountain")))
    parts = {"rounds": [2, 4], "red": 2, "green": 2, "planning": 15, "balance": 20}
    assert (answer.value, answer.details) == (41, parts | {"complete": True, "next": None})


def test_bonuses_wait_for_the_end():
    answer = tilewright.score(puzzle(*OPENING))
    assert (answer.value, answer.balance, answer.complete) == (2, 0, False)


@pytest.mark.parametrize(
    ("first", "second", "red", "green"),
    [
        ("red", "red", 1, 0),
        ("red", "green", 0, 0),
        ("green", "fountain", 0, 1),
        ("fountain", "fountain", 0, 0),
        ("red", None, 0, 0),
    ],
)
def test_who_a_split_square_counts_for(first, second, red, green):
    steps = []
    for card, paint, corner in (("a", first, "NW"), ("b", second, "SE")):
        half = f'halves = [[0, 0, "{corner}"]]'
        is_tile = paint in ("red", "green")
        steps.append(f'{{piece = "{card}", {half}, colour = "{paint}"}}' if is_tile else skip(card))
        steps.append(f'{{piece = "fountain", {half}}}' if paint == "fountain" else skip("fountain"))
    answer = tilewright.score(
        game(f"rounds = [1, 1]\nplacements = [{', '.join(steps)}]", a="◣", b="◣")
    )
    assert (answer.red, answer.green) == (red, green)


@pytest.mark.parametrize(("gap", "bonus"), [(1, 10), (2, 10), (3, 5), (4, 5), (5, 0)])
def test_the_balance_bonus(gap, bonus):
    keys = (
        f'rounds = [1]\nstart.green = "{"#" * gap}"\nplacements = [{skip("a")}, {skip("fountain")}]'
    )
    answer = tilewright.score(game(keys, a="#"))
    assert (answer.rounds, answer.planning, answer.balance) == ([gap], 0, bonus)


@pytest.mark.parametrize(
    ("steps", "kind"),
    [
        ([skip("plot")], "order"),
        ([RAMP, skip("fountain")], "order"),
        ([*OPENING[:2], skip("shard")], "order"),
        ([*OPENING, skip("ramp")], "repeated"),
        ([RAMP.replace("red", "green")], "colour"),
        ([RAMP.replace("SE", "SW")], "shape"),
        ([*OPENING[:2], '{piece = "fountain", cells = [[1, 1]]}'], "shape"),
        ([RAMP, '{piece = "plot", cells = [[2, 0]], colour = "red"}'], "off-board"),
        ([*OPENING[:2], FOUNTAIN.replace("NW", "NE")], "overlap"),
        ([*OPENING, *map(skip, ["pair", "shard", "fountain", "fountain"])], "game-over"),
    ],
)
def test_each_foul_names_its_step_and_rule(steps, kind):
    answer = tilewright.score(puzzle(*steps))
    assert (answer.status, answer.reason.kind) == ("illegal", kind)
    assert answer.reason.data["step"] == len(steps)
    assert tilewright.best(puzzle(*steps)).status == "infeasible"


@pytest.mark.parametrize(
    ("steps", "order", "cards", "hidden"),
    [
        ([], '"ramp"', ["ramp"], False),
        ([RAMP], '"ramp", "?", "pair"', ["plot", "shard"], True),
        (OPENING[:2], "", ["fountain"], False),
        (OPENING, '"ramp", "plot", "shard", "pair"', ["shard", "pair"], False),
        ([*OPENING, skip("pair")], '"ramp", "plot", "shard", "pair"', ["shard"], False),
    ],
)
def test_score_says_what_may_be_played_next(steps, order, cards, hidden):
    due = tilewright.score(puzzle(*steps, order=order)).next
    assert (due["step"], due["cards"], due["hidden"]) == (len(steps) + 1, cards, hidden)


def test_an_answer_must_keep_the_past_and_finish():
    start = puzzle(*OPENING)
    steps = tilewright.best(start).placements
    assert tilewright.score(start, answer={"placements": steps}).status == "legal"
    assert tilewright.score(start, answer={"placements": steps[:-1]}).reason.kind == "unfinished"
    changed = [{"piece": "ramp", "skip": True}, *steps[1:]]
    assert tilewright.score(start, answer={"placements": changed}).reason.kind == "moved"
