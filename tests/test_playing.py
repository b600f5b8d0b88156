"""Whole games by `hint` and `play`. A game gets these tests by being in the catalog."""

import json
import pickle
import random
from collections import Counter

import pytest

import tilewright
from tests.mutation import with_a_wrong_value
from tests.test_every_game import every_game, puzzles_of, tables_of
from tilewright import InputError, MoveError, dumps, load, loads, play, save
from tilewright.games.cities.position import used_in

QUICK = {"threads": 1, "time_limit": 0.1}
MOST_MOVES = 40
NOTE = "# A note of the owner's."
STARTS = {
    "tiling": "pentominoes-5x12",
    "cityblox": "trio",
    "tangram-city": "deal-classic",
    "cities": "cities-first-turn",
}
"""Elsewhere, the shortest shipped file will do."""


def start_of(game):
    return load(STARTS[game]) if game in STARTS else puzzles_of(game)[0]


def hint_for(puzzle):
    answer = tilewright.hint(puzzle, **QUICK)
    return tilewright.hint(puzzle, threads=1) if answer.status == "unknown" else answer


def move_in(answer):
    if "steps" in answer:
        return {"steps": answer["steps"]}
    return (answer["move"] or {}) | {key: answer[key] for key in answer.keys() & {"offer"}}


def cards_in(value):
    if isinstance(value, dict):
        cards = ("cards", "card", "pairs", "recoloured", "power", "discard")
        return cards_in([value[key] for key in cards if key in value])
    return [value] if isinstance(value, str) else [it for part in value for it in cards_in(part)]


def lay_one(before, answer, after, table):
    assert tables_of(after)["placements"][:-1] == tables_of(before).get("placements", [])


def build_a_block(before, answer, after, table):
    def blocks(position):
        standing = (block for block in position.built if block.card not in position.returned)
        return Counter(position.stock) + Counter(block.piece for block in standing)

    assert blocks(after.position) == blocks(before.position)
    assert min(after.position.reserve) >= 0
    assert after.position.pile is None


def take_a_step(before, answer, after, table):
    lay_one(before, answer, after, table)
    assert after.position.order == before.position.order


def turn_in_the_city(before, answer, after, table):
    old, new = before.position, after.position
    held, spent = Counter(map(str, old.hand)), Counter(cards_in(answer.steps))
    assert held + Counter(table["draw"]) == Counter(map(str, new.hand)) + spent
    for player, gains in {old.you: answer.gains, **answer.others}.items():
        change = gains.get("scales", 0) - gains.get("scales_returned", 0)
        assert dict(new.scales).get(player, 0) == dict(old.scales).get(player, 0) + change
    assert sum(dict(new.scales).values()) < new.scales_in_the_game
    free = [sum(len(it.free_spaces) for it in position.buildings) for position in (old, new)]
    assert free[0] - free[1] == answer.contributions
    assert new.offerings + len(new.prices) == old.offerings + len(old.prices)


def turn_in_the_streets(before, answer, after, table):
    def sites(position):
        sides = (side for row in position.tiles for tile in row for side in tile)
        return Counter(side.partition(":")[0] for side in sides)

    assert sites(after.position) == sites(before.position)
    assert Counter(after.position.resources) == +Counter(answer.resources)
    assert list(after.position.cat) == answer.cat


def take_an_offer(before, answer, after, table):
    def items(position):
        return position.hand + used_in(position.placed) + position.discarded.hand

    offer = before.position.offers[answer.offer]
    assert items(after.position) == items(before.position) + offer.hand
    assert after.position.tiles.keys() == before.position.tiles.keys() | offer.tiles.keys()
    assert len(after.position.cards) == len(before.position.cards) + len(offer.cards)


CONSERVED = {
    "cityblox": build_a_block,
    "tangram-city": take_a_step,
    "blue-moon-city": turn_in_the_city,
    "cathood": turn_in_the_streets,
    "cities": take_an_offer,
}
TURNS = {"blue-moon-city": 6, "cathood": 6, "cities": 12}
"""In games where the table keeps dealing."""


