"""Face-down offers, what is lost by taking an offer, and the names of features."""

from itertools import product
from statistics import mean

import pytest

import tilewright
from tests.games.cities import brute_force
from tests.games.cities.test_play import tables_of
from tests.games.cities.towns import built, card, feature, stack, tile
from tilewright.api.playing import make_move
from tilewright.api.verbs import scene_of

FACE_DOWN = [{"hidden": kind} for kind in ("tile", "buildings", "feature", "card")]
CARDS = [card("buildings", 3, height=2), card("largest-area", of="water")]


def best_with(puzzle, offer):
    tables = tables_of(puzzle)
    taken = offer | {
        "tiles": tables["tiles"] | offer.get("tiles", {}),
        "cards": tables["cards"] + offer.get("cards", []),
    }
    return max(brute_force.outcomes(tables | taken))[0]


def lots_of(size):
    return [
        {"buildings": {"red": lot.count("red"), "blue": lot.count("blue")}}
        for lot in product(("red", "red", "blue"), repeat=size)
    ]


def test_at_the_last_take_a_face_down_offer_is_worth_its_mean_over_the_pool():
    pool = {
        "buildings": {"red": 2, "blue": 1},
        "features": ["monument", "park:maze", "park:maze"],
        "cards": [card("areas", 5, of="park"), card("areas", 2, of="water")],
    }
    puzzle = built("pw/rb", size="1x1", cards=CARDS, pool=pool, offers=FACE_DOWN)
    expected = {each["offer"]: each.get("expected") for each in tilewright.hint(puzzle).offers}
    truth = {
        0: None,
        1: mean(mean(best_with(puzzle, lot) for lot in lots_of(size)) for size in (2, 3, 4)),
        2: mean(best_with(puzzle, {"features": [name]}) for name in pool["features"]),
        3: mean(best_with(puzzle, {"cards": [each]}) for each in pool["cards"]),
    }
    assert expected == pytest.approx(truth, abs=0.05)


def test_a_face_down_tile_is_ranked_between_a_better_and_a_worse_one():
    faces = {"lake": "ww/ww", "lawn": "pp/pp"}
    offers = [{"tiles": {"lawn": "pp/pp"}}, FACE_DOWN[0], {"tiles": {"lake": "ww/ww"}}]
    keys = {"size": "1x2", "taken": ["buildings", "features", "cards"], "cards": CARDS}
    answer = tilewright.hint(built("pw/rb", **keys, pool={"tiles": faces}, offers=offers))
    assert [(it["offer"], it["expected"]) for it in answer.offers] == [(2, 5), (1, 3), (0, 1)]


def test_a_face_down_offer_that_can_be_only_one_thing_is_worth_as_much_as_that():
    only = card("buildings", 2)
    puzzle = built("pw/rb", pool={"cards": [only]}, offers=[FACE_DOWN[3], {"cards": [only]}])
    answer = tilewright.hint(puzzle)
    hidden, shown = answer.offers
    assert (hidden["expected"], hidden["margin"]) == (shown["expected"], shown["margin"])
    assert (answer.offer, answer.move, hidden["hidden"]) == (0, None, "card")
    assert "say what it turned out to be" in scene_of(puzzle, answer).notes[0]


@pytest.mark.parametrize(
    ("draw", "key", "held"),
    [
        ("YB/wr", "tiles", {"t0": "pw/rb", "ybwr": "yb/wr"}),
        ('quay = "yb/wr"', "tiles", {"t0": "pw/rb", "quay": "yb/wr"}),
        ({"tiles": {"quay": "yb/wr"}}, "tiles", {"t0": "pw/rb", "quay": "yb/wr"}),
        ("2 Red, blue", "buildings", {"red": 2, "blue": 1}),
        ("red 2,", "buildings", {"red": 2}),
        ("{ red = 2 }", "buildings", {"red": 2}),
        (["Park: Maze", "wild"], "features", ["park:maze", "wild"]),
        ('count = "heights", points = 2', "cards", [card("heights", 2)]),
    ],
)
def test_a_draw_says_what_the_offer_was(draw, key, held):
    puzzle = built("pw/rb", offers=FACE_DOWN)
    index = ["tiles", "buildings", "features", "cards"].index(key)
    after = tables_of(tilewright.play(puzzle, {"offer": index}, draw=draw))
    assert (after[key], after["taken"]) == (held, [key])
    assert after["offers"] == FACE_DOWN[:index] + FACE_DOWN[index + 1 :]


