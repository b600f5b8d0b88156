"""A studio of one's own, and someone who uses it in Chromium. The benchmark shares these."""

import os
import shutil
import tempfile
import threading
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

from tilewright.studio import Studio

# The first question may have to compile the engine.
PATIENCE_SECONDS = int(os.getenv("STUDIO_PATIENCE", "180"))
SECRET = "open-sesame"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
ENDLESS_COUNT = 'board = "30x30"\npieces = "pentominoes"\ncount = "any"\n'

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# Playwright switches off most of these itself, but a second list replaces its own. The WebUI ones
# start a further process for each window, which costs as much as loading the page.
_FEATURES_OFF = [
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "PreloadTopChromeWebUI",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]
_PIXEL_OF = """(board, [row, column]) => {
    board.scrollIntoView({ block: "center" });
    const { x, y } = new DOMPoint(column, row).matrixTransform(board.getScreenCTM());
    return [x, y];
}"""
_WORK_ON_DISK = """async () => {
    const recall = (key) => JSON.parse(sessionStorage.getItem(`tilewright/${key}`));
    const { id } = recall(`desk/${recall("game")}`);
    const { documents } = await (await fetch("api/documents")).json();
    return documents.find((it) => it.id === id)?.work;
}"""
_IS_SEEN = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [*_OFFLINE, f"--disable-features={','.join(_FEATURES_OFF)}"]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


@contextmanager
def serving(puzzle=None, folder=None, port=0):
    """Its documents are in `folder`, or else are thrown away."""
    studio, scratch = Studio(SECRET, puzzle, port), tempfile.TemporaryDirectory()
    studio.routes.documents.folder = folder or Path(scratch.name)
    thread = threading.Thread(target=studio.serve_until_stopped, daemon=True)
    thread.start()
    try:
        yield studio
    finally:
        studio.should_exit = True
        thread.join()
        scratch.cleanup()


@contextmanager
def admitted(studio, path=""):
    """An HTTP client that has been given the studio's cookie."""
    settings = {"timeout": PATIENCE_SECONDS, "trust_env": False}
    with httpx.Client(base_url=studio.address + path, **settings) as client:
        client.get(studio.entrance())
        yield client


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Visitor:
    """Each action returns once the page has nothing more on its way."""

    def __init__(self, page, address):
        self.page = page
        self.board = page.locator("#board")
        self.verdict = page.get_by_role("status")
        self.answer = page.get_by_role("region", name="Answer")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"{address}?token={SECRET}")
        self.settle()

    def settle(self):
        self.page.wait_for_function("() => document.querySelector('.answer[aria-busy=false]')")

    def button(self, name, within=None):
        scope = self.page.get_by_role("group", name=within, exact=True) if within else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def press(self, *names, within=None):
        for name in names:
            self.button(name, within).click()
            self.settle()

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def enter(self, name, text):
        self.field(name).fill(str(text))
        self.field(name).blur()
        self.settle()

    def select(self, name, option):
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=option)
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def pixel_of(self, square):
        return self.board.evaluate(_PIXEL_OF, square)

    def click(self, *squares):
        for square in squares:
            self.page.mouse.click(*self.pixel_of(square))
            self.settle()

    def tap(self, *squares):
        for square in squares:
            self.page.touchscreen.tap(*self.pixel_of(square))
            self.settle()

    def swipe(self, start, end, rest=0):
        """A finger between two squares, after resting that many seconds on the first."""
        (x, y), (last_x, last_y) = self.pixel_of(start), self.pixel_of(end)
        screen = self.page.context.new_cdp_session(self.page)

        def touch(kind, *points):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

        touch("touchStart", {"x": x, "y": y})
        time.sleep(rest)
        for step in (0.25, 0.5, 0.75, 1):
            touch("touchMove", {"x": x + (last_x - x) * step, "y": y + (last_y - y) * step})
        touch("touchEnd")
        self.settle()

    def documents(self):
        """The names under My work."""
        self.press("My work")
        names = self.page.locator(".document strong").all_inner_texts()
        self.press("Close")
        return sorted(names)

    def work(self):
        """The work of the document on the desk, as it is on disk. None if it is not kept."""
        return self.page.evaluate(_WORK_ON_DISK)

    def sees(self, selector):
        """Whether its middle is on the screen, and under nothing else."""
        return self.page.locator(selector).first.evaluate(_IS_SEEN)

    def drag_piece(self, end):
        """The tangram's piece in hand, to a square of the mat."""
        self.board.locator(".held .tan").hover()
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel_of(end))
        self.page.mouse.up()
        self.settle()

    def tables(self):
        return tomllib.loads(self.saved())

    def reload(self):
        self.page.reload()
        self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.pixel_of(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel_of(end))
        self.page.mouse.up()
        self.settle()

    def open(self, content, name="mine.toml"):
        file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
        self.page.locator("#file").set_input_files(file)
        self.settle()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return Path(download.value.path()).read_bytes()

    def saved(self):
        return self.download("Save").decode()

    def reads(self, text):
        expect(self.verdict).to_contain_text(text, timeout=5000)
