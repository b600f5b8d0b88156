import io
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tilewright.geometry import HALVES, WHOLE, Shape
from tilewright.render.outline import outline_of
from tilewright.render.palette import HUES
from tilewright.render.picture import picture_bytes
from tilewright.scene import Arrow, Mark, Panel, Patch, Scene, Table

TEXT = "$x^$ <b>&日本"
PANEL = Panel(
    (
        Patch.of(Shape.rectangle(4, 6), "ground"),
        Patch.of(Shape.rectangle(2, 6), colour="red", label=TEXT, studs=True),
        Patch.of(Shape.rectangle(1, 6).moved(2, 0), colour="green"),
        Patch.of(Shape.rectangle(1, 1), "outline"),
    ),
    (Mark((3, 1), TEXT), Mark((3, 5), "1", "blue")),
    (Arrow(((3, 3), (3, 5))), Arrow(((0, 0), (0, 0)))),
    TEXT,
    TEXT,
)
SCENE = Scene(TEXT, (PANEL,), None, ((TEXT, 0),), Table((TEXT,), ((TEXT,),)), (TEXT, "\x00\x1b"))

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("format", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_the_same_scene_gives_the_same_bytes_from_any_thread(format, start):
    with ThreadPoolExecutor(2) as pool:
        (picture,) = set(pool.map(picture_bytes, [SCENE] * 2, [format] * 2))
    assert picture.startswith(start)
    assert b"Date" not in picture


def test_users_text_stays_text():
    root = ElementTree.fromstring(picture_bytes(SCENE, "svg"))
    assert [text.text for text in root.findall(".//{*}text")].count(TEXT) == 9


def test_pieces_cover_their_share_of_the_picture():
    halves = Patch.of(Shape.of([(0, 2, HALVES["SW"]), (1, 2, HALVES["NW"])]), colour="green")
    scene = Scene(panels=(Panel((Patch.of(Shape.rectangle(2, 2), colour="red"), halves)),))
    image = Image.open(io.BytesIO(picture_bytes(scene, "png"))).convert("RGB")
    pixels = {"#" + bytes(colour).hex(): count for count, colour in image.getcolors(10**6)}
    assert pixels[HUES["red"]] / pixels[HUES["green"]] == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize(
    "panels", [(), (Panel(()),), (Panel((Patch.of(Shape.rectangle(1, 4000)),)),)]
)
def test_odd_scenes_still_give_a_picture(panels):
    assert min(Image.open(io.BytesIO(picture_bytes(Scene(panels=panels), "png"))).size) > 0


def test_a_large_board_gives_a_small_svg():
    scene = Scene(panels=(Panel((Patch.of(Shape.rectangle(100, 100), "ground"),)),))
    assert len(picture_bytes(scene, "svg")) < 20_000


squares = st.tuples(st.integers(0, 4), st.integers(0, 4))


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.dictionaries(squares, st.sampled_from([WHOLE, WHOLE, *HALVES.values()])))
def test_an_outline_encloses_the_shapes_area(masks):
    shape = Shape.of((*square, mask) for square, mask in masks.items())
    shoelace = sum(
        start[1] * end[0] - end[1] * start[0]
        for ring in outline_of(Patch.of(shape)).rings
        for start, end in zip(ring, ring[1:] + ring[:1], strict=True)
    )
    assert shoelace / 2 == shape.area
