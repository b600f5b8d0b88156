"""Cities, Blue Moon City and Cathood from one turn to the next, in a real browser."""

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.players import from_last_release, saved_tables
from tests.studio.visitor import PHONE

COMMENT = "# Friday's game\n"
MARKET = """
game = "cities"
size = "1x2"
cards = [{ count = "buildings", points = 2 }]
placements = [{ piece = "start", at = [0, 0] }]
tiles = { start = "pw/rb" }
"""


def open_shipped(user, name):
    user.open(COMMENT + tilewright.dumps(tilewright.load(name)))


def unfold(user, title):
    user.page.get_by_text(title, exact=True).click()


@pytest.mark.parametrize("name", ["moonrise", "alley-cat"])
def test_the_best_turn_is_made_and_its_steps_stay_on_show(user, name):
    open_shipped(user, name)
    user.press("Find the best")
    user.button("Make this move").focus()
    user.keys("Enter")
    expect(user.button("Make this move")).to_be_focused(timeout=5000)

    best, text = tilewright.best(name, threads=1), user.saved()
    assert text.startswith(COMMENT)
    assert tilewright.loads(text).position == tilewright.play(name, best).position
    user.reload()
    steps = user.page.get_by_role("region", name="Your last turn").get_by_role("listitem")
    assert steps.all_text_contents() == [step["text"] for step in best.steps]
    user.press("Find the best")
    user.reads("Optimal")


def test_blue_moon_city_takes_the_cards_drawn_and_the_others_turns(user):
    open_shipped(user, "moonrise")
    before = saved_tables(user)
    user.press(
        "Remove red 3", "Draw grey 1", "Another player made an offering", "Scales of B: more"
    )
    user.select("Building", "Cistern")
    user.select("Space 2, worth 4", "C")
    user.select("Blue dragon", "Belfry")

    after = saved_tables(user)
    assert after["hand"] == [*before["hand"][1:], "grey 1"]
    assert after["obelisk"] == before["obelisk"][1:]
    assert after["scales"] == before["scales"] | {"B": 4}
    assert after["dragons"] == before["dragons"] | {"blue": "belfry"}
    assert after["buildings"]["cistern"]["filled"] == ["", "C"]
    assert user.saved().startswith(COMMENT)

    user.enter("Scales of C", 40)
    user.reads("scales")
    expect(user.verdict).not_to_contain_text("line")
    assert saved_tables(user) == after


def test_cathood_takes_the_refilled_rows_and_the_other_cats(user):
    open_shipped(user, "alley-cat")
    user.press("Remove 2 points for 2 purple", "Costs green: more", "Points: more", "Add a toy")
    user.select("Cat 1", "Row 0, column 1")
    unfold(user, "A tile was turned, swapped or closed")
    user.select("Tile", "Row 3, column 1")
    user.select("Top side", "Closed park")
    user.press("Turn right")
    user.select("Swap with", "Row 1, column 1")

    after = saved_tables(user)
    assert after["toys"] == [{"cost": {"green": 1}, "points": 2}]
    assert after["others"] == [[0, 1]]
    assert [row[0] for row in after["tiles"]] == [
        "coffee park:closed park:closed -",
        "purple - dog green",
    ]


def test_cities_takes_the_market_and_plays_the_offer_ranked_first(user):
    user.open(COMMENT + MARKET)
    user.select("Bottom left space", "Red")
    user.press("Add this offer", "Pieces", "Red pieces: more", "Add this offer", "Features")
    user.select("Feature 2", "Park")
    user.enter("Name of feature 2", "bench")
    user.press("Add this offer", "Card")
    user.select("Beside", "Water")
    user.press("Add this offer")
    assert saved_tables(user)["offers"] == [
        {"tiles": {"tile": "pp/rp"}},
        {"buildings": {"red": 1}},
        {"features": ["monument", "park:bench"]},
        {"cards": [{"count": "buildings", "beside": "water", "points": 2}]},
    ]

    user.press("Find the best")
    expect(user.answer).to_contain_text("offers", timeout=5000)
    user.press("Hint")
    expect(user.answer.locator("tbody tr")).to_have_count(4, timeout=5000)
    expect(user.answer).to_contain_text("Expected", timeout=5000)
    user.press("Make this move")
    assert len(saved_tables(user)["offers"]) == 3
    user.page.get_by_role("combobox", name="Take an offer").select_option(index=1)
    user.settle()
    assert len(saved_tables(user)["offers"]) == 2
    assert user.saved().startswith(COMMENT)


@pytest.mark.parametrize("game", ["Cities", "Blue Moon City", "Cathood"])
def test_on_a_phone_the_board_and_the_move_share_a_screen(visit, game):
    user = visit(**PHONE)
    user.press(game, "Hint" if game == "Cities" else "Find the best")
    board = user.page.locator(".stage .board-frame")
    board.evaluate("(board) => board.scrollIntoView()")
    bottom = board.bounding_box()["y"] + board.bounding_box()["height"]
    assert bottom <= user.verdict.bounding_box()["y"]
    expect(user.button("Make this move")).to_be_in_viewport(ratio=1, timeout=5000)
    assert user.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_text_that_the_last_release_kept_is_played_on(visit):
    text = (
        f'{COMMENT}game = "blue-moon-city"\nplayers = 2\nyou = "A"\nat = "kiln"\n'
        'dragons = { black = "kiln" }\n[buildings.kiln]\nat = [0, 0]\n'
    )
    kept = {"work": {"text": text}, "choices": {"file": "friday.toml", "tool": None}}
    user = visit(script=from_last_release("blue-moon-city", kept))
    assert user.saved() == text
    expect(user.page.get_by_role("combobox", name="Red dragon")).to_have_value("kiln")
    user.select("Green dragon", "Kiln")
    assert saved_tables(user)["dragons"] == {"red": "kiln", "green": "kiln"}
