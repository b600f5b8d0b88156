"""Someone who plays a whole game in the studio, by mouse or by finger."""

import json
import tomllib

from playwright.sync_api import expect

from tests.studio.visitor import PHONE

DEVICES = {"mouse": {"viewport": {"width": 1366, "height": 850}}, "touch": PHONE}

_IS_UNCOVERED = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isHit = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return isHit(top + 2) && isHit(bottom - 2);
}"""
_PIXEL_OF = """(board, [row, column]) => {
    const { x, y } = new DOMPoint(column, row).matrixTransform(board.getScreenCTM());
    return [x, y];
}"""


class Player:
    """Never scrolls during a turn: whatever they use must be on the screen already."""

    def __init__(self, visit, device):
        self.user = visit(**DEVICES[device])
        self._point = (
            self.user.page.touchscreen.tap if device == "touch" else self.user.page.mouse.click
        )

    def sit_down(self):
        self.user.page.locator(".stage > :nth-child(2)").evaluate(
            "(first) => first.scrollIntoView({ block: 'start' })"
        )

    def press(self, name, within=None):
        button = self.user.button(name, within)
        expect(button).to_be_enabled(timeout=5000)
        assert button.evaluate(_IS_UNCOVERED), f"{name} is not on the screen"
        assert self.user.board.evaluate(_IS_UNCOVERED), "the board is not on the screen"
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 32, f"{name} is tiny"
        self._point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.user.settle()

    def point_at(self, square):
        self._point(*self.user.board.evaluate(_PIXEL_OF, square))
        self.user.settle()


def saved_tables(user):
    return tomllib.loads(user.saved())


def from_last_release(game, kept):
    """A script that leaves the browser's storage as the first release did, once."""
    return f"""if (!localStorage.length) {{
        localStorage.setItem("tilewright/game", {json.dumps(json.dumps(game))});
        localStorage.setItem("tilewright/{game}", {json.dumps(json.dumps(kept))});
    }}"""
