"""One small position for each rule, with its answer worked out from the rules."""

import pytest

import tilewright
from tests.games.blue_moon_city.cities import city

FAR = {"colour": "red", "spaces": [3]}
REWARDS = {"construction": {"crystals": 1}, "majority": {"crystals": 2}}
MILL = {"colour": "blue", "spaces": [2], "filled": ["C"], "neighbourhood": {"crystals": 4}}


def fewest(puzzle):
    return tilewright.best(puzzle, goal="fewest-cards").value


@pytest.mark.parametrize(
    ("at", "hand", "cards"),
    [
        ("inn", ["red 3"], 1),
        ("mill", ["red 3"], None),
        ("mill", ["red 3", "grey 2"], 2),
        ("yard", ["red 3", "grey 2"], None),
        ("yard", ["red 3", "grey 2", "grey 2"], 3),
        ("yard", ["red 3", "grey 1"], 2),
        ("yard", ["red 3", "grey 3"], None),
    ],
)
def test_movement(at, hand, cards):
    assert fewest(city(hand, at=at, tower=FAR, target="tower")) == cards


def test_nobody_walks_over_a_gap():
    island = {"at": [1, 5], **FAR}
    walker = city(["red 3", "grey 2"], at="dock", tower=island, target="tower")
    assert tilewright.solve(walker).reason.kind == "out-of-reach"
    assert fewest(city(["red 3", "grey 1"], at="dock", tower=island, target="tower")) == 2


@pytest.mark.parametrize(
    ("colour", "spaces", "hand", "cards"),
    [
        pytest.param("red", [3], ["red 2", "red 2"], 2, id="or more"),
        pytest.param("red", [3, 1], ["red 2", "red 2"], None, id="no change"),
        pytest.param("red", [3], ["blue 3"], None, id="its colour only"),
        pytest.param("any", [3, 3], ["blue 3", "black 3"], 2, id="any, by space"),
        pytest.param("any", [4], ["blue 2", "black 2"], None, id="any one colour"),
        pytest.param("red", [3], ["red 2", "green 1"], 2, id="green"),
        pytest.param("red", [3], ["brown 1", "brown 1"], 2, id="brown pair"),
        pytest.param("red", [4], ["brown 2", "brown 2"], None, id="a pair is 3"),
        pytest.param("brown", [4], ["brown 2", "brown 2"], 2, id="browns at face value"),
        pytest.param("red", [3], ["brown 3", "brown 1"], None, id="a 3 has no power"),
        pytest.param("red", [4], ["white 1"] + ["blue 1"] * 4, 5, id="white 1"),
        pytest.param("red", [5], ["white 1"] + ["blue 1"] * 5, None, id="four at most"),
        pytest.param("red", [4], ["white 1", "blue 2", "black 2"], None, id="of one colour"),
        pytest.param("red", [2, 2], ["white 1", "blue 2", "blue 2"], None, id="one contribution"),
        pytest.param("red", [3], ["white 2", "blue 3"], 2, id="white 2"),
        pytest.param("red", [4], ["white 2", "blue 2", "blue 2"], None, id="one card"),
        pytest.param("white", [5], ["white 2", "blue 3"], None, id="value or power"),
        pytest.param(
            "red", [7], ["green 1", "brown 1", "brown 2", "white 2", "blue 3"], 5, id="all together"
        ),
    ],
)
def test_payment(colour, spaces, hand, cards):
    assert fewest(city(hand, forge={"colour": colour, "spaces": spaces})) == cards


@pytest.mark.parametrize(
    ("dragons", "powers", "scales"),
    [
        ({"blue": "forge", "red": "forge"}, [], 4),
        ({"red": "dock"}, ["black 2"], 2),
        ({"green": "dock"}, ["black 2"], 0),
        ({"green": "dock"}, ["red 2"], 2),
        ({"black": "dock"}, ["black 2"], 2),
        ({"black": "tower", "red": "dock"}, ["red 2"], 2),
        ({}, ["blue 1"], 2),
        ({}, ["blue 2"], 0),
        ({"blue": "dock"}, ["blue 2"], 2),
        ({"blue": "tower"}, ["blue 2"], 0),
        ({"blue": "tower"}, ["blue 2", "blue 2"], 2),
    ],
)
def test_each_contribution_earns_a_scale_for_each_dragon(dragons, powers, scales):
    hand, held = ["red 3", "red 3", *powers], {"A": 3, "B": 3, "C": 2}
    answer = tilewright.best(city(hand, forge={"spaces": [3, 3]}, dragons=dragons, scales=held))
    assert answer.gains.get("scales", 0) == scales


@pytest.mark.parametrize(
    ("filled", "rules", "yours", "others"),
    [
        (["", "B"], "described", 7, {"B": 1}),
        (["B", ""], "described", 1, {"B": 7}),
        (["B", "A", ""], "described", 7, {"B": 1}),
        (["C", "B", "A", "B", ""], "described", 1, {"B": 7, "C": 1}),
        (["B", ""], "published", 5, {"B": 7}),
        (["", ""], "described", 0, {}),
    ],
)
def test_rewards(filled, rules, yours, others):
    forge = {"spaces": [3] * len(filled), "filled": filled, **REWARDS}
    answer = tilewright.best(city(["red 3"], forge=forge, mill=MILL, rules=rules))
    assert answer.value == yours
    assert {player: gains["crystals"] for player, gains in answer.others.items()} == others


