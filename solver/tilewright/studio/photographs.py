"""Uploaded pictures. They are kept beside the documents, which name them by their hash."""

import hashlib
import io
import re
from pathlib import Path
from typing import Annotated

from PIL import Image
from pydantic import BaseModel, ConfigDict, Field

from ..answers import Json
from ..api.importing import cards_room
from ..catalog import find_game
from ..disk import write_atomically
from ..input import InputError
from ..input.pictures import LONGEST_SIDE, PNG_OR_JPEG, read_pixels
from .documents import Documents

Share = Annotated[float, Field(ge=-1, le=2)]


class PhotographRequest(BaseModel):
    """A request to read a stored photograph. Without `corners`, the card is searched for."""

    model_config = ConfigDict(extra="forbid")

    game: str
    photograph: str
    corners: Annotated[list[tuple[Share, Share]], Field(min_length=4, max_length=4)] | None = None
    options: dict[str, float | str] = Field(default_factory=dict)


class Photographs:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def keep(self, content: bytes) -> Json:
        """A large one is kept at the size that it is read at, and any as a browser can show it."""
        pixels, scale, _ = read_pixels(content, LONGEST_SIDE)
        height, width = pixels.shape[:2]
        if scale > 1 or not content.startswith(PNG_OR_JPEG):
            Image.fromarray(pixels).save(converted := io.BytesIO(), "PNG", compress_level=1)
            content = converted.getvalue()
        name = hashlib.sha256(content).hexdigest()[:32]
        write_atomically(self._path(name), content)
        return {"photograph": name, "size": [width, height]}

    def content(self, name: str) -> bytes:
        if re.fullmatch("[0-9a-f]{32}", name) and self._path(name).is_file():
            return self._path(name).read_bytes()
        raise InputError("this photograph is no longer kept", "Add it again.")

    def read(self, look: PhotographRequest) -> Json:
        room = cards_room(find_game(look.game))
        picture = read_pixels(self.content(look.photograph), LONGEST_SIDE)
        card = room.read_photograph(picture, look.options, look.corners or ())
        return {
            "kind": card.kind,
            "cutout": sorted(card.cutout),
            "doubtful": sorted(card.doubtful),
            "doubts": card.doubts,
            "corners": card.corners,
        }

    def _path(self, name: str) -> Path:
        return self._documents.folder / "photographs" / f"{name}.jpg"
