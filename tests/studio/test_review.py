"""Reviews, a deck's fairness and a tangram's error, in a real browser."""

from playwright.sync_api import expect

import tilewright

STRIP = """
board = "1x4"
pieces.D = { shape = "1x2", count = 2 }
placements = [{ piece = "D", cells = [[0, 1], [0, 2]] }]
"""
CITY = """
game = "tangram-city"
rounds = [3]
order = ["pair"]
tiles = { dot = "#", pair = "##", row = "###", block = "2x2" }
"""


def test_each_game_is_reviewed_once_a_move_is_made(user):
    user.open(STRIP)
    user.press("Review")
    user.reads("Move 1 spoilt it")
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


def test_a_deck_is_judged_by_its_wins(user):
    user.open(
        'game = "cityblox"\n'
        'cards.hut = { kind = "residence", cutout = "1x2" }\n'
        'cards.hall = { kind = "residence", cutout = "5x5" }\n'
    )
    user.press("Is it fair?")
    deck, hut, hall = (user.answer.locator(".rating").nth(index) for index in range(3))
    expect(deck).to_contain_text("The whole deck")
    expect(hut).to_contain_text("Unfair: ")
    shares = [float(card.locator("progress").evaluate("it => it.value")) for card in (hut, hall)]
    assert shares[0] > shares[1]


def test_a_tangram_that_is_not_exact_says_how_far_off_it_is(user):
    text = 'game = "tangram"\noutline = [[[0, 0], [100, 0], [100, 103], [0, 103]]]'
    error = tilewright.solve(tilewright.loads(text)).error
    user.open(text)
    user.press("Solve")
    user.reads("it is not exact")
    user.reads(f"off by {error:.1%}")
