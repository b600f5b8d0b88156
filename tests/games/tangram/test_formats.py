import contextlib
import http.server
import os
import random
import struct
import sys
import threading
import zlib

import numpy as np
import pillow_heif
import pytest
import resvg_py
import shapely
from PIL import Image, ImageFilter

import tilewright
from tests.games.tangram.figures import (
    picture_of,
    random_figure,
    random_layout,
    saved,
    share_covered,
)
from tilewright import InputError
from tilewright.games.tangram.regions import region_of


@pytest.fixture(autouse=True)
def small_drawings(monkeypatch):
    """These SVGs are simple, and are read in a third of the time at this size."""
    monkeypatch.setattr("tilewright.games.tangram.formats._DRAWN_SIDE", 700)


BOX = '<path d="M1 1H5V5H1z"/>'


def svg(body, head='viewBox="0 0 10 10"', before=""):
    text = f'{before}<svg xmlns="http://www.w3.org/2000/svg" {head}>{body}</svg>'
    return tilewright.loads(text, name="figure.svg")


@pytest.mark.parametrize(
    ("mode", "ink", "paper", "kind"),
    [
        ("L", "black", "white", "PNG"),
        ("RGB", "white", "#202020", "JPEG"),
        ("RGB", "#f0d020", "white", "JPEG"),
        ("RGBA", "#ffffff", "#00000000", "PNG"),
        ("CMYK", (0, 200, 200, 50), (0, 0, 0, 0), "JPEG"),
    ],
)
def test_a_blurred_picture_is_solved_in_its_own_pixels(mode, ink, paper, kind):
    image, figure = picture_of(random_figure(random.Random(str(ink))), 400, ink, paper, mode)
    content = saved(image.filter(ImageFilter.GaussianBlur(0.7)), kind, quality=60)
    answer = tilewright.solve(tilewright.loads(content, name=f"figure.{kind}"))
    assert answer.status == "solved"
    assert share_covered(figure, answer) > 0.985


def test_a_picture_is_turned_as_its_camera_says_and_converts_to_an_outline(tmp_path):
    image, figure = picture_of(random_figure(random.Random(1)))
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90).save(tmp_path / "figure.jpg", exif=exif)
    tilewright.convert(tmp_path / "figure.jpg", tmp_path / "figure.toml")
    assert share_covered(figure, tilewright.solve(tmp_path / "figure.toml")) > 0.99


def test_a_large_picture_of_sixteen_bits_keeps_its_coordinates():
    image, figure = picture_of(random_figure(random.Random(2)), mode="L")
    levels = np.asarray(image.resize((2400, 2400), Image.Resampling.BICUBIC), np.uint16) * 200 + 900
    answer = tilewright.solve(tilewright.loads(saved(Image.fromarray(levels)), name="a.png"))
    assert share_covered(shapely.transform(figure, lambda xy: 6 * xy), answer) > 0.99


@pytest.mark.parametrize(
    "kind", ["avif", "bmp", "gif", "heic", "jp2", "pcx", "ppm", "tga", "tif", "webp"]
)
def test_every_still_format_is_read(kind, tmp_path):
    pillow_heif.register_heif_opener()
    image, figure = picture_of(random_figure(random.Random(2)), 240)
    image.save(tmp_path / f"figure.{kind}")
    assert share_covered(figure, tilewright.solve(tmp_path / f"figure.{kind}")) > 0.98


def claiming_to_be(width, height):
    content = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def clouds():
    levels = np.random.default_rng(0).integers(256, size=(12, 12, 3), dtype=np.uint8)
    return Image.fromarray(levels).resize((300, 300), Image.Resampling.BICUBIC)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (saved(Image.new("RGB", (99, 99), "white")), "blank"),
        (saved(Image.new("RGBA", (99, 99))), "blank"),
        (saved(clouds(), "JPEG"), "no clear figure"),
        (saved(clouds())[:500], "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "any other picture"),
        (claiming_to_be(10_001, 10_000), "100 million pixels"),
        (claiming_to_be(90_000, 90_000), "100 million pixels"),
    ],
    ids=range(7),
)
def test_a_picture_without_a_figure_is_refused(content, words):
    with pytest.raises(InputError, match=words):
        tilewright.loads(content, name="figure.png")


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "tilewright.games.tangram.formats.pages", raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(InputError, match=r"OpenCV.*\[pictures\]"):
        tilewright.loads(saved(clouds()), name="figure.png")


