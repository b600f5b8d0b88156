import shutil
import subprocess

import pytest
from matplotlib.image import imread

from tilewright import InputError
from tilewright.geometry import Shape
from tilewright.render.sheets import Item, Section, sheet_bytes
from tilewright.scene import Panel, Patch, Scene

CARD = Scene(
    panels=(Panel((Patch.of(Shape.rectangle(5, 8), colour="red"),)),), notes=(r"$\frac{$",)
)

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")


@needs_poppler
@pytest.mark.parametrize("pitch", [8, 15.9])
def test_a_card_prints_at_true_size(pitch, tmp_path):
    (tmp_path / "a.pdf").write_bytes(sheet_bytes([Section("Cards", [Item("one", CARD, pitch)])]))
    pixels_per_mm = 5
    resolution = str(25.4 * pixels_per_mm)
    subprocess.run(["pdftoppm", "-r", resolution, "-png", "a.pdf", "a"], cwd=tmp_path, check=True)
    page = imread(tmp_path / "a-1.png")
    is_red = page[..., 0] - page[..., 1] > 0.3
    size = [is_red.any(axis=axis).sum() / pixels_per_mm for axis in (1, 0)]
    assert size == pytest.approx([5 * pitch, 8 * pitch], abs=1)


@needs_poppler
def test_every_item_is_printed_and_answers_have_their_own_pages():
    fronts = Section("$x$", [Item(f"front-{number}", CARD) for number in range(11)])
    sheet = sheet_bytes([fronts, Section("Answers", [Item("answer", CARD)])])
    text = subprocess.run(["pdftotext", "-", "-"], input=sheet, capture_output=True, check=True)
    *pages, answers = text.stdout.decode().strip().split("\f")
    assert [page.count("front-") for page in pages] == [8, 3] and "$x$" in pages[0]
    assert "answer" in answers and "front-" not in answers


def test_a_card_too_large_for_the_page_is_refused():
    with pytest.raises(InputError, match="limit"):
        sheet_bytes([Section("Cards", [Item("one", CARD, 30)])])
