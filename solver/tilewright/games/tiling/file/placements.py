"""Placements as a file, a move or an answer gives them."""

from collections.abc import Sequence
from dataclasses import replace

from ....answers import Json, place_in_words
from ....geometry import HALF_SQUARES, SQUARES, Shape
from ....input import InputError, at_key, nearest, quoted
from ....input.drawings import read_letters, read_places
from ....input.fields import validate
from ....input.words import choose
from ..position import Placement, Position
from .copies import copies_in
from .keys import LaidEntry, StoredAnswer


def with_laid(
    position: Position, placements: Sequence[LaidEntry] | str | Sequence[str]
) -> Position:
    entries = [entry for entry in placements if isinstance(entry, LaidEntry)]
    if placements and not entries:
        drawing = placements if isinstance(placements, str) else [str(row) for row in placements]
        return replace(position, laid=_read_lettered(position, drawing))
    laid = _read_listed(position, entries)
    given = frozenset(each for each, entry in zip(laid, entries, strict=True) if entry.given)
    return replace(position, laid=laid, given=given)


def read_layout(position: Position, placements: object) -> tuple[Placement, ...]:
    """The `placements` of an answer."""
    entries = validate(StoredAnswer, {"placements": placements}).placements
    with at_key("placements"):
        return _read_listed(position, entries)


def read_move(position: Position, move: Json) -> tuple[Placement, bool]:
    """The placement, and whether it is given."""
    entry = validate(LaidEntry, move)
    return _read_entry(position, entry), entry.given


def _read_listed(position: Position, entries: Sequence[LaidEntry]) -> tuple[Placement, ...]:
    laid: list[Placement] = []
    try:
        for entry in entries:
            laid.append(_read_entry(position, entry))
    except InputError:
        with at_key(len(laid)):
            raise
    return tuple(laid)


def _read_entry(position: Position, entry: LaidEntry) -> Placement:
    name, lattice, masks = entry.piece, position.lattice, position.board.masks
    if name not in position.piece_named:
        name = choose(name, position.piece_named, "piece")
    if entry.colour:
        _check_colour(position, entry)
    if not (entry.halves or lattice is HALF_SQUARES):
        # Nearly every placement is of whole cells of the board, and answers hold thousands.
        parts = {(*place, masks[place]) for place in entry.cells if place in masks}
        if len(parts) == len(entry.cells):
            return Placement(name, Shape(tuple(sorted(parts))))
    shape = read_places(entry.cells, position.board, lattice)
    if entry.halves and lattice not in (SQUARES, HALF_SQUARES):
        raise InputError(f"{lattice.name} have no halves", "List whole cells.")
    return Placement(name, entry.shape() if entry.halves else shape)


def _check_colour(position: Position, entry: LaidEntry) -> None:
    """A piece on several colours, or off the board, is left for the checker to judge."""
    if not position.is_mosaic:
        raise InputError("only in a mosaic has a placement a colour", "Leave it out.")
    places = [*entry.cells, *(half[:2] for half in entry.halves)]
    beneath = {position.colour_at.get(place) for place in places}
    if len(beneath) == 1 and (letter := beneath.pop()) not in (None, entry.colour):
        cause = f"{entry.piece} lies on the colour {letter!r}, and not on {quoted(entry.colour)}"
        raise InputError(cause, "Leave out its colour, which follows from its cells.")


def _read_lettered(position: Position, drawing: str | list[str]) -> tuple[Placement, ...]:
    pieces, laid = position.piece_named, []
    for letter, cells in read_letters(drawing, pieces, position.lattice, position.board).items():
        if letter in pieces:
            laid += [Placement(letter, copy) for copy in copies_in(cells, pieces[letter], position)]
        elif not _draws_halves(letter, cells, position.board):
            cause = f"unknown piece {letter!r} at {place_in_words(cells.places[0])}"
            raise InputError(cause, nearest(letter, pieces))
    return tuple(laid)


def _draws_halves(letter: str, cells: Shape, board: Shape) -> bool:
    """A drawing of laid pieces may show the board's half-squares as the board's own does."""
    return letter in "pqbd" and set(cells.places) <= {half[:2] for half in board.halves}
