"""Each game's own flows, in a real browser."""

import tomllib

import pytest
from playwright.sync_api import expect

import tilewright

SMALL_CITY = """
game = "tangram-city"
board = "2x3"
rounds = [1, 1]
tiles = { row = "###", ramp = "◢#" }
"""


def test_a_painted_card_is_answered_at_once(user):
    user.press("New")
    user.reads("Paint your card")
    user.drag((2, 1), (2, 4))
    user.reads("2 blocks")
    user.drag((3, 1), (3, 4))
    user.reads("Optimal: 1 block (one 2x4)")

    user.enter("2x4 in the reserve", 0)
    user.reads("2 blocks")
    user.press("1B")
    user.click((6, 6))
    user.enter("1x1 in the reserve", 0)
    user.reads("No, it cannot be built")
    expect(user.answer.locator(".outline")).to_have_count(1)


def test_the_kind_sets_the_notches_at_level_2b(user):
    user.press("2B")
    for kind, notches in (("Residence", 1), ("School", 2)):
        user.select("Kind", kind)
        user.reads("Yes, it can be built")
        expect(user.answer.locator("figure")).to_have_count(2)
        expect(user.answer.locator(".arrow")).to_have_count(notches)


def test_a_deck_of_cards_is_kept(user):
    user.press("Add a card")
    user.drag((0, 0), (0, 1))
    user.enter("Name of the card", "kiosk")
    user.press("Add a card", "cottage")
    assert list(tomllib.loads(user.saved())["cards"]) == ["cottage", "kiosk", "card"]

    user.press("Check each card")
    expect(user.answer.locator("tbody tr")).to_have_count(2)
    user.press("All at once")
    user.reads("Yes, they can be built")
    user.press("Delete this card")
    user.reads("1 block (one 1x2)")


def test_blocks_are_laid_by_hand_and_by_hint(user):
    user.open('game = "cityblox"\nreserve = { 1x2 = 1 }\ncards.tower.cutout = "5x2"')
    user.press("Lay blocks")
    user.press("1x2", within="Blocks")
    user.click((6, 5))
    user.reads("is not inside the cut-outs")
    user.click((0, 0))
    expect(user.field("1x2 in the reserve")).to_have_value("0")
    user.click((0, 0))
    expect(user.field("1x2 in the reserve")).to_have_value("1")

    user.press("2x4", within="Blocks")
    user.press("Turn")
    user.click((1, 1))
    user.reads("1 more block")
    user.press("Hint", "Make this move")
    user.reads("The card fits")
    assert tilewright.score(tilewright.loads(user.saved())).complete


def test_a_board_and_its_pieces_are_drawn(user):
    user.press("Tiling puzzle", "New", "Board")
    user.enter("Rows", 2)
    user.enter("Columns", 3)
    user.press("Square that may stay empty")
    user.click((0, 2))
    user.press("Bottom left half")
    user.click((1, 2))
    user.press("Solve")
    user.reads("Impossible")

    user.press("Pieces")
    user.enter("Number of copies", 2)
    user.press("Add a piece", "Bottom left half")
    user.click((0, 0))
    user.enter("Name of the piece", "sail")
    user.press("Count")
    user.reads("2 tilings")
    saved = tomllib.loads(user.saved())
    assert (saved["board"], list(saved["pieces"])) == ("##?\n##◣\n", ["piece", "sail"])


def test_tilings_are_counted_optimised_and_stepped_through(user):
    user.press("Tiling puzzle")
    user.enter("Rows", 2)
    user.enter("Columns", 3)
    user.select("Set of pieces", "Dominoes")
    user.select("Copies", "Any number")
    user.page.get_by_role("checkbox").check()
    user.press("Count")
    user.reads("3 tilings, of which 2 are distinct")
    user.select("Goal", "Most cells")
    user.press("Find the best")
    user.reads("Optimal: 6")

    user.press("Solve", "Step through all solutions")
    seen = []
    for _ in range(3):
        borders = user.answer.locator(".piece .border").all()
        seen.append(frozenset(border.get_attribute("d") for border in borders))
        user.press("Next solution")
    assert len(set(seen)) == 3
    expect(user.answer).to_contain_text("Solution 3 of 3")
    user.press("Previous solution")
    expect(user.answer).to_contain_text("Solution 2")


