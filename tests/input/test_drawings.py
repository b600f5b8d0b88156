import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.geometry import (
    CUBES,
    HALVES,
    HEXAGONS,
    LATTICES,
    SPHERES,
    SQUARES,
    TRIANGLES,
    WHOLE,
    Shape,
)
from tilewright.input.drawings import (
    read_board,
    read_colours,
    read_letters,
    read_places,
    read_shape,
    write_colours,
    write_drawing,
)
from tilewright.input.spreadsheets import read_bare_text, read_grid

SHAPE = Shape.from_squares([(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)])


@pytest.mark.parametrize(
    "drawing",
    [
        ".##\n##.\n.#.",
        "\n\n    .##  \n    ##.\t\n    .#.\n\n  ",
        "\t.##\n\t##\n\t.#",
        " ##\n##\n #",
        [".##", "##", ".#"],
        ". # #\n# # .\n. # .",
        "  . # #\n  # #\n  . #",
        "\xa0##\n##\n\xa0#",
        "⬜️⬛️⬛️\n🟥🟦⬜️\n⬜️🟩⬜️",
        *(f".{cell}{cell}\n{cell}{cell}.\n.{cell}." for cell in "Xx*1■█⬛🟥🟧🟨🟩🟦🟪🟫"),
        *(f"{blank}##\n##{blank}\n{blank}#{blank}" for blank in "_-0·□⬜"),
    ],
)
def test_a_drawing_as_people_type_it(drawing):
    assert read_shape(drawing) == SHAPE


@pytest.mark.parametrize("size", ["6x10", "6 x 10", "6X10", "6×10", " 6x10\n", [6, 10]])
def test_a_size_as_people_type_it(size):
    assert read_shape(size) == Shape.rectangle(6, 10)


def test_spaces_are_empty_cells_unless_one_stands_between_all_marks():
    assert read_shape("# #\n###").squares == ((0, 0), (0, 2), (1, 0), (1, 1), (1, 2))
    assert read_shape("#   #").squares == ((0, 0), (0, 4))
    assert read_shape("# # #\n# # #") == Shape.rectangle(2, 3)


def test_an_empty_row_inside_a_drawing_counts():
    assert read_shape("#\n\n#").squares == ((0, 0), (2, 0))


def test_in_a_drawing_of_laid_pieces_letters_are_names():
    assert {name: shape.squares for name, shape in read_letters("X1#\nx.■").items()} == {
        "X": ((0, 0),),
        "1": ((0, 1),),
        "x": ((1, 0),),
    }
    assert list(read_letters("0*", names=["0"])) == ["0"]


def test_the_limit_is_on_the_shape_and_not_on_its_margin():
    rows = ["." * 204, *[".." + "#" * 200 + ".."] * 200, "." * 204]
    assert read_shape(rows).size == (200, 200)


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ("##\n#%", "'%' at row 1, column 1"),
        ("# #\n# %", "'%' at row 1, column 1"),
        ("\t##\n\t#\t#", "tab at row 1, column 1"),
        ("#?", "Only a board"),
        ("#b", "half-squares"),
        ("..\n..", "empty"),
        ("", "empty"),
        ([], "empty"),
        ("0x5", "empty"),
        ([-1, 5], "empty"),
        ([1, 2, 3], "three numbers"),
        ("6 by 10", "6x10"),
    ],
)
def test_a_faulty_drawing_is_refused(drawing, words):
    with pytest.raises(InputError, match=words):
        read_shape(drawing)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.dictionaries(
        st.tuples(st.integers(0, 5), st.integers(0, 5)),
        st.sampled_from([WHOLE, "?", *HALVES.values()]),
        min_size=1,
    )
)
def test_a_written_drawing_reads_back(marks):
    shape = Shape.of((*square, WHOLE if mark == "?" else mark) for square, mark in marks.items())
    optional = Shape.from_squares(square for square, mark in marks.items() if mark == "?")
    assert read_board(write_drawing(shape, optional)) == (shape, optional)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (",x,x\nx,x,\n,x,\n", ""),
        (";X;X\nX;X\n;X\n;;\n", ""),
        ("\t1\t1\n1\t1\t\n\t1\t", ""),
        ("0;1,0;1,0\n1,0;1,0;0\n0;1,0;0", ""),
        ("FALSE,TRUE,TRUE\nTRUE,TRUE,FALSE\nFALSE,TRUE,FALSE", ""),
        ('"","x"," x "\n"x","x",""\n"","x",""', ""),
        ("sep=|\n|x|x\nx|x|\n|x|", ""),
        (",,,\n,,x,x\n,x,x,\n,,x,", ""),
        (",x,x\n \nx,x,\n\n,x,", ""),
        ("The F,,\n,,\n,x,x\nx,x,\n,x,", "The F"),
        ("Card 1, front;;\n;x;x\nx;x;\n;x;", "Card 1, front"),
    ],
)
def test_a_grid_from_a_spreadsheet(text, title):
    bare = read_grid(text)
    assert (read_shape(bare.drawing), bare.title) == (SHAPE, title)


