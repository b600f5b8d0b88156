"""Forms that could be taken for another puzzle give the clean file's, a refusal or a notice."""

import itertools
import random

import numpy as np
import pytest

import tilewright as tw
from tilewright.families import Unreadable, puzzle_or_family, puzzles_in
from tilewright.geometry import LATTICES, SQUARES, orientations
from tilewright.geometry.sets import named_set
from tilewright.input.spreadsheets import read_bare_text, read_grid

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def piece_of(entry, board="4x4", **keys):
    return tw.load({"board": board, "pieces": {"a": entry}, **keys}).position.pieces[0]


def pieces_named(pieces, board="4x4"):
    return {p.name: (p.shape.area, p.most) for p in tw.load(board, pieces=pieces).position.pieces}


@pytest.mark.parametrize("pairs", [SQUARE, [[1, 1], [1, 2]], np.array(SQUARE)])
@pytest.mark.parametrize(
    "tables",
    [
        lambda it: {"board": it, "pieces": "dominoes"},
        lambda it: {"board": "4x4", "pieces": {"a": {"shape": it}}},
        lambda it: {"board": "4x4", "pieces": {"a": {"faces": [{"shape": it}]}}},
        lambda it: {"game": "cityblox", "cards": {"a": {"cutout": it}}},
        lambda it: {"game": "cityblox", "blocks": {"1x2": {"shape": it}}, "cards": {}},
        lambda it: {"game": "tangram-city", "tiles": {"a": it}},
        lambda it: it,
    ],
)
def test_coordinates_in_place_of_a_drawing_are_refused(tables, pairs):
    with pytest.raises(tw.InputError, match=r"may be coordinates.*`cells`"):
        tw.load(tables(pairs))


def test_triples_are_rows_on_a_plane_but_may_be_coordinates_on_a_solid():
    rows = [[0, 1, 0], [1, 1, 1], [0, 0, 0]]
    assert piece_of({"shape": rows}) == piece_of({"shape": ".#.\n###"})
    with pytest.raises(tw.InputError, match="may be coordinates"):
        piece_of({"shape": rows}, "3x3x3")


def test_rows_that_cannot_be_coordinates_are_read(caplog):
    assert piece_of({"shape": np.array(SQUARE, bool)}).shape.area == 4
    assert piece_of({"shape": [[1, 0], [1, 0], [1, 1]]}).shape.area == 4
    assert not caplog.text
    assert piece_of({"shape": [[1, 0], [1, 1]]}).shape.area == 3
    assert "not as coordinates" in caplog.text


@pytest.mark.parametrize(
    ("grid", "name"),
    [
        ("squares", "pentominoes"),
        ("half-squares", "tetrominoes"),
        ("hexagons", "tetrahexes"),
        ("triangles", "pentiamonds"),
        ("cubes", "soma"),
        ("spheres", "tetrominoes"),
    ],
)
def test_cells_give_the_piece_wherever_they_stand(grid, name):
    lattice, chance = LATTICES[grid], random.Random(1)
    for member in named_set(name, lattice):
        step = [chance.randint(-5, 5) for _ in range(lattice.axes)]
        cells = np.array(member.shape.places) + step
        piece = piece_of({"cells": cells}, grid=grid)
        assert piece.shape.places == member.shape.at_origin().places


@pytest.mark.parametrize(("column", "drawing"), [(1, "^v^\nv^v"), (0, "v^v\n^v^")])
def test_triangles_point_as_the_boards_do(column, drawing, caplog):
    cells = [[row, column + n] for row in range(2) for n in range(3)]
    keys = {"board": "v^v^\n^v^v", "grid": "triangles"}
    assert piece_of({"cells": cells}, **keys) == piece_of({"shape": drawing}, **keys)
    assert "pointing" in caplog.text


@pytest.mark.parametrize("column", [0, 1])
def test_triangles_point_the_way_that_joins_them(column):
    piece = piece_of({"cells": [[0, column], [1, column]]}, grid="triangles")
    assert piece == piece_of({"shape": "^\nv"}, grid="triangles")


@pytest.mark.parametrize(
    ("entry", "grid", "cause"),
    [
        ({"cells": []}, "squares", "empty"),
        ({"cells": [[0, 0], [0, 0]]}, "squares", "twice"),
        ({"cells": [[0, 0, 0]]}, "squares", "not a place"),
        ({"cells": [[0, 0], [0, 1]]}, "hexagons", "out of step"),
        ({"cells": [[0, 0], [900, 900]]}, "squares", "limit"),
        ({"cells": SQUARE, "shape": "##"}, "squares", "Keep one"),
        ({"shape": "AAB"}, "squares", "unknown mark"),
        ({"shape": "#O#"}, "squares", "unknown mark"),
    ],
)
def test_faulty_pieces_are_refused(entry, grid, cause):
    with pytest.raises(tw.InputError, match=cause):
        piece_of(entry, grid=grid)


