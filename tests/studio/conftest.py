import os

import pytest

from tests.studio.visitor import Visitor, chromium, find_chromium, serving


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with serving(folder=tmp_path_factory.mktemp("documents")) as running:
        yield running


@pytest.fixture(autouse=True)
def folder(studio, tmp_path_factory, monkeypatch):
    """Each test starts with no documents, and none sees those of whoever runs it."""
    studio.routes.documents.folder = tmp_path_factory.mktemp("documents")
    monkeypatch.setenv("TILEWRIGHT_DOCUMENTS", str(studio.routes.documents.folder))
    return studio.routes.documents.folder


@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        give_up = pytest.fail if os.getenv("CI") == "true" else pytest.skip
        give_up("the studio's browser tests need chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, studio):
    """Opens the page afresh. It must raise no error, and fetch nothing from elsewhere."""
    mishaps = []

    def open_page(address=studio.address, beside=None, script=None, **device):
        """In a new tab `beside` another visitor, or else in a new browser. `script` runs first."""

        def check(request):
            if not request.url.startswith(address):
                mishaps.append(request.url)

        page = (beside.page.context if beside else browser.new_context(**device)).new_page()
        if script:
            page.add_init_script(script)
        page.on("pageerror", mishaps.append)
        page.on("request", check)
        page.on("response", lambda reply: reply.status < 500 or mishaps.append(reply.url))
        return Visitor(page, address)

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not mishaps


@pytest.fixture
def user(visit):
    return visit()
