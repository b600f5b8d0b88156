"""A Blue Moon City file, and the refusal of positions that no game can reach."""

import logging
import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from ...answers import Json, listed, plural
from ...gamekit.turns import TurnDetails
from ...input import Document, InputError, at_key
from ...input.fields import Coordinate, FileModel, Natural, PositionFile, spelt, validate
from ...input.words import choose
from .position import (
    CARDS_OF_A_COLOUR,
    CARDS_OF_DRAGON,
    Bonus,
    Building,
    Card,
    Colour,
    Dragon,
    Edition,
    Position,
    ScalePayout,
)

MOST_BUILDINGS = 400
MOST_SPACES = 8
MOST_SPAN = 40

_CARD = re.compile(r"([^\W\d_]+)[\s_-]*(\d{0,9})")
_BuildingColour = Literal[Colour, "any"]


class Details(TurnDetails, total=False):
    wins: bool
    at: str
    crystals: int
    contributions: int
    offerings: int
    cards_spent: int
    finished: bool
    gains: dict[str, int]
    others: dict[str, dict[str, int]]
    offering: Json


class BonusEntry(FileModel):
    crystals: Natural = 0
    cards: Natural = 0
    scales: Natural = 0


class PayoutEntry(FileModel):
    most: Natural = 6
    tied: Natural = 3
    three: Natural = 3


class DragonsEntry(FileModel):
    red: str | None = None
    green: str | None = None
    blue: str | None = None
    black: str | None = None
    """Only in a table that names each dragon after the cards that move it."""


class BuildingEntry(FileModel):
    at: tuple[Coordinate, Coordinate]
    colour: Annotated[_BuildingColour, spelt(_BuildingColour, "colour")] | None = None
    """With "any", each space takes any one colour."""
    spaces: list[Annotated[Natural, Field(ge=1)]] = Field(default_factory=list)
    filled: list[str] | None = None
    """Who holds each space; "" is nobody."""
    construction: BonusEntry = BonusEntry()
    majority: BonusEntry = BonusEntry()
    neighbourhood: BonusEntry = BonusEntry()
    obelisk: bool = False


class File(PositionFile):
    players: int
    you: str
    at: str
    """The building where your figure stands."""
    hand: list[str] = Field(default_factory=list)
    """Cards such as "red 3"."""
    crystals: Natural = 0
    offerings: Natural = 0
    """Made by you so far."""
    won: bool = False
    """Your offerings have won the game."""
    others_offerings: dict[str, Natural] = Field(default_factory=dict)
    """Made so far by each of the other players."""
    obelisk: list[Natural] = Field(default_factory=list)
    """The prices of the free offering spaces, in order."""
    scales: dict[str, Natural] = Field(default_factory=dict)
    dragons: DragonsEntry = DragonsEntry()
    """Where each stands; one left out is off the board."""
    target: str | None = None
    """The building to finish, for `solve` and the goal `fewest-cards`."""
    rules: Annotated[Edition, spelt(Edition, "set of rules")] = "described"
    scale_payout: PayoutEntry = PayoutEntry()
    buildings: dict[str, BuildingEntry]


class _Seats:
    """The players, as the file comes to name them. A name keeps its first spelling."""

    def __init__(self, players: int) -> None:
        if players not in (2, 3, 4):
            cause = f"the game is for 2 to 4 players, not {players}"
            raise InputError(cause, "Give 2, 3 or 4.", key=("players",))
        self._players = players
        self._names: dict[str, str] = {}

    def seat(self, name: str) -> str:
        if not (name := name.strip()):
            raise InputError("a player has no name", 'Give one, such as "A".')
        name = self._names.setdefault(name.casefold(), name)
        if len(self._names) > self._players:
            names = listed(map(repr, self._names.values()))
            cause = f"{names} are named, but the game has {self._players} players"
            raise InputError(cause, "Mend the name, or raise 'players'.", kind="too-many-names")
        return name


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, document.tables)
    seats = _Seats(file.players)
    with at_key("you"):
        you = seats.seat(file.you)
    with at_key("buildings"):
        buildings = _read_buildings(file.buildings, seats)

    def building(name: str, *key: str) -> str:
        with at_key(*key):
            return choose(name, file.buildings, "building")

    with at_key("hand"):
        hand = read_hand(file.hand)
    target = options.get("target", file.target)
    dragons = {it: (getattr(file.dragons, key), key) for it, key in _dragon_keys(file).items()}
    position = Position(
        players=file.players,
        you=you,
        at=building(file.at, "at"),
        hand=hand,
        buildings=buildings,
        crystals=file.crystals,
        offerings=file.offerings,
        prices=tuple(file.obelisk),
        scales=_read_by_player(file.scales, "scales", seats),
        dragons=tuple(
            (it, building(at, "dragons", key)) for it, (at, key) in dragons.items() if at
        ),
        target=None if target is None else building(target, "target"),
        rules=file.rules,
        scale_payout=ScalePayout(**dict(file.scale_payout)),
        name=file.name,
        about=file.about,
        others_offerings=_read_by_player(file.others_offerings, "others_offerings", seats),
    )
    _check_totals(position, file.won)
    return position


