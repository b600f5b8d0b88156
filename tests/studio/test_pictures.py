"""Pictures as they come, for cards, tangrams and mosaics, in a real browser."""

import io

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.games.cityblox.photographs import photograph
from tests.studio.visitor import PHONE


def give(user, field, name, image, **options):
    """With no type, as a browser gives a format that it does not know."""
    image.save(content := io.BytesIO(), **options)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content.getvalue()}
    user.page.locator(field).set_input_files(file)


def is_shown(picture):
    return picture.evaluate("it => it.decode().then(() => it.naturalWidth > 0)")


def test_a_phones_camera_adds_a_card_from_heic(visit):
    pillow_heif.register_heif_opener()
    card = photograph(0)
    user = visit(**PHONE)
    image = Image.open(io.BytesIO(card.content))
    give(user, "#camera", "hall.heic", image, format="HEIF", enc_params={"preset": "ultrafast"})
    expect(user.field("Name of the card")).to_have_value("hall")
    rows = user.tables()["cards"]["hall"]["cutout"].split()
    assert np.argwhere([[mark == "#" for mark in row] for row in rows]).tolist() == card.cutout


def test_a_page_gives_each_figure_and_a_doubt_shows_what_was_seen(user):
    pen = ImageDraw.Draw(page := Image.new("RGB", (900, 400), "white"))
    pen.rectangle((60, 100, 260, 300), "black")
    pen.polygon([(440, 300), (840, 300), (640, 100)], "black")
    user.press("Tangram")
    give(user, "#picture", "sheet.png", page, format="PNG")
    found = user.page.get_by_role("dialog", name="2 figures found")
    assert is_shown(found.locator("img"))
    user.press("sheet-02", "Solve")
    user.reads("Here is one way")
    assert {"sheet-01", "sheet-02"} <= set(user.documents())

    ImageDraw.Draw(tiny := Image.new("RGB", (90, 90), "white")).ellipse((20, 20, 70, 70), "black")
    give(user, "#picture", "disc.png", tiny, format="PNG")
    note = user.page.locator(".doubtful-reading")
    expect(note).to_contain_text("use a larger picture")
    assert is_shown(note.locator("img"))
    user.press("Looks right")
    assert "doubt" not in user.tables()


def test_pixel_art_is_a_mosaic_at_once_and_a_photograph_is_given_a_size(user):
    user.press("Tiling puzzle")
    ImageDraw.Draw(flag := Image.new("RGB", (40, 20), "red")).rectangle((0, 0, 9, 9), "blue")
    give(user, "#file", "flag.png", flag, format="PNG")
    expect(user.field("Name of this document")).to_have_value("flag")
    assert user.tables()["colours"].split() == ["brrr", "rrrr"]

    noise = np.random.default_rng(0).integers(0, 256, (60, 90, 3), dtype=np.uint8)
    give(user, "#picture", "noise.png", Image.fromarray(noise), format="PNG")
    user.enter("Rows of the mosaic", 4)
    user.enter("Colours of the mosaic", 2)
    user.press("Make the mosaic")
    tables = user.tables()
    assert (tables["board"].split(), len(tables["palette"])) == (["######"] * 4, 2)
