"""From a box of photographed cards to a checked deck, in a real browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.games.cityblox.photographs import photograph
from tests.studio.visitor import PHONE, admitted

CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")


def studs(user, name):
    rows = user.tables()["cards"][name]["cutout"].split()
    return [[r, c] for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"]


def drag(user, corner, to, by_touch):
    picture = user.page.locator("svg.photograph")
    picture.evaluate("it => it.scrollIntoView({ block: 'center' })")
    frame = picture.locator("image").bounding_box()
    handle = user.button(f"{corner} corner").bounding_box()
    start = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    end = frame["x"] + to[0] * frame["width"], frame["y"] + to[1] * frame["height"]
    if by_touch:
        screen = user.page.context.new_cdp_session(user.page)
        moves = [("touchMove", [at]) for at in np.linspace(start, end, 4)[1:].tolist()]
        for kind, points in [("touchStart", [start]), *moves, ("touchEnd", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    else:
        user.page.mouse.move(*start)
        user.page.mouse.down()
        user.page.mouse.move(*end)
        user.page.mouse.up()
    settle(user)


def settle(user):
    expect(user.page.locator("svg.photograph")).to_have_attribute("aria-busy", "false")
    user.settle()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_photographs_are_added_fitted_corrected_and_kept(visit, device):
    plain, pair, hidden = (
        photograph(0, turned=True),
        photograph(1, "two cards"),
        photograph(2, "thumb"),
    )
    user = visit(**device)
    user.open('game = "cityblox"\ncards.hall.cutout = "2x4"\n')
    files = {
        "hall": plain.content,
        "notes": b"words",
        "thumb": hidden.content,
        "pair": pair.content,
    }
    user.page.locator("#photographs").set_input_files(
        [
            {"name": f"{name}.jpg", "mimeType": "image/jpeg", "buffer": it}
            for name, it in files.items()
        ]
    )
    expect(user.verdict).to_contain_text("Every card by itself")
    user.settle()
    expect(user.answer).to_contain_text("hall 2")
    expect(user.page.locator(".fault")).to_contain_text("notes.jpg: This is not a PNG")
    assert studs(user, "hall 2") == plain.cutout
    assert user.tables()["cards"]["hall 2"]["kind"] == plain.kind
    assert len(studs(user, "hall")) == 8

    # The first doubtful card is on show.
    expect(user.page.locator(".photograph .doubtful")).not_to_have_count(0)
    user.press("Looks right")
    expect(user.page.locator(".photograph .doubtful")).to_have_count(0)

    user.press("1 more to check")
    expect(user.page.locator(".doubts")).to_contain_text("more than one card")
    for corner, place in zip(CORNERS, pair.corners, strict=True):
        drag(user, corner, place, by_touch=bool(device))
    assert studs(user, "pair") == pair.cutout

    # One stud is corrected on the photograph and one on the lot, and both outlast a new reading.
    added = [[0, 4], [7, 7]]
    assert not any(stud in pair.cutout for stud in added)
    stud = user.page.locator(".photograph .stud").nth(4)
    (stud.tap if device else stud.click)()
    (user.tap if device else user.click)((7.5, 7.5))
    corner = user.button("Top left corner")
    before = corner.get_attribute("d")
    corner.press("ArrowRight")
    settle(user)
    user.enter("Name of the card", "shop")
    user.reload()
    assert corner.get_attribute("d") != before
    assert studs(user, "shop") == sorted([*added, *pair.cutout])
    assert user.tables()["cards"]["shop"]["kind"] == pair.kind
    address = user.page.locator(".photograph image").get_attribute("href")
    assert user.page.evaluate("async (it) => (await fetch(it)).status", address) == 200


def test_only_pictures_are_kept_and_only_kept_ones_are_served(studio, folder):
    with admitted(studio, "api/") as client:
        assert "not a PNG" in client.post("photographs", content=b"words").json()["message"]
        assert not list(folder.iterdir())
        for name in ("0" * 32, "../deck"):
            reply = client.post("read", json={"game": "cityblox", "photograph": name})
            assert (reply.status_code, "Add it again" in reply.text) == (422, True)
