"""Each limit, just past it. `python -m benchmarks refusals` tries them far past it, under caps."""

import gzip
import io
import sys

import pytest

import tilewright
from tilewright import InputError, load, loads
from tilewright.bitboard import enumerate_placements
from tilewright.input import limits

DOMINOES = 'pieces = "dominoes"\n'


def pieces(kinds, shape, board="9x9"):
    return f'board = "{board}"\n[pieces]\n' + "".join(
        f'{n}.shape = "{shape}"\n' for n in range(kinds)
    )


PAST_A_LIMIT = {
    "size.toml": (lambda: "#" * (limits.FILE_BYTES + 1), "20 MB"),
    "packed.xmpuzzle": (lambda: gzip.compress(b" " * (limits.FILE_BYTES + 1), 1), "20 MB"),
    "lists.toml": (lambda: "board = " + "[" * 33 + "]" * 33, "32 deep"),
    "open.toml": (lambda: "board = " + "[" * 5000, "32 deep"),
    "tables.toml": (lambda: "board = " + "{a = " * 33 + "1" + "}" * 33, "32 deep"),
    "dotted.toml": (lambda: "a." * 5000 + "a = 1", "32 deep"),
    "header.toml": (lambda: "[" + "a." * 32 + "a]", "32 deep"),
    "deep.xmpuzzle": (lambda: "<a>" * 33, "32 deep"),
    "entities.xmpuzzle": (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    "items.toml": (lambda: "a = [" + "1," * (limits.FILE_ITEMS // 2) + "]", "1,000,000"),
    "items.xmpuzzle": (lambda: "<a/>" * limits.FILE_ITEMS, "1,000,000"),
    "items.def": (lambda: "\n" * limits.FILE_ITEMS, "1,000,000"),
    "box.toml": (lambda: DOMINOES + 'board = "200x201"', "40,000"),
    "digits.toml": (lambda: DOMINOES + f'board = "2x{"9" * 5000}"', "40,000"),
    "piece.toml": (lambda: pieces(1, "1x40001"), "40,000"),
    "corners.txt": (lambda: "#" + "\n" * 200 + "." * 199 + "#", "40,000"),
    "long.csv": (lambda: "x,x\n" * 20_001, "40,000"),
    "box.def": (lambda: "D:xDim=201:yDim=200:zDim=1\n~D", "40,000"),
    "kinds.toml": (lambda: pieces(5001, "#"), "5,000"),
    "squares.toml": (lambda: pieces(6, "200x200"), "200,000"),
    "count.toml": (lambda: DOMINOES + 'board = "2x2"\ncount = 1_000_000_001', "1,000,000,000"),
    "number.toml": (lambda: "count = " + "9" * 5000, "number"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_refusal_says_which_limit(name):
    make, which = PAST_A_LIMIT[name]
    with pytest.raises(InputError) as caught:
        loads(make(), name=name)
    assert "limit" in caught.value.cause
    assert which in str(caught.value)


def test_standard_input_is_read_only_up_to_the_limit(monkeypatch):
    stream = io.BytesIO(b"#" * (limits.FILE_BYTES + 1000))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match="20 MB"):
        load("-")
    assert stream.tell() == limits.FILE_BYTES + 1


@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 40 + "1" + "}" * 40, "9" * 5000])
def test_a_stored_answer_has_limits_too(tmp_path, text):
    (path := tmp_path / "answer.json").write_text(text)
    with pytest.raises(InputError, match=r"answer\.json.*limit"):
        tilewright.score("pentominoes-3x20", answer=path)


def test_what_is_at_the_limits_is_read():
    assert len(loads(pieces(5000, "#", "200x200")).position.pieces) == 5000
    text = DOMINOES + 'board = "2x2"\n#'
    assert loads(text.ljust(limits.FILE_BYTES, "[")) == loads(text)
    with pytest.raises(InputError, match="the drawing is empty"):
        loads(DOMINOES + "board = " + "[" * 32 + "]" * 32)


def test_too_many_placements_are_refused_only_by_the_verbs_that_make_them():
    puzzle = load("200x200", pieces="heptominoes", copies="any")
    with pytest.raises(InputError, match="limit of 20,000,000"):
        tilewright.solve(puzzle)
    assert tilewright.score(puzzle).status == "legal"


def test_a_few_placements_of_huge_pieces_are_refused():
    with pytest.raises(InputError, match=r"limit .* cells"):
        loads(pieces(5, "100x100", "200x200")).position.check_placement_limit()


@pytest.mark.parametrize("turn", ["free", "rotate", "fixed"])
def test_the_estimate_is_exact_on_a_rectangle(monkeypatch, turn):
    estimates = []
    position = loads(f'board = "5x9"\npieces = "hexominoes"\nturn = "{turn}"').position
    made = enumerate_placements(
        position.board, [piece.forms for piece in position.pieces], position.lattice
    )
    monkeypatch.setattr(limits, "PLACEMENTS", 0)  # or so small a board would not be looked at
    monkeypatch.setattr(limits, "check_placements", lambda *sizes: estimates.append(sizes))
    position.check_placement_limit()
    assert estimates[-1] == (len(made), 6 * len(made))
