"""One deck from photographs, drawings and spreadsheets."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Unpack

from ..answers import Json, Progress, listed, printable
from ..catalog import GAMES, find_game
from ..files import Outputs, Puzzle, Source
from ..files.loading import GRIDS
from ..files.outputs import is_same_file
from ..files.puzzle import checked_options
from ..files.saving import to_toml
from ..input import Document, InputError
from ..input.errors import at_line, in_file
from ..input.folders import TO_CONVERT, check_format, files_under, pass_over
from ..input.pictures import LONGEST_SIDE, PHOTOGRAPHS, read_pixels
from ..input.spreadsheets import read_bare_text, read_grid
from ..input.text import decode, read_bytes
from ..input.titles import TitledPart, titled_parts
from ..protocol import AnyGame
from ..protocol.importing import CardReader, Reading
from ..render.formats import picture_format
from .options import CardOptions, documents

if TYPE_CHECKING:
    from ..render.contact_sheet import Frame

_READ = (*PHOTOGRAPHS, ".txt", *GRIDS, *TO_CONVERT)
_MOST_FILES = 2_000
_THUMBNAIL_SIDE = 320


@dataclass(frozen=True)
class ImportedCard:
    """A card, or why there is none. The keys of its JSON are its public attributes."""

    name: str
    file: str
    error: str | None = None
    _reading: Reading | None = field(default=None, repr=False)
    _shown: Any = field(default="", repr=False, compare=False)
    """For the contact sheet: the source's text, or its pixels."""

    @property
    def kind(self) -> str | None:
        return self._reading.kind if self._reading else None

    @property
    def cutout(self) -> list[list[int]]:
        return sorted(map(list, self._reading.cutout)) if self._reading else []

    @property
    def doubtful(self) -> list[list[int]]:
        return sorted(map(list, self._reading.doubtful)) if self._reading else []

    @property
    def doubts(self) -> list[str]:
        return list(self._reading.doubts) if self._reading else []

    def to_json(self) -> Json:
        keys = ("error",) if self.error else ("kind", "cutout", "doubtful", "doubts")
        return {key: getattr(self, key) for key in ("name", "file", *keys)}


@dataclass(frozen=True)
class Imported:
    """The result of `import_deck`."""

    cards: Sequence[ImportedCard]
    deck: Puzzle | None
    """None if no card could be read, or the work was stopped."""

    def to_json(self) -> Json:
        return {"cards": [card.to_json() for card in self.cards]}


@documents(CardOptions, lambda game: game.options if game.load_cards else ())
def import_deck(
    paths: Source | Iterable[Source],
    out: Source | None = None,
    *,
    game: str,
    force: bool = False,
    picture: Source | None = None,
    stop: Event | None = None,
    progress: Callable[[Progress], object] | None = None,
    **options: Unpack[CardOptions],
) -> Imported:
    """Read the cards of `game` from the photographs, drawings and spreadsheets in `paths`.

    A source that cannot be read gives a card with an `error`, and the others are still read. The
    deck is written to `out`, if that is given; a file there is replaced only with `force`.
    `picture` names a contact sheet, which shows each source beside what was read. `stop` and
    `progress` are as for `solve`.
    """
    definition = find_game(game)
    room = cards_room(definition)
    given = checked_options(definition, options, lambda game: game.options)
    room.check_options(given)
    if out is not None and Path(out).suffix.lower() != ".toml":
        with in_file(os.fspath(out)):
            raise InputError("a deck is written as TOML", "End the name in .toml.")
    files = files_named(paths, picture, _READ)
    outputs = Outputs(positions=[out], others=[picture], inputs=files, force=force)
    cards: list[ImportedCard] = []
    for done, path in enumerate(files):
        if progress:
            progress(Progress("Reading cards", done / len(files)))
        read = _cards_in(path, room, given)
        cards += read if picture else (replace(card, _shown="") for card in read)
        if stop and stop.is_set():
            return Imported((), None)
    cards = _told_apart(cards)
    deck = None
    contents: dict[Path, str | bytes] = {}
    if readings := {card.name: card._reading for card in cards if card._reading}:
        text = _notes(cards) + to_toml({"game": "", "deck": True} | room.deck(readings, given))
        deck = Puzzle.read(definition, Document.parse(text, os.fspath(out or "deck")), {})
        if out is not None:
            contents[Path(out)] = text
    if picture is not None:
        from ..render.contact_sheet import contact_sheet

        sheet = contact_sheet(list(map(_frame, cards)), picture_format(Path(picture)))
        contents[Path(picture)] = sheet
    outputs.write(contents)
    return Imported(cards, deck)


def cards_room(game: AnyGame) -> CardReader:
    if game.load_cards is None:
        others = listed((name for name, it in GAMES.items() if it.load_cards), "or")
        cure = f"Use the game {others}, or import a tangram's figures."
        raise InputError(f"{game.name} has no cards to import", cure)
    return game.load_cards()


