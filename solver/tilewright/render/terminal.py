"""A scene as terminal text."""

from typing import TextIO

from ..scene import Scene


def show(scene: Scene, stream: TextIO) -> None:
    for note in scene.notes:
        print(note, file=stream)
