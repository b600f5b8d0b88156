import pytest

from tilewright import InputError, count, dumps, load, loads


def copies(pieces):
    return {piece.name: piece.most for piece in load("5x5", pieces=pieces).position.pieces}


def test_several_sets_are_all_used():
    puzzle = loads('board = "4x7"\npieces = ["dominoes", "trominoes", "tetrominoes"]')
    assert " ".join(puzzle.position.piece_named) == "D I3 L3 I4 L4 O S T"
    assert count(puzzle, threads=1).count == 6088
    assert loads(dumps(puzzle)).position == puzzle.position
    assert len(copies(["hexominoes", "heptominoes"])) == 35 + 108


@pytest.mark.parametrize("letters", ["L,P,T,W,Y", "l, p, t, w, y", list("LPTWY"), ["L,P", "T,W,Y"]])
def test_letters_pick_pentominoes(letters):
    assert count(load("5x5", pieces=letters), threads=1).count == 8


def test_letters_come_from_the_largest_set_that_has_them_all():
    assert {piece.shape.area for piece in load("5x5", pieces="L,O").position.pieces} == {4}
    assert {piece.turn for piece in load("5x5", pieces="L,l").position.pieces} == {"rotate"}
    assert copies("L,P,L") == {"L": 2, "P": 1}


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ("O,P", "no set has all the letters"),
        (",", "no pieces"),
        (["dominoes", "pentominos"], "unknown set"),
        (["tetrominoes", "one-sided tetrominoes"], "would be named I4"),
    ],
)
def test_pieces_that_cannot_be_told(pieces, words):
    with pytest.raises(InputError, match=words):
        copies(pieces)
