from random import Random
from statistics import mean

import pytest

import tilewright
from tests.games.cities import brute_force
from tests.games.cities.towns import built, card, feature, random_tables, stack, town
from tilewright.api.verbs import scene_of


def last_take(seed):
    """A small position between two turns, with no room for another tile."""
    random = Random(seed)
    while True:
        tables = random_tables(random.randrange(10**6))
        rows, columns = map(int, tables["size"].split("x"))
        laid = sum("piece" in item for item in tables["placements"])
        if len(tables["tiles"]) == rows * columns and laid in (0, rows * columns):
            return tables


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
@pytest.mark.parametrize("seed", range(6))
def test_with_nothing_to_come_offers_are_ranked_by_the_best_score(seed, engine):
    tables = last_take(seed) | {"features": [], "buildings": {}}
    extra = card("areas", 2, of="park")
    offers = [
        {"features": ["wild", "park:maze"]},
        {"buildings": {"red": 2, "blue": 1}},
        {"features": ["monument", "water:boat"]},
        {"cards": [extra]},
    ]
    taken = [*offers[:3], {"cards": [*tables["cards"], extra]}]
    truth = [max(brute_force.outcomes(tables | each))[:2] for each in taken]

    answer = tilewright.hint(town(**tables, offers=offers), threads=1, engine=engine)

    ranking = sorted(range(4), key=truth.__getitem__, reverse=True)
    assert [offer["offer"] for offer in answer.offers] == ranking
    for key in ("value", "bound", "expected"):
        assert [offer[key] for offer in answer.offers] == [truth[index][0] for index in ranking]
    assert (answer.offer, answer.value) == (ranking[0], truth[ranking[0]][0])
    assert answer.assumes["playouts"] == answer.margin == 0


@pytest.mark.parametrize("seed", range(30))
def test_an_offers_value_is_the_best_score_now_whatever_is_to_come(seed):
    tables = random_tables(seed)
    offer = {key: tables[key] for key in ("buildings", "features")}
    own = dict(tables["tiles"])
    if tables["placements"] and len(own) > sum("piece" in item for item in tables["placements"]):
        offer["tiles"] = dict([own.popitem()])
    puzzle = town(**tables | {"tiles": own, "buildings": {}, "features": []}, offers=[offer])
    (ranked,) = tilewright.hint(puzzle, threads=1).offers
    truth = max(brute_force.outcomes(tables))[:2]
    assert (ranked["value"], ranked["achievement_points"]) == truth


FIRST_OFFERS = [
    {"tiles": {"lake": "ww/wr"}},
    {"buildings": {"red": 3}},
    {"features": ["monument"]},
    {"cards": [card("buildings", 5)]},
    {"cards": [card("buildings", 1)]},
]


def test_on_the_first_turn_what_scores_nothing_yet_is_worth_something():
    answer = tilewright.hint(built("pw/rb", offers=FIRST_OFFERS), threads=1)
    offers = {offer["offer"]: offer for offer in answer.offers}
    assert [offers[index]["value"] for index in range(5)] == [0, 0, 2, 0, 0]
    assert answer.offer == 3
    assert offers[3]["expected"] > offers[4]["expected"] + 30 > 60
    assert answer.assumes["to_come"] == {"tiles": 8, "buildings": 8, "features": 8, "cards": 7}
    assert "not the published game's" in answer.assumes["text"]


def test_the_seed_settles_the_hint():
    puzzle = built("pw/rb", offers=FIRST_OFFERS)
    first, again, other = (tilewright.hint(puzzle, seed=seed) for seed in (1, 1, 2))
    assert first.details == again.details
    assert first.offers != other.offers


def test_the_place_suits_the_cards_to_come():
    """Both red spaces score alike now, and only one is beside what the pool's card asks for."""
    for beside, space in (("water", [0, 0]), ("park", [0, 3])):
        pool = {
            "tiles": {"x": "gg/gg"},
            "buildings": {"yellow": 1},
            "features": ["water:boat"],
            "cards": [card("buildings", 9, beside=beside)],
        }
        offers = [{"buildings": {"red": 1}}]
        puzzle = built("rb/wb br/bp", size="1x2", taken=["tiles"], pool=pool, offers=offers)
        answer = tilewright.hint(puzzle)
        assert (answer.move["space"], answer.value) == (space, 0)
        assert (answer.expected, answer.margin) == (9 + 1, 0)
        assert answer.assumes["pool"] == {"features": "file", "cards": "file"}


