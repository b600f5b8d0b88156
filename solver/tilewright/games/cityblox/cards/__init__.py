"""Cards from photographs and drawings. OpenCV is imported only when a photograph is read."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ....answers import Json
from ....geometry import Shape
from ....input import Document, InputError, quoted
from ....input.drawings import write_drawing
from ....input.pictures import Picture, needing_extra
from ....protocol.importing import Corners, Reading
from .. import file
from ..position import BLOCKS_OF_KIND, LOT
from .kinds import COLOURS, kind_by_colour

_RIMS = (0.5, 4)
_LONGEST_PHOTOGRAPHED_LOT = 32
_TITLE_WITH_KIND = re.compile(rf"(?i)(.*\S) *\(({'|'.join(BLOCKS_OF_KIND)})\)")


def check_options(options: Mapping[str, Any]) -> None:
    file.read(Document(file.from_drawing("#", "")), {"kind": "school", **options})
    _rim(options)


def read_photograph(picture: Picture, options: Mapping[str, Any], corners: Corners = ()) -> Reading:
    with needing_extra():
        from .photograph import read_card
    if max(lot := _lot(options)) > _LONGEST_PHOTOGRAPHED_LOT:
        cause = f"a photographed lot is past the limit of {_LONGEST_PHOTOGRAPHED_LOT} studs a side"
        raise InputError(cause, "Draw the card as text.")
    card, colour = read_card(picture.pixels, lot, _rim(options), corners)
    if kind := file.read_kind(options) or kind_by_colour(colour):
        return replace(card, kind=kind, colour=COLOURS[kind])
    doubt = "its colour is not clearly green, yellow or brown, so it has no kind"
    return replace(card, doubts=(*card.doubts, doubt))


def read_drawing(drawing: str, title: str, options: Mapping[str, Any]) -> tuple[str, Reading]:
    if titled := _TITLE_WITH_KIND.fullmatch(title):
        title, options = titled[1], {"kind": titled[2], **options}
    position = file.read(Document(file.from_drawing(drawing, title)), options)
    card = Reading(position.lot, frozenset(position.cards[0].cutout.squares))
    if kind := position.cards[0].kind:
        card = replace(card, kind=kind, colour=COLOURS[kind])
    if re.search(r"\n\s*\n", drawing.strip()):
        doubt = "a blank line is read as an empty row; if it parts two cards, give each a title"
        card = replace(card, doubts=(doubt,))
    return title, card


def deck(cards: Mapping[str, Reading], options: Mapping[str, Any]) -> Json:
    lot = {} if _lot(options) == LOT else {"lot": "{}x{}".format(*_lot(options))}
    entries = {name: _entry(card) for name, card in cards.items()}
    return {"game": "cityblox", **lot, "cards": entries}


def _entry(card: Reading) -> Json:
    kind = {"kind": card.kind} if card.kind else {}
    return {**kind, "cutout": write_drawing(Shape.from_squares(card.cutout))}


def _lot(options: Mapping[str, Any]) -> tuple[int, int]:
    return file.read_lot(options.get("lot", LOT))


def _rim(options: Mapping[str, Any]) -> float:
    rim = options.get("rim", 1)
    if not isinstance(rim, int | float) or not _RIMS[0] <= rim <= _RIMS[1]:
        raise InputError(f"the rim is {quoted(rim)}", "Give from {} to {} studs.".format(*_RIMS))
    return rim