@pytest.mark.parametrize("letter", "AOVvoЖé")
def test_a_piece_may_be_drawn_in_one_letter(letter, caplog):
    drawing = f"{letter * 3}\n{letter}.."
    assert piece_of({"shape": drawing}) == piece_of({"shape": "###\n#.."})
    assert not caplog.text


def test_blocks_and_tiles_take_the_forms_of_pieces():
    def block(entry):
        return tw.cityblox("2x2", blocks={"odd": entry | {"count": 1}}).position

    def tile(drawing):
        return tw.load({"game": "tangram-city", "tiles": {"a": drawing}, "rounds": [1]}).position

    assert block({"cells": SQUARE[:3]}) == block({"shape": "LL\nL."}) == block({"shape": "##\n#"})
    assert tile("LL\nL.") == tile("##\n#.")


def test_tetris_is_the_one_sided_tetrominoes():
    def forms(name):
        return {frozenset(orientations(m.shape, m.turn, SQUARES)) for m in named_set(name)}

    shapes = {member.name: member.shape for member in named_set("tetris")}
    assert forms("tetris") == forms("one-sided tetrominoes")
    assert shapes["J"] == piece_of({"shape": ".#\n.#\n##"}).shape
    assert shapes["Z"] == piece_of({"shape": "##.\n.##"}).shape


@pytest.mark.parametrize("pieces", ["tetris:T,T,J", "Tetris: t, t, j", "tetris:TTJ", "T,J,T"])
def test_letters_of_a_named_set(pieces, caplog):
    assert pieces_named(pieces) == {"T": (4, 2), "J": (4, 1)}
    assert "from tetris" in str(tw.load("4x4", pieces=pieces))
    assert not caplog.text


def test_sets_and_letters_mix():
    named = pieces_named("tetris:T,pentominoes:T,dominoes,hexominoes:H2")
    assert named == {"T4": (4, 1), "T5": (5, 1), "D": (2, 1), "H2": (6, 1)}
    assert tw.load("2x2x2", pieces="soma:A,B").position.lattice.name == "cubes"
    for faulty in ("tetris:", "tetris:P", "tetras:T"):
        with pytest.raises(tw.InputError):
            pieces_named(faulty)


def test_a_family_gives_a_notice_once(caplog):
    family = puzzle_or_family("4x4..9", {"pieces": "T,L"})
    assert {family.make(member).position.pieces[0].shape.area for member in family.members} == {5}
    assert caplog.text.count("tetris:T,L") == 1


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"board": "## ##\n## ##", "pieces": "dicubes"}, "one layer in 2 parts"),
        ({"board": "##\n--\n##", "pieces": "dicubes"}, "one layer in 2 parts"),
        ({"board": "##\n\n--\n\n##", "pieces": "dicubes"}, "empty layer"),
        ({"board": "2x2x2", "pieces": {"a": {"shape": "##  #"}}}, "one layer in 2 parts"),
        ({"board": "##\n\n##", "pieces": "dominoes"}, "blank line"),
        ({"board": "1x2", "colours": "rb", "pieces": "dominoes"}, "mosaic"),
        ({"board": "1x2", "pieces": {"a": {"shape": "##", "colours": "rb"}}}, "paint"),
        ({"board": "1x2", "pieces": {"a": {"shape": "L"}}}, "one cell"),
        ({"board": "1x2", "pieces": {"a": {"shape": "bb"}}}, "whole square"),
        ({"board": "1x2", "grid": "half-squares", "pieces": {"a": {"shape": "bb"}}}, "half-square"),
        ({"board": "0 ##\n1 ##", "pieces": "dominoes"}, "numbering"),
        ({"board": "1x2", "pieces": {"a": {"shape": [1, 1]}}}, "as a size"),
        ({"board": "X X", "pieces": "dominoes"}, "X.X"),
    ],
)
def test_a_second_reading_gets_a_notice(keys, words, caplog):
    tw.load(keys)
    assert words in caplog.text


@pytest.mark.parametrize("line", ["", "---", "second half"])
def test_a_line_with_no_separators_is_left_out(line, caplog):
    assert read_grid(f"x,x\n{line}\nx,\n").drawing == "xx\nx."
    assert "Leaving out line 2" in caplog.text