def read_card(text: str) -> Card:
    if not (match := _CARD.fullmatch(text.strip())):
        raise InputError(f"{text!r:.40} is not a card", 'Give a colour and a value, as "red 3".')
    colour = choose(match[1], get_args(Colour), "card colour")
    if colour == "green" and match[2] not in ("", "1"):
        cause = f"the card {text!r} does not exist: green is always worth 1"
        raise InputError(cause, 'Write "green 1".')
    if colour != "green" and match[2] not in ("1", "2", "3"):
        raise InputError(f"the card {text!r} does not exist", "A card's value is 1, 2 or 3.")
    return Card(colour, int(match[2] or 1))


def target_of(position: Position) -> Building:
    if position.target is None:
        cure = "Name the building to finish, in the file or with --target."
        raise InputError("this question needs a target", cure, key=("target",), kind="no-target")
    return position.building_named[position.target]


def write(position: Position) -> Json:
    payout = position.scale_payout._asdict()
    tables = {
        "game": "blue-moon-city",
        "name": position.name,
        "about": position.about,
        "rules": position.rules if position.rules == "published" else None,
        "players": position.players,
        "you": position.you,
        "at": position.at,
        "hand": list(map(str, position.hand)),
        "crystals": position.crystals,
        "offerings": position.offerings,
        "won": position.is_won,
        "others_offerings": dict(position.others_offerings),
        "obelisk": list(position.prices),
        "target": position.target,
        "scales": dict(position.scales),
        "dragons": dict(position.dragons),
        "scale_payout": None if payout == dict(PayoutEntry()) else payout,
        "buildings": {building.name: _write_building(building) for building in position.buildings},
    }
    return _without_blanks(tables)


def _dragon_keys(file: File) -> Mapping[Dragon, str]:
    """A table with `black` names each dragon after its cards, as the first release did."""
    if file.dragons.black is None:
        return {dragon: dragon for dragon in get_args(Dragon)}
    if file.dragons.green is not None:
        cure = "The dragons are red, green and blue; black cards move the red one."
        raise InputError("there is no black dragon", cure, key=("dragons", "black"))
    logging.getLogger("tilewright").warning(
        "These dragons are named after their cards, so black is read as the red dragon, and red "
        "as the green. Rename them so, as the box does."
    )
    return CARDS_OF_DRAGON


def read_hand(texts: list[str]) -> tuple[Card, ...]:
    hand = []
    held: Counter[str] = Counter()
    for index, text in enumerate(texts):
        with at_key(index):
            hand.append(card := read_card(text))
            held[card.colour] += 1
            if held[card.colour] > CARDS_OF_A_COLOUR:
                cause = f"the deck has only ten (10) {card.colour} cards, and the hand has more"
                raise InputError(cause, "Take one out.")
    return tuple(hand)


def _read_by_player(
    numbers: Mapping[str, int], key: str, seats: _Seats
) -> tuple[tuple[str, int], ...]:
    held = {}
    for name, number in numbers.items():
        with at_key(key, name):
            if (player := seats.seat(name)) in held:
                raise InputError(f"{player!r} is given twice", "Keep one.")
            held[player] = number
    return tuple(held.items())


