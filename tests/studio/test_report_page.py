"""The ranking of a report, in a real browser."""

from dataclasses import replace

from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import PHONE
from tilewright.analysis.page import page_of
from tilewright.analysis.values import in_tenths, to_text
from tilewright.answers import Budget
from tilewright.protocol.analysis import Unfinished


def test_a_difficulty_is_rounded_as_its_measure_but_not_into_the_next_grade():
    for measure in (12.38, 12.349, 12.251, 3.14):
        assert in_tenths(round(measure, 2)) == to_text(measure)
    assert [in_tenths(each, cuts=[4]) for each in (3.94, 3.98, 4.0)] == ["3.9", "3.98", "4.0"]


def test_the_ranking_can_be_read(browser, tmp_path):
    for place, board in (("north", "2x2"), ("south", "2x3"), ("west", "2x4")):
        (tmp_path / place).mkdir()
        text = f'board = "{board}"\npieces = "dominoes"\ncount = "any"'
        (tmp_path / place / "yard.toml").write_text(text)
    report = tilewright.report(tmp_path, threads=1)
    south = report.puzzles[1]
    measures = [
        each._replace(value=Unfinished(at_least=3)) if each.key == "solutions" else each
        for each in south.measured.measures
    ]
    south.measured = replace(south.measured, measures=measures)

    page = browser.new_page()
    page.set_content(page_of(report, Budget()))
    for order in (["north", "west", "south"], ["west", "north", "south"]):
        page.get_by_role("button", name="Solutions").click()
        assert page.locator(".ranking small").all_inner_texts() == [
            f"{it}/yard.toml" for it in order
        ]
    outline = page.locator(".ranking .thumbnail path").first
    red, green, blue = outline.evaluate("(it) => getComputedStyle(it).stroke.match(/\\d+/g)")
    assert max(map(int, (red, green, blue))) < 100
    page.close()


def test_a_decks_flags_are_in_its_ranking_on_a_phone_and_in_print(browser):
    names = ("greengrocer", "ironmonger")
    cards = "".join(f'cards.{name}.cutout = "2x4"\n' for name in names)
    report = tilewright.report(tilewright.loads(f'game = "cityblox"\n{cards}'), threads=1)
    with browser.new_page(**PHONE) as page:
        page.set_content(page_of(report, Budget()))
        expect(down := page.get_by_role("link", name="Ranking ↓")).to_be_in_viewport(timeout=5000)
        down.tap()
        row = page.locator(".ranking tbody tr", has_text=names[1])
        expect(row).to_be_in_viewport(timeout=5000)
        for media in ("screen", "print"):
            page.emulate_media(media=media)
            assert "alike" in row.inner_text().lower()
            assert row.locator("th > a").evaluate("(name) => name.getClientRects().length") == 1
