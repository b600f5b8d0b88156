"""Who gets in. Every server here listens on loopback addresses only."""

import re
import signal
import socket
import subprocess
import sys
import webbrowser
from contextlib import nullcontext
from queue import Queue

import cv2
import httpx
import ifaddr
import numpy as np
import pytest

import tilewright
from tests.studio.visitor import PATIENCE_SECONDS, SECRET, admitted
from tilewright.cli import warming
from tilewright.cli.studio import studio as command
from tilewright.studio import Studio, network, secret

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses XDG folders and 127.0.0.2")

DOCUMENT = {"id": "mine", "kind": "position", "game": "tiling", "name": "Private", "work": {}}
CHANGE = {"document": DOCUMENT | {"revision": {"tab": "a", "serial": 1}}}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, folder):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path


def having_addresses(monkeypatch, *addresses):
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(each, 24, "net")]) for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("offered", [None, "", "wrong", SECRET[:-1]])
def test_without_the_secret_no_route_gives_or_changes_anything(studio, folder, offered):
    with admitted(studio) as owner:
        owner.post("/api/documents", json=CHANGE).raise_for_status()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    paths = [re.sub("{.*?}", "mine", route.path) for route in studio.routes.application().routes]
    cookies = {} if offered is None else {f"tilewright-{studio.port}": offered}
    with httpx.Client(base_url=studio.address, cookies=cookies, trust_env=False) as stranger:
        replies = [
            stranger.request(method, path, params={"token": offered}, json=CHANGE)
            for path in [*paths, "/page/any/main.js"]
            for method in ("GET", "POST", "DELETE")
        ]
    assert "/api/documents/mine" in paths
    assert {reply.status_code for reply in replies} == {403}
    assert not any("Private" in reply.text or "set-cookie" in reply.headers for reply in replies)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_secret_lasts_and_only_its_owner_can_read_it(home):
    first = secret.stored_secret()
    path = home / "state/tilewright/studio/secret"
    assert secret.stored_secret() == first
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    path.write_text("")
    assert secret.stored_secret() not in ("", first)


def test_the_browser_is_led_in_and_a_bookmark_then_works(studio, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(studio.address)
        assert "This studio is private" in page.content()
        page.goto(secret.forwarding_page(studio.entrance()).as_uri(), wait_until="commit")
        page.wait_for_url(studio.address)
        page.locator("#board").wait_for()
        assert SECRET not in page.evaluate("document.cookie")
        assert context.new_page().goto(studio.address).ok


def test_the_browser_is_started_without_the_secret(home, monkeypatch):
    opened = Queue()
    monkeypatch.delenv("TILEWRIGHT_DOCUMENTS")
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(warming, "compiling_ahead", lambda _: nullcontext())
    monkeypatch.setattr(Studio, "serve_until_stopped", lambda _: None)
    (documents := home / "data/tilewright/documents").mkdir(0o755, parents=True)
    command.main(["--port", "0"], standalone_mode=False)
    assert (
        opened.get(timeout=PATIENCE_SECONDS)
        == (home / "state/tilewright/studio/open.html").as_uri()
    )
    assert documents.stat().st_mode & 0o777 == 0o700


def test_the_command_serves_a_phone_until_ctrl_c():
    arguments = ["studio", "town", "--port", "0", "--no-browser", "--host", "127.0.0.2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "tilewright", *arguments], **pipes) as run:
        try:
            said = "".join(run.stdout.readline() for _ in range(3))
            entrances = [httpx.URL(each) for each in re.findall(r"http://\S+", said)]
            assert [each.host for each in entrances] == ["127.0.0.1", "127.0.0.2"]
            for entrance in entrances:
                with httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False) as client:
                    start = entrance.join("/api/start")
                    assert client.get(start).status_code == 403
                    client.get(entrance)
                    assert client.get(start).json()["given"]["game"] == "cityblox"
        finally:
            run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == ("", 0)


def test_the_qr_code_holds_the_address(monkeypatch, capsys):
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.2", "127.0.0.3"])
    monkeypatch.setattr(warming, "compiling_ahead", lambda _: nullcontext())
    monkeypatch.setattr(Studio, "serve_until_stopped", lambda _: None)
    command.main(["--port", "0", "--no-browser", "--phone"], standalone_mode=False)
    said = capsys.readouterr().out
    lines = [line for line in said.splitlines() if "█" in line]
    light = [[mark in half for mark in line] for line in lines for half in ("█▀", "█▄")]
    pixels = np.kron(light, np.full((8, 8), 255)).astype(np.uint8)
    address = cv2.QRCodeDetector().detectAndDecode(pixels)[0]
    assert re.fullmatch(rf"http://127.0.0.2:\d+/\?token={secret.stored_secret()}", address)
    assert "not encrypted" in said and "--host 127.0.0.3" in said


def test_the_local_network_is_found_without_a_connection(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    link_local, public, six = "169.254.3.4", "203.0.113.5", ("fe80::1", 0, 1)
    having_addresses(monkeypatch, "127.0.0.1", "192.168.122.1", public, "10.0.0.7", link_local, six)
    assert list(map(str, network.local_addresses())) == ["10.0.0.7", "192.168.122.1"]
    having_addresses(monkeypatch, "127.0.0.1", public)
    with pytest.raises(tilewright.InputError, match="no local network"):
        network.local_addresses()


@pytest.mark.parametrize(
    ("host", "cause"), [("0.0.0.0", "every network"), ("my pc", "not an IPv4")]
)
def test_a_host_that_is_no_single_address_is_refused(host, cause):
    with pytest.raises(tilewright.InputError, match=cause):
        network.read_host(host)
