"""What to show of Blue Moon City: the board as the turn begins, with the steps drawn on it."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from ...answers import Answer, Json, listed, plural
from ...gamekit.turns import alternatives_table, turn_notes
from ...geometry import Point, Shape
from ...input.words import choose
from ...scene import Arrow, Mark, Panel, Patch, Scene, Table
from .position import CARDS_OF_DRAGON, Building, Position

_TILE = 3
"""Squares along a tile's side."""
_LONGEST_NAME = 11
_LETTERS_ACROSS = 4.1
"""How many letters of size 1 fit across a tile."""
_DRAGON_SPOTS = {"red": -1.1, "green": -0.35, "blue": 0.4}
_DRAGON_SIGNS = {"red": "dR", "green": "dG", "blue": "dB"}
_UNITS = {"contributions": "contribution", "offerings": "offering", "fewest-cards": "card"}


def draw(position: Position, answer: Answer | None) -> Scene:
    steps: Sequence[Json] = answer.details.get("steps", ()) if answer else ()
    end = position.building_named[answer.at if answer and steps else position.at]
    filled = {step["space"] for step in steps if step["action"] == "contribute"}
    marks = [
        mark
        for building in position.buildings
        for mark in _face(position, building, filled if building == end else set())
    ]
    board = Panel(
        tuple(map(_tile, position.buildings)),
        (*marks, *_figures(position, steps)),
        tuple(_routes(position, steps)),
        caption=_holdings(position),
    )
    if answer is None:
        return Scene(panels=(board,))
    unit = _UNITS.get(answer.goal or "", "crystal")
    notes = (*turn_notes(answer, unit), *_gains(answer), *_offering(answer))
    return Scene(panels=(board,), table=alternatives_table(answer, unit), notes=notes)


def _offering(answer: Answer) -> Iterator[str]:
    if turn := answer.details.get("offering"):
        steps = " ".join(step["text"] for step in turn["steps"])
        yield f"Only offerings win the game, and you could go to the obelisk instead: {steps}"


def draw_pieces(position: Position) -> Scene:
    rows = tuple(
        (
            building.name,
            building.colour,
            " ".join(map(str, building.spaces)),
            _in_words(building.construction._asdict()),
            _in_words(building.majority._asdict()),
            _in_words(building.neighbourhood._asdict()),
        )
        for building in position.buildings
        if building.spaces
    )
    headings = ("Building", "Colour", "Spaces", "Construction", "Majority", "Neighbourhood")
    return Scene(panels=draw(position, None).panels, table=Table(headings, rows))


def _point(building: Building, down: float, right: float) -> Point:
    row, column = building.at
    return _TILE * row + 1 + down, _TILE * column + 1 + right


def _tile(building: Building) -> Patch:
    row, column = building.at
    shape = Shape.rectangle(_TILE, _TILE).moved(_TILE * row, _TILE * column)
    if not building.free_spaces:
        return Patch.of(shape, "faint", letter=" ")
    return Patch.of(
        shape, colour="sky" if building.colour == "any" else building.colour, letter=" "
    )


def _face(position: Position, building: Building, filled: set[int]) -> Iterator[Mark]:
    """A free space shows its number, and a filled one who holds it."""
    name = building.name
    name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    yield Mark(_point(building, -1.08, 0), name, size=_fitting(name, 0.56))
    kind: str = building.colour if building.free_spaces else "finished"
    kind = "obelisk" if building.has_obelisk else kind
    yield Mark(_point(building, -0.52, 0), kind, size=0.46)
    if building.has_obelisk and not building.spaces:
        prices = shorten(" ".join(map(str, position.prices)), _LONGEST_NAME, placeholder=" …")
        yield Mark(_point(building, 0.2, 0), prices, size=_fitting(prices, 0.52))
    pitch = min(0.92, 2.96 / max(1, len(building.spaces)))
    for index, (number, holder) in enumerate(zip(building.spaces, building.filled, strict=True)):
        at = _point(building, 0.2, (index - (len(building.spaces) - 1) / 2) * pitch)
        if index in filled:
            yield Mark(at, f"+{number}", "orange", 0.6 * pitch)
        else:
            yield Mark(at, holder[:1] or str(number), None if holder else "white", 0.6 * pitch)


def _fitting(text: str, most: float) -> float:
    """The largest text size that fits a tile, since a phone shows five tiles across."""
    return min(most, _LETTERS_ACROSS / max(1, len(text)))


def _figures(position: Position, steps: Sequence[Json]) -> Iterator[Mark]:
    """A dragon that a step sends stands at its end too, under that step's number."""
    named = position.building_named
    signs = {(at, dragon): _DRAGON_SIGNS[dragon] for dragon, at in position.dragons}
    for number, step in enumerate(steps, 1):
        if step["action"] == "dragon":
            signs[choose(step["route"][-1], named), step["dragon"]] = f"{number}."
    for (at, dragon), sign in signs.items():
        yield Mark(_dragon_spot(named[at], dragon), sign, dragon, 0.45)
    yield Mark(_your_spot(named[position.at]), "@", "purple", 0.45)


def _dragon_spot(building: Building, dragon: str) -> Point:
    return _point(building, 1.05, _DRAGON_SPOTS[dragon])


def _your_spot(building: Building) -> Point:
    return _point(building, 1.05, 1.1)


def _routes(position: Position, steps: Sequence[Json]) -> Iterator[Arrow]:
    """Yours, and a dragon's where it walks."""
    named, dragons = position.building_named, dict(position.dragons)
    for step in steps:
        route = [choose(name, named) for name in step.get("route", ())]
        if step["action"] == "move" and route:
            yield Arrow(tuple(_your_spot(named[at]) for at in [position.at, *route]), "purple")
        elif dragon := step.get("dragon"):
            if f"{CARDS_OF_DRAGON[dragon]} 1" not in step["cards"]:
                spots = (_dragon_spot(named[at], dragon) for at in [dragons[dragon], *route])
                yield Arrow(tuple(spots), dragon)
            dragons[dragon] = route[-1]


def _holdings(position: Position) -> str:
    scales = ", ".join(f"{player} {number}" for player, number in position.scales) or "none"
    hand = ", ".join(map(str, position.hand)) or "empty"
    others = ", ".join(f"{player} {made}" for player, made in position.others_offerings if made)
    return (
        f"You (@) are {position.you}, with {plural(position.crystals, 'crystal')} and "
        f"{position.offerings} of {position.offerings_to_win} offerings. Hand: {hand}.\n"
        f"Scales: {scales}, of {position.scales_in_the_game}. Dragons: dR red, dG green, dB blue."
        + (others and f"\nThe others' offerings: {others}.")
    )


def _gains(answer: Answer) -> Iterator[str]:
    if gains := answer.details.get("gains"):
        yield f"You get {_in_words(gains)}."
    for player, gains in answer.details.get("others", {}).items():
        yield f"{player} gets {_in_words(gains)}."


def _in_words(gains: Mapping[str, int]) -> str:
    nouns = ("crystal", "card", "scale")
    text = listed(plural(gains[f"{noun}s"], noun) for noun in nouns if gains.get(f"{noun}s"))
    if returned := gains.get("scales_returned"):
        return f"{text}, with {plural(returned, 'scale')} to hand back"
    return text
