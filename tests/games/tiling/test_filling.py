"""Values, prices, budgets and mosaics. `test_rules_by_verbs` crosses them with the other rules."""

import csv
import io
from decimal import Decimal
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import tilewright
from tests.games.tiling.crossed import crossed_puzzle
from tilewright import InputError
from tilewright.cli import solving
from tilewright.cli.printing import print_booklet
from tilewright.games.tiling.analysis.building import BUILDING

RED, BLUE, CLEAR = (200, 0, 0, 255), (0, 0, 200, 255), (9, 9, 9, 0)
FLAG = {"board": "3x4", "mosaic": True, "colours": "rbrb\nbbbb\nrbrb", "count": "any"}


def flag(pieces, **keys):
    return tilewright.load(FLAG | {"pieces": pieces} | keys)


def as_mosaic(pixels, **options):
    Image.fromarray(np.array(pixels, np.uint8)).save(content := io.BytesIO(), "PNG")
    return tilewright.loads(content.getvalue(), name="art.png", game="tiling", **options)


@cache
def optima():
    found = []
    for puzzle, _ in map(crossed_puzzle, range(24)):
        goals = ["most-value"] * bool(puzzle.values) + ["least-cost"] * puzzle.mosaic
        goals += ["fewest-pieces"] * (puzzle.budget is not None)
        found += [(tilewright.loads(puzzle.text()), goal, puzzle.optimum(goal)) for goal in goals]
    assert len(found) >= 30
    return found


@pytest.mark.parametrize("method", ["knapsack", "simplex", "first-order"])
def test_each_method_finds_the_brute_forces_optimum(method, monkeypatch):
    if method != "knapsack":
        monkeypatch.setattr("tilewright.cpsat.optimum.knapsack._MOST_CELLS", 0)
    if method == "first-order":
        monkeypatch.setattr("tilewright.cpsat.optimum.part._MOST_FOR_SIMPLEX", 0)
        monkeypatch.setattr("tilewright.cpsat.optimum.part._ROUNDS_IN_A_TURN", 3)
        monkeypatch.setattr("tilewright.cpsat.optimum.part._WINDOW_CELLS", 4)
        monkeypatch.setattr("tilewright.cpsat.optimum.first_order._STEPS_IN_A_ROUND", 20)
    for puzzle, goal, optimum in optima():
        answer = tilewright.best(puzzle, goal=goal, threads=1)
        assert answer.status == ("infeasible" if optimum is None else "optimal")
        assert answer.value == optimum


def test_sums_of_prices_are_exact():
    row = tilewright.tiling("1x3", "monominoes", count="any", cost=Decimal("0.1"), budget=0.3)
    answer = tilewright.best(row, goal="least-cost")
    assert answer.value == 0.3
    assert answer.parts == [{"piece": "M", "number": 3, "cost": 0.1, "total": 0.3}]
    short = tilewright.tiling("1x3", "monominoes", count="any", cost=0.1, budget=0.299999)
    assert tilewright.solve(short).reason.data == {"budget": 0.299999, "needed": 0.3}


def test_a_budget_binds_rectangles_moves_models_and_other_formats(tmp_path):
    puzzle = tilewright.tiling("3x4", "dominoes", count="any", cost=2, budget=7)
    for engine in ("auto", "cp-sat"):
        assert tilewright.best(puzzle, goal="largest-rectangle", engine=engine).value == 6
    laid = [{"piece": "D", "cells": [[0, column], [1, column]]} for column in range(4)]
    assert tilewright.score(puzzle, answer={"placements": laid}).reason.kind == "budget"
    from ortools.sat.python import cp_model

    assert cp_model.CpSolver().solve(tilewright.model(puzzle).model) == cp_model.INFEASIBLE
    with pytest.raises(InputError, match="DLX cannot express a budget"):
        tilewright.convert(puzzle, tmp_path / "out.dlx")


def test_rooms_that_share_nothing_are_solved_apart():
    rooms = "\n".join(["#####.#####"] * 5)
    puzzle = tilewright.tiling(rooms, {"a": "1x1", "b": "2x2", "c": "3x3"}, count="any")
    for engine in ("auto", "cp-sat"):
        answer = tilewright.best(puzzle, engine=engine)
        assert (answer.status, answer.value) == ("optimal", 2 * 8)  # Mrs. Perkins's quilt of 5


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.best, tilewright.hint])
def test_a_shortage_names_the_piece_and_the_colour(verb):
    pieces = {"1x1": {"shape": "1x1", "count": {"Red": [0, 2]}}, "1x2": {"shape": "1x2"}}
    reason = verb(flag(pieces, palette={"r": "red"})).reason
    assert reason.data == {"piece": "1x1", "colour": "r", "needed": 4, "available": 2}
    assert "1x1 in red" in reason.text


def test_no_shortage_is_claimed_where_more_stock_would_not_help():
    assert tilewright.best(flag({"1x2": {"shape": "1x2", "count": 1}})).reason.kind != "shortage"


