import io
import sys

import pytest

from tilewright import InputError, dumps, load, loads
from tilewright.geometry import Shape

CLEAN = '''name = "Café × 2"
grid = "half-squares"
board = """
.##
###
"""
[pieces.bar]
shape = "1x2"
count = [1, 2]
[pieces.dot]
shape = "#"
count = 3
'''


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(tmp_path, encoding, line_end):
    (path := tmp_path / "my.toml").write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    assert load(path) == loads(CLEAN)


def test_big_endian_utf_16():
    assert loads(("\ufeff" + CLEAN).encode("utf-16-be")) == loads(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("board", "BOARD"),
        ("pieces", "Pieces"),
        ("half-squares", "Half Squares"),
        ("half-squares", "HALF_SQUARES"),
        ("count = 3", 'count = "3"'),
        ("count = 3", "count\xa0=\xa03"),
        ("[1, 2]", '["1", "2"]'),
        ("[1, 2]", '"1-2"'),
        ('"1x2"', "[1, 2]"),
        ("name =", 'Game = "TILING"\nname ='),
    ],
)
def test_words_as_people_type_them(clean, typed):
    assert loads(CLEAN.replace(clean, typed)) == loads(CLEAN)


def test_keys_with_spaces_and_capital_truths_are_read_though_toml_forbids_them():
    card = 'game = "cityblox"\nabout = "True  = x"\n{}\n[cards.True]\ncutout = "##"'
    typed = card.format("Extra Notches = True\n[reserve]\n2 × 1 = 3")
    assert loads(typed) == loads(card.format("extra_notches = true\n[reserve]\n1x2 = 3"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", ".##\n###"),
        ("a.CSV", ",x,x\nx,x,x"),
        ("a.tsv", "\t1\t1\n1\t1\t1"),
        ("a", " ##\n###"),
    ],
)
def test_a_bare_drawing_is_a_board_or_a_card(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert load(path, pieces="dominoes").position.board == loads(CLEAN).position.board
    assert ".##\n###" in dumps(load(path, game="City Blox"))
    with pytest.raises(InputError, match="more than a drawing"):
        load(path, game="cathood")


def test_a_fault_in_a_bare_drawing_is_on_its_line():
    with pytest.raises(InputError, match=r"a\.txt, line 4: unknown mark '%' at row 1, column 0"):
        loads("My board\n\n##\n%#", name="a.txt", pieces="dominoes")


def test_toml_is_known_under_any_name():
    assert loads(CLEAN, name="my.toml.txt") == loads(CLEAN)


@pytest.mark.parametrize("text", [CLEAN, ".##\n###"])
def test_standard_input(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    assert load("-", pieces="dominoes").position.board == loads(CLEAN).position.board


def test_a_question_needs_no_file():
    position = load("3 x 3", pieces="Dominoes", copies="any", without=["1,1", (0, 0)]).position
    assert position.board == Shape.rectangle(3, 3) - Shape.from_squares([(0, 0), (1, 1)])
    assert [(piece.least, piece.most) for piece in position.pieces] == [(0, None)]


@pytest.mark.parametrize(
    ("cells", "words"), [(["5,5"], "no cell at row 5"), (["a"], "not a cell"), (["0,0"], "empty")]
)
def test_a_cell_that_cannot_be_taken_off(cells, words):
    with pytest.raises(InputError, match=words):
        load("1x1", pieces="monominoes", without=cells)


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"PK\x03\x04\x00\x00rest", "a.docx", "not a text file"),
        (b"PK\x03\x04\x00\x00rest", "a.xlsx", "as CSV"),
        (b"GIF89a", "a.gif", "PNG or JPEG"),
        (b" \n", "a.toml", "empty"),
        (b"a b\na b", "a.dlx", "written, but not read"),
    ],
)
def test_a_file_of_the_wrong_kind(content, name, words):
    with pytest.raises(InputError, match=words):
        loads(content, name=name)


def test_touching_copies_are_told_apart_only_where_one_reading_fits():
    text = 'board = "2x4"\npieces = "dominoes"\ncount = 4\nplacements = {}'
    assert len(loads(text.format('["DDDD", "####"]')).position.laid) == 2
    with pytest.raises(InputError, match=r"ambiguous.*list"):
        loads(text.format('["DD##", "DD##"]'))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_that_is_unlike_prose(encoding):
    for text in ("6×10", "···#\n####\n#···\n#·#·\n"):
        assert loads(text.encode(encoding), pieces="dominoes") == loads(text, pieces="dominoes")


@pytest.mark.parametrize("extra", [b"\x1a", b"\0\0", b"# \x81\x8d", b"# coding: koi8-r"])
def test_what_editors_leave_at_the_end(extra):
    assert loads(b"\xef\xbb\xbf" + CLEAN.encode("cp1252") + extra) == loads(CLEAN)


@pytest.mark.parametrize("separator", "\u2028\u2029\x85\f\v")
def test_a_separator_does_not_end_a_comment(separator, caplog):
    assert loads(f'# a note{separator}turn = "fixed"\n{CLEAN}') == loads(CLEAN)
    assert "line separator" in caplog.text


@pytest.mark.parametrize("separator", "\u2028\x85")
def test_a_separator_ends_any_other_line(separator):
    assert loads(f"# a note\n{CLEAN}".replace("\n", separator)) == loads(CLEAN)
    assert loads(CLEAN.replace("\n", separator, 5)) == loads(CLEAN)


@pytest.mark.parametrize("row_end", ["\u2028", "\v", "\f\n", "\n\f", "\u2028\n", "\x85\n"])
def test_a_separator_in_a_drawing_makes_no_empty_row(row_end):
    board = loads(f"Title\n.##{row_end}###", pieces="dominoes").position.board
    assert board == loads(CLEAN).position.board
