"""How a position, or an answer to it, shows itself in a notebook."""

from __future__ import annotations

import io
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..answers import Answer
from ..protocol import AnyGame, Position
from ..protocol.review import GAME_OVER, REVIEW

if TYPE_CHECKING:
    from ..scene import Scene


class View(NamedTuple):
    game: AnyGame
    position: Position
    name: str
    seen: bytes = b""

    def scene(self, answer: Answer | None) -> Scene:
        if answer is not None and answer.method == REVIEW and self.game.load_reviewer:
            scene = self.game.load_reviewer().draw(self.position, answer)
        else:
            scene = self.game.scene.draw(self.position, answer)
        if answer is not None and answer.details.get("summary") == GAME_OVER:
            # The usual verdict would call a game optimal because no choice is left in it.
            scored = self.game.rules.score(self.position, None)
            notes = self.game.scene.draw(self.position, scored).notes
            scene = replace(scene, notes=(GAME_OVER, *notes))
        sources = (self.seen,) if self.seen else ()
        return replace(scene, title=scene.title or self.name, sources=sources)

    def text(self, answer: Answer | None) -> str:
        return text_of(self.scene(answer))

    def png(self, answer: Answer | None) -> tuple[bytes, dict[str, int]]:
        return png_of(self.scene(answer))

    def grid(self, answer: Answer) -> Any:
        if self.game.load_arrays is None or answer.placements is None:
            return None
        return self.game.load_arrays().grid(self.position, list(map(dict, answer.placements)))


def text_of(scene: Scene) -> str:
    from ..render.terminal import show

    show(scene, stream := io.StringIO())
    return stream.getvalue().rstrip("\n")


def png_of(scene: Scene) -> tuple[bytes, dict[str, int]]:
    """A PNG and the width to show it at, which is half its own: it is drawn finely for print."""
    from PIL import Image

    from ..render.picture import picture_bytes

    content = picture_bytes(scene, "png")
    return content, {"width": Image.open(io.BytesIO(content)).width // 2}