@pytest.mark.parametrize("title", ["The F", "# My board", "Card #3", "F", "3x3", "No. 7", "Box 10"])
def test_a_drawing_under_a_title(title):
    bare = read_bare_text(f"{title}\n\n  .##\n  ##.\n  .#.\n")
    assert (read_shape(bare.drawing), bare.title) == (SHAPE, title.lstrip("# "))


def test_a_spreadsheet_saved_as_text():
    assert read_shape(read_bare_text("\tx\tx\nx\tx\t\n\tx\t\n").drawing) == SHAPE


@pytest.mark.parametrize("first_row", ["%##", "#o#", "XoX", "1121", "%%%", ".db.", "#o#2"])
def test_a_faulty_first_row_does_not_pass_for_a_title(first_row):
    with pytest.raises(InputError, match="row 0"):
        read_shape(read_bare_text(f"{first_row}\n###").drawing)


@pytest.mark.parametrize(
    "grid", ["x,o,x\nx,x,x", "1,2,1\n1,1,1", "x,x\nx,yes", "x,xx\nx,x", "1,NaN\n1,1"]
)
def test_a_faulty_field_is_refused(grid):
    with pytest.raises(InputError, match="column 1"):
        read_shape(read_grid(grid).drawing)


@pytest.mark.parametrize(
    "text",
    [
        ",1,2,3\n1,,x,x\n2,x,x,\n3,,x,",
        ",0,1,2\n0,0,1,1\n1,1,1,0\n2,0,1,0",
        ",A,B,C\n1,,1,1\n2,1,1,\n3,,1,",
        ",a,b,c\n3,,x,x\n2,x,x,\n1,,x,",
        "The F;;;;\n;row;1;2;3\n;A;;x;x\n;B;x;x;\n;C;;x;\n;;;;",
        "row,A,B,C\n1,,x,x\n2,x,x,\n3,,x,",
        "A,B,C\n,x,x\nx,x,\n,x,",
        "1,2,3\n,x,x\nx,x,\n,x,",
        "1,,1,1\n2,1,1,\n3,,1,",
    ],
)
def test_numbered_or_lettered_rows_and_columns_are_no_cells(text):
    bare = read_grid(text)
    assert read_shape(bare.drawing) == SHAPE
    assert bare.title == ("The F" if "The F" in text else "")


@pytest.mark.parametrize(
    ("text", "drawing"),
    [
        (",1\n1,1", ".#\n##"),
        ("0,1\n1,1", ".#\n##"),
        ("1,1,1", "###"),
        (",1,2,3\n1,x,x,x", "###"),
        (",1\n1,x\n2,x", "#\n#"),
        (",A,B\n1,1,1\n2,1,0", "##\n#"),
    ],
)
def test_zero_and_one_as_labels_and_as_marks(text, drawing):
    assert read_shape(read_grid(text).drawing) == read_shape(drawing)


@pytest.mark.parametrize(
    "text", [",0,1\n0,x,x\n1,x,x", ",0,1\n0,1,1\n1,1,1", "0,1\nx,x", "0,x,x\n1,x,x", ",1\n1,x"]
)
def test_digits_that_may_be_labels_or_cells_are_refused(text):
    with pytest.raises(InputError, match="ambiguous"):
        read_grid(text)


