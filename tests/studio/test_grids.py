"""The tiling editor on other grids and under more rules, in a real browser."""

import pytest
from playwright.sync_api import expect

import tilewright
from tests.studio.visitor import PHONE
from tilewright.geometry import HEXAGONS, TRIANGLES, WHOLE
from tilewright.scene import middle_of


def on(lattice, *places):
    return [middle_of(lattice.polygon((*place, WHOLE))) for place in places]


def position(user):
    return tilewright.loads(user.saved()).position


def open_shipped(user, name):
    user.open(tilewright.files.shipped_puzzles()[name].read_text())


def turntable(user):
    return user.answer.get_by_role("application")


def test_a_board_of_hexagons_is_painted_and_solved(user):
    user.press("Tiling puzzle", "New")
    user.select("Grid", "Hexagons")
    sets = user.page.get_by_role("combobox", name="Set of pieces").inner_text()
    assert "Tetrahexes" in sets and "Pentominoes" not in sets
    goals = user.page.get_by_role("combobox", name="Goal").inner_text()
    assert "Most pieces" in goals and "rectangle" not in goals

    user.enter("Rows", 2)
    user.drag(*on(HEXAGONS, (0, 2), (0, 6)))
    user.enter("Columns", 6)
    assert position(user).board.places == ((0, 0), (1, 1), (1, 3), (1, 5))
    user.press("Pieces")
    user.click(*on(HEXAGONS, (0, 4), (1, 5)))
    user.press("Solve")
    expect(user.answer.locator(".piece")).to_have_count(1)


def test_a_solid_is_painted_layer_by_layer_solved_and_turned(visit):
    user = visit(**PHONE)
    user.press("Tiling puzzle", "New")
    user.select("Grid", "Cubes")
    for side in ("Rows", "Columns", "Layers"):
        user.enter(side, 2)
    user.board.focus()
    user.keys("Space", "PageUp", "Space")
    assert user.tables()["board"] == ".#\n##\n\n.#\n##\n"
    user.press("Pieces")
    user.board.focus()
    user.keys("Space")
    user.enter("Number of copies", 2)
    assert position(user).pieces[0].shape.places == ((0, 0, 0), (0, 0, 1), (1, 0, 0))

    user.press("Solve")
    solid = turntable(user)
    expect(solid.locator(".piece")).to_have_count(6)
    views = [solid.inner_html()]
    solid.press("ArrowLeft")
    views.append(solid.inner_html())
    user.board = solid
    user.swipe((0, -1), (0, 1))
    views.append(solid.inner_html())
    solid.press("Home")
    assert solid.inner_html() == views[0]
    user.page.get_by_role("slider", name="Pull apart").press("End")
    assert len({*views, solid.inner_html()}) == 4
    user.page.get_by_role("slider", name="Build up").press("Home")
    expect(solid.locator(".piece")).to_have_count(3)


@pytest.mark.parametrize("name", ["soma", "hexiamonds", "sphere-pyramid", "chequers"])
def test_a_shipped_puzzle_is_drawn_whole_and_its_hinted_piece_is_lifted_and_laid(user, name):
    open_shipped(user, name)
    shipped = tilewright.load(name).position
    assert position(user) == shipped
    assert user.page.locator(".tile").count() == len(shipped.pieces)
    user.press("Hint", "Make this move")
    laid = position(user).laid
    assert len(laid) == 1
    if name != "chequers":
        _, *middle = user.board.locator(".piece .area").evaluate(
            "(area) => area.getAttribute('d').split('Z')[0].split(/[ML]/)"
        )
        corners = [tuple(map(float, corner.split()))[::-1] for corner in middle]
        user.click(middle_of(corners))
        assert not position(user).laid
        user.click(middle_of(corners))
        assert [piece for piece, _ in position(user).laid] == [laid[0].piece]


@pytest.mark.parametrize(
    ("grid", "shape", "board", "keys"),
    [
        ("hexagons", "# #", "#\n #", "r"),
        ("triangles", "^v^", "v^v", "rrr"),
        ("cubes", "#\n#", "#\n\n#", "f"),
        ("cubes", "##\n#.", "##\n.#", "r"),
        ("spheres", "##", "#\n\n#", "frrr"),
    ],
)
def test_a_piece_fits_only_once_it_is_turned(user, grid, shape, board, keys):
    user.open(f'grid = "{grid}"\nboard = """\n{board}"""\npieces.A.shape = """\n{shape}"""')
    user.press("A")
    user.click((0, 0))
    assert not position(user).laid
    user.keys(*keys)
    user.click((0, 0))
    user.reads("Complete!")


def test_each_grid_keeps_its_drawing(user):
    user.open('board = "#◣\\n##"\npieces.L.shape = "##\\n#."')
    squares = user.tables()
    user.select("Grid", "Triangles")
    user.click(*on(TRIANGLES, (0, 0), (0, 1), (0, 0), (3, 0)))
    triangles = user.tables()
    assert triangles["board"].startswith("v.v^") and "\n^..v" in triangles["board"]
    user.reload()
    user.select("Grid", "Squares")
    assert user.tables() == squares
    user.select("Grid", "Spheres")
    assert user.tables()["pieces"] == squares["pieces"]
    user.enter("Layers", 4)
    assert position(user).board.area == 16 + 9 + 4 + 1
    user.select("Grid", "Triangles")
    assert user.tables() == triangles


def test_rules_and_paint_have_controls_and_colours_follow_the_board(user):
    user.open('board = "1x4"\ncolours = "bwbw"\npieces.D = { shape = "##", colours = "bw" }')
    user.select("Wrapping", "Left joins right")
    user.select("Touching", "Only at corners")
    user.press("D")
    user.click((0, 3))
    assert user.tables()["placements"] == [{"piece": "D", "cells": [[0, 0], [0, 3]]}]
    user.press("Pieces")
    user.page.get_by_label("Paint", exact=True).fill("#123456")
    user.click((0, 2))
    user.press("Board")
    user.click((0, 1))
    assert len(set(user.board.locator(".ground[color]").evaluate_all(COLOURS))) == 2
    tables = user.tables()
    assert (tables["wrap"], tables["apart"], tables["colours"]) == ("columns", "edges", "b.bw\n")
    assert position(user).pieces[0].paint == "#123456"


COLOURS = "(patches) => patches.map((patch) => patch.getAttribute('color'))"


def test_a_piece_with_faces_opens_as_text(user):
    text = 'board = "1x2"  # mine\npieces.A.faces = [{ shape = "#" }, { shape = "##" }]\n'
    user.open(text)
    expect(user.field("The position, as text")).to_have_value(text)
