"""Documents as the second release's page wrote them. `documents-2` is never regenerated."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

STORED = Path(__file__).with_name("documents-2")


def works_in(folder):
    return {path.name: json.loads(path.read_bytes())["work"] for path in folder.glob("*.json")}


def test_each_kind_of_document_opens_whole(visit, folder):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    user = visit()

    def open_document(name):
        user.press("My work", f"Open {name}")
        expect(user.page.locator("[data-status=refused], .fault")).to_have_count(0)

    open_document("A turn on")
    expect(user.page.get_by_role("region", name="Your last turn")).to_contain_text("Walk")
    open_document("Design")
    expect(user.board.locator(".tan")).to_have_count(7)
    open_document("Loose piece")
    expect(user.board.locator(".loose")).to_have_count(1)
    open_document("Own tiles")
    open_document("My tiles")
    assert user.tables()["tiles"]["tile"].startswith("##")
    open_document("Photographed deck")
    address = user.page.locator(".photograph image").get_attribute("href")
    assert user.page.evaluate("async (it) => (await fetch(it)).status", address) == 200
    open_document("Strip")
    assert works_in(folder) == works_in(STORED)

    # Its squares wait behind the hexagons, and its own pieces behind a set.
    user.select("Grid", "Squares")
    user.select("Set of pieces", "Drawn one by one")
    assert user.tables()["placements"] == [{"piece": "D", "cells": [[0, 4], [0, 5]], "given": True}]
