"""City Blox at the table, in a real browser."""

from collections import Counter

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.players import DEVICES, Player, from_last_release, saved_tables

SCARCE = {"1x1": 2, "1x2": 3, "corner": 1, "2x2": 1, "2x3": 0, "2x4": 1}
TRIO = """
game = "cityblox"
reserve = { 1x1 = 2, 1x2 = 3, corner = 1, 2x2 = 1, 2x3 = 0, 2x4 = 1 }
cards.house.cutout = ["#..#.", "##.##"]
cards.school.cutout = "2x4"
cards.shop.cutout = "2x4"
"""
PAIR = 'game = "cityblox"\ncards.hall.cutout = "2x4"\ncards.kiosk.cutout = "1x2"\n'


def left(user):
    """What the tray says of each size."""
    tiles = user.page.get_by_role("group", name="Blocks", exact=True).get_by_role("button")
    texts = (text.split("×") for text in tiles.all_text_contents())
    return {name.strip(): int(number) for name, number in texts}


def only(size, number):
    """A file's lines for a reserve of one size."""
    counts = dict.fromkeys(SCARCE, 0) | {size: number}
    return "".join(f"reserve.{name} = {count}\n" for name, count in counts.items())


def lay(user, block, square):
    user.press(block, within="Blocks")
    user.click(square)


@pytest.mark.parametrize("device", DEVICES)
def test_three_cards_are_built_to_the_end_as_sizes_run_out(visit, device):
    player = Player(visit, device)
    user = player.user
    user.open(TRIO)
    user.press("Lay blocks")
    player.sit_down()

    player.press("school", within="Cards in this game")
    player.press("2x4", within="Blocks")
    player.point_at((0, 1))
    assert left(user)["2x4"] == 0
    expect(user.button("2x4", within="The pile")).to_be_disabled()

    player.press("shop", within="Cards in this game")
    player.press("2x4", within="Blocks")
    player.point_at((0, 1))
    user.reads("not allowed")

    for block in ("corner", "2x2", "1x2", "1x2", "1x2", "1x1"):
        player.press(block, within="The pile")
        player.press("Hint")
        user.reads(f"Build the {block}")
        player.press("Make this move")
    user.reads("Every card fits")

    assert left(user) == dict.fromkeys(SCARCE, 0) | {"1x1": 1}
    built = Counter(block["piece"] for block in saved_tables(user)["placements"])
    assert built + Counter(left(user)) == +Counter(SCARCE)
    assert tilewright.score(tilewright.loads(user.saved())).complete


def test_the_last_corner_is_used_once(user):
    user.open('game = "cityblox"\nreserve.corner = 1\ncards.two.cutout = ["#..#.", "##.##"]')
    user.press("Lay blocks")
    user.press("corner", within="The pile")
    user.press("Hint", "Make this move")
    user.reads("2 more blocks")
    assert left(user)["corner"] == 0
    assert "pile" not in saved_tables(user)
    user.press("Hint")
    user.reads("Build the 1x2")


def test_a_pile_out_of_sight_changes_no_answer(user):
    user.open('game = "cityblox"\npile = ["2x4"]\nreserve.2x4 = 0\ncards.hall.cutout = "2x4"')
    user.reads("one 2x4")
    user.press("Paint the card")
    user.reads("2 blocks")
    user.enter("2x4 in the reserve", 1)
    user.enter("2x4 in the reserve", 0)
    user.press("Lay blocks")
    user.reads("2 blocks")
    expect(user.button("2x4", within="The pile")).to_have_attribute("aria-pressed", "false")


def test_a_hint_turns_to_the_card_that_the_pile_completes(user):
    user.open(PAIR)
    user.press("Lay blocks")
    user.press("kiosk", within="Cards in this game")
    user.press("2x4", within="The pile")
    user.press("Hint")
    user.reads("Build the 2x4")
    expect(user.field("Name of the card")).to_have_value("hall")
    expect(user.board.locator(".outline")).to_have_count(1)
    user.press("Make this move")
    move = tilewright.hint(tilewright.loads(PAIR), pile="2x4", threads=1).to_json()["move"]
    assert saved_tables(user)["placements"] == [move]

    user.press("2x3", within="The pile")
    user.press("Hint", "Pass")
    assert "pile" not in saved_tables(user)


def test_a_large_deck_plays_only_the_cards_that_are_picked(user):
    user.open(tilewright.dumps(tilewright.load("town")))
    user.press("Lay blocks")
    expect(user.answer.locator("figure")).to_have_count(1)
    user.page.get_by_role("checkbox", name="in this game").check()
    user.page.get_by_role("group", name="The deck").get_by_role("button").nth(1).click()
    expect(user.answer.locator("figure")).to_have_count(2)


def test_the_blocks_add_up_however_they_leave_the_lot(user):
    user.open("reserve = { 2x2 = 2, 1x1 = 0 }\n" + PAIR)
    user.press("Lay blocks")
    whole = left(user)
    lay(user, "1x1", (0, 0))
    user.reads("not allowed")
    assert left(user) == whole

    def wipe_the_card():
        user.press("Paint the card", "Clear")
        user.drag((0, 0), (0, 1))
        user.press("Lay blocks")

    for take_off in (
        lambda: user.click((0, 0)),
        lambda: user.press("New game"),
        lambda: user.press("Return this lot’s blocks"),
        lambda: user.press("Delete this card"),
        wipe_the_card,
    ):
        lay(user, "2x2", (0, 0))
        assert left(user) == whole | {"2x2": 1}
        take_off()
        assert left(user) == whole
        assert "placements" not in saved_tables(user)
        user.open("reserve = { 2x2 = 2, 1x1 = 0 }\n" + PAIR)
        user.press("Lay blocks")


