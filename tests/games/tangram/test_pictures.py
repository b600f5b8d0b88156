"""Pictures in every style, against the layouts that they were drawn from."""

import json
import random

import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from PIL import Image
from shapely.ops import substring

import tilewright
from tests.games.tangram import pictures
from tests.games.tangram.figures import (
    IN_THE_SQUARE,
    outline_of,
    picture_of,
    random_figure,
    saved,
    tangram,
)
from tilewright import InputError
from tilewright.cli import importing, solving
from tilewright.games.tangram.regions import region_of


def loaded(image, chance):
    content, name = pictures.as_file(image, chance)
    return tilewright.loads(content, name=name)


def run(verb, *arguments):
    return CliRunner().invoke(verb, list(map(str, arguments)), standalone_mode=False)


def likeness(pieces, puzzle):
    return pictures.likeness(pictures.joined(pieces), region_of(puzzle.position.figure))


@pytest.mark.parametrize("style", pictures.STYLES, ids=lambda style: style.__name__)
def test_a_layout_in_any_style_is_read_as_its_exact_figure(style):
    chance = random.Random(style.__name__)
    pieces = pictures.any_layout(chance)
    puzzle = loaded(style(pieces, chance), chance)
    answer = tilewright.solve(puzzle)
    assert (answer.status, answer.exact) == ("solved", True)
    assert likeness(pieces, puzzle) > 0.96


@pytest.mark.parametrize("style", [pictures.gaps, pictures.line])
def test_a_picture_has_the_grade_of_its_clean_figure(style):
    chance = random.Random(1)
    pieces = pictures.legible_layout(chance)
    clean = tangram(outline_of(pictures.joined(pieces), 9))
    [row], [clean_row] = (
        tilewright.difficulty(each, threads=1).puzzles
        for each in (loaded(style(pieces, chance), chance), clean)
    )
    assert row.difficulty == clean_row.difficulty > 0
    assert row.measures["solutions"] == clean_row.measures["solutions"]


@pytest.mark.parametrize("style", pictures.STYLES, ids=lambda style: style.__name__)
def test_a_shape_that_is_no_tangram_is_never_solved(style):
    chance = random.Random(style.__name__)
    puzzle = loaded(style(pictures.no_tangram(chance), chance), chance)
    assert not tilewright.count(puzzle, at_most=1).at_least


def test_only_a_reading_beyond_doubt_is_called_impossible(tmp_path):
    chance, disc = random.Random(0), [shapely.Point(0, 0).buffer(1)]
    assert tilewright.count(loaded(picture_of(disc[0])[0], chance)).count == 0
    pictures.card(disc, chance).save(tmp_path / "disc.jpg")
    tilewright.convert(tmp_path / "disc.jpg", tmp_path / "disc.toml")
    answer = tilewright.solve(tmp_path / "disc.toml")
    assert (answer.status, answer.reason.kind) == ("unknown", "reading")
    assert 0.8 < answer.closest < 0.98
    assert "from above" in str(answer)
    assert tilewright.count(tmp_path / "disc.toml").status == "unknown"


@pytest.mark.parametrize("style", [pictures.silhouette, pictures.gaps, pictures.colours])
def test_a_picture_may_be_cropped_to_its_figure(style):
    chance = random.Random(4)
    pieces = pictures.legible_layout(chance)
    image = style(pieces, chance)
    pixels = np.asarray(image).astype(int)
    box = Image.fromarray(abs(pixels - pixels[0, 0]).max(axis=2) > 8).getbbox()
    assert likeness(pieces, loaded(image.crop(box), chance)) > 0.96


def test_a_dashed_line_encloses_its_figure():
    pieces = pictures.fitted(pictures.legible_layout(random.Random(0)), 30, 30, 440)
    canvas, edge = pictures.Canvas(500, 500), pictures.joined(pieces).exterior
    dashes = [substring(edge, start, start + 8) for start in range(0, int(edge.length), 13)]
    canvas.fill(shapely.union_all(dashes).buffer(1.2), "black")
    assert likeness(pieces, loaded(canvas.image, random.Random(0))) > 0.96


