import io
import re

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tilewright.geometry import HALVES, Shape
from tilewright.render.terminal import show
from tilewright.scene import Arrow, Mark, Panel, Patch, Scene, Table

DOMINO = Shape.rectangle(1, 2)
GROUND = Patch.of(Shape.rectangle(2, 3), "ground")
HOSTILE = "[bold]x[/]\x1b[2J\x07\x9b\u202e"


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLUMNS", "40")


def shown(scene, *, terminal=False, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    stream.isatty = lambda: terminal
    show(scene, stream)
    return stream.buffer.getvalue().decode(encoding)


def drawing(*patches, **more):
    return Scene(panels=(Panel(patches, **more),))


def backgrounds(text):
    console, lines = Console(), map(Text.from_ansi, text.splitlines())
    return [
        [line.get_style_at_offset(console, at).bgcolor for at in range(len(line))] for line in lines
    ]


def test_a_pipe_gets_letters_and_a_key_to_them():
    scene = drawing(
        GROUND, Patch.of(DOMINO, letter="D"), Patch.of(DOMINO.moved(1, 1), label="brick")
    )
    assert shown(scene) == " D D .\n . A A\nA: brick\n"


def test_no_color_gets_the_letters_too(monkeypatch):
    scene = drawing(GROUND, Patch.of(DOMINO))
    assert "\x1b[" in shown(scene, terminal=True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(scene, terminal=True) == shown(scene)


@pytest.mark.parametrize(("left", "right", "text"), [("NW", "SE", "L/R"), ("SW", "NE", "L\\R")])
def test_two_pieces_share_a_square(left, right, text):
    scene = drawing(
        Patch.of(Shape.of([(0, 0, HALVES[left])]), letter="L"),
        Patch.of(Shape.of([(0, 0, HALVES[right])]), letter="R"),
    )
    assert shown(scene) == f"+---+\n|{text}|\n+---+\n"
    assert len({colour for line in backgrounds(shown(scene, terminal=True)) for colour in line}) > 1


def test_touching_pieces_with_one_letter_get_a_line_between_them():
    scene = drawing(Patch.of(DOMINO, letter="R"), Patch.of(DOMINO.moved(0, 2), letter="R"))
    assert "| R   R | R   R |" in shown(scene)


@pytest.mark.parametrize("colour", ["red", "green", "blue", "yellow", "white", "black", 0, 7, None])
def test_touching_pieces_never_share_a_background(colour):
    squares = [(row, column) for row in range(6) for column in range(6)]
    scene = drawing(*(Patch.of(Shape.from_squares([square]), colour=colour) for square in squares))
    colours = backgrounds(shown(scene, terminal=True))
    for row, column in squares:
        assert column == 0 or colours[row][2 * column] != colours[row][2 * column - 2]
        assert row == 0 or colours[row][2 * column] != colours[row - 1][2 * column]


def test_crowded_marks_get_room():
    marks = tuple(Mark((0, column), f"-{10 + column}") for column in range(3))
    assert re.search(r"-10 +-11 +-12", shown(drawing(GROUND, marks=marks)))


def test_a_long_mark_stays_clear_of_the_letters_beside_it():
    board = Patch.of(Shape.rectangle(2, 3) - Shape.from_squares([(0, 1)]), "ground")
    assert "| . |Feb| . |" in shown(drawing(board, marks=(Mark((0, 1), "Feb", size=0.3),)))


def test_outlines_and_arrows_show_without_colour():
    assert shown(drawing(GROUND, Patch.of(DOMINO, "outline"))).startswith("[. .].")
    assert "────→" in shown(drawing(GROUND, arrows=(Arrow(((0, 0), (0, 2))),)))


def test_nothing_is_wider_than_the_terminal():
    panels = tuple(Panel((GROUND,), title=f"p{number}") for number in range(9))
    wide = Panel((Patch.of(Shape.rectangle(1, 100), "ground"),))
    scene = Scene(panels=(*panels, wide), table=Table(("a", "b"), (("word " * 20, "1"),)))
    lines = Text.from_ansi(shown(scene, terminal=True)).plain.splitlines()
    assert max(map(cell_len, lines)) <= 40
    assert lines[0].split() == ["p0", "p1", "p2", "p3"]
    assert "".join(lines).count("·") == 9 * 6 + 100


def everywhere(text):
    panel = Panel(
        (Patch.of(DOMINO, label=text, letter=text[-1]),), (Mark((1, 0), text),), (), text, text
    )
    return Scene(text, (panel,), None, ((text, 0),), Table((text,), ((text,),)), (text,))


@pytest.mark.parametrize("terminal", [False, True])
def test_users_text_stays_text(terminal):
    text = re.sub(r"\x1b\[[\d;]*m", "", shown(everywhere(HOSTILE), terminal=terminal))
    assert text.replace("\n", "").isprintable()
    assert text.count("[bold]x[/]") >= 7


@pytest.mark.parametrize("terminal", [False, True])
def test_a_terminal_without_unicode_gets_ascii(terminal):
    assert "cafe x2 RiBen" in shown(everywhere("café ×2 日本"), terminal=terminal, encoding="ascii")


def test_a_piece_far_off_the_board_is_left_out():
    scene = drawing(GROUND, Patch.of(DOMINO.moved(10**6, -(10**6)), label="lost"))
    assert shown(scene) == shown(drawing(GROUND))