def test_the_later_of_two_blocks_is_blamed_and_outlined(user):
    user.open("height = 1\n" + PAIR)
    user.press("Lay blocks")
    lay(user, "2x3", (0, 1))
    lay(user, "2x2", (0, 2))
    user.reads("The 2x2 at row 0, column 2")
    expect(user.verdict).to_be_in_viewport()
    outline = user.board.locator(".outline .area")
    box = outline.evaluate(
        "(area) => ['x', 'y', 'width', 'height'].map((it) => area.getBBox()[it])"
    )
    assert box == [1.5, -0.5, 2, 2]
    assert [block["piece"] for block in saved_tables(user)["placements"]] == ["2x3"]


def test_a_tower_is_built_by_hand_and_by_hints(user):
    user.open(f'game = "cityblox"\n{only("1x2", 4)}cards.cross.cutout = [".#.", "###", ".#."]')
    user.reads("4 blocks")
    titles = user.answer.locator("figure h3")
    expect(titles).to_have_text([f"cross, level {level}" for level in (1, 2, 3, 4)])
    user.select("Stack up to", "3 levels")
    user.reads("cannot be built")
    user.select("Stack up to", "Any height")
    assert "height" not in saved_tables(user)

    user.press("Lay blocks")
    lay(user, "1x2", (1, 0))
    lay(user, "1x2", (1, 1))
    assert [block["level"] for block in saved_tables(user)["placements"]] == [1, 2]
    expect(user.board.locator(".mark:has(circle)")).to_have_text(["2", "2"])
    user.press("Hint", "Make this move", "Hint", "Make this move")
    user.reads("The card fits")
    assert [block["level"] for block in saved_tables(user)["placements"]] == [1, 2, 3, 4]


def test_cards_that_cannot_stand_together_are_built_in_turn(user):
    cards = 'cards.a.cutout = "1x4"\ncards.b.cutout = "1x4"'
    user.open(f'game = "cityblox"\nlevel = "1B"\n{only("1x2", 2)}{cards}')
    user.press("All at once")
    user.reads("Not at once, only in turn")
    user.press("Lay blocks")
    user.reads("Yes, one after another")
    expect(user.verdict.locator(".good")).to_have_count(1)

    lay(user, "1x2", (0, 1))
    user.reads("Some blocks must come off")
    user.press("Take them off")
    user.reads("Yes, one after another")
    user.page.get_by_role("checkbox", name="stand at once").check()
    user.reads("Not at once")


def test_a_level_2_answer_explains_its_marks(user):
    user.press("2", "Lay blocks", "Hint", "Make this move")
    legend = user.answer.locator(".legend")
    expect(legend).to_contain_text("notch", timeout=5000)
    expect(legend).to_contain_text("built", timeout=5000)


def test_advice_names_the_pages_own_controls(user):
    user.open(
        'game = "cityblox"\nheight = 1\nreserve = { 1x1 = 0, corner = 0 }\n'
        'cards.bar.cutout = "1x3"\ncards.hall.cutout = "2x4"'
    )
    expect(user.answer).to_contain_text("“Stack up to” set to 2", timeout=5000)
    user.press("Check each card")
    user.reads("1 cannot be built")
    user.select("Kind", "No kind")
    user.press("2B")
    user.reads("Pick its kind")


def test_save_keeps_unpainted_cards_and_a_half_typed_name(user):
    def reopened():
        user.open(user.saved(), "again.toml")
        return user.field("Name of the card").input_value()

    user.press("New")
    assert reopened() == "card"
    user.reads("Paint your card")

    user.click((0, 0))
    user.press("Add a card")
    user.field("Name of the card").fill("later")
    with user.page.expect_download() as download:
        user.keys("Control+s")
    user.open(download.value.path().read_text())
    user.reads("one 1x1")
    user.press("later")
    user.reads("Paint your card")


def test_what_the_last_release_kept_opens_whole(visit):
    block = {"card": "hall", "level": 1, "piece": "1x2", "cells": [[0, 0], [0, 1]]}
    tables = {
        "deck": True,
        "cards": {
            "hall": {"kind": "school", "cutout": "####\n"},
            "wiped": {"kind": "residence", "cutout": ""},
        },
        "reserve": {"1x2": 1},
        "pile": ["1x2"],
        "placements": [block, block | {"card": "wiped"}],
    }
    kept = {"work": {"tables": tables}, "choices": {"tool": "build", "card": "hall", "level": 1}}
    user = visit(script=from_last_release("cityblox", kept))
    assert saved_tables(user)["placements"] == tables["placements"]
    user.press("Hint", "Make this move")
    user.reads("The card fits")
    user.press("New game")
    assert left(user)["1x2"] == 3
    assert list(saved_tables(user)["cards"]) == ["hall", "wiped"]


def test_finished_lots_return_their_blocks_as_in_the_command(user):
    cards = "".join(f'cards.{name} = {{ kind = "residence", cutout = "1x3" }}\n' for name in "ab")
    reserve = "reserve = { 1x1 = 2, 1x2 = 1, corner = 0, 2x2 = 0, 2x3 = 0, 2x4 = 0 }\n"
    user.open(f'game = "cityblox"\nlevel = "2B"\n{reserve}{cards}')
    user.press("Lay blocks")
    at_first = left(user)
    for _ in range(3):
        user.press("Hint", "Make this move")
    assert left(user) == at_first
    assert tilewright.loads(user.saved()).position.returned == {"a"}
    for _ in range(3):
        user.press("Hint", "Make this move")
    user.reads("Every card fits")
    user.press("New game")
    assert left(user) == at_first
    assert "returned" not in user.saved()