def _read_buildings(entries: Mapping[str, BuildingEntry], seats: _Seats) -> tuple[Building, ...]:
    if len(entries) > MOST_BUILDINGS:
        cause = f"{len(entries):,} buildings are past the limit of {MOST_BUILDINGS}"
        raise InputError(cause, "Use fewer.")
    buildings: list[Building] = []
    for name, entry in entries.items():
        with at_key(name):
            building = _read_building(name, entry, seats)
            for earlier in buildings:
                _check_apart(building, earlier)
        buildings.append(building)
    return tuple(buildings)


def _read_building(name: str, entry: BuildingEntry, seats: _Seats) -> Building:
    if not name.strip():
        raise InputError("a building has no name", "Give it one.")
    if len(entry.spaces) > MOST_SPACES:
        cause = f"{len(entry.spaces):,} spaces are past the limit of {MOST_SPACES} in a building"
        raise InputError(cause, "Use fewer.", key=("spaces",))
    if entry.spaces and entry.colour is None:
        raise InputError("a building with spaces needs a colour", 'Add one, or "any".')
    with at_key("filled"):
        holders = entry.filled or [""] * len(entry.spaces)
        if len(holders) != len(entry.spaces):
            cause = f"{plural(len(holders), 'holder')} for {plural(len(entry.spaces), 'space')}"
            raise InputError(cause, 'Give one for each space, and "" for nobody.')
        filled = tuple(seats.seat(holder) if holder.strip() else "" for holder in holders)
    return Building(
        name,
        entry.at,
        entry.colour or "any",
        tuple(entry.spaces),
        filled,
        construction=Bonus(**dict(entry.construction)),
        majority=Bonus(**dict(entry.majority)),
        neighbourhood=Bonus(**dict(entry.neighbourhood)),
        has_obelisk=entry.obelisk,
    )


def _check_apart(building: Building, earlier: Building) -> None:
    if building.at == earlier.at:
        cause = f"{earlier.name!r} is at {list(earlier.at)} too, and a place holds one tile"
        raise InputError(cause, "Move one.", key=("at",))
    if any(abs(a - b) >= MOST_SPAN for a, b in zip(building.at, earlier.at, strict=True)):
        cause = f"the board is past the limit of {MOST_SPAN} tiles across"
        raise InputError(cause, f"Move it nearer to {earlier.name!r}.", key=("at",))
    if building.has_obelisk and earlier.has_obelisk:
        cause = f"the city has one obelisk, and it stands on {earlier.name!r}"
        raise InputError(cause, "Keep one.", key=("obelisk",))


def _check_totals(position: Position, is_called_won: bool) -> None:
    game = f"with {position.players} players"
    held, scales = sum(number for _, number in position.scales), position.scales_in_the_game
    if held >= scales:
        cause = f"the players hold {held} scales, but {game} there are {scales}"
        cure = "They are paid out and handed back when the supply empties, so give fewer."
        raise InputError(cause, cure, key=("scales",))
    if position.you in (others := dict(position.others_offerings)):
        cure = "Give your own as 'offerings'."
        raise InputError(f"{position.you} is you", cure, key=("others_offerings", position.you))
    if (
        sum(made >= position.offerings_to_win for made in (position.offerings, *others.values()))
        > 1
    ):
        cause = f"only one player can have the {position.offerings_to_win} offerings that win"
        raise InputError(cause, "Give fewer.", key=("others_offerings",))
    if is_called_won and not position.is_won:
        cause = f"the game is not won: {game}, it takes {position.offerings_to_win} offerings"
        raise InputError(cause, "Leave it out.", key=("won",))
    if position.is_won and not is_called_won:
        cause = f"the game is already won: {game}, {position.offerings_to_win} offerings win"
        raise InputError(cause, "Give those made before this turn.", key=("offerings",))


def _write_building(building: Building) -> Json:
    entry = {
        "at": list(building.at),
        "obelisk": building.has_obelisk,
        "colour": building.colour if building.spaces or building.colour != "any" else None,
        "spaces": list(building.spaces),
        "filled": list(building.filled) if any(building.filled) else None,
        "construction": _without_blanks(building.construction._asdict()),
        "majority": _without_blanks(building.majority._asdict()),
        "neighbourhood": _without_blanks(building.neighbourhood._asdict()),
    }
    return _without_blanks(entry)


def _without_blanks(table: Mapping[str, Any]) -> Json:
    return {key: value for key, value in table.items() if value}
