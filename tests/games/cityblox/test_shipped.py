from collections import Counter

import pytest

import tilewright
from tests.games.cityblox.brute_force import puzzle_of
from tilewright import Status
from tilewright.api.verbs import scene_of
from tilewright.games.cityblox.analysis.soundness import likenesses_of

TOWN = tilewright.load("town").position


def test_the_deck_has_twelve_cards_of_each_kind_and_no_two_alike():
    assert Counter(card.kind for card in TOWN.cards) == {
        "residence": 12,
        "school": 12,
        "supermarket": 12,
    }
    outlines = [shape for card in TOWN.cards for shape in likenesses_of(TOWN.only(card))]
    assert len(outlines) == len(set(outlines))


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
def test_each_card_needs_its_kinds_number_of_blocks(engine):
    answer = tilewright.best(puzzle_of(TOWN.with_stock({"corner": 0})), engine=engine, threads=1)
    due = {"residence": 2, "school": 3, "supermarket": 4}
    assert answer.status is Status.OPTIMAL
    assert [own.value for own in answer.cards.values()] == [due[card.kind] for card in TOWN.cards]


@pytest.mark.parametrize("level", ["1", "1B", "2", "2B"])
def test_each_card_can_be_completed(level):
    assert tilewright.solve("town", level=level, threads=1).status is Status.SOLVED


def test_the_stuck_lot_shows_what_to_take_off():
    puzzle = tilewright.load("stuck-lot")
    answer = tilewright.solve(puzzle, threads=1)
    scene = scene_of(puzzle, answer)
    outlined = [
        tuple(part[:2] for part in patch.parts)
        for patch in scene.panels[0].patches
        if patch.style == "outline"
    ]
    assert tuple(map(tuple, answer.remove[0]["cells"])) in outlined
    assert scene.notes[1].startswith("Take off one block")


def test_the_trio_is_drawn_level_by_level_with_an_arrow_for_each_notch():
    puzzle = tilewright.load("trio")
    panels = scene_of(puzzle, tilewright.best(puzzle, threads=1)).panels
    assert [len(panel.arrows) for panel in panels] == [1, 0, 2, 0, 3, 0]


def test_the_tight_table_needs_more_blocks_than_its_cards_alone():
    together = tilewright.best("tight-table", threads=1)
    alone = tilewright.best("tight-table", each=True, threads=1).cards.values()
    assert together.status is Status.OPTIMAL
    assert together.value > sum(answer.value for answer in alone)
