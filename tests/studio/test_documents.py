"""The studio's promise: nothing that a person drew is lost."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.studio.visitor import serving

OLD_STORAGE = json.loads(Path(__file__).with_name("storage-1.json").read_text(encoding="utf-8"))
"""As the first release's page wrote it."""

STORAGE_OFF = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
STORAGE_FULL = """for (let size = 2 ** 23, key = 0; size >= 1; ) {
    try { localStorage.setItem(`other ${key++}`, "x".repeat(size)); } catch { size /= 2; }
}"""


def draw(user, name, *squares):
    """A board of 4x4, with holes."""
    user.press("Tiling puzzle", "New", "Board")
    user.enter("Name of this document", name)
    user.click(*squares)


def holes(user):
    rows = user.tables()["board"].split()
    return {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."}


def warning(user):
    return user.page.locator(".warning")


def test_new_open_and_the_gallery_leave_the_work_listed(user):
    draw(user, "Mine", (0, 0))
    user.press("New", "Undo")
    assert holes(user) == {(0, 0)}
    user.open('board = "2x2"\npieces = "dominoes"', "theirs.toml")
    user.press("Gallery")
    user.page.locator("[data-puzzle=calendar]").click()
    user.settle()
    user.reload()
    expect(user.field("Date")).to_be_visible()
    assert user.documents() == ["Mine", "theirs"]
    user.press("My work", "Open Mine")
    assert holes(user) == {(0, 0)}


def test_a_document_is_renamed_and_deleted(user, folder):
    draw(user, "First", (0, 0))
    draw(user, "Second", (1, 1))
    user.press("My work", "Rename First")
    user.page.keyboard.type("<b>Best</b>\n")
    user.press("Delete Second", "Keep it")
    user.button("Delete Second").dblclick()
    assert len(list(folder.iterdir())) == 2
    user.press("Delete", "Close")
    user.reload()
    assert (user.documents(), holes(user)) == (["<b>Best</b>"], {(0, 0)})


def test_an_older_tab_follows_and_overwrites_nothing(visit):
    first = visit()
    draw(first, "Mine", (0, 0))
    second = visit(beside=first)
    first.click((1, 1))
    second.press("Pieces", "Board")
    second.click((2, 2))
    first.reload()
    assert holes(first) == {(0, 0), (1, 1), (2, 2)}
    assert first.documents() == ["Mine"]


def test_two_browsers_that_change_one_document_each_keep_theirs(visit):
    first = visit()
    draw(first, "Mine", (0, 0))
    second = visit()
    second.press("Board")
    first.click((1, 1))
    second.click((2, 2))
    expect(warning(second)).to_contain_text("Both are kept")
    first.reload()
    second.reload()
    assert (holes(first), holes(second)) == ({(0, 0), (1, 1)}, {(0, 0), (2, 2)})
    assert first.documents() == ["Mine", "Mine (copy)"]


def test_work_outlives_the_server_its_port_and_the_browser(visit, folder):
    with serving(folder=folder) as studio:
        draw(visit(studio.address), "Mine", (0, 0))
    with serving(folder=folder) as studio:
        assert holes(visit(studio.address)) == {(0, 0)}


def test_a_page_carries_on_when_the_server_is_back(visit, folder):
    with serving(folder=folder) as studio:
        user = visit(studio.address)
        draw(user, "Mine", (0, 0), (0, 1), (0, 2), (0, 3))
        user.press("Solve")
    port = urlsplit(studio.address).port
    user.press("SVG")
    user.reads("The studio has stopped")
    with serving(folder=folder, port=port):
        expect(user.verdict).not_to_contain_text("stopped")
        assert b"Impossible" in user.download("SVG")
    user.click((1, 1))
    expect(warning(user)).to_contain_text("wait in this browser")
    with serving(folder=folder, port=port):
        expect(warning(user)).to_have_count(0)
        user.reads("Can it be covered?")
        assert b"<svg" in user.download("SVG")
    user.click((2, 2))
    other = user.page.context.new_page()
    user.page.close()
    with serving(folder=folder, port=port):
        assert {(1, 1), (2, 2)} < holes(type(user)(other, studio.address))


@pytest.mark.parametrize("script", [STORAGE_OFF, STORAGE_FULL], ids=["off", "full"])
def test_a_browser_without_storage_says_so_and_loses_nothing(visit, folder, script):
    with serving(folder=folder) as studio:
        user = visit(studio.address, script=script)
        expect(warning(user)).to_contain_text("storage is full or off")
        draw(user, "Mine", (0, 0))
        user.reload()
        assert holes(user) == {(0, 0)}
        user.press("Board")
    user.click((1, 1))
    expect(warning(user)).to_contain_text("closing this tab now would lose them")
    with user.page.expect_event("dialog") as asked:
        user.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_a_disk_that_refuses_says_so_and_is_tried_again(user, folder):
    folder.rmdir()
    folder.touch()
    draw(user, "Mine", (0, 0))
    expect(warning(user)).to_contain_text("not on disk")
    user.reload()
    assert holes(user) == {(0, 0)}
    folder.unlink()
    expect(warning(user)).to_have_count(0)
    assert len(list(folder.iterdir())) == 1


def test_the_first_releases_storage_is_taken_over_whole(user, studio):
    user.page.evaluate("(old) => Object.assign(localStorage, old)", OLD_STORAGE)
    user.page.evaluate("sessionStorage.clear()")
    user.reload()
    expect(user.field("Name of the puzzle")).to_have_value("Sails")
    expect(user.board.locator(".piece")).to_have_count(1)
    user.reload()

    kept = [each for each in studio.routes.documents.all() if each.kind == "position"]
    old = {key.removeprefix("tilewright/"): json.loads(it) for key, it in OLD_STORAGE.items()}
    del old["game"]
    assert len(kept) == len(old)
    assert {each.game: each.work for each in kept} == {game: it["work"] for game, it in old.items()}

    user.press("City Blox")
    assert user.tables()["placements"][0]["card"] == "kiosk"
    user.press("Tangram City")
    assert list(user.tables()["tiles"]) == ["tile", "wing"]
    user.press("Cathood")
    assert user.saved().startswith("# Friday's game")
    user.press("Cities")
    assert user.saved().endswith("# half typed\nboard = ")


def test_a_name_that_is_still_being_typed_is_saved(user):
    user.press("Tiling puzzle")
    user.field("Name of the puzzle").fill("Half typed")
    with user.page.expect_download() as download:
        user.keys("Control+s")
    assert 'name = "Half typed"' in Path(download.value.path()).read_text()
    user.field("Name of the puzzle").fill("Typed again")
    user.reload()
    expect(user.field("Name of the puzzle")).to_have_value("Typed again")