def test_the_expectation_is_the_mean_over_the_pool():
    pool = {"cards": [card("areas", 10, of="park"), card("areas", 30, of="water")]}
    taken, offers = ["tiles", "features"], [{"buildings": {"red": 1}}]
    answer = tilewright.hint(built("pw/rb", size="1x1", taken=taken, pool=pool, offers=offers))
    assert 2 < answer.margin < 3
    assert abs(answer.expected - 20) < 2 * answer.margin


def test_a_later_round_has_the_better_of_two_draws():
    """Cards worth 10 and 30 average 20 in this round, and 25 in the next."""
    cards = [card("areas", 10, of="park"), card("areas", 30, of="water")]
    pool = {"cards": cards, "tiles": {"x": "rr/rr"}, "features": ["park:maze"]}
    puzzle = built("pw/ww", size="1x2", taken=["tiles", "features", "buildings"], pool=pool)
    answers = [tilewright.hint(puzzle, seed=seed) for seed in range(20)]
    maze = 1
    assert mean(answer.expected for answer in answers) == pytest.approx(20 + 25 + maze, abs=1.2)


def test_a_kind_is_taken_once_a_round_or_twice_by_two_players():
    keys = {"taken": ["cards"], "offers": FIRST_OFFERS}
    answer = tilewright.hint(built("pw/rb", **keys))
    assert [offer["reason"]["kind"] for offer in answer.offers[3:]] == ["taken", "taken"]
    assert tilewright.hint(built("pw/rb", players=2, **keys)).offer == 3


@pytest.mark.parametrize("verb", [tilewright.best, tilewright.solve])
def test_other_verbs_say_that_they_ignore_offers(verb):
    puzzle = built("pw/rb", offers=FIRST_OFFERS)
    answer = verb(puzzle, threads=1)
    assert answer.ignored_offers == 5
    assert "ignores 5 open offers" in " ".join(scene_of(puzzle, answer).notes)
    assert "ignored_offers" not in verb(built("pw/rb"), threads=1).details


def test_the_move_places_the_offered_tile():
    offers = [{"tiles": {"lawn": "pp/pp"}}, {"tiles": {"lake": "ww/ww"}}]
    cards = [card("largest-area", of="water")]
    puzzle = built(
        "wr/wr",
        size="1x2",
        taken=["buildings", "cards"],
        cards=cards,
        offers=offers,
    )
    answer = tilewright.hint(puzzle, threads=1)
    assert (answer.status, answer.offer, answer.move["piece"]) == ("solved", 1, "lake")
    assert tilewright.score(puzzle, answer=answer).value == 6


def test_a_tile_with_no_room_is_ranked_last():
    offers = [{"tiles": {"lake": "ww/ww"}}, {"cards": [card("areas", of="water")]}]
    answer = tilewright.hint(built("wr/wr", size="1x1", offers=offers), threads=1)
    assert [offer["status"] for offer in answer.offers] == ["optimal", "infeasible"]
    assert (answer.offer, answer.move) == (1, None)


def test_a_wild_goes_down_before_its_stack():
    offers = [{"buildings": {"red": 1}, "features": ["wild"]}]
    cards = [card("buildings", 3, beside="water")]
    puzzle = built(
        "pp/ww",
        feature("park:maze", 0, 1),
        feature("water:boat", 1, 1),
        feature("water:heron", 1, 0),
        size="1x1",
        cards=cards,
        offers=offers,
    )
    answer = tilewright.hint(puzzle, threads=1)
    assert answer.move == feature("wild", 0, 0)
    assert stack("red", 0, 0) in answer.placements


def test_without_offers_the_move_comes_from_the_hand():
    puzzle = built(
        "rp/pp",
        stack("red", 0, 0),
        size="1x1",
        buildings={"red": 1},
        cards=[card("buildings", height=2)],
    )
    answer = tilewright.hint(puzzle, threads=1)
    assert (answer.offer, answer.offers, answer.move) == (None, [], stack("red", 0, 0, 2))


def test_the_first_tile_may_come_from_the_market():
    offers = [{"buildings": {"red": 1}}, {"tiles": {"a": "rp/pp"}}]
    answer = tilewright.hint(town(cards=[card("areas", 2, of="park")], offers=offers), threads=1)
    assert {offer["offer"]: offer["value"] for offer in answer.offers} == {0: 0, 1: 2}
