"""One small position for each rule, with its answer worked out from the rules."""

import pytest

import tilewright
from tests.games.cathood.towns import blank, card, judged, town, walk

TWO_CARDS = [card(4, purple=1), card(3, purple=1)]


def resources(puzzle):
    return tilewright.best(puzzle, goal="resources").value


def points(puzzle):
    return tilewright.best(puzzle).value


def test_a_line_passes_shops_and_comes_in_at_the_other_end():
    puzzle = town(blank(1, 6, t05="green - - -", t04="green - - -", t03="green - - -"))
    answer = tilewright.best(puzzle, goal="resources")
    assert (answer.value, answer.steps[0]["route"]) == (2, [[0, 11], [0, 9]])


def test_a_diagonal_rebounds_and_takes_from_both_sides_of_a_street():
    tiles = blank(1, 3, t00="- green - -", t01="- orange purple green")
    answer = tilewright.best(town(tiles), goal="resources")
    assert answer.steps[0]["route"] == [[1, 2], [2, 3], [1, 4]]
    assert answer.resources == {"purple": 1, "orange": 1, "green": 2}


def test_a_rotation_sets_off_only_the_turned_tile():
    puzzle = town([["green - - -", "- - - purple"]], cat=(1, 2))
    verdict = judged(puzzle, {"action": "rotate", "tile": [0, 0], "turn": "clockwise"})
    assert verdict.resources == {"purple": 0, "orange": 0, "green": 1}


def test_a_swap_brings_a_side_to_the_cat_unless_a_cat_is_between():
    tiles = blank(2, 5, t10="building - - -")
    keys = {"discs": 2, "buildings": [card(5)]}
    swap, buy = {"action": "swap", "tiles": [[0, 0], [1, 0]]}, {"action": "building", "card": 0}
    assert judged(town(tiles, **keys), swap, buy | {"tile": [0, 0]}).value == 5
    assert judged(town(tiles, others=[[2, 1]], **keys), swap).reason.kind == "swap"
    assert judged(town(tiles, cat=(2, 1), **keys), swap).reason.kind == "swap"


@pytest.mark.parametrize(
    ("discs", "repeat", "value"), [(1, True, 4), (3, False, 4), (2, True, 7), (3, True, 7)]
)
def test_an_action_is_taken_once_or_with_repeat_twice(discs, repeat, value):
    keys = {"buildings": [*TWO_CARDS, card(2)], "resources": {"purple": 2}, "repeat": repeat}
    assert points(town([["building - - -"]], discs=discs, **keys)) == value


@pytest.mark.parametrize(
    ("below", "houses", "value"), [("-", 2, 4), ("petshop", 2, 7), ("petshop", 1, 4), ("-", 0, 0)]
)
def test_a_house_closes_a_pet_shop(below, houses, value):
    keys = {"toys": TWO_CARDS, "resources": {"purple": 2}, "pieces": {"houses": houses}}
    tiles = [["- - petshop -"], [f"{below} - - -"]]
    assert points(town(tiles, cat=(2, 1), discs=3, repeat=True, **keys)) == value


@pytest.mark.parametrize(
    ("held", "statues", "value"),
    [({"green": 4}, 2, 3), ({"green": 4}, 0, 0), ({"orange": 4}, 2, 0)],
)
def test_a_statue_closes_the_whole_park(held, statues, value):
    keys = {"resources": held, "pieces": {"statues": statues}, "park_points": 3}
    assert points(town([["park:green park:green - -"]], discs=3, repeat=True, **keys)) == value


def test_a_reserved_card_is_bought_where_its_kind_is_sold():
    reserved = card(4) | {"kind": "toy"}
    bought = tilewright.best(town([["petshop - - -"]], reserved=reserved))
    unbought = tilewright.best(town([["building - - -"]], reserved=reserved))
    assert (bought.value, bought.flags) == (4, [])
    assert (unbought.value, [flag["kind"] for flag in unbought.flags]) == (0, ["reserved"])


def test_the_cat_holds_twelve_and_returns_what_it_needs_least():
    tiles = blank(1, 4, t00="- green - -", t01="- - - building")
    keys = {"resources": {"purple": 11, "orange": 1}, "buildings": [card(5, green=1, purple=11)]}
    answer = tilewright.best(town(tiles, discs=2, **keys))
    assert (answer.value, answer.steps[0]["returns"]) == (5, ["orange"])
    assert resources(town(tiles, **keys)) == 12


@pytest.mark.parametrize(("cost", "value"), [(2, 5), (3, 0)])
def test_coffee_trades_twice(cost, value):
    keys = {"resources": {"purple": 3}, "buildings": [card(5, green=cost)]}
    assert points(town([["- coffee - -", "- - - building"]], discs=2, **keys)) == value


def test_coffee_comes_before_the_shops_and_only_at_a_stop():
    puzzle = town([["- coffee - -", "- - - purple"]], resources={"green": 1})
    assert judged(puzzle, walk("diagonal", [1, 2], trades=[["green", "orange"]])).status == "legal"
    early = walk("diagonal", [1, 2], trades=[["purple", "orange"]])
    passing = walk("diagonal", [1, 2], [2, 3], trades=[["green", "orange"]])
    assert [judged(puzzle, it).reason.kind for it in (early, passing)] == ["resources", "coffee"]


def test_a_dog_drives_the_cat_on_and_the_space_left_gives_nothing():
    puzzle = town([["- dog - -", "- - dog green"], ["- - - -", "orange - - -"]])
    verdict = judged(puzzle, walk("diagonal", [1, 2], dog=[2, 3]))
    assert (verdict.cat, verdict.resources) == ([2, 3], {"purple": 0, "orange": 1, "green": 0})
    assert judged(puzzle, walk("diagonal", [1, 2], [2, 3], dog=[1, 2])).resources["green"] == 2


def test_a_dog_never_leaves_the_cat_where_it_is():
    keys = {"buildings": [card(5)], "discs": 2}
    puzzle = town([["- dog - -", "- - - building"]], **keys)
    assert judged(puzzle, walk("diagonal", [1, 2], dog=[1, 2])).reason.kind == "dog"


def test_a_bee_reserves_one_card_and_hides_the_rest_of_its_row():
    tiles = [["- bee - -", "- - - building"]]
    keys = {"discs": 3, "repeat": True, "resources": {"purple": 2}, "buildings": TWO_CARDS}
    assert points(town(tiles, **keys)) == 4
    assert points(town(tiles, toys=[card(1)], **keys)) == 7
    assert points(town(tiles, reserved=card(1) | {"kind": "toy"}, **keys)) == 7


def test_fights_are_flagged_and_count_as_nothing():
    puzzle = town(blank(1, 3, t01="green - - -"), others=[[0, 3], [0, 3]])
    stopping = judged(puzzle, walk("line", [0, 3]))
    assert [flag["kind"] for flag in stopping.flags] == ["fight", "fight"]
    assert stopping.resources["green"] == 1
    assert judged(puzzle, walk("line", [0, 3], [0, 5])).flags == []


def test_resources_count_against_a_purchase_and_a_player_may_stop_early():
    keys = {"resources": {"green": 3}, "buildings": [card(5, green=3)], "resource_points": 2}
    answer = tilewright.best(town([["building - - -"]], discs=3, **keys))
    assert (answer.value, answer.steps) == (6, [])
    assert 5 in [
        turn["value"] for turn in tilewright.best(town([["building - - -"]], **keys)).alternatives
    ]
