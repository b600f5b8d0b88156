import pytest

import tilewright
from tests.games.cities import brute_force
from tests.games.cities.towns import built, card, feature, random_tables, stack, town


@pytest.mark.parametrize("seed", range(5))
def test_offers_are_ranked_by_the_best_score_that_each_allows(seed):
    tables = random_tables(seed) | {"features": [], "buildings": {}}
    extra = card("areas", 2, of="park")
    offers = [{"features": ["wild"]}, {"buildings": {"red": 2}}, {"cards": [extra]}]
    taken = [*offers[:2], {"cards": [*tables["cards"], extra]}]
    truth = [max(brute_force.outcomes(tables | each))[:2] for each in taken]

    answer = tilewright.hint(town(**tables, offers=offers), threads=1)

    ranking = sorted(range(3), key=truth.__getitem__, reverse=True)
    assert [offer["offer"] for offer in answer.offers] == ranking
    assert [offer["value"] for offer in answer.offers] == [truth[index][0] for index in ranking]
    assert (answer.offer, answer.value) == (ranking[0], truth[ranking[0]][0])


def test_the_move_places_the_offered_tile():
    offers = [{"features": ["monument"]}, {"tiles": {"lake": "ww/ww"}}]
    cards = [card("largest-area", of="water")]
    puzzle = built("wr/wr", features=["monument"], cards=cards, offers=offers)
    answer = tilewright.hint(puzzle, threads=1)
    assert (answer.status, answer.offer, answer.move["piece"]) == ("solved", 1, "lake")
    assert tilewright.score(puzzle, answer=answer).value == 8


def test_a_tile_with_no_room_is_ranked_last():
    offers = [{"tiles": {"lake": "ww/ww"}}, {"cards": [card("areas", of="water")]}]
    answer = tilewright.hint(built("wr/wr", size="1x1", offers=offers), threads=1)
    assert [offer["status"] for offer in answer.offers] == ["optimal", "infeasible"]
    assert (answer.offer, answer.move) == (1, None)


def test_a_wild_goes_down_before_its_stack():
    offers = [{"buildings": {"red": 1}}]
    cards = [card("buildings", 3, beside="water")]
    puzzle = built(
        "pp/ww",
        feature("park:maze", 0, 1),
        feature("water:boat", 1, 1),
        feature("water:heron", 1, 0),
        features=["wild"],
        cards=cards,
        offers=offers,
    )
    answer = tilewright.hint(puzzle, threads=1)
    assert answer.move == feature("wild", 0, 0)
    assert stack("red", 0, 0) in answer.placements


def test_without_offers_the_move_comes_from_the_hand():
    puzzle = built(
        "rp/pp", stack("red", 0, 0), buildings={"red": 1}, cards=[card("buildings", height=2)]
    )
    answer = tilewright.hint(puzzle, threads=1)
    assert (answer.offer, answer.offers, answer.move) == (None, [], stack("red", 0, 0, 2))


def test_the_first_tile_may_come_from_the_market():
    offers = [{"buildings": {"red": 1}}, {"tiles": {"a": "rp/pp"}}]
    answer = tilewright.hint(town(features=["monument"], offers=offers), threads=1)
    assert [offer["value"] for offer in answer.offers] == [2, 0]
