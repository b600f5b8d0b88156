"""A worked example for each rule."""

import pytest

import tilewright
from tests.games.cities.towns import built, card, feature, stack, tile, town

# r b | w r | g y
# p p | w b | r p
STREET = "rb/pp wr/wb gy/rp"
STACKS = [
    stack("red", 0, 0, 1),
    stack("blue", 0, 1, 2),
    stack("red", 0, 3, 3),
    stack("blue", 1, 3, 2),
    stack("green", 0, 4, 4),
    stack("yellow", 0, 5, 1),
    stack("red", 1, 4, 2),
]


def worth(puzzle):
    return tilewright.score(puzzle).value


@pytest.mark.parametrize(
    ("count", "filters", "expected"),
    [
        ("buildings", {}, 7),
        ("buildings", {"colour": "red"}, 3),
        ("buildings", {"height": 2}, 3),
        ("buildings", {"min_height": 3}, 2),
        ("buildings", {"beside": "park"}, 4),
        ("buildings", {"beside": "water"}, 3),
        ("buildings", {"colour": "red", "beside": "park", "min_height": 2}, 1),
        ("colour-sets", {}, 1),
        ("colour-sets", {"colours": ["red", "blue"]}, 2),
        ("colour-sets", {"colours": ["red", "blue"], "height": 2}, 1),
        ("colour-sets", {"beside": "park"}, 0),
        ("heights", {}, 4),
        ("heights", {"colour": "blue"}, 1),
        ("heights", {"beside": "park"}, 2),
        ("areas", {"of": "park"}, 2),
        ("areas", {"of": "park", "min_size": 2}, 1),
        ("areas", {"of": "water"}, 1),
        ("areas", {"of": "city"}, 2),
        ("areas", {"of": "red"}, 3),
        ("largest-area", {"of": "city"}, 5),
        ("largest-area", {"of": "water"}, 2),
    ],
)
def test_a_card_scores_its_points_times_its_count(count, filters, expected):
    assert worth(built(STREET, *STACKS, cards=[card(count, 3, **filters)])) == 3 * expected


@pytest.mark.parametrize(
    ("names", "points"),
    [("", 0), ("a", 1), ("aa", 1), ("ab", 3), ("abc", 6), ("abcd", 10), ("abcde", 10)],
)
def test_an_area_scores_for_its_different_features(names, points):
    features = [feature(f"park:{name}", *divmod(index, 4)) for index, name in enumerate(names)]
    assert worth(built("pp/pp pp/pp", *features)) == points


def test_areas_that_touch_at_a_corner_score_apart():
    assert worth(built("wr/rw", feature("water:a", 0, 0), feature("water:b", 1, 1))) == 2


def test_a_monument_scores_two():
    assert worth(built("rb/pp", feature("monument", 0, 0), feature("monument", 0, 1))) == 4


def test_one_space_serves_many_cards():
    cards = [card("buildings", 1), card("buildings", 10, beside="park")]
    assert worth(built("rp/ww", stack("red", 0, 0), cards=cards)) == 11


def test_a_wild_is_a_city_space_of_every_colour_and_no_longer_park():
    counts = [("largest-area", kind) for kind in ("red", "blue", "yellow", "city", "park")]
    cards = [*(card(count, of=kind) for count, kind in counts), card("buildings", beside="park")]
    puzzle = built(
        "rp/wb", feature("wild", 0, 1), stack("green", 0, 1), stack("red", 0, 0), cards=cards
    )
    assert [line["count"] for line in tilewright.score(puzzle).lines[1:]] == [2, 2, 1, 3, 0, 0]


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"at_least": 1}, 8),
        ({"at_least": 2}, 8),
        ({"at_least": 3}, 0),
        ({"at_least": 3, "claimed": True}, 8),
    ],
)
def test_an_achievement_scores_once_when_reached_or_claimed(keys, points):
    answer = tilewright.score(built("pw/wp", achievements=[card("areas", 8, of="park", **keys)]))
    assert (answer.value, answer.achievement_points) == (points, points)


def test_the_sheet_has_a_line_for_each_area_card_and_achievement():
    goals = [card("heights", at_least=1)]
    answer = tilewright.score(built("pw/rr", cards=[card("heights")], achievements=goals))
    assert [line["kind"] for line in answer.lines] == ["area", "area", "card", "achievement"]


