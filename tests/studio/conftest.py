import os
import re

import pytest

from tests.studio.visitor import Visitor, chromium, find_chromium, serving

_MISHAP = re.compile(r"Content Security Policy|status of 5\d\d|Refused to apply style")
"""How the browser tells of a fetch from elsewhere, a server's fault, and a missing style sheet."""
_TOURS = ("test_grids", "test_tangram", "test_tangram_city", "test_tiling")


def pytest_itemcollected(item):
    """Mark the editors' long tours, and the mouse's repeats of flows that touch tries too."""
    if item.path.stem in _TOURS or item.name.endswith(("[mouse]", "[desktop]")):
        item.add_marker(pytest.mark.thorough)


@pytest.fixture(scope="package")
def studio(tmp_path_factory):
    with serving(folder=tmp_path_factory.mktemp("documents")) as running:
        yield running


@pytest.fixture(autouse=True)
def folder(studio, tmp_path_factory, monkeypatch):
    """Each test starts with no documents, and none sees those of whoever runs it."""
    studio.routes.documents.folder = tmp_path_factory.mktemp("documents")
    monkeypatch.setenv("TILEWRIGHT_DOCUMENTS", str(studio.routes.documents.folder))
    return studio.routes.documents.folder


@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        give_up = pytest.fail if os.getenv("CI") == "true" else pytest.skip
        give_up("the studio's browser tests need chromium on PATH")
    with chromium() as launched:
        yield launched


def watched(page, mishaps):
    page.on("pageerror", mishaps.append)
    page.on("console", lambda said: _MISHAP.search(said.text) and mishaps.append(said.text))
    return page


@pytest.fixture
def visit(browser, studio):
    """Opens the page in a browser of its own. It must raise no error, and fetch nothing else."""
    mishaps, contexts = [], []

    def open_page(address=studio.address, beside=None, script=None, **device):
        """In a new tab `beside` another visitor, or else in a new browser. `script` runs first."""
        contexts.append(beside.page.context if beside else browser.new_context(**device))
        page = watched(contexts[-1].new_page(), mishaps)
        if script:
            page.add_init_script(script)
        return Visitor(page, address)

    yield open_page
    for context in contexts:
        context.close()
    assert not mishaps


@pytest.fixture(scope="package")
def shared_tab(browser):
    mishaps = []
    with browser.new_context() as context:
        yield watched(context.new_page(), mishaps), mishaps


@pytest.fixture
def user(shared_tab, studio):
    """A first visit, in a tab that is used again, which costs half as much as `visit`.

    A test that sets the tab's clock or size must use `visit`.
    """
    page, mishaps = shared_tab
    mishaps.clear()
    yield Visitor(page, studio.address)
    page.unroute_all(behavior="ignoreErrors")
    page.goto(f"{studio.address}page/any/icon.svg")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert not mishaps
