"""Cities, Blue Moon City and Cathood from New, and from one turn to the next, in a real browser."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.players import from_last_release, saved_tables
from tests.studio.visitor import PHONE, Visitor, serving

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


@pytest.fixture(params=["mouse", "touch"])
def player(request, visit, monkeypatch):
    """By touch, every button is tapped on a phone, which must never need scrolling sideways."""
    if request.param == "mouse":
        return visit()

    def tap(user, *names, within=None):
        for name in names:
            user.button(name, within).tap()
            user.settle()
            assert user.page.evaluate("document.documentElement.scrollWidth") == 360

    monkeypatch.setattr(Visitor, "press", tap)
    return visit(**PHONE)


def choose(user, start, within="Next step"):
    """Press the first step or turn whose sentence starts so."""
    buttons = user.page.get_by_role("group", name=within).get_by_role("button")
    buttons.filter(has_text=start).first.click()
    user.settle()


def tick(user, name):
    user.page.get_by_role("checkbox", name=name).click()
    user.settle()


def test_cities_from_new_to_the_end_of_a_round(player):
    player.press("Cities", "New", "Red", "Row 1, column 0", "Water", "Row 0, column 1")
    player.select("Players", "3")
    player.enter("An achievement needs at least", 1)
    player.press("Add an achievement", "Start playing")
    player.select("Top left space", "Blue")
    player.press("Add this offer", "Card", "Add one face down", "Pieces")
    player.press("Red pieces: more", "Red pieces: more", "Add this offer", "Hint")
    advised = saved_tables(player)

    # No hint would discard a piece that can be built.
    player.press("Take offer 2", "Row 0, column 0")
    player.reads("is park")
    expect(player.button("Take offer 0")).to_be_disabled()
    player.press("Row 1, column 0", "Discard the rest")
    player.press("Take offer 1")
    player.select("Beside", "Water")
    player.press("Take this", "Hint", "Make this move")

    after = saved_tables(player)
    assert advised["tiles"] == {"start": "pw/rp"}
    assert after["tiles"] == {"start": "pw/rp", "tile": "bp/pp"}
    assert after["placements"][1] == {"building": "red", "space": [1, 0], "height": 1}
    assert after["placements"][2]["piece"] == "tile"
    assert after["discarded"] == {"buildings": {"red": 1}}
    assert after["cards"] == [{"count": "buildings", "beside": "water", "points": 2}]
    assert (after["players"], after["taken"]) == (3, ["buildings", "cards", "tiles"])
    assert after["achievements"][0]["claimed"]


def test_blue_moon_city_from_new_to_a_win(player):
    player.press("Blue Moon City", "New", "Free place at row 2, column 3")
    player.enter("Name of the building", "forge")
    player.select("Colour", "Red")
    player.press("Add a space")
    unfold(player, "Its bonuses")
    player.enter("Construction crystals", 7)
    player.press("Add this price", "Add this price")
    player.enter("Your offerings so far", 4)
    player.enter("Player 2", "Bo")
    player.press("Draw brown 1", "Draw brown 2", "Draw red 3", "Start playing")

    player.press("Hint")
    player.reads("Finish forge")
    player.press("Forge")
    choose(player, "Move to forge")
    player.press("brown 1", "brown 2")
    choose(player, "space 2 from the left")
    player.reload()
    assert len(player.work()["aside"]["steps"]) == 2
    player.press("End the turn", "Bo", "Forge")
    tick(player, "Space 1, worth 3")
    player.press("Bo filled these")
    helped = saved_tables(player)
    assert helped["buildings"]["forge"]["filled"] == ["Bo", "A"]
    assert (helped["crystals"], helped["hand"], helped["at"]) == (7, ["red 3"], "forge")

    player.press("Bo made an offering for 7", "You", "Pass", "Hint", "Make this move")
    player.reads("You have won")
    assert saved_tables(player)["won"]


def test_cathood_from_new_to_the_last_house(player):
    player.press("Cathood", "New")
    player.select("Rows of tiles", "2")
    player.select("Other cats", "1")
    player.select("Top side", "Purple shop")
    player.press("Tile at row 1, column 3")
    player.select("Top side", "Pet shop")
    player.select("Right side", "Dog")
    player.press("Row 0, column 5", "Costs purple: more", "Add a toy")
    player.enter("Houses placed", 3)
    player.select("Houses left", "1")
    player.select("Statues left", "0")
    player.press("Start playing", "Find the best")
    player.reads("Buy a toy")

    player.press("Row 1, column 4")
    choose(player, "Flee the dog to row 3, column 4")
    player.press("Tile at row 3, column 3")
    choose(player, "Turn the tile")
    player.press("Take back a step", "End the turn", "Cat 1", "Row 4, column 1", "You")
    moved = saved_tables(player)
    assert (moved["cat"], moved["others"]) == ([3, 4], [[4, 1]])

    player.press("Row 0, column 1")
    choose(player, "Walk diagonally")
    player.press("End the turn", "Find the best", "Make this move")
    after = saved_tables(player)
    assert (after["houses_placed"], after["repeat"], after["discs"]) == (4, True, 3)
    expect(player.page.get_by_role("region", name="Your last turn")).to_contain_text(
        "end of the game"
    )


@pytest.mark.parametrize("name", ["moonrise", "alley-cat"])
def test_a_next_best_turn_is_made_at_a_press(user, name):
    open_shipped(user, name)
    user.press("Find the best")
    unfold(user, "Make one of the next best turns")
    turn = tilewright.best(name, threads=1).alternatives[-1]
    choose(user, turn["summary"] + turn["steps"][0]["text"], "Next best turns")
    assert tilewright.loads(user.saved()).position == tilewright.play(name, turn["steps"]).position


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


def test_an_offering_that_can_be_afforded_is_offered_beside_the_hint(user):
    open_shipped(user, "moonrise")
    user.enter("Your crystals", 9)
    user.press("Hint")
    user.reads("Or make an offering")
    choose(user, "Make 1 offering", "An offering")
    after = saved_tables(user)
    assert (after["crystals"], after["offerings"]) == (1, 3)


def test_another_players_offerings_are_counted_until_they_win(user):
    open_shipped(user, "moonrise")
    user.press("Set up")
    user.enter("Offerings of B", 5)
    user.enter("Player 2", "Bo")
    user.press("Play", "Bo", "Bo made an offering for 8")
    user.reads("Bo has won")
    assert saved_tables(user)["others_offerings"] == {"Bo": 6}


def test_a_cities_box_is_entered_and_hints_draw_from_it(user):
    user.open(f"{MARKET}offers = [{{ hidden = 'tile' }}]")
    user.press("Your box", "Add to the box")
    user.select("Top left space", "Red")
    user.press("Add to the box", "Remove tile", "Pieces", "Red pieces in the bag: more")
    user.press("Features", "Add to the box", "Card", "Add to the box", "Play", "Hint")
    expect(user.answer).to_contain_text("the file's pool", timeout=5000)
    assert saved_tables(user)["pool"] == {
        "tiles": {"tile 2": "rp/pp"},
        "buildings": {"red": 1},
        "features": ["monument"],
        "cards": [{"count": "buildings", "points": 2}],
    }


def test_blue_moon_city_takes_quick_presses_and_shows_a_refusal_at_its_field(user):
    open_shipped(user, "moonrise")
    before = saved_tables(user)
    unfold(user, "Correct your hand")
    for name in ("Remove red 3", "Remove blue 1", "Draw grey 1", *["Your crystals: more"] * 5):
        user.button(name).dispatch_event("click")
    user.press("Scales of B: more")
    user.select("Blue dragon", "Belfry")

    after = saved_tables(user)
    assert after["hand"] == [*before["hand"][2:], "grey 1"]
    assert after["crystals"] == before["crystals"] + 5
    assert after["scales"] == before["scales"] | {"B": 4}
    assert after["dragons"] == before["dragons"] | {"blue": "belfry"}
    assert user.saved().startswith(COMMENT)

    user.enter("Scales of C", 40)
    user.reads("scales")
    expect(user.verdict).not_to_contain_text("line")
    expect(user.field("Scales of C")).to_have_value("2")
    assert saved_tables(user) == after


def test_a_number_typed_with_the_server_stopped_is_the_one_asked_about(visit, folder):
    with serving(folder=folder) as studio:
        user = visit(studio.address)
        open_shipped(user, "moonrise")
        user.field("Your crystals").fill("20")
        user.press("Hint")
        user.reads("Or make an offering")
    user.enter("Your crystals", 5)
    expect(user.page.locator(".keeping")).to_have_text("Not kept yet")
    with serving(folder=folder, port=urlsplit(studio.address).port):
        user.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(user.page.locator("[data-edit=waiting]")).to_have_count(0)
        user.press("Hint")
        expect(user.answer).to_contain_text("with 5 crystals")
        expect(user.verdict).not_to_contain_text("offering")


def test_cathood_takes_the_refilled_rows_and_the_other_cats(user):
    open_shipped(user, "alley-cat")
    user.press("Remove 2 points for 2 purple", "Costs green: more", "Points: more", "Add a toy")
    user.press("Cat 1", "Row 0, column 1", "Tile at row 3, column 1")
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
    user.press("Tile at row 1, column 1")
    user.select("Right side", "Park, green")
    assert saved_tables(user)["tiles"][0][0] == "coffee park:green park:green -"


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
    assert user.saved().startswith(COMMENT)


@pytest.mark.parametrize("colour", ["red", "green"])
def test_a_hint_takes_no_second_offer_in_a_turn(user, colour):
    """The green pieces have no space, and so nothing is left to do but discard them."""
    user.open(f"{MARKET}offers = [{{ buildings.{colour} = 1 }}, {{ features = ['monument'] }}]")
    user.press("Take offer 0", "Hint")
    user.press("Make this move" if colour == "red" else "Discard the rest")
    after = saved_tables(user)
    assert (after["taken"], after["offers"]) == (["buildings"], [{"features": ["monument"]}])


def test_cities_is_painted_as_it_lies_and_played_to_its_end(user):
    user.open(MARKET.replace("at = [0, 0]", "at = [0, 0], turns = 1"))
    user.press("Set up", "Yellow", "Row 0, column 1", "Pieces", "Red")
    user.press("Row 0, column 0", "Row 0, column 0", "Row 0, column 0", "Remove", "Row 0, column 0")
    user.press("Play", "Add this offer", "Take offer 0", "Turn the tile")
    user.press("Free place at tile row 0, column -1")
    after = saved_tables(user)
    assert after["tiles"]["start"] == "yw/rb"
    assert after["placements"][1:] == [
        {"building": "red", "space": [0, 0], "height": 2},
        {"piece": "tile", "at": [0, -1], "turns": 1},
    ]
    user.press("Add this offer", "Pieces", "Red pieces: more", "Remove offer 0", "Add this offer")
    user.press("Take offer 0", "Row 0, column 0", "Card", "Add this offer", "Take offer 0")
    user.press("Features", "Add this offer", "Take offer 0", "Row 1, column 0")
    user.reads("The game is over")


@pytest.mark.parametrize("game", ["Cities", "Blue Moon City", "Cathood"])
def test_on_a_phone_the_board_and_the_move_share_a_screen(visit, game):
    user = visit(**PHONE)
    user.press(game, "Find the best" if game == "Cathood" else "Hint")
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
