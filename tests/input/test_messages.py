import pytest

from tilewright import InputError, load, loads
from tilewright.input.toml import line_of

PIECE = '[pieces.L]\nshape = "##"\n'
BOARD = 'board = "2x2"\n'


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        loads(text, name="my.toml", **options)
    return str(caught.value)


def test_a_message_gives_the_file_the_line_the_key_the_cause_the_cure_and_the_row():
    assert refusal(f'{BOARD}\n[Pieces.L]\nShape = """\n  #.\n  #%\n"""') == (
        "my.toml, line 6, pieces.L.shape: unknown mark '%' at row 1, column 1. "
        "Draw a cell as '#' and no cell as '.'.\n"
        "    #%\n"
        "     ^"
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f'baord = "2x2"\n{PIECE}', 1, "unknown key 'baord'. Did you mean 'board'?"),
        (f"{BOARD}{PIECE}cuont = 2", 4, "Did you mean 'count'?"),
        (f'{BOARD}Board = "3x3"\n{PIECE}', 2, "given twice"),
        (f"{BOARD}{BOARD}{PIECE}", 2, "each key once"),
        (f"{BOARD}{PIECE}count = -1", 4, "pieces.L.count: -1 is negative. Give 0 or more."),
        (f"{BOARD}{PIECE}count = [3, 1]", 4, "count: the range [3, 1] runs backwards"),
        (f"{BOARD}count = [3, 1]\n{PIECE}", 2, "count: the range [3, 1] runs backwards"),
        (f"{BOARD}{PIECE}count = [1, -2]", 4, "count[1]: -2 is negative"),
        (f"{BOARD}{PIECE}count = [1]", 4, "too short"),
        (f'{BOARD}{PIECE}count = "lots"', 4, "Give a whole number, a list, 'any' or a table."),
        (f"{BOARD}{PIECE}count = 1.5", 4, "1.5 will not do"),
        (f'{BOARD}{PIECE}turn = "flip"', 4, "Use free, rotate, fixed or mirror."),
        (f'{BOARD}[[pieces]]\nshape = "##"', 2, "Name each in its heading, as [pieces.NAME]."),
        (f"{BOARD}[pieces.L]\ncount = 2", 2, "the key 'shape' is missing"),
        (f'{BOARD}[pieces.L]\nshape = "."', 3, "empty"),
        (f'{BOARD}pieces = "pentominos"', 2, "Did you mean 'pentominoes'?"),
        (f"board = 7\n{PIECE}", 1, "Give text in quotes or a list."),
        (f"board = 6x10\n{PIECE}", 1, "straight quotes"),
        (f"board = “6x10”\n{PIECE}", 1, "straight quotes"),
        (f'\nboard = """\n##\n{PIECE}', 2, "never closed"),
        ('board = """\n##\n[pieces.L]\nshape = """\n#\n"""', 1, "never closed"),
        (f"{BOARD}[pieces.long bar]", 2, "quote a name with spaces"),
        (f'game = "City Blocks"\n{BOARD}', 1, "Did you mean 'cityblox'?"),
        (f'{BOARD}placements = "QQ"\n{PIECE}', 2, "unknown piece 'Q'"),
        (
            f'{BOARD}{PIECE}[[placements]]\npiece = "L"\n[[placements]]\npiece = "Q"',
            6,
            "placements[1]: unknown piece 'Q'",
        ),
        (
            f'{BOARD}placements = [\n{{piece = "L"}},\n{{piece="L", cells=[[0, "a"]]}}]\n{PIECE}',
            4,
            "placements[1].cells[0][1]: 'a' will not do. Give a whole number.",
        ),
    ],
)
def test_a_fault_is_named_on_its_line(text, line, words):
    message = refusal(text)
    assert message.startswith(f"my.toml, line {line}")
    assert words in message


def test_a_key_is_found_among_strings_and_comments_that_look_like_it():
    text = """
    # [a]
    note = '''
    [[a]]
    b.c = 0'''
    [[a]]
    b = { c = 1.5 }  # c = 2
    [[ a ]]
    [a."B"]
    d = [1979-05-27 07:32:00, "]", [2]]
    c = 3
    """
    assert line_of(text, ("a", 0, "b", "c")) == 7
    assert line_of(text, ("a", 1, "b", "c")) == 11
    assert line_of(text, ("a", 1, "b", "d", 2, 0)) == 10
    assert line_of(text, ("z",)) is None


def test_a_fault_is_on_its_line_in_a_file_that_takes_liberties():
    assert "line 3, pieces.L.count" in refusal(
        "Board\xa0= '2x2'\n[pieces]\nL.count = -1\nL.shape='#'"
    )


@pytest.mark.parametrize(
    "text",
    [
        '"\\u001b[2J" = 1',
        f'board = "#\\u001b[2J"\n{PIECE}',
        f'{BOARD}[pieces."\\u001b]0;title\\u0007"]\nshape = "%"',
        f'{BOARD}placements = [{{piece = "L"}}]\n[pieces."\\u009b2J\\u202e"]\nshape = "#"',
        "board = \x1b[2J",
    ],
)
def test_control_characters_never_reach_the_terminal(text):
    assert refusal(text).replace("\n", "").isprintable()


def test_a_long_value_is_cut_short():
    assert len(refusal(f'"{"k" * 5000}" = 1')) < 400
    message = refusal(f'board = "{"#" * 5000}%"\n{PIECE}')
    row, caret = message.splitlines()[1:]
    assert row[len(caret) - 1] == "%"
    assert len(message) < 400


def test_a_faulty_option_is_not_blamed_on_a_line_of_the_file():
    assert refusal(BOARD + PIECE, pieces="dominos").startswith("my.toml: --pieces: unknown set")


def test_an_option_of_another_game_is_named_as_such():
    assert "it is for cityblox" in refusal(BOARD + PIECE, level=2)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("pentominoes-6x1", "Did you mean 'pentominoes-6x10'"),
        ("nowhere/my.toml", "No such file"),
        ("6x10", "--pieces"),
        (".", "folder"),
        ("x" * 5000, "not a file"),
        ("a\0b", "not a file"),
    ],
)
def test_a_source_that_is_no_puzzle(source, words):
    with pytest.raises(InputError, match=words):
        load(source)