def test_pieces_are_turned_flipped_and_laid(user):
    user.open('board = "2x4"\npieces.L = { shape = ["#.", "#.", "##"], count = 2 }')
    user.press("L")
    user.click((0, 0))
    expect(user.page.get_by_role("alert")).to_contain_text("off the board")
    user.press("Flip", "Turn")
    user.click((1, 1))
    (laid,) = tomllib.loads(user.saved())["placements"]
    assert sorted(laid["cells"]) == [[0, 0], [1, 0], [1, 1], [1, 2]]

    user.click((0, 0))
    expect(user.board.locator(".piece:not(.ghost *)")).to_have_count(0)
    user.click((1, 1))
    user.press("Hint", "Make this move")
    user.reads("Complete!")


def test_tangram_city_is_played_and_compared_with_the_optimum(user):
    user.open(SMALL_CITY)
    user.press("row")
    user.click((0, 1))
    user.reads("Lay the fountain")
    user.press("Give it up", "Draw one for me")
    user.reads("Lay the ramp")
    user.press("Flip")
    user.click((0, 0))
    expect(user.page.get_by_role("alert")).to_contain_text("overlaps")
    user.click((1, 0))
    user.press("Hint", "Make this move")

    played = tilewright.loads(user.saved())
    assert tilewright.score(played).placements[2]["colour"] == "green"
    mine, best = (
        tilewright.score(played),
        tilewright.best(tilewright.loads(SMALL_CITY), order="row,ramp"),
    )
    user.reads(f"You scored {mine.value}")
    user.press("Compare with the best")
    rows = user.page.get_by_role("table", name="Score").locator("tbody tr").all_inner_texts()
    assert [row.split("\t")[1:3] for row in (*rows[:2], rows[-1])] == [
        [str(one), str(other)]
        for one, other in zip([*mine.rounds, mine.value], [*best.rounds, best.value], strict=True)
    ]


def test_tangram_city_tiles_and_the_printed_start_are_drawn(user):
    user.press("Tangram City")
    user.select("Set of tiles", "A new box of my own")
    user.press("Top left half")
    user.click((0, 1))
    user.enter("Name of the tile", "wing")
    user.press("Printed start", "Green")
    user.click((0, 0))
    saved = tomllib.loads(user.saved())
    assert saved["tiles"]["wing"].startswith("#◤.")
    assert saved["start"]["green"].startswith("◤.")


@pytest.mark.parametrize(
    ("game", "name"),
    [("Cities", "cities-hamlet"), ("Blue Moon City", "last-offering"), ("Cathood", "alley-cat")],
)
def test_the_other_games_show_their_best_plan(user, game, name):
    user.press(game)
    expect(user.answer.locator("figure").first).to_be_visible()
    user.press("Gallery")
    user.page.locator(f"[data-puzzle={name}]").click()
    user.settle()
    user.press("Find the best")
    user.reads(f"Optimal: {tilewright.best(name, threads=1).value} ")


def test_the_picture_follows_the_text(user):
    user.press("Cathood", "As text")
    text, picture = user.field("The position, as text").input_value(), user.answer.locator("figure")
    before = picture.inner_html()
    user.enter("The position, as text", text.replace("cat = [1, 2]", "cat = [1, 0]"))
    assert picture.inner_html() != before

    user.enter("The position, as text", text.replace("discs", "disks"))
    expect(user.page.locator("pre.fault")).to_contain_text("Did you mean 'discs'?")
    expect(picture).to_be_visible()
