"""The library as it is used from a notebook: arrays in, pictures and arrays out."""

import io
import pickle
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import numpy as np
import pytest
from matplotlib.figure import Figure
from ortools.sat.python import cp_model

import tilewright as tw
from tilewright.api import positions
from tilewright.catalog import GAMES

ROOT = Path(__file__).parents[1]
NOTCHED = np.array([[1, 1, 1, 0], [1, 1, 1, 1], [0, 1, 1, 1]])
DOMINO = {"domino": [[1, 1]]}


def dominoes(board, **keys):
    return tw.tiling(board, DOMINO, count="any", **keys)


@pytest.mark.parametrize(
    "board",
    [
        NOTCHED,
        NOTCHED.astype(bool),
        NOTCHED.astype(float),
        NOTCHED.tolist(),
        list(NOTCHED),
        {(row, column) for row, column in np.argwhere(NOTCHED)},
        ["###.", "####", ".###"],
    ],
)
def test_a_board_may_be_given_in_any_way(board):
    assert dominoes(board).position == dominoes("###.\n####\n.###").position


def test_an_array_is_a_bare_drawing_to_every_verb():
    assert tw.count(np.ones((3, 20), bool), pieces="pentominoes").count == 8
    assert tw.best(np.ones((2, 4)), game="cityblox").value == 1


def test_an_array_of_three_axes_is_a_solid():
    assert tw.count(dominoes(np.ones((2, 2, 2)))).count == 9
    assert tw.solve(tw.tiling(np.ones((3, 3, 3)), "soma")).grid.shape == (3, 3, 3)


def test_numpy_numbers_stand_for_numbers():
    piece = {"shape": np.array([1, 2]), "count": np.int64(3)}
    puzzle = tw.tiling((np.int64(2), np.int32(3)), {"domino": piece})
    assert tw.count(puzzle, threads=np.int64(1), time_limit=np.float32(30)).count == 3
    card = tw.cityblox(np.ones((2, 4)), reserve={"2x4": np.uint8(0)}, level=1)
    assert tw.best(card, height=np.int64(1)).value == 2
    square = np.array([[0, 0], [4, 0], [4, 4], [0, 4]], np.float32)
    assert tw.solve(tw.tangram(square)).status == "solved"


def test_a_mapping_is_a_file():
    hut = tw.load({"game": "cityblox", "cards": {"hut": {"cutout": [[1, 1], [1, 0]]}}})
    assert tw.best(hut).placements[0]["piece"] == "corner"
    assert tw.loads(tw.dumps(hut)).position == hut.position


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.solve(42), "not a puzzle"),
        (lambda: tw.solve(None), "NoneType"),
        (lambda: tw.loads(NOTCHED), "not a file's content"),
        (lambda: dominoes(object()), "board"),
        (lambda: dominoes(np.full((2, 2), 2)), "neither 0 nor 1"),
        (lambda: dominoes(np.zeros((2, 2))), "empty"),
        (lambda: dominoes(np.ones((2, 2, 2, 2))), "two axes, or three"),
        (lambda: dominoes(np.ones((300, 300))), "limit"),
        (lambda: dominoes([(0, 0), (0, 1)]), "cells or rows"),
        (lambda: dominoes({(0, 0), (-1, 0)}), "not a cell"),
        (lambda: dominoes({(0, 0), (10**9, 10**9)}), "limit"),
        (lambda: dominoes(np.ones((2, 2, 2)), grid="hexagons"), "three axes"),
        (lambda: dominoes("2x2", trun="free"), "turn"),
        (lambda: tw.score("soma", answer=3), "not an answer"),
        (lambda: tw.picture("soma", io.StringIO()), '"wb"'),
        (lambda: tw.plot("soma", ax="left"), "axes"),
        (lambda: tw.model("town"), "tiling"),
    ],
)
def test_a_wrong_value_is_an_input_error(call, words):
    with pytest.raises(tw.InputError, match=words):
        call()


@pytest.mark.parametrize(
    ("game", "keys", "first"),
    [
        ("tiling", positions.TilingKeys, {"board", "pieces"}),
        ("cityblox", positions.CityBloxKeys, {"cards"}),
        ("tangram", positions.TangramKeys, {"outline"}),
    ],
)
def test_the_keywords_are_the_files_keys(game, keys, first):
    assert {"game", *first, *get_type_hints(keys)} == set(GAMES[game].file.File.model_fields)


def test_the_grid_says_which_placement_covers_each_cell():
    answer = tw.solve(dominoes(NOTCHED))
    assert ((answer.grid >= 0) == NOTCHED).all()
    for number, placement in enumerate(answer.placements):
        assert np.argwhere(answer.grid == number).tolist() == placement["cells"]
    assert (tw.hint(dominoes("4x4")).grid == -1).sum() == 14
    assert tw.count(dominoes("2x2")).grid is None


