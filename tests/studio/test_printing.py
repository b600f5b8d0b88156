"""Print, in a real browser."""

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
    cover, _, cards, answers = texts(user.download("Print"))
    assert "My deck" in cover and "2 " in cover
    assert all(name in page for name in ("hut", "hall") for page in (cards, answers))
    user.reads("block")