def test_an_unfinished_neighbour_gives_nothing():
    assert tilewright.best(city(["red 3"], forge=REWARDS, mill=MILL | {"filled": [""]})).value == 3


def test_cards_won_are_reported_and_not_played():
    answer = tilewright.best(city(["red 3"], forge={"construction": {"cards": 2}}))
    assert (answer.value, answer.gains) == (0, {"cards": 2})


@pytest.mark.parametrize(
    ("scales", "keys", "yours", "others"),
    [
        ({"A": 4, "B": 3, "C": 2}, {}, 6, {"B": 3}),
        ({"A": 3, "B": 4, "C": 2}, {}, 3, {"B": 3}),
        ({"A": 2, "B": 5, "C": 2}, {}, 3, {"B": 6}),
        ({"A": 1, "B": 5, "C": 3}, {}, 0, {"B": 6, "C": 3}),
        ({"A": 4, "B": 3, "C": 1}, {}, 0, {}),
        ({"A": 4, "B": 3, "C": 2}, {"rules": "published"}, 0, {}),
        ({"A": 6, "B": 3, "C": 2}, {"rules": "published"}, 6, {"B": 3}),
        ({"A": 4, "B": 2}, {"players": 2}, 6, {}),
        ({"A": 9, "B": 2}, {"players": 4}, 6, {}),
        ({"A": 4, "B": 3, "C": 2}, {"scale_payout": {"most": 9, "three": 1}}, 9, {"B": 1}),
    ],
)
def test_scale_payout(scales, keys, yours, others):
    answer = tilewright.best(city(["red 3"], dragons={"red": "forge"}, scales=scales, **keys))
    assert answer.value == yours
    assert {player: gains["crystals"] for player, gains in answer.others.items()} == others


def test_bonus_scales_and_those_past_the_supply_count():
    forge = {"majority": {"scales": 3}}
    answer = tilewright.best(city(["red 3"], forge=forge, scales={"A": 2, "B": 4, "C": 3}))
    assert answer.gains == {"crystals": 6, "scales": 3, "scales_returned": 5}


def test_a_dragon_is_sent_away_where_a_tie_pays_more():
    keys = {"scales": {"A": 3, "B": 4, "C": 2}, "scale_payout": {"tied": 9}}
    dragons = {"red": "forge", "blue": "forge"}
    assert tilewright.best(city(["red 3", "blue 2"], dragons=dragons, **keys)).value == 9


@pytest.mark.parametrize(
    ("hand", "crystals", "made"),
    [
        ([], 6, 0),
        ([], 30, 1),
        (["yellow 1"], 16, 2),
        (["yellow 2"], 16, 1),
        (["yellow 2"], 17, 2),
        (["yellow 3"], 30, 1),
        (["yellow 1", "yellow 2"], 26, 3),
        (["yellow 1"] * 5, 99, 3),
    ],
)
def test_offerings(hand, crystals, made):
    assert tilewright.best(city(hand, crystals=crystals), goal="offerings").value == made


@pytest.mark.parametrize(
    ("rules", "players", "needed"),
    [("described", n + 2, 5 + n) for n in range(3)]
    + [("published", n + 2, 6 - n) for n in range(3)],
)
def test_offerings_that_win(rules, players, needed):
    def wins(made):
        return tilewright.best(city(crystals=7, offerings=made, rules=rules, players=players)).wins

    assert wins(needed - 1)
    assert not wins(needed - 2)


@pytest.mark.parametrize("goal", ["crystals", "contributions", "offerings", "fewest-cards"])
def test_a_win_comes_before_any_goal(goal):
    puzzle = city(["red 3"], forge=REWARDS, crystals=7, offerings=5)
    answer = tilewright.best(puzzle, goal=goal)
    assert (answer.status, answer.wins, answer.at) == ("optimal", True, "yard")
    assert answer.alternatives[0]["finished"]
    assert tilewright.solve(puzzle).finished


def test_ties_go_to_more_contributions_and_then_to_fewer_cards():
    answer = tilewright.best(
        city(["red 1", "red 1", "red 2", "red 3"], forge={"spaces": [9, 2, 2]})
    )
    assert (answer.value, answer.contributions, answer.cards_spent) == (0, 2, 2)


def test_the_reset_discards_two_cards_of_no_use():
    hand = ["black 3", "blue 2", "red 3", "green 1", "yellow 1"]
    reset = tilewright.best(city(hand, forge={"spaces": [9]})).steps[-1]
    assert reset["discard"] == ["yellow 1", "blue 2"]
    assert "draw 4" in reset["text"]


def test_equal_turns_spend_the_lower_cards():
    filling = tilewright.best(city(["red 3", "red 2"], forge={"spaces": [2]}))
    offering = tilewright.best(
        city(["yellow 2", "yellow 1"], crystals=30, obelisk=[7, 8]), goal="offerings"
    )
    assert (filling.steps[1]["cards"], offering.steps[1]["card"]) == (["red 2"], "yellow 1")
