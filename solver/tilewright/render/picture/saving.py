"""A scene's picture, written to a path or to an open file."""

import io
import os
from pathlib import Path, PurePath
from typing import BinaryIO

from ...disk import write_atomically
from ...input import InputError, quoted
from ...input.words import choose
from ...scene import Scene
from ..formats import FORMATS, picture_format
from .page import picture_bytes


def save_picture(
    scene: Scene, target: str | os.PathLike[str] | BinaryIO, format: str | None = None
) -> None:
    chosen = None if format is None else choose(format, FORMATS, "picture format")
    if isinstance(target, str | os.PathLike):
        path = Path(target)
        write_atomically(path, picture_bytes(scene, chosen or picture_format(path)))
        return
    if isinstance(target, io.TextIOBase) or not hasattr(target, "write"):
        cure = 'Give a path, or a file that was opened with "wb".'
        raise InputError(f"a picture cannot be written to {quoted(target)}", cure)
    name = PurePath(str(getattr(target, "name", "")))
    target.write(picture_bytes(scene, chosen or (picture_format(name) if name.suffix else "png")))
