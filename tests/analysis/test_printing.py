import re
import threading

import numpy as np
import pytest
from PIL import Image

import tilewright
from tests.render.pdfs import (
    PIXELS_TO_A_MM,
    blot_sizes,
    blots,
    needs_poppler,
    page_sizes,
    pixels,
    texts,
)
from tilewright import InputError
from tilewright.answers import Budget
from tilewright.games.tiling.analysis.clues import with_clues
from tilewright.games.tiling.analysis.printing import PRINTING
from tilewright.games.tiling.file import read_layout

pytestmark = needs_poppler

STRIP = 'board = "2x3"\npieces.domino = { shape = "1x2", count = 3 }'
DECK = """
game = "cityblox"
deck = true
cards.hut = { kind = "residence", cutout = "##.\\n###" }
cards.hall = { kind = "school", cutout = "#..#\\n####\\n####" }
cards.shop = { kind = "supermarket", cutout = "########\\n##...###\\n#.......\\n#......." }
"""
LINE = 0.5
"""In millimetres: an outline's width, which a measured shape gains."""


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "book.pdf"


def printed(text, pdf, **options):
    return tilewright.booklet(tilewright.loads(text), pdf, threads=1, **options)


def is_about(size, *millimetres):
    return size == pytest.approx([length + LINE for length in millimetres], abs=0.35)


@pytest.mark.parametrize(
    ("options", "page", "side"),
    [({}, (210, 297), 80), ({"paper": "Letter"}, (216, 279), 80), ({"pitch": 7.5}, (210, 297), 75)],
)
def test_cards_and_the_rule_measure_true(options, page, side, pdf):
    printed(DECK, pdf, **options)
    assert page_sizes(pdf) == {page}
    sizes = blot_sizes(pixels(pdf, 3), least_mm=40)
    assert sum(is_about(size, side, side) for size in sizes) == 3
    assert sizes[-1][0] == pytest.approx(50, abs=0.45) and "rule is 50 mm" in texts(pdf)[2]


def test_a_printed_deck_is_imported_as_the_same_deck(pdf, tmp_path):
    deck = tilewright.loads(DECK)
    order = [puzzle.name for puzzle in tilewright.booklet(deck, pdf, threads=1).puzzles]
    page = pixels(pdf, 3)
    cards = [box for box in blots(page, least_mm=70) if box[3] > 70 * PIXELS_TO_A_MM]
    for name, (left, top, width, height) in zip(order, cards, strict=True):
        card = Image.fromarray(page[top : top + height, left : left + width])
        table = Image.new("RGB", (640, 560), "#37508c")
        table.paste(card, (120, 80), card)
        table.save(tmp_path / f"{name}.png")
    read = tilewright.import_deck(sorted(tmp_path.glob("*.png")), game="cityblox")
    assert set(read.deck.position.cards) == set(deck.position.cards)
    assert not any(card.doubts for card in read.cards)


def test_a_silhouette_is_solid_and_as_large_as_its_pieces(pdf):
    tilewright.booklet("classic-square", pdf, pitch=20, threads=1)
    pieces = blot_sizes(pixels(pdf, 2), least_mm=19)
    assert sum(is_about(size, 20, 20) for size in pieces) == 3  # the square and small triangles
    assert sum(is_about(size, 40, 40) for size in pieces) == 2
    page = pixels(pdf, 3)
    left, top, width, height = max(blots(page, least_mm=50), key=lambda box: box[3])
    assert is_about((width / PIXELS_TO_A_MM, height / PIXELS_TO_A_MM), *[20 * 8**0.5] * 2)
    inside = page[top + 3 : top + height - 3, left + 3 : left + width - 3]
    assert len(np.unique(inside.reshape(-1, 4), axis=0)) == 1


