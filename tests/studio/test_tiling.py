"""The tiling editor, in a real browser."""

import datetime

from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import PHONE

STRIP = 'board = "1x6"\npieces.D = { shape = "##", count = 3 }\n'
LAID = 'placements = [{ piece = "D", cells = [[0, 4], [0, 5]] }]\n'
SQUARE_0_4 = "M3.5 -0.5L4.5 -0.5L4.5 0.5L3.5 0.5Z"


def laid(user):
    return user.tables().get("placements", [])


def test_it_is_played_past_a_wrong_move_and_round_a_given_piece(user):
    user.open(STRIP + LAID)
    user.press("Make these given")
    user.click((0, 4))
    user.reads("D is given")
    expect(user.button("Take back")).to_be_disabled()

    user.press("D")
    user.click((0, 1))
    user.press("Hint")
    user.reads("A wrong move has spoilt it")
    assert user.board.locator(".blame .area").first.get_attribute("d").count("M") == 2
    user.press("Take them off", "Hint", "Make this move", "Take back")
    assert len(laid(user)) == 1
    user.press("Hint", "Make this move", "Hint", "Make this move")
    user.reads("Complete!")
    assert tilewright.score(tilewright.loads(user.saved())).complete
    user.press("Take all off")
    assert laid(user) == [{"piece": "D", "cells": [[0, 4], [0, 5]], "given": True}]


def test_a_refusal_marks_its_place_on_a_numbered_board(user):
    user.open(STRIP + LAID)
    user.press("D")
    user.click((0, 3))
    user.reads("row 0, column 4")
    expect(user.board.locator(".blame .area")).to_have_attribute("d", SQUARE_0_4)
    assert user.board.locator(".rulers text").all_text_contents() == list("0012345")
    assert len(laid(user)) == 1


def test_advice_names_controls_and_neither_flags_nor_keys(user):
    user.open('board = "1x3"\nlabels = "Jan 1 2"\npieces.dot.shape = "#"\ndate = "1 Jan"')
    user.enter("Date", "")
    user.press("Solve")
    user.reads("Fill in “Date to leave open”")
    user.enter("Date", "1 Jan")
    user.press("Pieces")
    user.enter("Number of copies", "many")
    user.reads("many")
    expect(user.verdict).not_to_contain_text("pieces.dot")


def test_a_double_click_acts_once_and_the_focus_stays(user):
    user.open(STRIP)
    user.press("D")
    user.page.mouse.dblclick(*user.pixel_of((0, 0)))
    user.settle()
    user.press("Hint")
    user.button("Make this move").press("Enter")
    user.settle()
    expect(user.button("Make this move")).to_be_focused()
    user.button("Take back").dblclick()
    user.settle()
    assert len(laid(user)) == 1
    user.button("Take all off").press("Enter")
    expect(user.page.locator(".stage button:focus")).to_have_count(1)


def test_a_finger_scrolls_over_the_board_and_a_turn_fits_on_a_phone(visit):
    user = visit(**PHONE)
    user.press("Tiling puzzle", "Hint")
    user.page.evaluate("scrollTo(0, 0)")
    for control in (user.board, user.button("Hint"), user.button("Make this move")):
        expect(control).to_be_in_viewport(ratio=1)
    user.press("Make this move")
    before = user.tables()
    square = before["placements"][0]["cells"][0]
    for tool, piece in (("Play", None), ("Play", "X"), ("Board", None)):
        user.press(*filter(None, [tool, piece]))
        user.page.evaluate("scrolled = false; onpointercancel = () => (scrolled = true)")
        user.swipe((5, square[1]), (1, square[1]))
        assert user.page.evaluate("scrolled") and user.tables() == before

    user.press("New", "Board")
    user.swipe((0, 0), (0, 3))
    user.swipe((1, 0), (3, 0), rest=1)
    assert user.tables()["board"] == "....\n.###\n.###\n.###\n"


