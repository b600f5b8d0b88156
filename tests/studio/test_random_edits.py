"""Seeded random use of every editor: the screen is the position, and nothing is lost."""

import random
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import serving
from tilewright.files.saving import to_toml

GAMES = [
    "City Blox",
    "Tiling puzzle",
    "Tangram",
    "Tangram City",
    "Cities",
    "Blue Moon City",
    "Cathood",
]
TYPED = ["2", "3", "many", "-7", "4000"]
EDITOR = ":is(.stage, .setup)"

_FIELDS = f"""() => [...document.querySelectorAll("{EDITOR} :is(input, select)[aria-label]")]
    .map((it) => [it.ariaLabel, it.type === "checkbox" ? it.checked : it.value])"""
_ENTER = """(field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("change", { bubbles: true }));
}"""


class Fidget:
    """Each move is one of a person's, at a control that the seed picks."""

    def __init__(self, visit, folder, seed):
        self.chance, self.folder, self.server = random.Random(seed), folder, ExitStack()
        address = self.server.enter_context(serving(folder=folder)).address
        self.user, self.port = visit(address), urlsplit(address).port
        self.user.page.on("request", self._note)
        self.asked = None

    def _note(self, request):
        if request.url.endswith("/api/view"):
            self.asked = request.post_data_json

    def any(self, selector):
        found = self.user.page.locator(f"{EDITOR} :is({selector})").element_handles()
        return self.chance.choice(found) if found else None

    def press_quickly(self):
        if button := self.any(".stepper button:last-child:enabled"):
            field = button.evaluate_handle("(it) => it.previousElementSibling")
            before = field.input_value()
            for _ in range(3):
                button.evaluate("(it) => it.click()")
            self.user.settle()
            if before.isdigit() and not field.get_attribute("data-edit"):
                assert button.is_disabled() or field.input_value() == str(int(before) + 3)

    def type(self):
        if field := self.any("input[type=text]"):
            field.evaluate(_ENTER, self.chance.choice(TYPED))

    def choose(self):
        if menu := self.any("select"):
            values = menu.evaluate("(it) => [...it.options].map((option) => option.value)")
            menu.evaluate(_ENTER, self.chance.choice(values))

    def point(self):
        if piece := self.any(".tray button, .slot, .chip:enabled"):
            piece.evaluate("(it) => it.click()")
            self.user.settle()
        if self.user.board.count():
            self.user.click([self.chance.randrange(4) for _ in "yx"])

    def edit_while_stopped(self):
        self.server.close()
        self.type()
        self.user.settle()
        shown = self.fields()
        if self.user.page.locator("[data-edit=waiting]").count():
            expect(self.user.page.locator(".keeping")).to_have_text("Not kept yet")
        self.server.enter_context(serving(folder=self.folder, port=self.port))
        self.user.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(self.user.page.locator(".warning, [data-edit=waiting]")).to_have_count(0)
        expect(self.user.verdict).not_to_contain_text("has stopped")
        self.user.settle()
        if not self.user.page.locator("[data-edit=refused]").count():
            assert self.fields().items() >= shown.items()

    def text_and_draw(self):
        if self.user.button("Text").count():
            before = self.user.work()
            self.user.press("Text", "Draw")
            assert {"aside": {}} | self.user.work() == {"aside": {}} | before

    def save_and_open(self):
        saved = self.user.saved()
        with suppress(tilewright.InputError):
            position = tilewright.loads(saved).position
            self.user.open(saved)
            assert tilewright.loads(self.user.saved()).position == position
            self.user.press("Undo")

    def reload(self):
        """The fields, drawn afresh from what is on disk, are as they were."""
        shown = self.fields()
        self.user.reload()
        again = self.fields()
        assert all(again[label] == shown[label] for label in again.keys() & shown.keys())

    def fields(self):
        return dict(self.user.page.evaluate(_FIELDS))

    def check_what_is_asked(self):
        """City Blox leaves out the pile and stands in for unpainted cards, so those may differ."""
        work = self.user.work()
        if self.asked and work and "text" in work:
            assert self.asked["text"] == work["text"]
        elif self.asked and work:
            own, asked = (
                to_toml({key: it for key, it in tables.items() if key not in ("cards", "pile")})
                for tables in (work["tables"], self.asked["tables"])
            )
            assert own == asked


@pytest.mark.parametrize(
    "game",
    [
        game
        if game in ("Tiling puzzle", "Cathood")
        else pytest.param(game, marks=pytest.mark.thorough)
        for game in GAMES
    ],
)
def test_after_any_edits_the_screen_is_the_position_and_nothing_is_gone(visit, folder, game):
    fidget = Fidget(visit, folder, seed=game)
    user = fidget.user
    edits = [fidget.press_quickly, fidget.type, fidget.choose, fidget.point] * 2
    upsets = [fidget.edit_while_stopped, fidget.text_and_draw, fidget.save_and_open, fidget.reload]
    moves = fidget.chance.sample(edits + upsets, len(edits + upsets))
    with fidget.server:
        user.press(game)
        user.enter("Name of this document", "Mine")
        for move in [*moves, fidget.reload]:
            files, before, fidget.asked = set(folder.glob("*.json")), user.work(), None
            move()
            user.settle()
            fidget.check_what_is_asked()
            assert files <= set(folder.glob("*.json")), move.__name__
            if move in (fidget.type, fidget.choose) and before and (after := user.work()) != before:
                user.press("Undo")
                assert user.work() == before, move.__name__
                user.press("Redo")
                assert user.work() == after, move.__name__
