"""Every medium draws polygons that lie on no square grid."""

import io
import json
import math
from itertools import pairwise

import pytest
from PIL import Image

from tests.render.polygons import FREE, HEIGHT, HEXAGONS, SPHERES, TRIANGLES, regular
from tests.render.test_terminal import backgrounds, ordinary_terminal, shown  # noqa: F401
from tilewright.geometry import Shape
from tilewright.render.composite import Composite
from tilewright.render.outline import outline_of
from tilewright.render.picture import picture_bytes
from tilewright.render.raster import NOBODY
from tilewright.scene import Panel, Patch, Rulers, Scene
from tilewright.studio.scenes import scene_json

RED, BLUE = "#aa0000", "#0000aa"
RED_TO_BLUE = pytest.mark.parametrize(
    ("panel", "ratio"),
    [(HEXAGONS, 3 / 4), (TRIANGLES, 1), (SPHERES, 2 / 3), (FREE, 1.5 * HEIGHT / 2)],
    ids=["hexagons", "triangles", "spheres", "free"],
)


def area(rings):
    edges = (edge for ring in rings for edge in pairwise([*ring, ring[0]]))
    return sum(start[1] * end[0] - end[1] * start[0] for start, end in edges) / 2


@RED_TO_BLUE
def test_a_picture_gives_each_paint_its_area(panel, ratio):
    image = Image.open(io.BytesIO(picture_bytes(Scene(panels=(panel,)), "png"))).convert("RGB")
    pixels = {"#" + bytes(colour).hex(): count for count, colour in image.getcolors(10**6)}
    assert pixels[RED] / pixels[BLUE] == pytest.approx(ratio, rel=0.1)


@RED_TO_BLUE
def test_a_terminal_gives_each_paint_its_area(panel, ratio, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    lines = backgrounds(shown(Scene(panels=(panel,)), terminal=True))
    papers = [paper.name for line in lines for paper in line if paper]
    assert papers.count(RED) / papers.count(BLUE) == pytest.approx(ratio, rel=0.3)


@RED_TO_BLUE
def test_the_page_gets_rings_round_each_paint(panel, ratio):
    (drawn,) = json.loads(json.dumps(scene_json(Scene(panels=(panel,)))))["panels"]
    areas = {patch["fill"]: area(patch["rings"]) for patch in drawn["patches"]}
    assert areas[RED] / areas[BLUE] == pytest.approx(ratio, rel=0.01)
    assert [mark["text"] for mark in drawn["marks"]] == ["A", "B"]


def test_hexagons_in_letters():
    assert shown(Scene(panels=(HEXAGONS,))).splitlines()[-7:] == [
        r"     / \ / \ / \ ".rstrip(),
        r"0   | A   A | B |",
        r"   /   / \ /     \ ".rstrip(),
        r"1 | A | . | B   B |",
        r"   \ /     \     /",
        r"2   | .   . | B |",
        r"     \ / \ / \ /",
    ]


def test_triangles_in_letters():
    text = shown(Scene(panels=(TRIANGLES,)))
    assert r"/A A A\B B\. ." in text
    assert r"\A A\B B B/. ./" in text


@pytest.mark.parametrize("scale", [0.01, 1, 30])
def test_free_polygons_are_drawn_at_a_legible_size(scale):
    text = shown(Scene(panels=(Panel((Patch((regular(5, scale, 0, 0),), letter="A"),)),)))
    assert 4 <= len(text.splitlines()) <= 22
    assert "A" in text


def test_shared_edges_are_grid_lines_and_no_part_of_the_outline():
    (ring,), grid_lines = outline_of(HEXAGONS.patches[1])
    assert (len(ring), len(grid_lines)) == (3 * 6 - 2 * 2, 2)


def test_a_hole_is_left_open():
    pentagon, square = 2.5 * 2.6**2 * math.sin(2 * math.pi / 5), 2 * 0.7**2
    assert area(outline_of(FREE.patches[0]).rings) == pytest.approx(pentagon - square, rel=0.01)
    assert [Composite(FREE).raster.at(at) for at in [(-1.2, 0), (-0.3, 0)]] == [NOBODY, 0]


def test_a_later_face_hides_an_earlier_one_and_its_edges():
    behind = Patch((regular(3, 0.8, 0, 0),), label="behind", letter="B")
    front = Patch((regular(6, 2, 0, 0),), letter="F")
    both, alone = (Scene(panels=(Panel(faces),)) for faces in [(behind, front), (front,)])
    assert shown(both) == shown(alone)


def test_every_medium_numbers_rows_and_columns():
    board = Shape.rectangle(2, 3).moved(-1, 4)
    scene = Scene(panels=(Panel((Patch.of(board, "ground"),), rulers=Rulers.of(board)),))
    numbers = ["-1", "0", "4", "5", "6"]
    assert shown(scene) == "    4 5 6\n-1  . . .\n 0  . . .\n"
    assert all(f">{number}</text>".encode() in picture_bytes(scene, "svg") for number in numbers)
    assert [mark["text"] for mark in scene_json(scene)["panels"][0]["rulers"]] == numbers
