from collections import Counter
from random import Random

import pytest

import tilewright
from benchmarks.cities_advice import final_score, greedy
from tests.games.cities import brute_force
from tests.games.cities.towns import built, card, feature, stack, tile
from tilewright.api.playing import make_move
from tilewright.games.cities.position import used_in

OFFERS = [
    {"tiles": {"lake": "ww/wr"}},
    {"buildings": {"red": 2, "green": 1}},
    {"buildings": {"blue": 2}},
    {"features": ["park:maze"]},
    {"cards": [card("buildings", 2)]},
]


def tables_of(puzzle):
    return puzzle.definition.file.write(puzzle.position)


def owned(position):
    items = position.hand + used_in(position.placed) + position.discarded.hand
    return items + Counter([*position.tiles.items(), *position.cards])


def test_a_pass_discards_the_hand_but_not_a_tile():
    town = 'game = "cities"\nsize = "1x1"\ntiles.start = "pw/rb"\nbuildings.red = 1\n'
    with pytest.raises(tilewright.MoveError, match="must be laid"):
        tilewright.play(tilewright.loads(town), "pass")
    laid = tilewright.loads(town + 'placements = [{ piece = "start", at = [0, 0] }]')
    after = tilewright.play(laid, "pass")
    assert after.position.discarded.buildings == {"red": 1}
    assert "over" not in tilewright.score(laid).details
    assert tilewright.score(after).over


def test_a_whole_game_conserves_every_item_and_ends_as_the_last_hint_says():
    positions, answers = [], []

    def player(puzzle, _):
        assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position
        positions.append(puzzle)
        answers.append(tilewright.hint(puzzle, threads=1))
        return answers[-1].to_json()

    total = final_score(0, player)

    end, said = make_move(positions[-1], answers[-1])
    for before, answer, after in zip(positions, answers, [*positions[1:], end], strict=True):
        offer = before.position.offers[answer.offer]
        gained = offer.hand + Counter([*offer.tiles.items(), *offer.cards])
        assert owned(after.position) == owned(before.position) + gained
        assert not (after.position.hand or after.position.loose)
    assert (len(answers), len(end.position.tiles), len(end.position.cards)) == (32, 9, 8)
    assert total == answers[-1].expected == max(brute_force.outcomes(tables_of(end)))[0]
    assert said.endswith(f"The game is over, with {total} points.")
    with pytest.raises(tilewright.MoveError, match="the game is over"):
        tilewright.play(end)


def test_the_benchmarks_greedy_player_takes_the_best_score_now():
    puzzle = built("pw/rb", cards=[card("buildings", 3, height=2, colour="blue")], offers=OFFERS)
    assert tilewright.score(tilewright.play(puzzle, greedy(puzzle, Random(0)))).value == 3


def test_a_hint_discards_what_has_no_place_and_leaves_the_other_rows_open():
    puzzle = built("pw/rb", taken=["tiles"], offers=OFFERS[1:2])
    after, said = make_move(puzzle)
    assert tables_of(after)["discarded"] == {"buildings": {"green": 1}}
    assert "Discarded 1 green piece. Still to take in this round: features and a card." in said
    after = tilewright.play(built("pw/rb", offers=OFFERS), {"offer": 2})
    assert tables_of(after)["offers"] == [OFFERS[0], *OFFERS[3:]]


def test_a_placement_leaves_the_rest_of_its_offer_in_hand():
    after = tilewright.play(built("pw/rb", offers=OFFERS), {"offer": 1, **stack("red", 1, 0)})
    assert after.position.buildings == {"red": 1, "green": 1}
    after = tilewright.play(after, stack("red", 1, 0, 2))
    assert after.position.buildings == {"green": 1}
    assert tables_of(after)["placements"][1:] == [stack("red", 1, 0, 2)]


@pytest.mark.parametrize(
    "offers",
    [
        '[{features = ["wild"]}]',
        '[{"features": ["wild"]}]',
        '{features = ["wild"]}',
        [{"features": ["wild"]}],
    ],
)
def test_the_next_offers_may_be_given_with_no_move_to_make(offers):
    assert tables_of(tilewright.play(built("pw/rb"), offers=offers))["offers"] == [
        {"features": ["wild"]}
    ]


def test_a_placement_takes_the_one_offer_that_holds_it():
    puzzle = built("pw/rb", offers=[*OFFERS, {"buildings": {"red": 1}}])
    assert tilewright.play(puzzle, tile("lake", 0, 1)).position.taken == ("tiles",)
    assert tilewright.play(puzzle, stack("red", 1, 0, 2)).position.buildings == {"green": 1}
    with pytest.raises(tilewright.InputError, match="offer 1 or 5"):
        tilewright.play(puzzle, stack("red", 1, 0))


def test_a_hint_cannot_be_followed_in_another_market():
    answer = tilewright.hint(built("pw/rb", offers=OFFERS[4:]))
    with pytest.raises(tilewright.MoveError, match="another market"):
        tilewright.play(built("pw/rb", offers=OFFERS), answer)


def test_a_claim_outlasts_its_count_but_not_an_undo():
    goal = card("buildings", 8, height=1, at_least=1)
    start = built("pw/rb", buildings={"red": 2}, achievements=[goal])
    claimed = tilewright.play(start, stack("red", 1, 0))
    assert tilewright.score(tilewright.play(claimed, stack("red", 1, 0, 2))).value == 8
    assert tilewright.play(claimed, undo=True).position == start.position


def test_undo_takes_what_is_on_top_first():
    puzzle = built("pw/rb", stack("red", 0, 0), feature("wild", 0, 0))
    assert tilewright.play(puzzle, undo=True).position.buildings == {"red": 1}


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (feature("monument", 1, 0), "too-many"),
        ([tile("lake", 0, 1), stack("red", 1, 0)], "offer"),
        ({"offer": 1, **stack("red", 1, 0, 3)}, "too-many"),
        ({"offer": 1, **stack("red", 0, 0)}, "terrain"),
        ({"offer": 0, **tile("lake", 1, 1)}, "apart"),
        ({"offer": 0, **tile("lake", 0, 0)}, "overlap"),
        ([{"offer": 0}, {"offer": 1}], "offer"),
        ({"offer": 4}, "taken"),
    ],
)
def test_an_illegal_move_names_its_rule(move, kind):
    with pytest.raises(tilewright.MoveError) as error:
        tilewright.play(built("pw/rb", taken=["cards"], offers=OFFERS), move)
    assert error.value.reason.kind == kind


def test_a_stored_hint_that_names_features_as_a_file_does_is_followed():
    puzzle = tilewright.loads(
        'game = "cities"\nsize = "1x1"\ntiles.start = "pw/rb"\n'
        'placements = [{ piece = "start", at = [0, 0] }]\n'
        'offers = [{ features = ["water:heron", "monument"] }]\n'
    )
    answer = tilewright.hint(puzzle, threads=1).to_json()
    assert answer["offers"][0]["text"] == "the heron (water) and a monument"
    answer["offers"][0]["text"] = "water:heron and monument"
    assert "Put the heron at row 0, column 1." in make_move(puzzle, answer).said
