"""The players' search, against the solver, which shares no search with it."""

from dataclasses import replace

import pytest

import tilewright
from tilewright.answers import Budget
from tilewright.games.cityblox.analysis.players import blueprint
from tilewright.games.cityblox.analysis.players.solo import turns_to_finish
from tilewright.games.cityblox.analysis.soundness import fewest_blocks

TOWN = tilewright.load("town").position


@pytest.mark.parametrize(("level", "height"), [("1", None), ("1", 1), ("2", None), ("2B", None)])
@pytest.mark.parametrize("gone", [(), ("1x1", "corner"), ("1x1", "1x2", "2x4")])
def test_the_cheapest_plan_has_the_fewest_blocks(level, height, gone):
    deck = replace(TOWN.with_stock(dict.fromkeys(gone, 0)), level=level, height=height)
    for card in deck.cards[1::4]:
        known = blueprint.blueprint_of(deck.only(card), Budget())
        assert (known and known.plans["blocks"][0]) == fewest_blocks(deck.only(card), Budget())


def test_pausing_changes_no_result(monkeypatch):
    position = replace(TOWN, level="2B").only(TOWN.card_named["bakery"])
    whole = turns_to_finish(position, 30, Budget())
    monkeypatch.setattr(blueprint, "_STEPS_A_CALL", 20)
    assert turns_to_finish(position, 30, Budget()).tolist() == whole.tolist()