@pytest.mark.parametrize(
    ("turns", "space"), [(0, (-2, 4)), (1, (-2, 5)), (2, (-1, 5)), (3, (-1, 4))]
)
def test_tiles_turn_clockwise(turns, space):
    puzzle = town(tiles={"a": "rp/pp"}, placements=[stack("red", *space), tile("a", -1, 2, turns)])
    assert tilewright.score(puzzle).status == "legal"


def test_score_judges_only_what_is_placed():
    tiles = {"a": "rp/pp", "b": "rr/rr"}
    answer = tilewright.score(
        town(tiles=tiles, features=["monument"], placements=[tile("a", 0, 0)])
    )
    assert (answer.status, answer.value, answer.complete) == ("legal", 0, False)


@pytest.mark.parametrize(
    ("items", "kind"),
    [
        ([stack("red", 1, 0)], "terrain"),
        ([stack("red", 0, 1)], "terrain"),
        ([stack("red", 0, 0, 5)], "height"),
        ([stack("red", 0, 0, 0)], "height"),
        ([stack("red", 2, 0)], "off-board"),
        ([stack("red", 0, 0), stack("red", 0, 0)], "overlap"),
        ([feature("park:bench", 1, 1)], "terrain"),
        ([feature("water:boat", 0, 0)], "terrain"),
        ([feature("monument", 1, 0)], "terrain"),
        ([feature("wild", 0, -1)], "off-board"),
        ([feature("park:bench", 1, 0), feature("park:maze", 1, 0)], "overlap"),
        ([feature("wild", 0, 0), feature("monument", 0, 0)], "overlap"),
        ([feature("monument", 0, 0), stack("red", 0, 0)], "overlap"),
        ([tile("t0", 0, 1)], "too-many"),
    ],
)
def test_a_misplaced_item_is_named_with_its_rule(items, kind):
    puzzle = built("rb/pw", *items)
    for verb, status in [(tilewright.score, "illegal"), (tilewright.best, "infeasible")]:
        answer = verb(puzzle)
        assert (answer.status, answer.reason.kind) == (status, kind)
        assert answer.reason.text.startswith(f"placements[{len(items)}]: ")


@pytest.mark.parametrize(
    ("size", "places", "kind"),
    [
        ("3x3", [(0, 0), (0, 0)], "overlap"),
        ("3x3", [(0, 0), (1, 1)], "apart"),
        ("3x3", [(0, column) for column in range(4)], "size"),
        ("3x5", [(0, column) for column in range(5)], None),
        ("3x5", [(row, 0) for row in range(5)], None),
        ("3x5", [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0)], "size"),
    ],
)
def test_tiles_are_joined_and_within_the_size_either_way_round(size, places, kind):
    laid = [tile(f"t{index}", *place) for index, place in enumerate(places)]
    tiles = {each["piece"]: "rr/rr" for each in laid}
    reason = tilewright.score(town(size=size, tiles=tiles, placements=laid)).reason
    assert (reason and reason.kind) == kind


FIXED = [tile("a", 0, 0), stack("red", 0, 0, 2), feature("park:bench", 1, 0)]
LAST = tile("b", 0, -1)


@pytest.mark.parametrize(
    ("layout", "kind"),
    [
        ([*FIXED, LAST], None),
        ([*FIXED[::2], LAST, stack("red", 0, 0, 3), feature("park:bench", 1, 1)], None),
        (FIXED, "too-few"),
        ([*FIXED[::2], LAST, stack("red", 0, 0, 4)], "too-many"),
        ([*FIXED, LAST, feature("monument", 0, 1)], "too-many"),
        ([*FIXED[::2], LAST, stack("red", 0, 0, 1)], "moved"),
        ([*FIXED[:2], LAST], "moved"),
        ([*FIXED, LAST, feature("wild", 0, 0)], "overlap"),
    ],
)
def test_an_answer_keeps_what_was_placed_and_adds_only_the_hand(layout, kind):
    hand = {"buildings": {"red": 1}, "features": ["park:bench", "wild"]}
    puzzle = town(tiles={"a": "rr/pp", "b": "ww/ww"}, placements=FIXED, **hand)
    reason = tilewright.score(puzzle, answer={"placements": layout}).reason
    assert (reason and reason.kind) == kind
