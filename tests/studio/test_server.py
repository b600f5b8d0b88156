import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tilewright
from tests.studio.visitor import ENDLESS_COUNT, SECRET, admitted, wait_until
from tilewright.files import shipped_puzzles
from tilewright.input.limits import FILE_BYTES
from tilewright.studio import Studio, answering, jobs, static
from tilewright.studio.guard import MOST_REQUEST_BYTES

DOMINOES = {"tables": {"board": "2x3", "pieces": "dominoes", "count": "any"}}


@pytest.fixture(scope="module")
def client(studio):
    with admitted(studio) as client:
        yield client


def test_it_listens_on_this_machine_only(studio, client):
    assert client.get("/").status_code == 200
    assert [each.getsockname()[0] for each in studio.servers[0].sockets] == ["127.0.0.1"]


def test_a_port_in_use_is_refused(client):
    with pytest.raises(tilewright.InputError, match="in use"):
        Studio(SECRET, port=client.base_url.port)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.post("/api/view", json=DOMINOES).status_code == 200
    assert client.post("/api/view", json=DOMINOES, headers=headers).status_code == 403
    assert client.get("/api/start", headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


def test_a_browser_keeps_the_pages_files_until_one_changes(client, tmp_path, monkeypatch):
    def script():
        return re.search('src="(.*?)"', client.get("/").text)[1]

    assert "immutable" in client.get(script()).headers["cache-control"]
    for path in ("/", "/api/documents"):
        assert client.get(path).headers["cache-control"] == "no-cache"

    monkeypatch.setattr(static, "_FOLDER", tmp_path)
    (tmp_path / "index.html").write_text('<script src="main.js"></script>')
    before = script()
    assert script() == before
    (tmp_path / "main.js").write_text("")
    assert script() != before


@pytest.mark.parametrize("route", ["view", "ask", "write", "open"])
def test_a_request_of_any_size_is_bounded(client, route):
    reply = client.post(f"/api/{route}", content=iter([b" " * MOST_REQUEST_BYTES, b" "]))
    assert (reply.status_code, "limit" in reply.text) == (413, True)


@pytest.mark.parametrize("route", ["figures", "mosaic", "photographs"])
def test_a_picture_may_be_as_large_as_any_file_and_no_larger(client, route):
    for size, status in ((MOST_REQUEST_BYTES + 1, 422), (FILE_BYTES + 1, 413)):
        assert client.post(f"/api/{route}", content=b" " * size).status_code == status


def test_a_request_cannot_name_a_file(client, tmp_path):
    (tiles := tmp_path / "tiles.toml").write_text('[tiles]\nprivate = "#"\n')
    text = f"game = 'tangram-city'\nrounds = [1]\ntiles = '{tiles}'\n"
    (position := tmp_path / "position.toml").write_text(text)
    assert tilewright.load(position).game == "tangram-city"

    for work in ({"text": text}, {"game": "tangram-city", "tables": {"tiles": str(tiles)}}):
        assert "not allowed here" in client.post("/api/view", json=work).json()["message"]
    replies = [
        client.post("/api/open", content=text, params={"name": str(position)}),
        client.post("/api/view", json={"text": str(position)}),
        client.get(f"/api/puzzles/{str(position).replace('/', '%2F')}"),
        client.get("/..%2Froutes.py"),
    ]
    assert not any("private" in reply.text or "import" in reply.text for reply in replies)

    checkpoint = {"checkpoint": str(tmp_path / "written")}
    for extra in (checkpoint, {"options": checkpoint}):
        assert client.post("/api/ask", json={**DOMINOES, "verb": "count", **extra}).is_client_error
    assert sorted(tmp_path.iterdir()) == [position, tiles]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 5000,
        '{"verb": "fly"}',
        '{"verb": "solve", "game": "chess"}',
        '{"verb": "solve", "tables": {"board": null, "pieces": [null]}}',
        '{"verb": "solve", "text": "board = "}',
        '{"verb": "solve", "text": "\\ud800"}',
        '{"verb": "best", "goal": "fun", "tables": {"board": "2x1", "pieces": "dominoes"}}',
        '{"verb": "solve", "seconds": 601, "tables": {"board": "2x1", "pieces": "dominoes"}}',
    ],
    ids=lambda body: body[:40],
)
def test_bad_requests_get_a_message(client, body):
    reply = client.post("/api/ask", content=body)
    assert reply.status_code == 422
    assert reply.json()["message"]


def test_a_refusal_names_no_flag_and_keeps_any_other_cure(client):
    def refusal(**tables):
        return client.post("/api/view", json={"tables": tables}).json()

    with pytest.raises(tilewright.InputError, match="--pieces"):
        tilewright.loads('board = "2x2"')
    fault = refusal(board="2x2")
    assert fault["brief"] == "There are no pieces." and "--" not in fault["message"]
    assert "pentominoes" in refusal(board="2x2", pieces="pentominos")["brief"]


