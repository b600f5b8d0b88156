"""Ways in which work was once lost, or the screen was wrong, each in a real browser."""

import datetime
import io
from urllib.parse import urlsplit

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import tilewright
from tests.games.cityblox.photographs import photograph
from tests.render.pdfs import needs_poppler, texts
from tests.studio.visitor import PHONE, serving
from tilewright.files import shipped_puzzles
from tilewright.files.saving import to_toml

STRIP = 'board = "1x6"\npieces.D = { shape = "##", count = 3 }\n'
GIVEN = {"piece": "D", "cells": [[0, 4], [0, 5]], "given": True}
CHALLENGE = STRIP + 'placements = [{ piece = "D", cells = [[0, 4], [0, 5]], given = true }]'
SHORT = "reserve = { 1x1 = 2, 1x2 = 1, corner = 0, 2x2 = 0, 2x3 = 0, 2x4 = 0 }\n"
PAIRS_ONLY = "reserve = { 1x1 = 0, 1x2 = 2, corner = 0, 2x2 = 0, 2x3 = 0, 2x4 = 0 }\n"
TWINS = "".join(f'cards.{name} = {{ kind = "residence", cutout = "1x3" }}\n' for name in "ab")
CITY = """game = "tangram-city"
board = "3x4"
rounds = [4, 2]
order = ["wedge", "other"]
tiles = { wedge = "◣", other = "◥", dot = "#", pair = "##", row = "###", ramp = "◢#" }
"""


def laid(user):
    return user.work()["tables"].get("placements", [])


def printed(user):
    user.press("Print")
    return " ".join(texts(user.download("Make the PDF")))


def add_photographs(user, **contents):
    files = [
        {"name": f"{name}.jpg", "mimeType": "image/jpeg", "buffer": content}
        for name, content in contents.items()
    ]
    user.page.locator("#photographs").set_input_files(files)


def jpeg(image, **options):
    image.save(content := io.BytesIO(), "JPEG", **options)
    return content.getvalue()


@needs_poppler
def test_print_gives_the_puzzle_as_it_is_set(user):
    user.press("New", "Print", "Make the PDF")
    user.reads("Paint a card first")

    user.open(f'game = "cityblox"\ndeck = true\n{SHORT}cards.hut.cutout = "1x2"')
    user.press("Hint", "Make this move", "Add a card")
    text = printed(user)
    assert "hut" in text and "already complete" not in text

    user.open(CHALLENGE)
    user.press("D")
    user.click((0, 1))
    assert "Impossible" not in printed(user)


def test_a_design_outlives_text_save_and_a_slip_of_the_hand(user):
    user.press("Tangram", "Make your own", "Text")
    user.enter("The position, as text", "# Mine\n" + user.work()["text"])
    user.press("Draw")
    design = user.tables()
    assert len(design["placements"]) == 7 and "outline" not in design

    # One large piece is moved off, so far that the other's tip pokes into its long side.
    half = 2**0.5
    tip, large = 4 - half + 0.035, design["placements"][0]
    large["vertices"] = [[4 - 2 * half, tip], [4 - half, tip - half], [4, tip]]
    user.open(to_toml(design))
    expect(user.board.locator(".tan")).to_have_count(7)
    user.press("Save as a puzzle", "Solve")
    user.reads("Here is one way")
    rings = user.tables()["outline"]
    assert sum(shapely.Polygon(ring).area for ring in rings) == pytest.approx(8, abs=3e-4)


def test_a_large_photograph_is_taken_and_its_closest_fit_stays(user):
    grain = np.random.default_rng(0).integers(215, 256, (3000, 4000, 3), dtype=np.uint8)
    ImageDraw.Draw(image := Image.fromarray(grain)).rectangle((700, 500, 3300, 2500), "black")
    content = jpeg(image, quality=100)
    assert len(content) > 5_000_000
    user.press("Tangram")
    user.page.locator("#picture").set_input_files(
        {"name": "slab.jpg", "mimeType": "image/jpeg", "buffer": content}
    )
    expect(user.field("Name of this document")).to_have_value("slab")
    user.press("Closest fit")
    fit = user.board.locator(".layout").get_attribute("d")
    user.press("square")
    user.drag_piece((0, 0))
    assert len(laid(user)) == 1
    assert fit.count("M") == 7 and user.board.locator(".layout").get_attribute("d") == fit