def test_drawn_pieces_are_one_each_and_outlive_a_change_of_set(user):
    user.press("Tiling puzzle", "New", "Pieces")
    user.drag((0, 2), (0, 5))
    user.click((0, 6))
    user.press("Add a piece", "Add a piece")
    assert user.page.locator(".tile small").all_inner_texts() == [" × 1"] * 3
    drawn = user.tables()["pieces"]
    assert drawn["piece"]["shape"].startswith("#######") and "count" not in drawn["piece"]

    user.select("Set of pieces", "Pentominoes")
    user.reload()
    user.select("Set of pieces", "Drawn one by one")
    assert user.tables()["pieces"] == drawn


def test_pieces_come_off_a_shrinking_board_and_no_rows_is_refused(user):
    user.open(STRIP + LAID)
    user.enter("Rows", 0)
    expect(user.page.locator(".field .fault")).to_contain_text("from 1 to 200")
    expect(user.field("Rows")).to_have_value("1")
    user.enter("Columns", 5)
    assert laid(user) == []
    user.press("Undo", "Board")
    user.click((0, 5))
    assert laid(user) == []


def test_the_calendar_follows_the_day(visit):
    user = visit()

    def open_labels():
        solved = user.answer.locator(".mark text:not(.rulers *)").all_text_contents()
        return {label for label in solved if label.isdigit() or len(label) == 3}

    user.page.clock.set_fixed_time(datetime.datetime(2027, 3, 30, 12))
    user.reload()  # or the page would notice a new day at some moment in what follows
    user.press("Gallery")
    user.page.locator("[data-puzzle=calendar]").click()
    user.settle()
    user.press("Hint", "Make this move", "Solve")
    assert open_labels() == {"Mar", "30"}

    user.page.clock.set_fixed_time(datetime.datetime(2027, 3, 31, 12))
    user.reload()
    assert (laid(user), user.tables()["date"]) == ([], "today")
    user.press("Solve")
    assert open_labels() == {"Mar", "31"}

    user.page.clock.set_fixed_time(datetime.datetime(2027, 4, 1, 12))
    user.reads("Can it be covered?")
    user.press("Solve")
    assert open_labels() == {"Apr", "1"}
    user.press("My work", "Open Calendar, 2027-03-30")
    assert len(laid(user)) == 1


def test_a_best_names_its_goal_and_says_whether_it_is_proved(user):
    def unproved(route):
        reply = route.fetch().json()
        reply["answer"]["status"] = "solved"
        route.fulfill(json=reply)

    user.open(STRIP)
    user.select("Goal", "Most cells")
    user.press("Find the best")
    user.reads("Most cells: proved best")
    user.select("Goal", "Fewest pieces")
    expect(user.answer.locator("figure")).to_have_count(0)
    user.page.route("**/api/ask", unproved)
    user.press("Find the best")
    expect(user.verdict.locator(".unsure")).to_contain_text("Fewest pieces: best found, not proved")


def test_a_piece_has_one_colour_in_the_tray_and_in_the_answer(user):
    def colours(scope):
        return {piece.get_attribute("color") for piece in scope.locator(".piece").all()}

    user.open('board = "2x4"\npieces = { D = { shape = "##", count = 2 }, O.shape = "2x2" }')
    user.press("Solve")
    in_tray = colours(user.page.locator(".tray"))
    assert colours(user.answer) == in_tray and len(in_tray) == 2


def test_progress_only_grows_and_an_estimate_waits_until_it_is_steady(visit):
    user = visit()
    progress = {"text": "Counting"}
    user.open(STRIP)
    user.page.clock.install()
    user.page.route("**/api/ask", lambda route: None)
    user.page.route("**/api/jobs/*", lambda route: route.fulfill(json=progress))
    user.button("Count").click()
    working = user.page.locator(".working")

    def report(fraction, seconds_left):
        progress.update(text=f"At {fraction}", fraction=fraction, seconds_left=seconds_left)
        expect(working).to_contain_text(progress["text"])
        return float(working.locator("progress").get_attribute("value"))

    assert [report(0.3, 52), report(0.01, 3720)] == [0.3, 0.3]
    assert "left" not in working.inner_text()
    assert report(0.4, 3720) == 0.4
    user.page.clock.fast_forward(5000)
    expect(working).to_contain_text("about 62 min left")
