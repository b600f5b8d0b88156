"""A City Blox file, read and written."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, TypedDict, get_args

from pydantic import Field

from ...answers import Json, place_in_words
from ...geometry import Shape, regions
from ...input import Document, InputError, at_key, limits
from ...input.drawings import read_letters, read_shape, read_size, write_drawing
from ...input.fields import (
    CellsField,
    DrawingField,
    FileModel,
    Natural,
    PlacementEntry,
    PositionFile,
    spelt,
    validate,
)
from ...input.pieces import read_shape_or_cells
from ...input.settings import read_positive
from ...input.words import choose
from .position import BOX, LOT, TOP_LEVEL, Block, Card, Kind, Layout, Level, Placement, Position

MOST_LEVELS = 12
MOST_CARDS = 2_000
MOST_BUILT = 2_000
MOST_STUDS = 1_024
"""On one card."""


class Details(TypedDict, total=False):
    cards: dict[str, Json]
    complete: bool
    move: Json | None
    remove: list[Json]
    flat: int | None
    flat_only: bool
    stacked: bool | None
    in_turn: bool | None
    together: None
    reserve: dict[str, int]
    last_in_pile: list[str]


class BlockEntry(FileModel):
    shape: DrawingField | None = None
    """A drawing or a size. A block that is named by its size needs none."""
    cells: CellsField | None = None
    """In place of `shape`: its studs, each as `[row, column]`."""
    count: Natural | None = None
    """How many the box has."""


class CardEntry(FileModel):
    kind: Annotated[Kind, spelt(Kind, "kind of card")] | None = None
    cutout: DrawingField
    """A drawing or a size, from the lot's top left corner."""
    blocks: Annotated[int, Field(ge=1)] | None = None
    """The blocks that it is meant to need, flat without corners, if not its kind's number."""
    built: str | list[str | list[str]] = Field(default_factory=list)
    """Blocks already built: a drawing for each level, with one letter for each block."""
    returned: bool = False
    """The lot is finished, and its blocks are back in the reserve."""


class BuiltEntry(PlacementEntry):
    card: str | None = None
    """May be left out where there is only one."""
    level: Annotated[int, Field(ge=1, le=TOP_LEVEL)] = 1


class File(PositionFile):
    level: Annotated[Level, spelt(Level, "level")] = "1"
    height: Annotated[int, Field(ge=1)] | None = None
    """The most levels of blocks at level 1 or 1B, so 1 is flat. Without it there is no limit."""
    at_once: bool = False
    """The cards must stand together, even where finished lots would return their blocks."""
    extra_notches: bool = False
    """At level 2 or 2B, allow any notches beyond the visible ones that it asks for."""
    lot: str | list[int] = "8x8"
    deck: bool = False
    """Answer for every card alone, unless asked not to."""
    pile: list[str] | str | None = None
    """The blocks on offer, for a hint."""
    placements: list[BuiltEntry] = Field(default_factory=list)
    """Blocks already built."""
    reserve: dict[str, Natural] = Field(default_factory=dict)
    """Blocks still to be had; one left out has its box count, less those built."""
    blocks: dict[str, BlockEntry] = Field(default_factory=dict)
    """Blocks to change or to add."""
    cards: dict[str, CardEntry]


class _StoredAnswer(FileModel):
    placements: list[BuiltEntry]


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, document.tables)
    file = file.model_copy(update={"cards": _painted(file.cards, options.get("card"))})
    lot, blocks = read_lot(options.get("lot", file.lot)), _read_blocks(file.blocks)
    position = Position(
        _read_cards(file.cards, lot, read_kind(options)),
        blocks,
        level=choose(options.get("level", file.level), get_args(Level), "level"),
        height=_read_height(options.get("height", file.height)),
        at_once=bool(options.get("at_once", file.at_once)),
        extra_notches=file.extra_notches,
        lot=lot,
        pile=read_pile(options.get("pile", file.pile), blocks),
        deck=file.deck,
        each=bool(options.get("each", file.deck)),
        name=file.name,
        about=file.about,
    )
    built = (*_read_built(position, file.cards), *_read_entries(position, file.placements))
    if len(built) > MOST_BUILT:
        raise InputError(
            f"the built blocks are past the limit of {MOST_BUILT:,}", "Split the file."
        )
    position = _with_reserve(_with_returned(replace(position, built=built), file), file.reserve)
    if names := options.get("card"):
        chosen = dict.fromkeys(choose(name, position.card_named, "card") for name in names)
        picked = position.only(*(position.card_named[name] for name in chosen))
        position = replace(picked, deck=position.deck, each=position.each)
    _check_kinds(position)
    return position


def read_layout(position: Position, placements: object) -> Layout:
    """The `placements` of an answer."""
    return _read_entries(position, validate(_StoredAnswer, {"placements": placements}).placements)


def read_block(position: Position, placement: object) -> Placement:
    return _read_entry(position, validate(BuiltEntry, placement))