def files_named(
    paths: Source | Iterable[Source], picture: Source | None, extensions: Sequence[str]
) -> list[Path]:
    """The files to read, each once. An empty folder stays in the list, to get its own error."""
    named = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    if not named:
        raise InputError("there is nothing to import", "Name a file or a folder.")
    if picture is not None:
        picture_format(Path(picture))
    files: dict[str, Path] = {}
    for path in named:
        for file in list(_sources_under(path, picture, extensions)) or [path]:
            files.setdefault(os.path.realpath(file), file)
    if len(files) > _MOST_FILES:
        cause = f"{len(files):,} files are past the limit of {_MOST_FILES:,}"
        raise InputError(cause, "Import fewer at once.")
    return list(files.values())


def _sources_under(
    folder: Path, picture: Source | None, extensions: Sequence[str]
) -> Iterator[Path]:
    kinds = "photograph, drawing or grid" if ".txt" in extensions else "picture"
    for path in files_under(folder):
        if _is_earlier_sheet(path, picture):
            continue
        if path.suffix.lower() in extensions:
            yield path
        else:
            pass_over(path, f"it is no {kinds}")


def _is_earlier_sheet(file: Path, picture: Source | None) -> bool:
    if picture is None or not is_same_file(file, picture):
        return False
    from ..render.contact_sheet import is_contact_sheet

    return is_contact_sheet(file)


def _cards_in(path: Path, room: CardReader, options: Mapping[str, Any]) -> list[ImportedCard]:
    card = ImportedCard(printable(path.stem or str(path)), str(path))
    extension = path.suffix.lower()
    try:
        with in_file(card.file):
            if os.path.isdir(path):  # noqa: PTH112 - never raises
                raise InputError("there is no photograph, drawing or grid here", "Check the path.")
            check_format(card.file)
            if extension in PHOTOGRAPHS:
                photograph = read_pixels(read_bytes(path), LONGEST_SIDE)
                step = -(-max(photograph.pixels.shape) // _THUMBNAIL_SIDE)
                card = replace(card, _shown=photograph.pixels[::step, ::step].copy())
                return [replace(card, _reading=room.read_photograph(photograph, options))]
            text = decode(read_bytes(path))
            parts = [TitledPart(1, text)] if extension in GRIDS else titled_parts(text)
    except InputError as error:
        return [replace(card, error=str(error))]
    return [_drawn(replace(card, _shown=part.text), part, room, options) for part in parts]


def _drawn(
    card: ImportedCard, part: TitledPart, room: CardReader, options: Mapping[str, Any]
) -> ImportedCard:
    read = read_grid if card.file.lower().endswith(GRIDS) else read_bare_text
    card = replace(card, name=part.number or card.name)
    try:
        with in_file(card.file), at_line(part.line):
            drawing, title = read(part.text)
            card = replace(card, name=printable(title).rstrip(": ") or card.name)
            name, reading = room.read_drawing(drawing, card.name, options)
    except InputError as error:
        if error.excerpt and (offset := part.text.find(error.excerpt)) >= 0:
            error.line = part.line + part.text.count("\n", 0, offset)
        error.key = ()  # a bare drawing has no keys to point at
        return replace(card, error=str(error))
    return replace(card, name=name, _reading=reading)


def _told_apart(cards: Sequence[ImportedCard]) -> list[ImportedCard]:
    """The second `bakery` is `bakery-2`, unless another card has that name of its own."""
    own = {card.name.casefold() for card in cards if not card.error}
    taken: set[str] = set()
    renamed = []
    for card in cards:
        if not card.error:
            if card.name.casefold() in taken:
                names = (f"{card.name}-{number}" for number in count(2))
                card = replace(card, name=next(it for it in names if it.casefold() not in own))
            own.add(card.name.casefold())
            taken.add(card.name.casefold())
        renamed.append(card)
    return renamed


def _notes(cards: Iterable[ImportedCard]) -> str:
    """Comments for the top of the deck, so that no doubt is lost with the terminal's text."""
    doubts = (f"Check {card.name}: {doubt}." for card in cards for doubt in card.doubts)
    return "".join(f"# {printable(doubt)}\n" for doubt in doubts)


def _frame(card: ImportedCard) -> Frame:
    from ..render.contact_sheet import Frame

    if (read := card._reading) is None:
        return Frame(card.name, card._shown, [(card.error or "").split("\n")[0]])
    title = f"{card.name} ({read.kind})" if read.kind else card.name
    return Frame(
        title,
        card._shown,
        read.doubts,
        read.corners,
        read.size,
        read.colour,
        read.cutout,
        read.doubtful,
    )
