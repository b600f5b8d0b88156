"""Games under way, captured from the first release's own page, are played on."""

import json
from pathlib import Path

import pytest

import tilewright
from tests.studio.players import from_last_release, saved_tables

STORAGE = json.loads(Path(__file__).with_name("storage-1-games.json").read_text(encoding="utf-8"))


@pytest.fixture
def resume(visit):
    def open_game(game):
        kept = json.loads(STORAGE[f"tilewright/{game}"])
        return visit(script=from_last_release(game, kept)), kept["work"]

    return open_game


def test_a_deck_with_a_lot_begun_and_a_pile(resume):
    user, work = resume("cityblox")
    old = work["tables"]
    assert saved_tables(user) == {"game": "cityblox"} | old
    user.press("Hint", "Make this move")
    new = saved_tables(user)
    assert new["cards"] == old["cards"]
    assert new["placements"][:-1] == old["placements"]
    assert [new["placements"][-1]["piece"]] == old["pile"]


def test_23_drawn_tiles_in_the_middle_of_a_game(resume):
    user, work = resume("tangram-city")
    old = work["tables"]
    assert len(old["tiles"]) == 23
    assert saved_tables(user) == {"game": "tangram-city"} | old
    user.reads(f"Lay the {old['order'][-1]}")
    user.press("Give it up")
    assert saved_tables(user)["placements"][:-1] == old["placements"]
    user.press("New")
    user.select("Set of tiles", "My tiles")
    assert saved_tables(user)["tiles"] == old["tiles"]


def test_a_commented_text(resume):
    user, work = resume("blue-moon-city")
    assert user.saved() == work["text"]
    user.press("Find the best", "Make this move")
    assert user.saved().startswith("# Friday's game\n")
    assert tilewright.score(tilewright.loads(user.saved())).complete
