"""Print, in a real browser."""

import tilewright
from tests.render.pdfs import needs_poppler, texts

DECK = """
game = "cityblox"
deck = true
cards.hut = { kind = "residence", cutout = "2x3" }
cards.hall = { kind = "school", cutout = "3x4" }
"""


@needs_poppler
def test_print_gives_every_card_of_the_document(user):
    user.open(DECK, "my-deck.toml")
    user.press("Print")
    cover, _, cards, answers = texts(user.download("Make the PDF"))
    assert "My deck" in cover and "2 " in cover
    assert all(name in page for name in ("hut", "hall") for page in (cards, answers))
    user.reads("block")


def printed(user):
    return " ".join(texts(user.download("Make the PDF")))


@needs_poppler
def test_print_offers_hints_the_play_and_a_mosaics_pages(user):
    spoilt = 'placements = [{ piece = "D", cells = [[0, 1], [0, 2]] }]'
    user.open(f'board = "1x6"\npieces.D = {{ shape = "1x2", count = 3 }}\n{spoilt}')
    user.press("Print")
    user.select("Hints", "1 piece")
    text = printed(user)
    assert "Hints" in text and "Impossible" not in text

    user.press("Print")
    user.page.get_by_label("As played, with my moves").check()
    assert "Impossible" in printed(user)

    user.open(tilewright.dumps(tilewright.load("toadstool")))
    user.press("Print")
    assert "sky blue" in printed(user)


def test_a_saved_card_that_was_never_painted_is_reopened_but_not_printed(user, tmp_path, caplog):
    user.open(DECK)
    user.press("Add a card")
    (file := tmp_path / "saved.toml").write_text(user.saved())
    booklet = tilewright.booklet(file, tmp_path / "deck.pdf", threads=1)
    assert ({each.name for each in booklet.puzzles}, booklet.errors) == ({"hut", "hall"}, [])
    assert "card was never painted, and is left out" in caplog.text

    user.open(file.read_text(), file.name)
    assert list(user.work()["tables"]["cards"]) == ["hut", "hall", "card"]