def test_a_calendar_keeps_its_pieces_through_a_slip_and_a_night(visit):
    user = visit()
    user.page.clock.set_fixed_time(datetime.datetime(2027, 3, 30, 12))
    user.reload()
    user.open(shipped_puzzles()["calendar"].read_text(encoding="utf-8"))
    user.press("Hint", "Make this move")
    user.enter("Date", "30 Mra")
    user.press("Today")
    assert len(laid(user)) == 1
    saved = tilewright.loads(user.saved())
    assert tilewright.score(saved).status == "legal"
    assert "30" in tilewright.dumps(saved).partition("date = ")[2].splitlines()[0]


def test_laid_pieces_are_set_aside_and_come_back(user):
    user.open(CHALLENGE)
    user.press("Board")
    user.click((0, 5))
    expect(user.page.locator(".notice")).to_contain_text("1 laid piece is set aside")
    assert user.sees(".notice")
    user.click((0, 5))
    user.press("Pieces")
    user.click((0, 0), (0, 0))
    for name in ("Dominoes", "Pentominoes", "Drawn one by one"):
        user.select("Set of pieces", name)
    assert laid(user) == [GIVEN]
    expect(user.page.locator(".notice")).to_have_count(0)


def test_a_dice_puzzle_has_dice_and_no_date(user):
    user.open('board = "1x3"\nlabels = "a b c"\ndice = [["a", "c"]]\npieces.D.shape = "##"')
    user.press("Solve")
    user.reads("Roll the dice")
    expect(user.field("Date")).to_have_count(0)
    user.press("Roll the dice", "Solve")
    assert user.field("Roll").input_value() in "ac"
    user.reads("Solved")


def test_a_photographed_deck_outlives_a_stopped_server_and_an_unread_card(visit, folder):
    card, nothing = photograph(0), jpeg(Image.new("RGB", (300, 300), "grey"))
    with serving(folder=folder) as studio:
        user = visit(studio.address)
    add_photographs(user, hall=card.content, blank=nothing)
    expect(user.page.locator(".stage")).to_contain_text("Waiting for the studio")
    with serving(folder=folder, port=urlsplit(studio.address).port):
        expect(user.verdict).to_contain_text("1 can be built. Left out: blank (not painted)")
        user.settle()
        before = user.work()
        assert list(before["tables"]["cards"]) == ["hall", "blank"]

        user.press("Text")
        user.enter("The position, as text", "# Mine\n" + user.work()["text"])
        user.press("Draw")
        assert user.work()["aside"] == before["aside"]
        expect(user.page.locator(".doubts")).to_contain_text("blank")

        # A reading that happens to agree with a correction does not take it over.
        user.press("hall")
        assert [0, 0] not in card.cutout
        user.click((0, 0))

        def agree(route):
            reading = route.fetch().json()
            route.fulfill(json=reading | {"cutout": [[0, 0], *reading["cutout"]]})

        user.page.route("**/api/read", agree, times=1)
        for key in ("ArrowRight", "ArrowLeft"):
            user.button("Top left corner").press(key)
            expect(user.page.locator("svg.photograph")).to_have_attribute("aria-busy", "false")
        user.settle()
        assert user.work()["tables"]["cards"]["hall"]["cutout"][0] == "#"