def from_the_table(game, chance):
    if game == "blue-moon-city":
        colours = chance.sample(["black", "red", "blue", "white", "grey", "yellow", "brown"], 3)
        return {"draw": [f"{colour} {chance.randint(1, 3)}" for colour in colours]}
    if game == "cities":
        offers = [
            {"tiles": {f"t{chance.randrange(10**6)}": chance.choice(["pp/yr", "wb/gp"])}},
            {"buildings": {chance.choice(["red", "blue"]): 2}},
            {"features": ["park:bench"]},
            {"cards": [{"count": "colour-sets", "points": 5}]},
        ]
        return {"offers": offers}
    return {"toys": "1 purple = 2, 2 green 1 orange = 4"} if game == "cathood" else {}


@every_game
def test_it_is_played_to_its_end_through_one_file(game, tmp_path):
    path, chance, moves = tmp_path / "game.toml", random.Random(1), 0
    path.write_text(f"{NOTE}\n{dumps(start_of(game))}", encoding="utf-8")
    for _ in range(TURNS.get(game, MOST_MOVES)):
        before, table = load(path), from_the_table(game, chance)
        try:
            after = play(before, answer := hint_for(before), **table)
        except MoveError as error:
            ending = error.reason.kind
            break
        CONSERVED.get(game, lay_one)(before, answer, after, table)
        assert tilewright.score(after).status == "legal"
        save(after, path)
        assert load(path).position == loads(dumps(after)).position == after.position
        assert pickle.loads(pickle.dumps(after.position)) == after.position
        assert path.read_text(encoding="utf-8").startswith(NOTE)
        moves += 1
    else:
        assert game in TURNS
        return
    assert moves
    assert ending == "finished"
    assert tilewright.score(path).complete


@every_game
def test_an_answer_its_json_and_its_move_lead_to_one_position(game):
    puzzle = start_of(game)
    stored = json.loads(json.dumps((answer := hint_for(puzzle)).to_json()))
    followed, made = play(puzzle, answer).position, play(puzzle, move_in(stored)).position
    assert followed == play(puzzle, stored).position != puzzle.position
    assert made == play(puzzle, json.dumps(move_in(stored))).position != puzzle.position
    assert made == followed or "offer" in stored  # of which a move is only the first placement


@every_game
def test_undo_takes_the_last_move_back_or_says_that_it_cannot(game):
    once = play(start := start_of(game), move_in(hint_for(start).to_json()))
    if once.definition.rulebook.undo is None:
        with pytest.raises(InputError, match="keeps no list"):
            play(once, undo=True)
        return
    back = play(once, undo=True)
    assert tables_of(back).get("placements", []) == tables_of(once)["placements"][:-1]
    assert loads(dumps(back)).position == back.position


@every_game
def test_a_damaged_move_is_made_legally_or_refused(game):
    puzzle, chance = start_of(game), random.Random(3)
    answer = hint_for(puzzle).to_json()
    advice = {key: answer[key] for key in answer if key in ("status", "steps", "move", "offer")}
    refused = 0
    for original in [move_in(answer), advice] * 40:
        try:
            after = play(puzzle, with_a_wrong_value(json.loads(json.dumps(original)), chance))
        except (InputError, MoveError):
            refused += 1
        else:
            assert tilewright.score(loads(dumps(after))).status == "legal"
    assert refused > 20


def test_an_answer_that_advises_nothing_is_not_followed():
    with pytest.raises(MoveError) as stuck:
        play("mutilated-chessboard")
    assert (stuck.value.status, stuck.value.reason.kind) == ("infeasible", "colouring")
    with pytest.raises(MoveError) as late:
        play("trio", {"status": "unknown"})
    assert pickle.loads(pickle.dumps(late.value)).status == "unknown"