def test_a_job_ends_at_its_time_limit(client):
    reply = client.post("/api/ask", json={"text": ENDLESS_COUNT, "verb": "count", "seconds": 0.05})
    assert reply.json()["answer"]["status"] == "unknown"


def test_searches_are_bounded_in_number_and_hold_up_nothing_else(studio, client, monkeypatch):
    running, release = [], threading.Event()

    def held(*_):
        running.append(True)
        release.wait()
        return {}

    def ask():
        return client.post("/api/ask", json={"verb": "solve"}).status_code

    monkeypatch.setattr(answering, "reply", held)
    with ThreadPoolExecutor(jobs.MOST_JOBS) as pool:
        try:
            asked = [pool.submit(ask) for _ in range(jobs.MOST_JOBS)]
            wait_until(lambda: len(studio.routes.jobs.unfinished) == jobs.MOST_JOBS)
            assert ask() == 429
            assert client.post("/api/view", json=DOMINOES).status_code == 200
            assert len(running) == jobs.MOST_RUNNING
        finally:
            release.set()
    assert {each.result() for each in asked} == {200}


@pytest.mark.parametrize("name", shipped_puzzles())
def test_a_shipped_puzzle_opens_as_itself(client, name):
    opened, position = client.get(f"/api/puzzles/{name}").json(), tilewright.load(name).position
    written = client.post("/api/write", json={key: opened[key] for key in ("game", "tables")})
    assert tilewright.loads(opened["text"]).position == position
    assert tilewright.loads(written.json()["text"]).position == position
    assert client.get(f"/api/previews/{name}").json()["panels"]


def test_a_missing_extra_is_named(monkeypatch):
    from tilewright.cli.studio import studio

    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(tilewright.InputError, match=r"needs uvicorn.*\[studio\]"):
        studio.main([], standalone_mode=False)


def test_a_move_is_made_or_refused_by_the_library(client):
    text = 'board = "1x4" # a path\npieces.D = { shape = "##", count = 2 }\n'
    move = {"piece": "D", "cells": [[0, 0], [0, 1]]}
    made = client.post("/api/play", json={"text": text, "move": move}).json()
    assert made["tables"]["placements"] == [move] and "# a path" in made["text"]
    refusal = client.post("/api/play", json={"text": made["text"], "move": move}).json()["refusal"]
    assert (refusal["kind"], refusal["cell"]) == ("overlap", [0, 0])
    undone = client.post("/api/play", json={"text": made["text"], "undo": True}).json()
    assert "placements" not in undone["tables"]


def change(tab, serial, base=None, id="mine"):
    document = {"id": id, "kind": "position", "game": "tiling", "name": "Mine"}
    revision = {"tab": tab, "serial": serial}
    work = {"text": f"{tab} {serial}"}
    return {"document": document | {"work": work, "revision": revision}, "base": base}


def test_changes_that_come_twice_late_or_from_two_tabs_lose_nothing(client):
    first = {"tab": "a", "serial": 1}
    changes = [change("a", 1), change("a", 3, first), change("a", 2, first)]
    changes += [change("b", 1, first), change("b", 2, first), change("b", 1, first)]
    for each in changes:
        client.post("/api/documents", json=each)
    kept = client.get("/api/documents").json()["documents"]
    assert sorted((each["name"], each["work"]["text"]) for each in kept) == [
        ("Mine", "a 3"),
        ("Mine (copy)", "b 2"),
    ]


def test_a_document_names_no_path_and_spares_a_damaged_file(client, folder):
    assert client.post("/api/documents", json=change("a", 1, id="../out")).status_code == 422
    (damaged := folder / "mine.json").write_text('{"id": "mi')
    assert client.post("/api/documents", json=change("a", 1)).json()["id"] != "mine"
    assert len(client.get("/api/documents").json()["documents"]) == 1
    assert damaged.read_text() == '{"id": "mi'


def test_a_document_as_it_was_first_stored_opens_whole(client, folder):
    stored = """{"id": "mine", "kind": "position", "game": "tiling", "name": "Yard",
        "work": {"tables": {"board": "2x2", "pieces": "dominoes"}, "aside": {"day": "2026-12-25"}},
        "revision": {"tab": "a", "serial": 1}, "changed": 1798196400.5}"""
    (folder / "mine.json").write_text(stored)
    assert client.get("/api/documents").json()["documents"] == [json.loads(stored)]


def test_a_review_comes_with_its_drawing(client):
    text = tilewright.dumps(tilewright.load("stuck-lot"))
    reply = client.post("/api/ask", json={"verb": "review", "text": text}).json()
    assert reply["answer"]["spoilt_at"] == 1
    assert [panel["title"] for panel in reply["scene"]["panels"]] == ["Step 1: spoilt it", "Better"]