@pytest.mark.parametrize(
    "body",
    [
        BOX,
        '<rect width="100%" height="100%" fill="#fff"/>' + BOX,
        '<rect width="10" height="10"/><rect x="1" y="1" width="4" height="4" fill="red"/>',
        '<g transform="translate(1 1) scale(2)"><polygon points="0,0 2,0 2,2 0,2"/></g>',
        '<path d="M1 1H4V5H1z"/><path d="M3 1H5V5H3z" fill="blue"/>',
        '<path d="M1 1H5V5H1zM2 2H3V3H2z"/>',
        '<symbol id="a"><path d="M0 0H2V4H0z"/></symbol><use href="#a" x="1" y="1"/>'
        '<use href="#a" x="3" y="1"/>',
        '<style>.a{fill:none}</style><circle class="a" r="9"/><circle r="8" opacity="0"/>' + BOX,
        '<clipPath id="c">' + BOX + '</clipPath><circle r="9" clip-path="url(#c)"/>',
        '<path d="M1 1H5V5H1z" fill="none" stroke="black" stroke-width="0.05"/>',
        BOX + '<circle cx="30" r="9"/><rect y="9" width="9" height="0.3"/>',
        '<image href="other.png"/><use href="other.svg#a"/><text>cat</text>' + BOX,
    ],
)
def test_an_svg_is_what_it_shows_in_user_units(body):
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    puzzle = svg(body, 'width="30mm" height="30mm" viewBox="0 0 10 10"', doctype)
    assert region_of(puzzle.position.figure).hausdorff_distance(shapely.box(1, 1, 5, 5)) < 0.02


def test_an_svg_keeps_its_holes_curves_and_origin():
    holed = svg('<path fill-rule="evenodd" d="M-4 1H0V5H-4zM-3 2H-2V3H-3z"/>', 'viewBox="-5 0 9 9"')
    drawn = shapely.box(-4, 1, 0, 5) - shapely.box(-3, 2, -2, 3)
    assert (region_of(holed.position.figure) ^ drawn).area < 0.1
    disc = region_of(svg('<circle cx="5" cy="5" r="3"/>').position.figure)
    assert disc.area == pytest.approx(9 * np.pi, rel=0.005)


def test_an_svg_of_seven_rounded_off_pieces_is_solved():
    for seed in range(3):
        rings = (piece.exterior.coords for piece in random_layout(random.Random(seed)))
        points = (" ".join(f"{x:.3f},{y:.3f}" for x, y in ring) for ring in rings)
        puzzle = svg("".join(f'<polygon points="{each}"/>' for each in points), head="")
        assert tilewright.solve(puzzle).status == "solved"


def references_to(place):
    return (
        f'<style>@import url("{place}/a.css");'
        f'@font-face {{font-family: f; src: url("{place}/a.ttf")}}'
        f'</style><image href="{place}/a.png" width="9" height="9"/><use href="{place}/a.svg#a"/>'
        f'<image xmlns:x="http://www.w3.org/1999/xlink" '
        f'x:href="{place}/a.svg" width="9" height="9"/>'
        f'<filter id="f"><feImage href="{place}/a.png"/></filter>'
        f'<rect x="8" width="1" height="1" filter="url(#f)"/><text y="9" font-family="f">A</text>'
        f'<rect x="8" y="8" width="1" height="1" fill="url({place}/a.svg#a) none"/>'
        f'<a href="{place}/a.svg">{BOX}</a>'
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs named pipes")
def test_no_file_that_an_svg_names_is_opened(tmp_path):
    """Each file is a pipe, whose writer is let in only when something opens it to read."""
    opened, is_done = [], threading.Event()

    def watch():
        while not is_done.wait(0.005):
            for pipe in tmp_path.iterdir():
                with contextlib.suppress(OSError):
                    os.close(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))
                    opened.append(pipe.name)

    for name in ("a.css", "a.png", "a.svg", "a.ttf"):
        os.mkfifo(tmp_path / name)
    threading.Thread(target=watch, daemon=True).start()
    try:
        puzzles = [svg(references_to(place)) for place in (tmp_path, tmp_path.as_uri())]
        assert not opened
        (tmp_path / "a.png").read_bytes()  # the watch does see a reader
    finally:
        is_done.set()
    assert [round(region_of(each.position.figure).area) for each in puzzles] == [16, 16]


def test_the_renderer_is_given_no_reference_and_no_font(monkeypatch):
    calls, draw = [], resvg_py.svg_to_bytes
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda *a, **k: calls.append((*a, k)) or draw(*a, **k)
    )
    svg(references_to("folder"))
    [(text, options)] = calls
    assert not any(word in text for word in ("href", "mage", "<text"))
    assert options == {"skip_system_fonts": True, "dpi": 96}


def test_nothing_that_an_svg_names_is_fetched():
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def handle(self):
            asked.append(self.client_address)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        puzzle = svg(references_to(f"http://127.0.0.1:{server.server_port}"))
        server.shutdown()
    assert not asked
    assert tilewright.solve(puzzle).status == "solved"


def test_an_svg_may_define_no_entity(tmp_path):
    with pytest.raises(InputError, match="document type"):
        svg("&a;", before=f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{tmp_path}/other.svg">]>')


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("", "blank"),
        ('<rect width="10" height="10" fill="white"/>', "blank"),
        ('<path d="M1 1L5"/>', "blank"),
        ('<g id="a"><use href="#a"/></g>', "limit"),
        (
            "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(9)),
            "limit",
        ),
    ],
    ids=range(5),
)
def test_an_svg_without_a_figure_is_refused(body, words):
    with pytest.raises(InputError, match=words):
        svg(body)