def from_drawing(drawing: str, name: str) -> Json:
    """The tables of a file whose one card is this drawing."""
    return {"game": "cityblox", "cards": {name or "card": {"cutout": drawing}}}


def write(position: Position) -> Json:
    settings = {
        "name": position.name,
        "about": position.about,
        "level": position.level != "1" and position.level,
        "height": position.height,
        "at_once": position.at_once,
        "extra_notches": position.extra_notches,
        "lot": position.lot != LOT and "{}x{}".format(*position.lot),
        "deck": position.deck,
    }
    usual = _left_in_box(position)
    beside_pile = {name: 0 for name in position.last_in_pile if position.stock[name] == 1}
    tables = {
        "placements": [block.to_json() for block in position.built],
        "reserve": {
            name: max(left, 0)
            for name, left in {**position.stock, **beside_pile}.items()
            if left != usual[name] or (name in position.counted and left >= 0)
        },
        "blocks": {
            block.name: {"shape": write_drawing(block.shape), "count": block.in_box}
            for block in position.blocks
            if block not in BOX
        },
        "cards": {card.name: _write_card(position, card) for card in position.cards},
    }
    pile = {} if position.pile is None else {"pile": list(position.pile)}
    return {"game": "cityblox"} | _given(settings) | pile | _given(tables)


def _given(tables: Mapping[str, object]) -> Json:
    return {key: value for key, value in tables.items() if value}


def _write_card(position: Position, card: Card) -> Json:
    is_returned = card.name in position.returned
    label = {"kind": card.kind, "blocks": card.blocks}
    return _given(label | {"cutout": write_drawing(card.cutout), "returned": is_returned})


def read_lot(raw: object) -> tuple[int, int]:
    with at_key("lot"):
        size = read_size(raw)
        if size is None or min(size) < 1:
            raise InputError(f"{raw!r:.60} is not a size", 'Give rows and columns, as "8x8".')
        limits.check_box(*size)
    return size


def _read_height(raw: object) -> int | None:
    height = read_positive(raw, "height")
    if height is not None and height > MOST_LEVELS:
        cause = f"a height of {height} is past the limit of {MOST_LEVELS}"
        raise InputError(cause, "Give less, or leave it out to allow any height.")
    return height


def _as_studs(shape: Shape) -> Shape:
    if shape.has_halves:
        raise InputError("there are no half studs", "Draw each stud as '#'.")
    return shape


def _block_name(word: object, names: Iterable[str]) -> str:
    """A size may be written either way round."""
    names, size = list(names), read_size(word)
    if size and word not in names:
        return next((name for name in names if read_size(name) in (size, size[::-1])), str(word))
    return str(word)


def _known_block(word: object, blocks: Iterable[Block]) -> str:
    names = [block.name for block in blocks]
    return choose(_block_name(word, names), names, "block")


def _read_blocks(entries: Mapping[str, BlockEntry]) -> tuple[Block, ...]:
    limits.check_piece_kinds(len(entries))
    blocks = {block.name: block for block in BOX}
    for word, entry in entries.items():
        with at_key("blocks", word):
            name = _block_name(word.lower() if word.lower() in blocks else word, blocks)
            blocks[name] = _read_block(name, entry, blocks.get(name))
    return tuple(blocks.values())


def _read_block(name: str, entry: BlockEntry, usual: Block | None) -> Block:
    if drawn := read_shape_or_cells(entry.shape, entry.cells):
        with at_key("shape"):
            shape = _as_studs(drawn).at_origin()
    elif usual or read_size(name):
        shape = usual.shape if usual else read_shape(name)
    else:
        raise InputError("a new block needs a shape", "Add a drawing or a size.")
    if entry.count is not None:
        return Block(name, shape, entry.count)
    if usual is None:
        raise InputError("a new block needs a count", "Say how many the box has.")
    return Block(name, shape, usual.in_box)


def read_kind(options: Mapping[str, Any]) -> Kind | None:
    kinds: tuple[Kind, ...] = get_args(Kind)
    return choose(options["kind"], kinds, "kind of card") if "kind" in options else None


def _painted(entries: dict[str, CardEntry], chosen: Iterable[str] | None) -> dict[str, CardEntry]:
    """The studio saves a card that was never painted as an empty lot. Others may be asked about."""
    blank = [
        name
        for name, entry in entries.items()
        if isinstance(entry.cutout, str) and not entry.cutout.replace(".", "").strip()
    ]
    painted = {name: entry for name, entry in entries.items() if name not in blank}
    if not blank or not painted:
        return entries
    if chosen and not any(choose(name, entries, "card") in blank for name in chosen):
        return painted
    cure = "Draw its cut-out with '#', or delete the card."
    data = {"left_out": blank, "options": {"card": list(painted)}}
    key = ("cards", blank[0], "cutout")
    raise InputError("this card was never painted", cure, key=key, kind="unpainted", data=data)