def test_a_lot_is_seen_from_above():
    answer = tw.best("town", card="bakery", level="2B")
    upper = [n for n, block in enumerate(answer.placements) if block["level"] == 2]
    assert answer.grid.shape == (8, 8)
    assert upper
    for number in upper:
        assert np.argwhere(answer.grid == number).tolist() == answer.placements[number]["cells"]
    assert tw.solve("trio").grid.shape == (3, 8, 8)


def test_an_answer_prints_as_its_drawing_and_shows_as_a_picture():
    answer = tw.solve("pentominoes-3x20")
    assert "Solved." in str(answer)
    assert set("FILNPTUVWXYZ") <= set(str(answer))
    assert repr(answer) == "<Answer: solved, 12 placements>"
    for shown in (answer, tw.load("soma")):
        assert shown._repr_png_()[0].startswith(b"\x89PNG")
    assert str(pickle.loads(pickle.dumps(answer))) == str(answer)


def test_a_picture_goes_to_a_path_or_an_open_file(tmp_path):
    answer = tw.solve(dominoes("2x3"))
    tw.picture(answer, stream := io.BytesIO())
    assert stream.getvalue().startswith(b"\x89PNG")
    tw.picture(dominoes("2x3"), tmp_path / "a.svg", answer)
    with (tmp_path / "b.svg").open("wb") as file:
        tw.picture(answer, file)
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    tw.picture("6x10", stream := io.BytesIO(), format="pdf", pieces="pentominoes")
    assert stream.getvalue().startswith(b"%PDF")


def test_plots_go_on_the_axes_given():
    flat, solid = Figure((12, 6)).subplots(1, 2)
    assert tw.plot(tw.solve("pentominoes-3x20"), flat) is flat
    assert {"F", "X"} <= {text.get_text() for text in flat.texts}
    assert len(tw.plot(tw.solve("soma"), solid).child_axes) >= 3


def test_the_placement_table_is_that_of_sliding_a_domino():
    table = tw.placements(dominoes(NOTCHED))
    cells = set(map(tuple, np.argwhere(NOTCHED).tolist()))
    pairs = {((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in cells}
    listed = [tuple(map(tuple, table.cells[row].tolist())) for row in table.matrix]
    assert sorted(listed) == sorted(pairs)
    assert set(table.piece) == {"domino"}


def test_a_rule_of_ones_own_leads_back_to_a_checked_answer():
    model, solver = tw.model(dominoes("2x4")), cp_model.CpSolver()
    with pytest.raises(tw.InputError, match="no solution"):
        model.answer(solver)
    rows = model.placements.cells[:, 0]
    for variable, covers in zip(model.variables, model.placements.matrix, strict=True):
        if len(set(rows[covers])) == 1:
            model.model.add(variable == 0)
    assert solver.solve(model.model) == cp_model.OPTIMAL
    first, second = model.answer(solver).grid
    assert first.tolist() == second.tolist()

    model.model.proto.constraints.clear()
    model.model.add(sum(model.variables) == 1)
    solver.solve(model.model)
    assert model.answer(solver).status == "illegal"


def test_mypy_checks_a_users_program(tmp_path):
    (tmp_path / "program.py").write_text(
        """
import numpy as np
import tilewright as tw

puzzle: tw.Puzzle = tw.tiling(np.ones((6, 10), bool), pieces="pentominoes", turn="free")
answer: tw.Answer = tw.solve(puzzle, time_limit=5)
total: int | None = tw.count(np.ones((3, 20)), pieces="pentominoes", distinct=True).distinct
tw.plot(answer).set_title("6x10")
tw.picture(puzzle, "a.png", answer)
puzzle = tw.play(tw.cityblox({"hut": [[1, 1], [1, 0]]}, level="2B"))
figure = tw.tangram([(0, 0), (4, 0), (4, 4), (0, 4)])
grade: str | None = tw.difficulty(figure).puzzles[0].grade
model: tw.Model = tw.model({"board": "2x2", "pieces": "dominoes"})
model.model.add(model.variables[0] == len(model.placements))

tw.tiling("6x10", "pentominoes", turn="sideways")  # type: ignore[arg-type]
tw.tiling("6x10", "pentominoes", trun="free")  # type: ignore[call-arg]
tw.solve(42)  # type: ignore[arg-type]
tw.slove(puzzle)  # type: ignore[attr-defined]
"""
    )
    command = [sys.executable, "-m", "mypy", tmp_path / "program.py"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_example_notebook_runs(tmp_path):
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) >= 3
