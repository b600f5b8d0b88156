"""The classic tangram, in a real browser."""

import cmath
import io
import math
import re

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import PHONE

HEART = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<path d="M50 90C-20 40 20-10 50 28C80-10 120 40 50 90Z"/></svg>"""
_DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.getElementById("board").dispatchEvent(event);
}"""
_SQUARE_AT = """(mat, pixel) => {
    const { x, y } = new DOMPoint(...pixel).matrixTransform(mat.getScreenCTM().inverse());
    return [y, x];
}"""
CLUMSINESS = 0.13 - 0.11j
"""How far off every piece is let go, in sides of the square piece."""


def at_figure(user, name):
    user.open(tilewright.dumps(tilewright.load(name)))
    return user


def square_of(point):
    return point.imag, point.real


def centre_of(corners):
    return sum(corners) / len(corners)


def corners_of(path):
    pairs = re.findall(r"([-\d.e]+),([-\d.e]+)", path.get_attribute("d"))
    return [complex(float(x), float(y)) for x, y in pairs]


def held(user):
    return corners_of(user.board.locator(".held .tan"))


def solution(user):
    """The name in the tray and the place on the mat of each piece."""
    puzzle = tilewright.loads(user.saved())
    points = [point for ring in puzzle.position.outline for point in ring]
    across, down = [z.real for z in points], [z.imag for z in points]
    middle = complex(min(across) + max(across), min(down) + max(down)) / 2
    labels = ["large 1", "large 2", "medium", "slant", "small 1", "small 2", "square"]
    placements = sorted(tilewright.solve(puzzle).placements, key=lambda each: each["piece"])
    return {
        label: [(complex(*point) - middle) / puzzle.position.unit for point in each["vertices"]]
        for label, each in zip(labels, placements, strict=True)
    }


def turns_between(corners, place):
    """The eighths of a turn that bring it nearest; None if it has to be flipped."""
    spokes, wanted = ([z - centre_of(ring) for z in ring] for ring in (corners, place))
    angles = [cmath.phase(there / spokes[0]) for there in wanted]
    fitting = [
        angle
        for angle in angles
        if all(min(abs(z * cmath.rect(1, angle) - w) for w in wanted) < 0.03 for z in spokes)
    ]
    return round(min(fitting, key=abs) / (math.pi / 4)) if fitting else None


def face(user, place, press, flip="Flip", right="Turn right", left="Turn left"):
    if turns_between(held(user), place) is None:
        press(flip)
    while turns := turns_between(held(user), place):
        press(right if turns > 0 else left)


def solve_by_mouse(user):
    for label, place in solution(user).items():
        user.press(label)
        face(user, place, user.press)
        user.drag(square_of(centre_of(held(user))), square_of(centre_of(place) + CLUMSINESS))
        expect(user.board.locator(".held .laid")).to_have_count(1, timeout=1000)


def drag_from_tray(user, label, point):
    user.button(label).hover()
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel_of(square_of(point)))
    user.page.mouse.up()
    user.settle()


def drop_file(user, name, content):
    user.page.evaluate(_DROP, [name, list(content)])
    user.settle()


def picture_of(rings, format):
    image = Image.new("RGB", (640, 640), "white")
    for ring in rings:
        ImageDraw.Draw(image).polygon([(60 + 90 * z.real, 60 + 90 * z.imag) for z in ring], "navy")
    image.save(content := io.BytesIO(), format)
    return content.getvalue()


def test_a_figure_from_the_gallery_is_solved_by_mouse(user):
    user.press("Tangram", "Pick a figure")
    user.page.locator("[data-puzzle=cat]").click()
    user.settle()
    solve_by_mouse(user)
    user.reads("Complete!")
    score = tilewright.score(tilewright.loads(user.saved()))
    assert score.complete
    assert score.value > 0.999


def test_a_refused_piece_says_why_and_stays(user):
    at_figure(user, "classic-square")
    drag_from_tray(user, "large 2", -0.75 - 0.75j)
    colour = user.board.locator(".laid").get_attribute("fill")
    assert colour == user.button("large 2").locator("path").get_attribute("fill")
    drag_from_tray(user, "square", -0.7 - 0.7j)
    user.reads("The large piece overlaps the square piece")
    user.drag((-0.7, -0.7), (1.6, 1.6))
    user.reads("The square piece sticks out of the figure")
    user.press("Undo", "Redo")
    user.reload()
    loose = centre_of(corners_of(user.board.locator(".loose")))
    assert loose == pytest.approx(1.6 + 1.6j, abs=0.03)
    assert [each["piece"] for each in user.tables()["placements"]] == ["large"]
    user.drag((-1, -1), (3, 0))
    assert "placements" not in user.tables()


