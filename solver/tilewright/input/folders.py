"""The files in a folder, and the kinds of file that must be saved in another format first."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from .errors import InputError
from .notices import notice

_CURES = {
    **dict.fromkeys((".dng", ".eps", ".jxl"), "Save the picture as PNG or JPEG."),
    **dict.fromkeys((".numbers", ".ods", ".xls", ".xlsx"), "Save the sheet as CSV."),
}
TO_CONVERT = tuple(_CURES)
"""These files are surely meant as input, so they are refused even inside a folder."""


def check_format(name: str) -> None:
    if (extension := PurePath(name).suffix.lower()) in _CURES:
        raise InputError(f"{extension} files are not read", _CURES[extension])


def files_under(folder: str | Path) -> Iterator[Path]:
    """The files in and under a folder, except hidden ones, with 9 before 10."""
    if not os.path.isdir(folder):  # noqa: PTH112 - never raises
        return
    for parent, folders, names in os.walk(folder, onerror=_name_unreadable):
        folders[:] = _in_order(folders)
        for inner in (Path(parent, name) for name in folders):
            if os.path.islink(inner):  # noqa: PTH114 - never raises
                pass_over(inner, "it is a link to a folder")
        yield from (Path(parent, name) for name in _in_order(names))


def pass_over(path: Path, why: str) -> None:
    notice(f"Passing over {path}: {why}.")


def _name_unreadable(error: OSError) -> None:
    pass_over(Path(error.filename), "it cannot be read")


def _in_order(names: Iterable[str]) -> list[str]:
    shown = sorted(name for name in names if not name.startswith("."))
    return sorted(shown, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name.lower()))