def _read_cards(
    entries: Mapping[str, CardEntry], lot: tuple[int, int], kind: Kind | None
) -> tuple[Card, ...]:
    if not entries:
        raise InputError("there are no cards", "Add one, as [cards.NAME].", key=("cards",))
    if len(entries) > MOST_CARDS:
        cause = f"{len(entries):,} cards are past the limit of {MOST_CARDS:,}"
        raise InputError(cause, "Split the file.", key=("cards",))
    cards = []
    for name, entry in entries.items():
        with at_key("cards", name, "cutout"):
            cutout = _as_studs(read_shape(entry.cutout))
            _, _, rows, columns = cutout.bounds
            if rows > lot[0] or columns > lot[1]:
                cause = f"the cut-out spans {rows}x{columns}, larger than the {lot[0]}x{lot[1]} lot"
                raise InputError(cause, "Make it smaller, or give a larger `lot`.")
            if len(cutout.parts) > MOST_STUDS:
                cause = f"the cut-out is past the limit of {MOST_STUDS:,} studs"
                raise InputError(cause, "Solve it as a tiling puzzle.")
        cards.append(Card(name, kind or entry.kind, cutout, entry.blocks))
    return tuple(cards)


def _check_kinds(position: Position) -> None:
    for card in position.cards:
        if position.level == "2B" and card.kind is None:
            cause = "at level 2B a card's kind sets its notches, and this one has none"
            cure = 'Add kind = "residence", "school" or "supermarket", or give --kind.'
            data = {"card": card.name}
            raise InputError(cause, cure, key=("cards", card.name), kind="no-kind", data=data)


def read_pile(raw: Any, blocks: tuple[Block, ...]) -> tuple[str, ...] | None:
    if raw is None:
        return None
    words = [word for word in raw.split(",") if word.strip()] if isinstance(raw, str) else raw
    with at_key("pile"):
        if not isinstance(words, list | tuple):
            raise InputError(f"{raw!r:.60} is not a pile", 'List its blocks, as "2x3,corner".')
        return tuple(dict.fromkeys(_known_block(word, blocks) for word in words))


def _with_returned(position: Position, file: File) -> Position:
    """A lot with a bare stud is not finished, whatever it was before its card was redrawn."""
    marked = (card for card in position.cards if file.cards[card.name].returned)
    covered = (
        card.name
        for card in marked
        if not card.cutout - Shape.union(block.shape for block in position.built_on(card))
    )
    return replace(position, returned=frozenset(covered))


def _left_in_box(position: Position) -> dict[str, int]:
    standing = (block for block in position.built if block.card not in position.returned)
    built = Counter(block.piece for block in standing)
    return {block.name: block.in_box - built[block.name] for block in position.blocks}


def _with_reserve(position: Position, entries: Mapping[str, int]) -> Position:
    given: dict[str, int] = {}
    for word, left in entries.items():
        with at_key("reserve", word):
            if (name := _known_block(word, position.blocks)) in given:
                raise InputError(f"the block {name!r} is given twice", "Keep one.")
        given[name] = left
    in_box = _left_in_box(position)
    # A reserve may have been counted without the pile, but a pile never adds to the box.
    last = tuple(name for name in position.pile or () if given.get(name) == 0 and in_box[name] > 0)
    reserve = tuple((in_box | given | dict.fromkeys(last, 1)).values())
    return replace(position, reserve=reserve, counted=frozenset(given), last_in_pile=last)


def _read_entries(position: Position, entries: list[BuiltEntry]) -> Layout:
    layout = []
    for index, entry in enumerate(entries):
        with at_key("placements", index):
            layout.append(_read_entry(position, entry))
    return tuple(layout)


def _read_entry(position: Position, entry: BuiltEntry) -> Placement:
    if entry.card is None and len(position.cards) > 1:
        raise InputError("'card' is missing", "Say which card this block is built for.")
    named = position.cards[0].name if entry.card is None else entry.card
    card = choose(named, position.card_named, "card")
    return Placement(card, entry.level, _known_block(entry.piece, position.blocks), entry.shape())


def _read_built(position: Position, entries: Mapping[str, CardEntry]) -> Iterator[Placement]:
    for card, entry in entries.items():
        drawings = [entry.built] if isinstance(entry.built, str) else entry.built
        for index, drawing in enumerate(drawings):
            with at_key("cards", card, "built", index):
                for letter, squares in read_letters(drawing).items():
                    for piece, shape in _blocks_drawn(position, letter, squares):
                        yield Placement(card, index + 1, piece, shape)


def _blocks_drawn(position: Position, letter: str, squares: Shape) -> Iterator[tuple[str, Shape]]:
    """Blocks that do not touch may share a letter."""
    names = {form: block.name for block in reversed(position.blocks) for form in block.forms}
    for shape in [squares] if squares.at_origin() in names else regions(squares):
        if shape.at_origin() not in names:
            cause = f"{letter!r} at {place_in_words(shape.squares[0])} has the shape of no block"
            raise InputError(cause, "Give each block a letter of its own.")
        yield names[shape.at_origin()], shape