def test_the_checker_refuses_a_piece_on_two_colours_and_a_colour_overdrawn():
    puzzle = flag({"a": {"shape": "1x1", "count": {"r": [0, 1]}}, "b": {"shape": "1x2"}})
    across = [{"piece": "b", "cells": [[0, 0], [0, 1]]}]
    twice = [{"piece": "a", "cells": [[0, column]]} for column in (0, 2)]
    for laid, kind in ((across, "colour"), (twice, "too-many")):
        assert tilewright.score(puzzle, answer={"placements": laid}).reason.kind == kind
    answer = tilewright.best("toadstool").to_json()
    answer["placements"][0]["colour"] = "?"
    with pytest.raises(InputError, match="lies on the colour"):
        tilewright.score("toadstool", answer=answer)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('values = "1 2"', "line 2, values: the values leave out the cell at row 1, column 0"),
        ('values = ["1 2 3", "1 2"]', "the value 3 is off the board, at row 0, column 2"),
        ('values = ["1 0,5", "1 2"]', "'0,5', at row 0, column 1, is not a value"),
        ("", "line 3, pieces: the goal is most-value, but no piece or cell has a value"),
        ("budget = -1", "budget: -1 is negative"),
        ("cost = 0.1234567", "past the limit of 6 decimals"),
        ("mosaic = true", "a mosaic needs the board's colours"),
        ('mosaic = true\ncolours = ["rr", "r."]', "the cell at row 1, column 1 has no colour"),
    ],
)
def test_a_fault_is_named_with_its_place(keys, message):
    with pytest.raises(InputError, match=message):
        text = f'board = "2x2"\n{keys}\npieces = "dominoes"'
        tilewright.best(tilewright.loads(text), goal="most-value")


def test_a_table_by_colour_needs_a_mosaic_with_that_colour():
    pieces = {"a": {"shape": "1x1", "cost": {"g": 2}}}
    with pytest.raises(InputError, match=r"pieces\.a\.cost\.g: the board has no colour 'g'"):
        flag(pieces)
    with pytest.raises(InputError, match="only a mosaic has tables by colour"):
        flag(pieces, mosaic=False)


def test_values_may_be_an_array():
    puzzle = tilewright.tiling("2x2", "monominoes", values=np.array([[0, 2.5], [-1, 1]]))
    assert tilewright.best(puzzle, goal="most-value").value == 2.5


def test_a_picture_is_brought_back_to_its_own_size_and_clear_pixels_are_no_cells():
    art = np.array([[RED, RED, CLEAR], [BLUE, RED, RED]])
    puzzle = as_mosaic(art.repeat(7, axis=0).repeat(7, axis=1))
    assert puzzle.position == as_mosaic(art).position
    assert puzzle.position == tilewright.loads(tilewright.dumps(puzzle)).position
    parts = [(part["piece"], part["colour_name"]) for part in tilewright.best(puzzle).parts]
    assert parts == [("1x1", "blue"), ("1x2", "red")]


def test_a_photograph_is_refused_until_it_is_shrunk_and_its_colours_are_reduced():
    photograph = np.random.default_rng(0).integers(0, 256, (210, 210, 3))
    with pytest.raises(InputError, match=r"cells .* and 52 colours\. --size .* --colours"):
        as_mosaic(photograph)
    position = as_mosaic(photograph, size="12x12", colours=4).position
    assert (position.board.size, len(position.colours)) == ((12, 12), 4)
    palette = {"Brick": "#aa2222", "Navy": "navy", "Unused": "yellow"}
    swatches = as_mosaic([[RED, BLUE]], palette=palette).position.palette
    assert [swatch.name for _, swatch in swatches] == ["Brick", "Navy"]
    with pytest.raises(InputError, match="names a file"):
        as_mosaic([[RED, BLUE]], palette="palette.toml")


def test_names_stay_text_in_the_list_of_parts(tmp_path):
    tilewright.save(flag({"=1+1": {"shape": "1x1", "cost": 0.07}}), file := tmp_path / "a.toml")
    CliRunner().invoke(solving.best, [str(file), "--csv", str(table := tmp_path / "parts.csv")])
    assert list(csv.reader(table.read_text().splitlines())) == [
        ["piece", "colour", "number", "cost", "total"],
        ["'=1+1", "b", "8", "0.07", "0.56"],
        ["'=1+1", "r", "4", "0.07", "0.28"],
    ]


def test_printed_sections_are_small_and_lay_each_piece_once(tmp_path):
    rows = ["r" * (5 + row) + "b" * (15 - row) for row in range(3)]
    puzzle = tilewright.tiling("3x20", "plates", mosaic=True, colours=rows, count="any")
    answer = tilewright.best(puzzle)
    _, parts, *sections = BUILDING.pages(puzzle.position, answer)
    assert sum(int(row[2]) for row in parts.table.rows) == answer.value
    panels = [section.panels[0] for section in sections]
    assert [len(panel.rulers.columns) for panel in panels] == [16, 4]
    assert sum(patch.style == "piece" for p in panels for patch in p.patches) == answer.value
    assert tilewright.booklet(puzzle, tmp_path / "a.pdf").pages == 4


def test_a_printed_mosaic_is_not_called_a_puzzle(tmp_path):
    tilewright.save(flag("plates"), file := tmp_path / "flag.toml")
    run = CliRunner().invoke(print_booklet, [str(file), "--out", str(tmp_path / "flag.pdf")])
    assert "The booklet, with 1 mosaic on 3 pages" in run.output and "grade" not in run.output
