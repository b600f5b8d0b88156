"""Pictures of positions and answers."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack

from ..answers import Answer, plural
from ..files import Outputs, Puzzle, PuzzleLike, Source, as_puzzle
from ..input import InputError
from .options import LoadOptions, documents
from .verbs import scene_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..scene import Scene


@documents(LoadOptions)
def picture(
    puzzle: PuzzleLike | Answer,
    path: Source | BinaryIO,
    answer: Answer | None = None,
    *,
    format: str | None = None,
    **options: Unpack[LoadOptions],
) -> None:
    """Draw `puzzle`, with its `answer` if one is given. An answer may also stand in its place.

    `path` is a file's name, or a file that is open for bytes. `format` is "png", "svg" or "pdf".
    By default it is the name's extension, or PNG if there is no name.
    """
    from ..render.picture import save_picture

    if isinstance(path, str | os.PathLike) and not isinstance(puzzle, Answer):
        puzzle, options = as_puzzle(puzzle, options), {}
        Outputs(others=[path], inputs=puzzle.files)
    save_picture(_scene_for(puzzle, answer, options), path, format)


@documents(LoadOptions)
def plot(
    shown: PuzzleLike | Answer, ax: Axes | None = None, **options: Unpack[LoadOptions]
) -> Axes:
    """Draw `shown`, a puzzle or an answer, on the matplotlib axes `ax` or on new ones."""
    from ..render.picture import plot_scene

    return plot_scene(_scene_for(shown, None, options), ax)


def _scene_for(shown: PuzzleLike | Answer, answer: object, options: Mapping[str, Any]) -> Scene:
    if isinstance(shown, Answer) and shown._view:
        scene: Scene = shown._view.scene(shown)
        return scene
    if isinstance(shown, Answer) or not isinstance(answer, Answer | None):
        raise InputError("this cannot be drawn", "Give a puzzle, or the answer that a verb gave.")
    return scene_of(as_puzzle(shown, options), answer)


def drawn(scene: Scene, path: Path) -> bytes:
    """The picture, in the format that `path` names."""
    from ..render.formats import picture_format
    from ..render.picture import picture_bytes

    return picture_bytes(scene, picture_format(path))


def gallery_of(puzzle: Puzzle, answers: Sequence[Answer], total: int) -> Scene:
    """The first few of `total` solutions side by side, numbered as they were listed."""
    scenes = [scene_of(puzzle, answer) for answer in answers]
    panels = tuple(
        replace(panel, title=f"{number}. {panel.title}".rstrip(". "), caption="", rulers=None)
        for number, scene in enumerate(scenes, 1)
        for panel in scene.panels
    )
    listed_in_all = plural(total, "solution")
    note = f"The first {len(answers)} of {listed_in_all}" if total > len(answers) else listed_in_all
    legend = tuple(dict.fromkeys(entry for scene in scenes for entry in scene.legend))
    each = len(scenes[0].panels)
    return replace(
        scenes[0],
        panels=panels,
        columns=each if each > 1 else None,
        legend=legend,
        table=None,
        notes=(f"{note}.",),
    )
