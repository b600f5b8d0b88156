"""Reading photographs. A hard one may give a doubt or a refusal, but no wrong card in silence."""

import io
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.games.cityblox.photographs import CARDS, HARDSHIPS, photograph
from tilewright import InputError
from tilewright.games.cityblox import cards
from tilewright.games.cityblox.cards.kinds import kind_by_colour
from tilewright.input.pictures import LONGEST_SIDE, read_pixels

CUTOUT = [[0, 0], [0, 1], [1, 1], [4, 7], [5, 6], [5, 7], [7, 3]]


def read(content, corners=(), **options):
    return cards.read_photograph(read_pixels(content, LONGEST_SIDE), options, corners)


def summary(card):
    return card.kind, sorted(map(list, card.cutout)), card.doubts


def printed(margin, paper="white", colour=CARDS["school"]):
    """As on a page: square on, with thin outlines."""
    page = Image.new("RGBA", (400 + 2 * margin,) * 2, paper)
    pen = ImageDraw.Draw(page)
    pen.rectangle([margin, margin, margin + 399, margin + 399], colour, "black")
    for top, left in (np.array(CUTOUT) + 1) * 40 + margin:
        pen.rectangle([left, top, left + 39, top + 39], paper, "black")
    page.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5])  # in 3, ornaments cover a stud
def test_a_card_on_a_plain_table_is_read_where_it_lies(seed):
    taken = photograph(seed, turned=seed % 2)
    card = read(taken.content)
    assert summary(card) == (taken.kind, taken.cutout, ())
    assert np.allclose(card.corners, taken.corners, atol=0.008)


def test_twelve_megapixels():
    taken = photograph(7, size=(4032, 3024), turned=True)
    assert summary(read(taken.content)) == (taken.kind, taken.cutout, ())


@pytest.mark.parametrize("hardship", HARDSHIPS)
def test_no_card_is_wrong_in_silence(hardship):
    answered = 0
    for seed in range(4):
        taken = photograph(100 * len(hardship) + seed, hardship)
        try:
            kind, cutout, doubts = summary(read(taken.content))
        except InputError:
            continue
        answered += 1
        assert kind == taken.kind or (kind is None and doubts)
        assert cutout == taken.cutout or doubts
    assert answered


@pytest.mark.parametrize(
    ("hardship", "cause"), [("cut off", "no whole card"), ("two cards", "more than one card")]
)
def test_it_takes_one_whole_card(hardship, cause):
    for seed in range(2):
        with pytest.raises(InputError, match=cause):
            read(photograph(seed, hardship).content)


def test_a_covered_stud_is_marked():
    page = Image.open(io.BytesIO(printed(60)))
    ImageDraw.Draw(page).rectangle([180, 220, 219, 259], (200, 30, 200))
    page.save(content := io.BytesIO(), "PNG")
    card = read(content.getvalue())
    assert (3, 2) in card.doubtful
    assert "3,2" in card.doubts[0]


@pytest.mark.parametrize("paper", ["white", (0, 0, 0, 0)])
@pytest.mark.parametrize("margin", [0, 2, 6, 12, 150])
def test_a_printed_card_reads_back_however_it_is_cropped(margin, paper):
    assert summary(read(printed(margin, paper))) == ("school", CUTOUT, ())


def test_another_rim_or_lot_has_to_be_given():
    for options, shape in [({"rim": 2}, {"rim": 2}), ({"lot": "6x7"}, {"lot": (6, 7)})]:
        taken = photograph(3, **shape)
        assert summary(read(taken.content, **options)) == (taken.kind, taken.cutout, ())
        try:
            assert read(taken.content).doubts
        except InputError as error:
            assert "--rim" in error.cure


def test_given_corners_pick_the_card():
    taken = photograph(1, "two cards")
    assert summary(read(taken.content, taken.corners))[:2] == (taken.kind, taken.cutout)
    with pytest.raises(InputError, match="outline no card"):
        read(taken.content, taken.corners[::-1])


def test_another_colour_gives_no_kind_unless_one_is_given():
    blue = printed(40, colour=(60, 90, 200))
    kind, cutout, (doubt,) = summary(read(blue))
    assert (kind, cutout) == (None, CUTOUT)
    assert "colour" in doubt
    assert summary(read(blue, kind="School")) == ("school", CUTOUT, ())


def test_a_colour_between_yellow_and_brown_is_neither():
    assert kind_by_colour((150, 105, 35)) is None
    assert kind_by_colour((115, 85, 44)) == "supermarket"
    assert kind_by_colour((115, 80, 18)) is None  # it may be yellow, in dim lamplight


def test_a_missing_extra_is_named(monkeypatch):
    for name in [name for name in sys.modules if name.startswith(f"{cards.__name__}.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(InputError, match=r'pip install ".\[pictures\]"'):
        read(printed(40))