def test_a_draw_alone_takes_its_offer_and_places_it():
    puzzle = built("pw/rb", cards=CARDS, offers=[{"cards": [card("heights", 99)]}, *FACE_DOWN])
    after = tables_of(tilewright.play(puzzle, draw="2 red", offers=FACE_DOWN[:1]))
    assert (after["placements"][1:], after["offers"]) == ([stack("red", 1, 0, 2)], FACE_DOWN[:1])


@pytest.mark.parametrize(
    ("move", "draw", "cause"),
    [
        (None, None, "Say what it turned out to be"),
        ({"offer": 0}, None, "Say what it turned out to be"),
        ({"offer": 0}, "wild", "offer 0 is a face-down tile"),
        (None, "wild", "no face-down offer holds features"),
        (None, "2 pink", "is no item"),
        (None, "", "not what one offer holds"),
        (None, 't0 = "ww/ww"', "already has a tile"),
    ],
)
def test_a_draw_that_is_missing_or_wrong_is_refused(move, draw, cause):
    with pytest.raises(tilewright.InputError, match=cause):
        tilewright.play(built("pw/rb", offers=FACE_DOWN[:1]), move, draw=draw)


def test_a_hidden_offer_lists_no_items():
    with pytest.raises(tilewright.InputError, match="cannot list its features"):
        built("pw/rb", offers=[{"hidden": "Features", "features": ["wild"]}])


LAWN = {"tiles": {"lawn": "gg/pp"}}


def test_what_is_in_hand_is_lost_when_the_next_offer_is_taken():
    puzzle = built("pw/rb", buildings={"green": 2}, cards=CARDS, offers=[LAWN])
    for move in (None, {"offer": 0}):
        after, said = make_move(puzzle, move)
        assert tables_of(after)["discarded"] == {"buildings": {"green": 2}}
        assert said.startswith("Lost 2 green pieces")
        assert not after.position.hand
    with pytest.raises(tilewright.MoveError, match="the hand has none"):
        tilewright.play(puzzle, [{"offer": 0}, tile("lawn", 0, 1), stack("green", 0, 2)])


def test_a_hint_finishes_the_turn_under_way_and_ranks_the_offers_for_the_next():
    offers = [LAWN, {"buildings": {"red": 2}}, {"cards": CARDS[1:]}]
    for offer in (0, 1):
        taken = tilewright.play(built("pw/rb", cards=CARDS, offers=offers), {"offer": offer})
        answer = tilewright.hint(taken)
        assert (answer.offer, len(answer.placing), len(answer.offers)) == (None, 1, 2)
        assert tilewright.play(taken, answer).position.taken == taken.position.taken


def test_a_tile_is_laid_before_the_next_offer_is_taken():
    taken = tilewright.play(built("pw/rb", offers=[LAWN, {"cards": CARDS[1:]}]), {"offer": 0})
    with pytest.raises(tilewright.MoveError, match="lawn must be laid before"):
        tilewright.play(taken, {"offer": 0})


@pytest.mark.parametrize(
    ("item", "status"), [(stack("red", 1, 0), "legal"), (stack("green", 0, 2), "illegal")]
)
def test_an_answer_may_place_the_hand_before_its_offer_but_not_on_it(item, status):
    puzzle = built("pw/rb", buildings={"red": 1, "green": 1}, offers=[LAWN])
    layout = [tile("t0", 0, 0), tile("lawn", 0, 1), item]
    answer = {"status": "solved", "offer": 0, "move": item, "placements": layout}
    assert tilewright.score(puzzle, answer=answer).status == status
    if status == "legal":
        assert tilewright.play(puzzle, answer).position.discarded.buildings == {"green": 1}


def test_the_names_of_features_are_alike_in_any_case():
    puzzle = built("pp/pb", feature("park:Bench", 0, 0), features=["PARK:BENCH"])
    assert tilewright.best(puzzle, threads=1).value == 1
    assert tilewright.score(tilewright.play(puzzle, feature("park:bench", 0, 1))).value == 1
