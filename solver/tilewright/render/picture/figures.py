"""matplotlib's global settings, and saving a figure the same way every time."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from ..palette import INK
from .fonts import SANS

_LOCK = threading.RLock()
_SETTINGS = {
    "font.family": list(SANS),
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "tilewright",
    "text.color": INK,
    "text.parse_math": False,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": dict.fromkeys(("Creator", "Producer", "CreationDate")),
}


@contextmanager
def house_style() -> Iterator[None]:
    """Build and save figures inside this. Its settings are global, so threads take turns."""
    with _LOCK, matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def figure_bytes(figure: Figure, format: str, dpi: float = 150, title: str = "") -> bytes:
    """The figure as a file's content, with no date in it. Call this within `house_style`."""
    content = io.BytesIO()
    metadata = _UNDATED[format] | ({"Title": title} if title else {})
    figure.savefig(content, format=format, dpi=dpi, metadata=metadata)
    return content.getvalue()