@pytest.mark.parametrize(
    ("grid", "board", "size"),
    [("triangles", "^v^", (40, 10 * 3**0.5)), ("hexagons", "# # #", (60, 40 / 3**0.5))],
)
def test_other_grids_measure_true_beside_squares(grid, board, size, pdf):
    text = f'grid = "{grid}"\nboard = "{board}"\npieces.bar.shape = "{board}"'
    book = tilewright.booklet(map(tilewright.loads, [text, STRIP]), pdf, pitch=20, threads=1)
    sizes = [each for page in range(2, book.pages) for each in blot_sizes(pixels(pdf, page), 19)]
    assert sum(each == pytest.approx(size, abs=1) for each in sizes) == 2  # the board and its piece
    assert sum(is_about(sorted(each), 20, 40) for each in sizes) == 3  # every domino, to cut out


def test_a_long_board_lies_sideways_and_a_longer_one_is_refused(pdf):
    long = STRIP.replace("2x3", "2x10").replace("3 }", "10 }")
    printed(long, pdf, pitch=20)
    assert any(size == pytest.approx((40, 200), abs=0.6) for size in blot_sizes(pixels(pdf, 3), 30))
    with pytest.raises(InputError, match="Use a pitch of 23 or less"):
        printed(long, pdf, pitch=24)
    assert printed(long, pdf, pitch=23).pages == 4


def test_puzzles_are_numbered_from_easy_to_hard_with_answers_at_the_back(pdf, tmp_path):
    made = tilewright.generate("pentominoes-6x10", 4, tmp_path / "my-set", threads=1)
    files = [new.file for new in reversed(made.puzzles)]
    book = tilewright.booklet(files, pdf, title="Mine", threads=1)
    assert [each.difficulty for each in book.puzzles] == [new.difficulty for new in made.puzzles]
    assert [each.number for each in book.puzzles] == list(range(1, 5))
    cover, pieces, boards, answers = texts(pdf)
    assert "Mine 4 " in cover and "The pieces" in pieces and "Answers 1–4" in answers
    assert all(
        {str(each.number), each.grade.capitalize()} <= set(boards.split()) for each in book.puzzles
    )


@pytest.mark.parametrize("name", ["soma", "alley-cat", "last-offering"])
def test_every_page_keeps_its_margins(name, pdf):
    book = tilewright.booklet(name, pdf, paper="letter", threads=1, time_limit=0.3)
    for page in range(1, book.pages + 1):
        ink, margin = pixels(pdf, page)[..., 3], 12 * PIXELS_TO_A_MM
        assert ink.sum() == ink[margin:-margin, margin:-margin].sum() > 0


def test_a_name_that_ends_in_its_own_number_is_printed(pdf):
    printed(f'name = "tower-1"\n{STRIP}', pdf)
    assert sum("tower-1" in page for page in texts(pdf)[1:]) == 2  # the puzzle, and its answer


def test_a_family_prints_member_by_member(pdf):
    book = tilewright.booklet("calendar", pdf, date="1 Jan..2 Jan", threads=1)
    assert len(book.puzzles) == 2
    assert all(puzzle.name in texts(pdf)[2] for puzzle in book.puzzles)


def test_a_family_of_sizes_is_named_whole(pdf):
    tilewright.booklet("2x2..3", pdf, pieces="dominoes", copies="any", threads=1)
    assert texts(pdf)[0].startswith("2×2–3 ")


def test_a_card_that_would_fall_apart_is_warned_of(pdf, caplog):
    printed('game = "cityblox"\ncards.ring.cutout = ["###", "#.#", "###"]', pdf)
    assert "ring: An island would fall out" in caplog.text


def test_a_card_tells_of_a_short_reserve(pdf):
    printed('game = "cityblox"\nreserve.2x4 = 2\ncards.hut.cutout = "2x3"', pdf, as_played=True)
    assert "The reserve has two 2x4s." in texts(pdf)[1]


def test_a_neighbourhood_comes_with_its_cards(pdf):
    tilewright.booklet("cities-hamlet", pdf, threads=1, time_limit=0.1)
    assert "red buildings beside water" in texts(pdf)[2] and "2 by 2 tiles" in texts(pdf)[1]


