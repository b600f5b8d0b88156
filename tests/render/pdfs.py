"""Reading a PDF back, with poppler."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

PIXELS_TO_A_MM = 5
needs_poppler = pytest.mark.skipif(not shutil.which("pdftocairo"), reason="needs poppler")


def _output(pdf, *command):
    content = pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()
    return subprocess.run(command, input=content, capture_output=True, check=True).stdout


def texts(pdf):
    """Of each page."""
    pages = _output(pdf, "pdftotext", "-", "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def page_sizes(pdf):
    """In whole millimetres."""
    info = _output(pdf, "pdfinfo", "-l", "9999", "-").decode()
    sizes = re.findall(r"size: +([\d.]+) x ([\d.]+) pts", info)
    return {tuple(round(float(points) * 25.4 / 72) for points in size) for size in sizes}


def pixels(pdf, page):
    """RGBA, clear where there is no ink."""
    options = f"-png -transp -singlefile -r {25.4 * PIXELS_TO_A_MM} -f {page} -l {page} - -"
    return np.array(Image.open(BytesIO(_output(pdf, "pdftocairo", *options.split()))))


def blots(image, least_mm):
    """The left, top, width and height, in pixels, of each run of ink at least so wide."""
    _, _, boxes, _ = cv2.connectedComponentsWithStats((image[..., 3] > 127).astype(np.uint8))
    return [box[:4] for box in boxes[1:] if box[2] >= least_mm * PIXELS_TO_A_MM]


def blot_sizes(image, least_mm):
    """Widths and heights, in millimetres."""
    return [tuple(box[2:] / PIXELS_TO_A_MM) for box in blots(image, least_mm)]
