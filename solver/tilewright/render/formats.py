"""The picture formats, known without importing matplotlib."""

from pathlib import PurePath

from ..input import InputError

FORMATS = ("png", "svg", "pdf")


def picture_format(path: PurePath) -> str:
    if (extension := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"{str(path)!r} names no picture format", "End it in .png, .svg or .pdf.")
    return extension