@pytest.mark.parametrize("lattice", LATTICES.values(), ids=LATTICES)
def test_a_drawing_and_its_colours_read_back_in_place_on_every_lattice(lattice):
    dice = random.Random(1)
    box = lattice.box([4] * lattice.axes)
    for _ in range(200):
        shape = Shape.of(dice.sample(box.parts, dice.randint(1, 6)))
        shape = shape.moved(*[dice.randint(0, 1) for _ in range(lattice.axes)])
        optional = Shape.of(shape.parts[1::2])
        drawing = write_drawing(shape, optional, lattice)
        assert read_board(drawing, lattice) == (shape, optional)
        colours = {"r": optional} if optional else {}
        assert read_colours(write_colours(colours, shape, lattice), shape, lattice) == colours
        assert read_places(shape.places, Shape(shape.parts[-1:]), lattice) == shape


@pytest.mark.parametrize(
    ("lattice", "typed", "clean"),
    [
        (HEXAGONS, "    # #\n   # # #  \n", ".#.#\n#.#.#"),
        (TRIANGLES, "▲ ▼ ▲\n▼ . .", "^v^\nv"),
        (CUBES, "  ##\n  #\n   \n\n   #\n", "##\n#.\n\n.#\n.."),
        (CUBES, ["##", "#.", "", ".#"], "##\n#.\n\n.#\n.."),
        (CUBES, ["##\n#.", ".#\n.."], "##\n#.\n\n.#\n.."),
        (CUBES, "2 × 1 × 3", "###\n\n###"),
        (CUBES, [1, 3], "###"),
        (SPHERES, "# #\n# #\n\n #", "##\n##\n\n#"),
    ],
)
def test_other_lattices_are_read_as_people_type_them(lattice, typed, clean):
    assert read_shape(typed, lattice) == read_shape(clean, lattice)


def test_an_optional_triangle_points_as_its_place_says():
    assert read_board("?^?\n?", TRIANGLES).shape == read_shape("v^v\n^", TRIANGLES)


@pytest.mark.parametrize(
    ("lattice", "drawing", "words"),
    [
        (HEXAGONS, "# # #\n# .", "out of step at row 1, column 0"),
        (HEXAGONS, "#\n# # #", "out of step at row 0, column 0"),
        (TRIANGLES, "^v^\nvv", "out of step at row 1, column 1"),
        (TRIANGLES, "^#", "row 0, column 1. The grid is of triangles"),
        (SQUARES, "#v", 'row 0, column 1.*grid = "triangles"'),
        (CUBES, "##\n\n#◤", "layer 1, row 0, column 1.*no halves"),
        (CUBES, "40x40x40", "40x40x40 is past the limit"),
        (SPHERES, ("#" * 100 + "\n\n") * 401, "401x1x100 is past the limit"),
    ],
    ids=range(8),
)
def test_a_mark_that_does_not_suit_its_lattice_is_pointed_at(lattice, drawing, words):
    with pytest.raises(InputError, match=words):
        read_board(drawing, lattice)


def test_laid_triangles_point_as_the_board_does():
    board = read_shape("v^v^", TRIANGLES)
    assert read_letters("vAA^", "A", TRIANGLES, board) == {"A": read_shape(".^v", TRIANGLES)}


@pytest.mark.parametrize(
    ("colours", "words"),
    [("rb\nrb", "'b' is on no cell at row 1, column 1"), ("rb", "leave out the cell at row 1")],
)
def test_colours_must_cover_their_shape_and_no_more(colours, words):
    with pytest.raises(InputError, match=words):
        read_colours(colours, read_shape("##\n#."))


def test_hexagons_that_are_read_as_squares_get_a_notice(caplog):
    read_board("# #\n# .\n. #")
    read_board(" # #\n# # #", HEXAGONS)
    assert not caplog.text
    read_board(" # #\n# # #")
    assert 'grid = "hexagons"' in caplog.text
