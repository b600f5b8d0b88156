"""From a tiling file to a position."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypedDict

from ....answers import Json, place_in_words
from ....geometry import HALF_SQUARES, SQUARES, Place, square_lattice
from ....input import Document, InputError, at_key, limits, quoted
from ....input.drawings import notice_mixed_emoji, read_board, read_colours
from ....input.families import names_a_family, names_several
from ....input.fields import validate
from ....input.notices import notice
from ....input.words import look_up, overridden
from ..amounts import exact
from ..position import Position
from .dates import with_date
from .dice import read_dice, with_roll
from .keys import File
from .labels import read_labels, square_labelled
from .mosaics import check_mosaic, read_palette
from .pieces import drawings_of, lattice_of, read_pieces
from .placements import with_laid
from .sets import sets_of_letters
from .worth import check_amounts, read_values

_OPTION_FOR_KEY = {"pieces": "pieces", "count": "copies", "date": "date", "roll": "roll"}
_PICTURE_OPTIONS = ("size", "colours", "palette")


class Choice(TypedDict):
    pieces: list[str]
    count: int


class Details(TypedDict, total=False):
    by_pieces: list[Choice]
    complete: bool
    letters_from: list[str]
    move: Json | None
    parts: list[Json]
    rectangle: list[int]
    remove: list[Json]
    rung: Literal["cell", "piece", "region", "look-ahead", "guess", "search"]
    why: str


def how_read(position: Position) -> Json:
    return {"letters_from": list(position.letters_from)} if position.letters_from else {}


def from_drawing(drawing: str, name: str) -> Json:
    return {"name": name, "board": drawing}


def read(document: Document, options: Mapping[str, Any]) -> Position:
    given = {key: options[option] for key, option in _OPTION_FOR_KEY.items() if option in options}
    for key in ("date", "roll"):
        if names_several(given.get(key)):
            raise names_a_family(f"--{key} {given[key]}")
    tables = _tables_of(document, options)
    try:
        return _read(_read_file(overridden(tables, given)), options)
    except InputError as error:
        if error.key and error.key[0] in given:
            error.cause, error.key = f"--{_OPTION_FOR_KEY[str(error.key[0])]}: {error.cause}", ()
        raise


def _tables_of(document: Document, options: Mapping[str, Any]) -> Json:
    if document.is_picture:
        from .pictures import mosaic_tables

        return mosaic_tables(document, options)
    for option in _PICTURE_OPTIONS:
        if option in options:
            raise InputError(f"--{option} applies to a picture, and this is none", "Leave it out.")
    return document.tables


def settled(position: Position, drawn: Position) -> Position:
    """The position after cells were taken off: on the grid that suits the rest, and checked."""
    if not position.board:
        raise InputError("the board is left empty", "Take fewer cells off it.")
    if position.lattice in (SQUARES, HALF_SQUARES):
        shapes = (face.shape for piece in position.pieces for face in piece.faces)
        if (lattice := square_lattice(position.board, *shapes)) is not position.lattice:
            position = replace(position, lattice=lattice)
    for key in ("wrap", "apart"):
        if getattr(position, key) and position.lattice is not SQUARES:
            cause = f"it applies to squares only, not to {position.lattice.name}"
            raise InputError(cause, "Leave it out.", key=(key,))
    if position.wrap and position.periods != drawn.periods:
        raise InputError("taking those cells off would move the join", "Redraw the board instead.")
    return position


def _read(file: File, options: Mapping[str, Any]) -> Position:
    drawn = _as_drawn(file)
    position = _without(drawn, [_read_cell(cell, drawn) for cell in options.get("without", ())])
    with at_key("roll"):
        position = with_roll(position, file.roll) if file.roll else position
    with at_key("date"):
        position = with_date(position, file.date, options.get("year")) if file.date else position
    position = settled(position, drawn)
    if position.is_mosaic:
        check_mosaic(position)
    with at_key("placements"):
        return with_laid(position, file.placements)


def _as_drawn(file: File) -> Position:
    lattice = lattice_of(file)
    with at_key("board"):
        board, optional = read_board(file.board, lattice)
    with at_key("colours"):
        colours = read_colours(file.colours, board, lattice) if file.colours else {}
    with at_key("labels"):
        labels = read_labels(file.labels, board, lattice)
    with at_key("values"):
        values = read_values(file.values, board, lattice) if file.values else ()
    with at_key("palette"):
        palette = read_palette(file.palette)
    if not file.colours:
        notice_mixed_emoji(*(drawing for _, drawing in drawings_of(file)))
    position = Position(
        board,
        optional,
        (),
        name=file.name,
        about=file.about,
        labels=labels,
        months=tuple(file.months),
        weekdays=tuple(file.weekdays),
        lattice=lattice,
        colours=tuple(colours.items()),
        wrap=file.wrap,
        apart=file.apart,
        values=values,
        budget=None if file.budget is None else exact(file.budget),
        is_mosaic=file.mosaic,
        palette=palette,
        letters_from=() if isinstance(file.pieces, dict) else sets_of_letters(file.pieces),
    )
    if file.mosaic and not colours:
        check_mosaic(position)
    position = replace(position, pieces=read_pieces(file, position))
    check_amounts(position)
    if not file.mosaic:
        _notice_idle_colours(position)
    with at_key("dice"):
        return replace(position, dice=read_dice(file.dice, position))


def _notice_idle_colours(position: Position) -> None:
    """Give a notice if colours constrain nothing: both a piece and the board must have them."""
    on_pieces = any(face.colours for piece in position.pieces for face in piece.faces)
    if position.colours and not on_pieces:
        notice(
            "The board's colours bind no piece, since no piece has colours. Give the pieces "
            "`colours` too, or, to cover a picture with pieces of one colour each, use `mosaic`."
        )
    elif on_pieces and not position.colours:
        notice(
            "The pieces' colours bind nothing, since the board has none. Give the board `colours` "
            "too, or use `paint` to choose only how a piece is drawn."
        )


def _without(position: Position, places: list[Place]) -> Position:
    """The position without these cells, their labels and values, and their faces on the dice."""
    position = position.less(places)
    board = position.board.masks
    labels = tuple((place, word) for place, word in position.labels if place in board)
    dice = (tuple(face for face in die if face in board) for die in position.dice)
    values = tuple((place, value) for place, value in position.values if place in board)
    return replace(position, labels=labels, values=values, dice=tuple(filter(None, dice)))


def _read_file(tables: Json) -> File:
    pieces = look_up(tables, "pieces")
    if isinstance(pieces, dict):
        with at_key("pieces"):
            limits.check_piece_kinds(len(pieces))
    if isinstance(pieces, list) and any(isinstance(entry, dict) for entry in pieces):
        cure = "Name each in its heading, as [pieces.NAME]."
        raise InputError("these tables have no names", cure, key=("pieces",))
    # Without pieces a file is refused too, but only after the faults that it has got.
    return validate(File, tables if pieces is not None else tables | {"pieces": {}})


def _read_cell(cell: Any, position: Position) -> Place:
    if position.labels and isinstance(cell, str | int) and "," not in str(cell):
        return square_labelled(str(cell), position)
    try:
        place = tuple(map(int, cell.strip("[]() ").split(",") if isinstance(cell, str) else cell))
    except (TypeError, ValueError):
        place = ()
    if len(place) != position.lattice.axes:
        is_flat = position.lattice.axes == 2
        form = "a row and a column, as 0,3" if is_flat else "a layer, a row and a column, as 1,0,3"
        raise InputError(f"{quoted(cell)} is not a cell", f"Give {form}.")
    if place not in position.board.masks:
        where = place_in_words(place)
        raise InputError(f"the board has no cell at {where}", "Count from 0, at the top left.")
    return place