def test_blank_lines_round_a_grid_get_no_notice(caplog):
    assert read_grid("Bakery,\n\nx,x\n,\nx,\n\n") == ("xx\n..\nx.", "Bakery")
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "  012\n0 ###\n1 ..#",
        "  123\n1 111\n2 001",
        "  A B C\n1 # # #\n2 . . #",
        "Yard\n\n   1  2  3\nA  #  #  #\nB        #\n",
        "1: ###\n2: ..#",
        "1. ###\n2. ..#",
        "A|###\nB|..#",
        "1 2 3\nx x x\n. . x",
        "A B C\n# # #\n    #",
        "2 # # #\n1 . . #\n  a b c",
        "  ABC\n1 ###\n2 ..#",
    ],
)
def test_a_drawing_may_be_numbered(text):
    assert tw.loads(text, pieces="I").position.board == piece_of({"shape": "###\n..#"}).shape


def test_numbers_of_two_digits_keep_the_rows_in_line():
    header = "   " + "".join(str(n % 10) for n in range(1, 13))
    for form, top in (("{:>2} {}", [header]), ("{:<2} {}", []), ("{} {}", [])):
        text = "\n".join([*top, *(form.format(n, "#" * 12) for n in range(1, 12))])
        assert (
            tw.loads(text, pieces="I").position.board == tw.load("11x12", pieces="I").position.board
        )


def test_drawings_in_digits_keep_every_row_and_column():
    for bits in itertools.product("01", repeat=6):
        for gap, indent in itertools.product(("", " "), repeat=2):
            for width in (2, 3):
                rows = [gap.join(bits[at : at + width]) for at in range(0, 6, width)]
                text = "\n".join(indent + row for row in rows)
                if "0 0" in rows and len(set(rows)) == 3:
                    with pytest.raises(tw.InputError, match="may be coordinates"):
                        read_bare_text(text)
                else:
                    assert read_bare_text(text).drawing == text


@pytest.mark.parametrize("text", ["0,0\n0,1\n1,0", "row;column\n1;1\n2;1\n3;1"])
def test_a_sheet_of_coordinates_is_refused(text):
    with pytest.raises(tw.InputError, match="may be coordinates"):
        read_grid(text)


@pytest.mark.parametrize(
    "text", ["3,x,x\n2,x,\n1,x,\n,a,b", "x,x\nx,\nx,\n1,2", "1,2,3\nx,x\nx,\nx,\n1,2,3"]
)
def test_a_grid_may_have_labels_under_it(text):
    assert read_grid(text).drawing.split() == ["xx", "x.", "x."]


def test_the_answer_names_the_set_that_letters_came_from():
    assert tw.score("4x4", pieces="T,L").to_json()["letters_from"] == ["pentominoes"]
    assert tw.score("4x4", pieces="J,L").letters_from == ["tetris"]
    assert "letters_from" not in tw.score("4x4", pieces="tetris").to_json()


def test_a_roll_needs_a_die_for_each_label():
    keys = {"labels": "A B C D", "dice": [["A", "B"], ["A"], ["C", "D"]]}
    for roll in itertools.permutations("ABCD", 3):
        if {"A", "B"} <= set(roll):
            assert tw.tiling("1x4", "M", roll=roll, **keys).position.board.area == 1
        else:
            with pytest.raises(tw.InputError, match="cannot show"):
                tw.tiling("1x4", "M", roll=roll, **keys)


def test_a_folder_is_all_its_puzzles_and_the_rest_is_named(tmp_path, caplog):
    files = {
        "2.txt": "###\n###",
        "3.csv": "TRUE,FALSE\n\nTRUE,TRUE",
        "10.toml": 'board = "2x5"',
        "size.txt": "4x4",
        "photo.heic": "",
        "notes.txt": "Notes\n-----\n1. Try six by ten next.",
        "report.csv": "file,name,count\n2.txt,small,1",
        "plan.pdf": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    *read, photo, size = puzzles_in(tmp_path, {"pieces": "dominoes"})
    assert [puzzle.position.board.area for puzzle in (*read, size)] == [6, 3, 10, 16]
    assert isinstance(photo, Unreadable)
    assert "PNG or JPEG" in photo.error.cure
    assert all(
        f"{name}: it is no" in caplog.text for name in ("notes.txt", "report.csv", "plan.pdf")
    )
    assert "3.csv: Leaving out line 2" in caplog.text