def test_hints_take_off_what_is_in_the_way_and_finish_the_figure(user):
    at_figure(user, "classic-square")
    drag_from_tray(user, "square", -0.9 - 0.9j)
    user.press("Hint")
    user.reads("It can be made with 1 piece taken off")
    user.press("Take them off")
    expect(user.board.locator(".tan")).to_have_count(0)
    for _ in range(7):
        user.press("Hint")
        advised = corners_of(user.board.locator(".advised"))
        user.press("Make this move")
        assert advised in [corners_of(path) for path in user.board.locator(".laid").all()]
    user.reads("Complete!")


def test_it_is_played_by_touch_on_one_screen(visit):
    user = at_figure(visit(**PHONE), "swan")

    def tap(name):
        user.button(name).tap()
        user.settle()

    dock = user.page.locator(".dock").bounding_box()
    flip = user.button("Flip").bounding_box()
    assert flip["y"] + flip["height"] <= dock["y"]
    places = solution(user)
    for label in ("large 1", "slant"):
        tap(label)
        face(user, places[label], tap)
        user.swipe(square_of(centre_of(held(user))), square_of(centre_of(places[label])))
    tap("large 2")
    face(user, places["large 2"], tap)
    user.tap(square_of(centre_of(places["large 2"]) + CLUMSINESS))
    user.reads("3 of 7")

    slot = user.button("square").bounding_box()
    start = user.board.evaluate(_SQUARE_AT, [slot["x"] + 20, slot["y"] + 20])
    user.swipe(start, (-2.5, 2.5))
    user.reads("The square piece sticks out")

    before, start = user.tables(), centre_of(places["large 1"])
    user.swipe(square_of(start), square_of(start - 2j))
    assert user.tables() == before


def test_the_knob_turns_a_piece_and_the_hint_outlasts_it(user):
    at_figure(user, "rocket")
    user.press("Hint", "medium")
    corner, centre = held(user)[0], centre_of(held(user))
    spoke = (corner - centre) * (1 + 0.25 / abs(corner - centre))
    turn = cmath.rect(1, math.radians(30))
    user.drag(square_of(centre + spoke), square_of(centre + spoke * turn))
    assert held(user)[0] == pytest.approx(centre + (corner - centre) * turn, abs=1e-3)
    user.press("Make this move")
    user.reads("1 of 7")


def test_it_is_played_by_keyboard(user):
    at_figure(user, "classic-square")
    places = solution(user)
    user.board.focus()
    for label in ("large 1", "large 2"):
        user.keys("n")
        face(user, places[label], user.keys, "f", "r", "Shift+R")
        way = 4 * (centre_of(places[label]) - centre_of(held(user)))
        for steps, keys in ((way.real, ("Left", "Right")), (way.imag, ("Up", "Down"))):
            user.keys(*[f"Arrow{keys[steps > 0]}"] * abs(round(steps)))
        user.keys("Enter")
        assert centre_of(held(user)) == pytest.approx(centre_of(places[label]), abs=0.01)
    user.reads("2 of 7")
    user.keys("Escape")
    user.reads("1 of 7")
    expect(user.board).to_be_focused()


def test_a_dropped_picture_is_solved_by_hand(user):
    user.press("Tangram")
    drop_file(user, "nothing.png", picture_of([], "PNG"))
    unread = user.page.get_by_role("dialog", name="No figure was found")
    expect(unread).to_contain_text("The picture is blank")
    user.press("Close")
    drop_file(user, "bunny.jpg", picture_of(tilewright.load("rabbit").position.outline, "JPEG"))
    solve_by_mouse(user)
    user.reads("Complete!")
    assert user.documents() == ["bunny"]


def test_a_silhouette_that_is_no_tangram_gets_the_closest_layout(user):
    user.press("Tangram")
    with user.page.expect_file_chooser() as chooser:
        user.press("Use a picture")
    chooser.value.set_files({"name": "heart.svg", "mimeType": "", "buffer": HEART.encode()})
    user.settle()
    user.press("Solve")
    user.reads("The pieces cannot make this exactly")
    assert user.board.locator(".layout").get_attribute("d").count("M") == 7


def test_a_figure_of_ones_own_is_saved_and_solved(user):
    user.press("Tangram", "Make your own")
    user.drag((3, 4), (4, 4))
    user.reads("overlap")
    user.press("Save as a puzzle")
    user.reads("overlap")
    user.press("Undo")
    user.drag((3, 4), (1.6, 4))
    user.press(*["Turn right"] * 4)
    user.drag(square_of(centre_of(held(user))), (2, 4.1))
    user.press("Save as a puzzle")
    user.reads("Saved in My work")
    tables = user.tables()
    assert "placements" not in tables
    assert len(tables["outline"]) == 2
    user.reload()
    user.press("Solve")
    user.reads("Here is one way")
    solve_by_mouse(user)
    user.reads("Complete!")
    assert user.documents() == ["My figure", "My figure puzzle"]
