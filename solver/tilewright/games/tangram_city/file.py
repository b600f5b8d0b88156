"""A game of Tangram City, at its start or part played, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypedDict

from pydantic import Field

from ...answers import Json, place_in_words, plural
from ...geometry import HALF_SQUARES, Shape
from ...input import Document, InputError, at_key, read_document
from ...input.drawings import read_shape, write_drawing
from ...input.fields import DrawingField, FileModel, PlacementEntry, PositionFile, spelt, validate
from ...input.pieces import read_piece
from ...input.words import choose, fold
from .dealing import dealt
from .position import FOUNTAIN, HIDDEN, Position, Side, Step, Tile

MOST_SQUARES = 144
MOST_TILES = 60
MOST_ROUNDS = 20


class NextStep(TypedDict):
    step: int
    round: int
    cards: list[str]
    """The pieces that may be played now: one card, the fountain, or several to choose from."""
    hidden: bool
    """The order does not say which card comes, so `cards` holds all that could."""


class Alternative(TypedDict):
    move: Json
    estimate: float


class Details(TypedDict, total=False):
    rounds: list[int]
    red: int
    green: int
    planning: int
    balance: int
    complete: bool
    next: NextStep | None
    rectangle: list[int]
    move: Json | None
    estimate: float
    alternatives: list[Alternative]


class StartEntry(FileModel):
    red: DrawingField = ""
    green: DrawingField = ""


class StepEntry(PlacementEntry):
    """A card or a fountain: where it was laid, or that it was given up."""

    colour: Annotated[Side, spelt(Side, "colour")] | None = None
    """May be left out where the shape shows which side is up."""
    skip: bool = False


class File(PositionFile):
    board: DrawingField = "7x7"
    rounds: list[Annotated[int, Field(ge=1)]] = Field(default=[4, 4, 4, 4, 4, 3], min_length=1)
    """The number of cards in each round."""
    order: list[str] | str = Field(default_factory=list)
    """The cards so far, played or in view, in playing order; "?" is a hidden card."""
    start: StartEntry = Field(default_factory=StartEntry)
    """What is printed on the board, drawn from its top left."""
    tiles: dict[str, DrawingField] | str
    """Each tile drawn red side up; or "sample"; or the path of a file with a [tiles] table."""
    placements: list[StepEntry] = Field(default_factory=list)
    """The steps taken so far, in order."""


class _TileFile(FileModel):
    tiles: dict[str, DrawingField]


class _StoredAnswer(FileModel):
    placements: list[StepEntry]


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, document.tables)
    with at_key("board"):
        board = _read_drawing(file.board)
    with at_key("rounds"):
        _check_limit(len(file.rounds), MOST_ROUNDS, "rounds")
        _check_limit(sum(file.rounds), MOST_TILES, "cards")
    position = Position(
        board,
        tuple(file.rounds),
        _read_tiles(document, file.tiles),
        *_read_start(file.start, board),
        name=file.name,
        about=file.about,
    )
    with at_key("order"):
        order = _read_order(position, options.get("order", file.order))
    position = replace(position, order=order, steps=_read_steps(position, file.placements))
    return dealt(position, _read_seed(options["deal"])) if "deal" in options else position


def read_steps(position: Position, placements: object) -> tuple[Step, ...]:
    """The `placements` of an answer."""
    return _read_steps(position, validate(_StoredAnswer, {"placements": placements}).placements)


def read_step(position: Position, placement: object) -> Step:
    return _read_step(position, validate(StepEntry, placement))


def read_card_names(cards: object) -> Sequence[object]:
    if isinstance(cards, str):
        return [card.strip() for card in cards.split(",") if card.strip()]
    if not isinstance(cards, Sequence):
        raise InputError(f"{cards!r} is not an order", "List the cards' names.")
    return cards


def write(position: Position) -> Json:
    tables: Json = {"game": "tangram-city"}
    tables |= {key: text for key in ("name", "about") if (text := getattr(position, key))}
    rows, columns = position.board.size
    is_plain = position.board == Shape.rectangle(rows, columns)
    tables["board"] = f"{rows}x{columns}" if is_plain else write_drawing(position.board)
    tables["rounds"] = list(position.rounds)
    tables["order"] = list(position.order)
    if position.steps:
        tables["placements"] = [step.to_json() for step in position.steps]
    if start := {side: write_drawing(shape) for side, shape in position.start.items() if shape}:
        tables["start"] = start
    drawings = {tile.name: write_drawing(tile.shape) for tile in position.tiles}
    tables["tiles"] = "sample" if position.tiles == sample_tiles() else drawings
    return tables


@cache
def sample_tiles() -> tuple[Tile, ...]:
    return _tiles_in(read_document(Path(__file__).with_name("sample-tiles.toml")))


def _read_tiles(document: Document, tiles: Mapping[str, DrawingField] | str) -> tuple[Tile, ...]:
    if not isinstance(tiles, str):
        return _drawn_tiles(tiles)
    if fold(tiles) == "sample":
        return sample_tiles()
    with at_key("tiles"):
        other = document.beside(tiles)
    return _tiles_in(other)


def _tiles_in(document: Document) -> tuple[Tile, ...]:
    tables = {key: value for key, value in document.tables.items() if fold(key) == "tiles"}
    with document.blamed():
        return _drawn_tiles(validate(_TileFile, tables).tiles)


def _drawn_tiles(drawings: Mapping[str, DrawingField]) -> tuple[Tile, ...]:
    with at_key("tiles"):
        if not drawings:
            raise InputError("there are no tiles", 'Draw them, or write tiles = "sample".')
        _check_limit(len(drawings), MOST_TILES, "tiles")
    tiles = []
    for name, drawing in drawings.items():
        with at_key("tiles", name):
            if fold(name) in (FOUNTAIN, HIDDEN, ""):
                raise InputError(f"a tile cannot be called {name!r}", "Give it another name.")
            tiles.append(Tile(name, _within_limit(read_piece(drawing, HALF_SQUARES)).at_origin()))
    return tuple(tiles)


def _read_drawing(drawing: DrawingField) -> Shape:
    return _within_limit(read_shape(drawing, HALF_SQUARES))


def _within_limit(shape: Shape) -> Shape:
    rows, columns = shape.size
    _check_limit(rows * columns, MOST_SQUARES, "squares in a bounding box")
    return shape


def _check_limit(number: int, limit: int, things: str) -> None:
    if number > limit:
        cause = f"{number:,} {things} are past Tangram City's limit of {limit}"
        raise InputError(cause, "Use fewer.")


def _read_start(start: StartEntry, board: Shape) -> tuple[Shape, Shape]:
    """What is printed in red, and in green."""
    shapes = []
    for side, drawing in (("red", start.red), ("green", start.green)):
        with at_key("start", side):
            shape = _read_drawing(drawing) if drawing else Shape()
            if outside := shape - board:
                where = place_in_words(outside.parts[0][:2])
                raise InputError(f"{where} is off the board", "Draw from the board's top left.")
            shapes.append(shape)
    red, green = shapes
    if both := red & green:
        where = place_in_words(both.parts[0][:2])
        raise InputError(f"red and green overlap at {where}", "Keep one.", key=("start",))
    return red, green


def _read_order(position: Position, cards: object) -> tuple[str, ...]:
    order: list[str] = []
    for index, card in enumerate(read_card_names(cards)):
        with at_key(index):
            name = HIDDEN if card == HIDDEN else choose(card, position.tile_named, "card")
            if name != HIDDEN and name in order:
                raise InputError(f"the card {name!r} is repeated", "Each card comes up once.")
            if index >= position.cards:
                cause = f"{name!r} comes after the {plural(position.cards, 'card')} of the rounds"
                raise InputError(cause, "Shorten the order, or add to the rounds.")
            order.append(name)
    return tuple(order)


def _read_seed(seed: Any) -> int:
    try:
        return int(str(seed))
    except ValueError:
        raise InputError(f"the deal is {seed!r}", "Give a whole number as its seed.") from None


def _read_steps(position: Position, entries: Sequence[StepEntry]) -> tuple[Step, ...]:
    steps = []
    for index, entry in enumerate(entries):
        with at_key("placements", index):
            steps.append(_read_step(position, entry))
    return tuple(steps)


def _read_step(position: Position, entry: StepEntry) -> Step:
    name, shape = choose(entry.piece, [*position.tile_named, FOUNTAIN], "tile"), entry.shape()
    if entry.skip == bool(shape):
        state = "both laid and given up" if shape else "neither laid nor given up"
        raise InputError(f"{name} is {state}", "Give either its cells or skip = true.")
    if entry.skip:
        return Step(name)
    if name == FOUNTAIN:
        if entry.colour:
            raise InputError("a fountain has no colour", "Leave it out.")
        return Step(name, shape)
    sides = [entry.colour] if entry.colour else position.tile_named[name].sides_showing(shape)
    if len(sides) > 1:
        cure = 'Add colour = "red" or colour = "green".'
        raise InputError(f"{name} could lie either side up there", cure)
    # A shape that suits neither side is for the rule checker to report.
    return Step(name, shape, sides[0] if sides else "red")
