"""Tangram City at the table, in a real browser."""

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.players import DEVICES, Player, from_last_release, saved_tables

BOX = """
[tiles]
row = "###"
ramp = "◢#"
dot = "#"
pair = "##"
hook = ["#.", "##"]
wedge = "◣"
"""
SMALL = 'game = "tangram-city"\nboard = "3x4"\nrounds = [4, 2]\n'
DEALT = SMALL + 'order = "row, pair, dot, ramp, hook, wedge"\n' + BOX


@pytest.fixture
def game(user):
    user.open(SMALL + BOX)
    return user


def names(user, group):
    buttons = user.page.get_by_role("group", name=group, exact=True).get_by_role("button")
    return [button.get_attribute("aria-label") for button in buttons.all()]


def in_hand(user):
    return user.page.get_by_role("group", name="To lay now").locator("[aria-pressed=true]")


def pieces_played(user):
    return [step["piece"] for step in saved_tables(user).get("placements", [])]


@pytest.mark.parametrize("device", DEVICES)
def test_one_of_three_players_plays_to_the_end_with_hidden_cards(visit, device):
    player = Player(visit, device)
    user = player.user
    user.open(SMALL + BOX)
    player.sit_down()

    def comes_up(card):
        player.press(card, within="Cards still to come")

    # One card is open, and this player's own is the third.
    comes_up("row")
    player.press("Card 3: hidden")
    comes_up("dot")
    player.point_at((0, 1))
    user.reads("Say which card came up")
    comes_up("pair")
    user.reads("Lay the pair")
    player.press("Flip")
    player.press("Turn")
    player.press("Turn")
    player.point_at((1, 0))
    user.reads("Lay the dot")
    player.point_at((1, 2))
    comes_up("ramp")
    player.press("Hint")
    player.press("Make this move")
    player.press("Give it up")

    # The last round's cards are all open, and go in any order.
    comes_up("hook")
    player.press("Card 2: hidden")
    player.press("Draw one for me")
    player.press("wedge", within="To lay now")
    player.press("Give it up")
    for _ in range(2):
        player.press("Hint")
        player.press("Make this move")

    score = tilewright.score(tilewright.loads(user.saved()))
    assert score.complete
    assert pieces_played(user)[:7] == ["row", "pair", "dot", "ramp", "fountain", "wedge", "hook"]
    assert [step["colour"] for step in score.placements[:2]] == ["red", "green"]
    assert score.rounds[0] >= 6
    user.reads(f"You scored {score.value}")


def test_a_place_is_corrected_swapped_or_hidden_again(game):
    game.press("row", "Card 2: hidden", "dot", "Card 1: row", "pair")
    expect(in_hand(game)).to_have_accessible_name("pair")
    game.press("Card 1: pair", "dot")
    assert saved_tables(game)["order"] == ["dot", "pair"]
    game.press("Card 1: dot", "It is hidden")
    assert saved_tables(game)["order"] == ["?", "pair"]
    game.reads("Say which card came up")


def test_a_double_click_acts_once(game):
    for name in ("row", "Give it up", "Draw one for me"):
        game.button(name).dblclick(delay=60)
        game.settle()
    assert pieces_played(game) == ["row"]
    assert len(saved_tables(game)["order"]) == 2


def test_the_tile_in_hand_follows_each_shuffle(user):
    user.press("Tangram City")
    for _ in range(3):
        user.press("Shuffle the rest")
        order = saved_tables(user)["order"]
        assert len(set(order)) == 23
        expect(in_hand(user)).to_have_accessible_name(order[0], timeout=5000)


def test_only_the_last_tile_lifts(user):
    user.open(DEALT)
    user.click((0, 1), (1, 0), (0, 0))
    user.reads("overlaps")
    user.click((1, 1))
    assert pieces_played(user) == ["row"]
    expect(in_hand(user)).to_have_accessible_name("pair")


def test_the_best_plan_is_stepped_through_while_the_game_goes_on(game):
    expect(game.button("Compare with the best")).to_have_count(0)
    game.open(DEALT)
    game.press("Compare with the best")
    plan = game.page.get_by_role("group", name="The best plan")
    best = tilewright.best(tilewright.loads(DEALT), threads=1)
    expect(plan).to_contain_text("step 1 of 8")
    game.press(*["Next step"] * 4)
    expect(plan).to_contain_text("The outlined rectangle scores", timeout=5000)
    expect(plan.locator(".outline")).to_have_count(1, timeout=5000)

    game.click((0, 1))
    expect(plan).to_contain_text("step 2 of 8", timeout=5000)
    expect(game.board.locator(".outline")).to_have_count(1, timeout=5000)
    total = game.page.get_by_role("table", name="Score").locator("tr").last
    assert total.inner_text().split("\t")[1:3] == ["0", str(best.value)]

    game.press("Card 2: pair", "dot")
    expect(plan).to_have_count(0, timeout=5000)


def test_a_box_outlives_its_games(user):
    user.press("Tangram City")
    user.select("Set of tiles", "A new box of my own")
    user.press("Top left half")
    user.click((0, 1))
    user.enter("Name of the tile", "wing")
    user.press("Add a tile", "New", "Tiles")
    assert names(user, "The tiles") == ["wing", "tile"]

    user.select("Set of tiles", "Tilewright’s sample set")
    user.press("New")
    user.reload()
    assert saved_tables(user)["tiles"] == "sample"
    user.press("My work", "Rename My tiles")
    user.enter("New name", "Our box")
    user.press("Open Our box")
    assert saved_tables(user)["tiles"]["wing"].startswith("#◤.")
    options = user.page.get_by_role("combobox", name="Set of tiles").get_by_role("option")
    assert options.all_text_contents()[1:-1] == ["Our box"]


def test_a_box_file_opens_from_any_game(user):
    user.open(BOX, "box.toml")
    assert names(user, "The tiles") == ["row", "ramp", "dot", "pair", "hook", "wedge"]
    user.press("My work")
    expect(user.button("Open box")).to_have_count(1, timeout=5000)


def test_what_the_last_release_kept_opens_whole_and_is_boxed(visit):
    tiles = {f"tile {number}": "#◣...\n#....\n.....\n.....\n.....\n" for number in range(23)}
    tables = {
        "tiles": tiles,
        "order": ["tile 3", "tile 5"],
        "start": {"red": ".#\n"},
        "placements": [{"piece": "tile 3", "skip": True}],
    }
    kept = {"work": {"tables": tables}, "choices": {"tool": "play", "brush": "◣"}}
    user = visit(script=from_last_release("tangram-city", kept))
    user.reads("Lay the tile 5")
    assert saved_tables(user) == {"game": "tangram-city"} | tables
    user.select("Set of tiles", "Tilewright’s sample set")
    user.select("Set of tiles", "My tiles")
    assert saved_tables(user)["tiles"] == tiles


def test_a_swipe_scrolls_and_lays_nothing(visit):
    user = visit(**DEVICES["touch"])
    user.open(DEALT)
    user.pixel_of((2, 1))
    before = user.page.evaluate("scrollY")
    user.swipe((2, 1), (0, 1))
    assert user.page.evaluate("scrollY") > before
    assert pieces_played(user) == []