def test_a_piece_has_one_colour_whichever_others_a_file_has():
    files = [f'board = "3x5"\npieces = "{names}"' for names in ("L,P,T", "P,U,V", "V,L,N")]
    positions = PRINTING.matched([tilewright.loads(text).position for text in files])
    painted = {(piece.name, piece.paint) for each in positions for piece in each.pieces}
    assert len(painted) == len({paint for _, paint in painted}) == len("LPTUVN")


def test_rules_that_differ_stand_under_their_own_puzzle(pdf):
    puzzles = [tilewright.loads(STRIP), tilewright.loads('turn = "rotate"\n' + STRIP)]
    tilewright.booklet(puzzles, pdf, threads=1)
    _, opening, boards, _ = texts(pdf)
    assert "flipped" not in opening and "but not flipped" in boards


def test_names_stay_text(pdf):
    printed("name = '$\\frac{<b>) Tj'\n" + STRIP, pdf, title="$x$\x1b " + "long " * 200)
    cover, _, puzzle, _ = texts(pdf)
    assert re.match(r"\$x\$\\x1b long .*…", cover) and "$\\frac{<b>) Tj" in puzzle


def test_a_bad_file_costs_only_itself(pdf, tmp_path):
    (tmp_path / "good.toml").write_text(STRIP)
    (tmp_path / "bad.toml").write_text("board = 7")
    book = tilewright.booklet(tmp_path, pdf, threads=1)
    assert [puzzle.name for puzzle in book.puzzles] == ["good"]
    assert book.exit_code == 2 and "bad.toml" in book.errors[0]


@pytest.mark.parametrize("when", ["Measured", "Drawing page 3"])
def test_a_stop_leaves_the_earlier_booklet(when, pdf):
    pdf.write_bytes(b"earlier")
    stop = threading.Event()
    book = printed(STRIP, pdf, stop=stop, progress=lambda now: when in now.text and stop.set())
    assert (book.exit_code, pdf.read_bytes()) == (3, b"earlier")
    assert list(pdf.parent.iterdir()) == [pdf]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("deck.toml", {}, "ends in .pdf"),
        ("book.pdf", {"paper": "a9"}, "unknown paper"),
        ("book.pdf", {"pitch": float("nan")}, "from 2 to 100 mm"),
    ],
)
def test_refusals_write_nothing(name, options, words, tmp_path):
    with pytest.raises(InputError, match=words):
        printed(STRIP, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_booklet_prints_the_puzzle_and_not_the_play(pdf, caplog):
    for name in ("pentominoes-3x20", "swan"):
        played = tilewright.play(tilewright.play(name, threads=1), threads=1)
        [fresh], [clean], [as_played] = (
            tilewright.booklet(puzzle, pdf, threads=1, as_played=keeps).puzzles
            for puzzle, keeps in ((name, False), (played, False), (played, True))
        )
        assert clean.difficulty == fresh.difficulty > as_played.difficulty
    assert "--as-played" in caplog.text


def test_a_card_is_printed_clean(pdf):
    [card] = tilewright.booklet("stuck-lot", pdf, threads=1).puzzles
    assert card.grade and not re.search("Already built|The reserve has", " ".join(texts(pdf)))
    tilewright.booklet("stuck-lot", pdf, threads=1, as_played=True)
    assert "Already built" in " ".join(texts(pdf))


def test_hints_have_a_section_before_the_answers(pdf):
    printed(DECK, pdf, hints=1)
    cover, *_, hints, answers = texts(pdf)
    assert "Hints" in cover and "Hints 1–3" in hints and "Answers 1–3" in answers


def test_a_hint_is_no_piece_that_the_outline_forces():
    text = 'board = "#..###\\n#..###"\npieces.domino = { shape = "1x2", count = 4 }'
    position = tilewright.loads(text).position
    layout = read_layout(position, tilewright.solve(tilewright.loads(text)).placements)
    [clue] = with_clues(position, list(layout), 1, Budget()).laid
    assert all(column >= 3 for _, column in clue.shape.squares)
