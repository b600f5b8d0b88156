"""Reviews, a deck's fairness and a tangram's error, in a real browser."""

from playwright.sync_api import expect

import tilewright

STRIP = """
board = "1x4"
pieces.D = { shape = "1x2", count = 2 }
placements = [{ piece = "D", cells = [[0, 1], [0, 2]] }]
"""
DECK = """
game = "cityblox"
cards.hut = { kind = "residence", cutout = "2x4" }
cards.hall = { kind = "residence", cutout = "4x4" }
"""
CITY = """
game = "tangram-city"
rounds = [2, 2]
order = ["pair", "dot"]
tiles = { dot = "#", pair = "##", row = "###", block = "2x2" }
"""


def test_each_game_is_reviewed_once_a_move_is_made(user):
    user.open(STRIP)
    user.press("Review")
    user.reads("A wrong move has spoilt it")
    expect(user.answer.locator(".outcome figure")).to_have_count(2)

    user.open('game = "cityblox"\ncards.hut.cutout = "2x4"')
    expect(user.button("Review")).to_have_count(0)
    user.press("Lay blocks")
    user.press("1x2", within="Blocks")
    user.click((0, 0))
    user.press("Review")
    user.reads("1 move could have been better")

    user.open(CITY)
    user.press("Hint", "Make this move", "Review")
    user.reads("The hidden cards were shuffled")

    user.press("Tangram", "Hint", "Make this move", "Review")
    user.reads("No move cost anything")


def test_a_deck_is_judged_by_its_wins_and_mended(user, tmp_path):
    user.open(DECK)
    user.press(
        "Hint", "Make this move", "Paint the card", "Is it fair?"
    )  # as if nothing were built
    mended = tmp_path / "mended.toml"
    report = tilewright.report(tilewright.loads(f"deck = true\n{DECK}"), mend=mended, threads=1)
    deck, hut = (user.answer.locator(".rating").nth(index) for index in range(2))
    expect(deck).to_contain_text(report.decks[0].findings.verdict)
    expect(hut).to_contain_text(
        f"holder wins {report.puzzles[0].measures['win_share']['mean']:.1%}"
    )
    expect(hut.locator(".flag")).to_contain_text(report.puzzles[0].cures[0])

    user.press("Make a mended copy")
    assert (
        tilewright.loads(f"deck = true\n{user.saved()}").position
        == tilewright.load(mended).position
    )
    assert user.documents() == ["mine", "mine, mended"]


def test_a_tangram_that_is_not_exact_says_how_far_off_it_is(user):
    text = 'game = "tangram"\noutline = [[[0, 0], [100, 0], [100, 103], [0, 103]]]'
    error = tilewright.solve(tilewright.loads(text)).error
    user.open(text)
    user.press("Solve")
    user.reads("it is not exact")
    user.reads(f"off by {error:.1%}")
