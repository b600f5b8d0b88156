import random
from collections import Counter

import pytest

from tests.render.test_polygons import area
from tests.render.test_terminal import backgrounds, ordinary_terminal, shown  # noqa: F401
from tilewright import count, hint, load, loads, solve
from tilewright.games.tiling.scene import draw, draw_pieces
from tilewright.games.tiling.scene.perspective import perspective
from tilewright.geometry import CUBES, Shape
from tilewright.render.composite import Composite
from tilewright.render.outline import outline_of
from tilewright.scene import Patch

BRICKS = 'board = "2x2x2"\npieces.brick = {shape = "##", count = 4, paint = "Tomato"}'


def solved(puzzle):
    return draw(puzzle.position, solve(puzzle, threads=1))


def pieces_in(panel):
    return [patch for patch in panel.patches if patch.style == "piece"]


def test_a_piece_has_one_colour_of_its_own_in_the_tray_and_in_answers():
    puzzle = load("5x8", pieces=["tetrominoes", "pentominoes"], copies="0-2")
    tray = {p.title: p.patches[0].colour for p in draw_pieces(puzzle.position).panels}
    assert len(set(tray.values())) == 17
    assert all(patch.colour == tray[patch.label] for patch in pieces_in(solved(puzzle).panels[0]))


def test_touching_copies_share_their_paint_and_differ_in_the_terminal(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    scene = solved(loads(BRICKS.replace("2x2x2", "1x8")))
    assert {patch.colour for patch in pieces_in(scene.panels[0])} == {"#ff6347"}
    row = next(line for line in backgrounds(shown(scene, terminal=True)) if any(line))
    papers = [paper.name for paper in row if paper][::4]
    assert len(papers) == 4 and all(map(str.__ne__, papers, papers[1:]))


def test_a_solid_can_be_built_from_its_letters():
    text = shown(solved(loads(BRICKS)))
    rows = [line for line in text.splitlines() if line[:1].isdigit()]
    assert Counter(filter(str.isalpha, "".join(rows))) == dict.fromkeys("ABCD", 2)
    assert "Layer 1" in text and "A,B,C,D: brick" in text and "From the" not in text
    assert "From the front" in shown(solved(loads(BRICKS)), terminal=True)


def test_spheres_rest_on_a_hint_of_the_layer_below():
    layers = [p for p in solved(load("sphere-pyramid")).panels if not p.is_perspective]
    assert [len(layer.patches[0].polygons) for layer in layers] == [0, 16, 9, 4]
    assert len({Composite(layer).frame for layer in layers}) == 1


def test_each_point_of_a_perspective_shows_the_nearest_cube():
    chance = random.Random(1)
    cubes = chance.sample(Shape.box(3, 3, 3).parts, 14)
    bodies = [Patch.of(Shape((cube,)), colour=n, lattice=CUBES) for n, cube in enumerate(cubes)]
    panel = perspective(bodies, CUBES)
    raster = Composite(panel).raster
    for _ in range(60):
        row, column = chance.randint(-3, 3) + 0.3, chance.randint(-3, 3) + 0.6
        ray = ((int(t // 1), int((row + t) // 1), int((column + t) // 1)) for t in tenths(3))
        hit = next((cubes.index((*at, 15)) for at in ray if (*at, 15) in cubes), None)
        index = raster.at(((row + column) / 2, (column - row) * 3**0.5 / 2))
        assert (panel.patches[index].colour if index >= 0 else None) == hit
    assert all(area(outline_of(patch).rings) > 0 for patch in panel.patches)


def tenths(start):
    return (start - 0.05 - step / 10 for step in range(10 * start))


def test_laid_pieces_show_the_colours_of_the_board():
    puzzle = load("chequers")
    spots = solved(puzzle).panels[0].marks
    assert len(spots) == 36
    assert all(s.colour == ("black", "white")[sum(map(round, s.at)) % 2] for s in spots)


def test_a_piece_over_a_join_is_labelled_on_both_sides():
    puzzle = loads(
        'board = "1x4"\nwrap = "columns"\npieces = "dominoes"\ncount = 2\nplacements = "D..D"'
    )
    assert "0  A B B A\nThe last column joins the first." in shown(solved(puzzle))


def test_what_to_take_back_is_outlined_and_given_pieces_are_marked():
    puzzle = loads("""
        board = "1x6"
        pieces = "dominoes"
        count = 3
        placements = [
            {piece = "D", cells = [[0, 0], [0, 1]], given = true},
            {piece = "D", cells = [[0, 3], [0, 4]]},
        ]
    """)
    scene = draw(puzzle.position, hint(puzzle, threads=1))
    (outline,) = (patch for patch in scene.panels[0].patches if patch.style == "outline")
    assert Shape(outline.parts).places == ((0, 3), (0, 4))
    assert [patch.studs for patch in pieces_in(scene.panels[0])] == [True, False]
    assert scene.notes[1].startswith("Take back D") and scene.notes[2] == "Given: D."


@pytest.mark.parametrize(
    "board", ['"##\\n##\\n\\n##\\n##\\n\\n#.\\n.#"', '["..^", ".^v^", "^v^v^", "v"]']
)
def test_a_certificate_has_a_weight_on_its_cells(board):
    grid, shape = ("triangles", "^v") if "^" in board else ("cubes", "##")
    puzzle = loads(f'grid = "{grid}"\nboard = {board}\npieces.d = {{shape = "{shape}", count = 5}}')
    answer = solve(puzzle, threads=1)
    marks = [int(m.text) for panel in draw(puzzle.position, answer).panels for m in panel.marks]
    assert marks == [weight for *_, weight in answer.reason.data["weights"]]


def test_choices_of_pieces_are_a_table():
    puzzle = load("2x3", pieces="trominoes", copies="any")
    scene = draw(puzzle.position, count(puzzle, by_pieces=True, threads=1))
    assert scene.table.rows == (("I × 2", "1"), ("L × 2", "2"))
