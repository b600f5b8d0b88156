"""What holds in every game, in a real browser."""

import tomllib

from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import ENDLESS_COUNT, PHONE, serving, wait_until
from tilewright import difficulty


def test_a_stroke_is_undone_and_redone_as_one(user):
    user.press("New")
    user.drag((0, 0), (0, 3))
    user.press("Undo")
    user.reads("Paint your card")
    user.keys("Control+Shift+Z")
    user.reads("2 blocks (two 1x2)")


def test_work_survives_a_reload_even_over_the_commands_file(visit):
    with serving(tilewright.load("pentominoes-3x20")) as studio:
        user = visit(studio.address)
        expect(user.field("Columns")).to_have_value("20")
        user.enter("Columns", 19)
        user.page.reload()
        expect(user.field("Columns")).to_have_value("19")


def test_a_shipped_puzzle_is_graded_saved_and_exported(user):
    user.press("Gallery")
    user.page.get_by_role("button", name="Town").click()
    user.settle()
    user.press("hut", "How hard?")
    (row,) = difficulty("town", card="hut", threads=1).puzzles
    expect(user.answer.locator(".grade")).to_have_text(row.grade.capitalize())
    assert tilewright.loads(user.saved()).position == tilewright.load("town").position
    assert b"Optimal: 2 blocks" in user.download("SVG")
    assert user.download("PNG").startswith(b"\x89PNG")


def test_a_drawing_becomes_text_and_back(user):
    user.press("Text")
    text = user.field("The position, as text").input_value()
    user.enter("The position, as text", text.replace("cottage", "barn"))
    user.press("Draw")
    expect(user.field("Name of the card")).to_have_value("barn")


def test_a_bare_drawing_opens_in_the_game_on_show(user):
    user.open("##\n#.\n", "card.txt")
    user.reads("one corner")
    user.press("Tiling puzzle")
    user.open("x,x,x\nx,,x\n", "board.csv")
    assert tomllib.loads(user.saved())["board"] == "###\n#.#\n"


def test_bad_input_is_explained_beside_its_field_and_the_drawing_kept(user):
    drawn = user.board.inner_html()
    user.enter("2x2 in the reserve", -3)
    field = user.page.locator(".field", has=user.field("2x2 in the reserve"))
    expect(field.locator(".fault")).to_contain_text("-3")
    assert user.board.inner_html() == drawn
    user.reload()
    expect(user.field("2x2 in the reserve")).to_have_value("-3")
    user.press("Back to a full box")

    user.open('game = "tangram-city"\ntiles = "box.toml"\n')
    user.reads("names a file, which is not allowed here")
    expect(user.page.locator(".blamed")).to_have_text("2")
    user.press("Undo")
    assert user.board.inner_html() == drawn


def test_users_text_stays_text(user):
    name = "<img src=x class=smuggled>"
    user.enter("Name of the card", name)
    user.press("Add a card", name)
    expect(user.answer.locator("h3").first).to_have_text(f"{name}, level 1")
    expect(user.page.locator(".smuggled")).to_have_count(0)


def test_long_work_shows_progress_and_frees_its_cores(user, studio):
    def start_counting():
        user.button("Count").click()
        expect(user.page.get_by_role("progressbar")).to_be_visible()
        wait_until(lambda: any(job.is_search for job in studio.routes.jobs.unfinished))
        return next(job for job in studio.routes.jobs.unfinished if job.is_search)

    user.open(ENDLESS_COUNT)
    job = start_counting()
    user.press("City Blox")
    user.click((0, 0))
    user.reads("1x1")
    assert not job.stop.is_set()
    user.button("Tiling puzzle").click()
    user.press("Stop")
    user.reads("Unknown: stopped")

    job = start_counting()
    user.enter("Rows", 5)
    wait_until(lambda: not studio.routes.jobs.unfinished)
    assert job.stop.is_set()


def test_a_late_answer_never_overwrites_a_newer_edit(user):
    user.press("New")
    held = []
    user.page.route("**/api/ask", lambda route: held.append((route, route.fetch())), times=1)
    user.page.mouse.click(*user.pixel_of((0, 0)))
    wait_until(lambda: user.page.title() and held)
    user.click((0, 1))
    ((route, late),) = held
    assert "1x1" in late.json()["scene"]["notes"][0]
    route.fulfill(response=late)
    user.saved()  # by now the late answer has had its chance
    user.reads("one 1x2")


def test_it_works_by_keyboard(user):
    user.open('board = "2x1"\npieces = "dominoes"')
    user.button("D").focus()
    user.keys("Enter", "r", "Space")
    user.reads("Complete!")

    user.button("Board").press("Enter")
    user.keys(*["Tab"] * 5)
    expect(user.board).to_be_focused()
    user.keys("ArrowDown", "Space")
    assert tomllib.loads(user.saved())["board"] == "#\n.\n"


def test_it_works_by_touch_at_phone_width(visit):
    user = visit(**PHONE)
    user.button("New").tap()
    for square in ((7, 6), (7, 7)):
        user.page.touchscreen.tap(*user.pixel_of(square))
        user.settle()
    user.reads("one 1x2")
    expect(user.verdict).to_be_in_viewport()

    for game in user.page.locator("nav button").all():
        game.tap()
        user.settle()
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360