def test_a_card_without_a_kind_hides_no_other_verdict(user):
    user.open(f'game = "cityblox"\nlevel = "2B"\ndeck = true\n{TWINS}cards.c.cutout = "1x3"')
    user.press("Check each card")
    user.reads("2 can be built. Left out: c (no kind)")
    expect(user.page.locator(".fault")).to_have_count(0)
    user.press("Hint", "Make this move")
    assert len(laid(user)) == 1
    user.press("Paint the card", "c")
    user.reads("“c” has none")


def test_a_short_reserve_is_built_in_turn_and_a_wrong_block_is_named(user):
    # At 1B a 1x2 in the middle of four studs leaves two ends; at 2 and 2B it covers a notch.
    for level, cards, column in (
        ("1B", PAIRS_ONLY + TWINS.replace("1x3", "1x4"), 1),
        ("2", SHORT + TWINS, 0),
        ("2B", SHORT + TWINS, 0),
    ):
        user.open(f'game = "cityblox"\nlevel = "{level}"\n{cards}')
        user.press("Lay blocks")
        user.reads("Yes, one after another")
        user.press("1x2", within="Blocks")
        user.click((0, column))
        user.reads(f"Take off the 1x2 at row 0, column {column} of a")

    user.press("Take them off", "Hint", "Make this move", "Hint", "Make this move", "How hard?")
    expect(user.answer.locator(".ratings")).not_to_contain_text("already complete")


def test_tangram_city_keeps_named_cards_and_each_boxes_own_start(user):
    user.open(CITY)
    user.click((0, 0), (0.3, -0.3))
    assert [step["piece"] for step in laid(user)] == ["wedge", "other"]

    user.press("dot", "Shuffle the rest", "Shuffle the rest")
    assert user.work()["tables"]["order"][:3] == ["wedge", "other", "dot"]

    user.open(tilewright.dumps(tilewright.load("deal-classic")))
    assert "start" in user.work()["tables"]
    user.press("My work", "Open My tiles")
    assert "start" not in user.tables() and user.tables()["rounds"] == [4, 2]


def test_tangram_citys_last_round_has_a_hint_once_its_cards_are_named(user):
    user.open(CITY.replace("[4, 2]", "[3]"))
    user.reads("name all of this last round’s cards")
    expect(user.button("Hint")).to_be_disabled()
    user.press("Card 3: hidden", "dot", "Hint")
    user.reads("as outlined")


def test_a_menu_shows_what_was_chosen_when_its_options_change_order(user):
    user.open(CITY)
    user.select("Set of tiles", "A new box of my own")
    user.click((0, 1))
    user.select("Set of tiles", "My tiles")
    user.press("Tiles")
    user.click((1, 1))
    chosen = user.page.locator("[aria-label='Set of tiles'] option:checked")
    expect(chosen).to_have_text("My tiles", timeout=5000)


def test_escape_gives_up_a_new_name(user):
    user.open(STRIP)
    user.field("Name of this document").fill("Oops")
    user.keys("Escape")
    user.press("My work", "Rename mine")
    user.page.keyboard.type("Oops")
    user.keys("Escape")
    user.press("Close")
    assert user.documents() == ["mine"]


def test_a_phone_shows_the_result_and_the_piece_in_hand(visit):
    user = visit(**PHONE)
    user.press("Tiling puzzle", "L", "Turn")
    assert user.sees(".in-hand svg")
    user.press("Solve")
    assert user.sees(".outcome figure")
    user.open(STRIP)
    user.press("How hard?")
    assert user.sees(".ratings .grade")
    user.press("Hint")
    assert user.sees("#board")


def test_find_the_best_shows_its_best_so_far_and_stops_with_no_worse(user):
    user.open('board = "23x23"\npieces.U = { shape = ["#.#", "###"], count = "any" }')
    user.select("Goal", "Most cells")
    user.button("Find the best").click()
    working = user.page.locator(".working strong")
    expect(working).to_contain_text("Best so far")
    so_far = int(working.inner_text().rpartition(" ")[2])
    with user.page.expect_response("**/api/ask") as reply:
        user.press("Stop")
    assert reply.value.json()["answer"]["value"] >= so_far > 0