def test_a_near_miss_is_not_read_as_a_tangram_in_silence(caplog):
    for height, is_noticed in [(100, False), (103, True)]:
        image, _ = picture_of(shapely.box(0, 0, 100, height))
        tilewright.loads(saved(image), name="a.png")
        assert ("off a tangram" in caplog.text) == is_noticed


def test_seven_pieces_may_fill_the_whole_picture():
    canvas = pictures.Canvas(400, 400)
    for placement, ink in zip(IN_THE_SQUARE, pictures.COLOURS, strict=True):
        canvas.fill(shapely.Polygon([(100 * x, 100 * y) for x, y in placement["vertices"]]), ink)
    figure = region_of(tilewright.loads(saved(canvas.image), name="a.png").position.figure)
    assert figure.hausdorff_distance(shapely.box(0, 0, 400, 400)) < 5


@pytest.fixture(scope="module")
def layouts():
    chance = random.Random(0)
    return [pictures.any_layout(chance) for _ in range(4)]


@pytest.mark.parametrize("kind", ["framed", "photographed"])
def test_a_page_gives_a_file_for_each_figure_in_reading_order(kind, layouts, tmp_path):
    page = pictures.worksheet(layouts, framed=kind == "framed", columns=2)
    if kind == "photographed":
        page = pictures.photographed(page, random.Random(0), size=(800, 900))
    page.save(tmp_path / "page.jpg", quality=90)
    result = tilewright.import_figures(tmp_path / "page.jpg", tmp_path / "out")
    files = sorted((tmp_path / "out").iterdir())
    assert [file.name for file in files] == [f"page-0{number}.toml" for number in range(1, 5)]
    for pieces, file, figure in zip(layouts, files, result.figures, strict=True):
        assert not figure.doubts
        assert likeness(pieces, tilewright.load(file)) > 0.96


def test_other_verbs_point_to_import_or_take_each_figure(layouts, tmp_path):
    pictures.worksheet(layouts[:2], columns=2).save(page := tmp_path / "page.png")
    with pytest.raises(InputError, match=r"2 figures.*import PAGE --game tangram"):
        tilewright.solve(page)
    assert likeness(layouts[1], tilewright.load(page, problem=2)) > 0.96
    rows = tilewright.report(page, threads=1).puzzles
    assert [(row.name, row.status) for row in rows] == [
        ("page-01", "solved"),
        ("page-02", "solved"),
    ]


def test_a_figure_with_no_layout_keeps_its_place_on_a_page(layouts, tmp_path):
    disc = [shapely.Point(0, 0).buffer(1)]
    pictures.worksheet([layouts[0], disc, layouts[1]]).save(page := tmp_path / "page.png")
    figures = tilewright.import_figures(page).figures
    assert [bool(figure.doubts) for figure in figures] == [False, True, False]


def test_import_reads_on_past_a_bad_picture_and_replaces_nothing_unasked(tmp_path):
    (folder := tmp_path / "in").mkdir()
    Image.new("RGB", (99, 99), "white").save(folder / "blank.png")
    for name in ("cat.gif", "cat.png"):
        picture_of(random_figure(random.Random(2)))[0].save(folder / name)
    call = [folder, "--game=tangram", "--out", tmp_path / "out", "--picture", folder / "sheet.png"]
    result = run(importing.import_cards, *call, "--json")
    assert result.return_value == 2
    figures = json.loads(result.stdout)["figures"]
    assert [(it["name"], "error" in it) for it in figures] == [
        ("blank", True),
        ("cat", False),
        ("cat-2", False),
    ]
    assert "and 1 more already exist" in str(run(importing.import_cards, *call).exception)


def test_a_picture_that_is_refused_shows_what_was_seen(tmp_path):
    Image.new("RGB", (99, 99), "#00f").save(tmp_path / "blank.png")
    result = run(solving.solve, tmp_path / "blank.png", "--picture", tmp_path / "seen.png")
    assert "plain background" in result.exception.cure
    shown = Image.open(tmp_path / "seen.png").convert("RGB")
    red, _, blue = shown.getpixel((shown.width // 2, shown.height // 2))
    assert red < 10 < 240 < blue
