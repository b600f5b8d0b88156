"""What to show of Blue Moon City: the board as the turn begins, with the steps drawn on it."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from ...answers import Answer, Json, listed, plural
from ...game.turns import alternatives_table, turn_notes
from ...geometry import Shape
from ...scene import Arrow, Mark, Panel, Patch, Point, Scene, Table
from .city import Building, Position

_TILE = 3
"""Squares along a tile's side."""
_LONGEST_NAME = 11
_DRAGON_SPOTS = {"black": -1.0, "red": -0.25, "blue": 0.5}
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
    journeys = list(_journeys(position, steps))
    board = Panel(
        tuple(map(_tile, position.buildings)),
        (*marks, *_figures(position), *_step_numbers(position, steps, end)),
        tuple(journeys),
        caption=_holdings(position),
    )
    if answer is None:
        return Scene(panels=(board,))
    unit = _UNITS.get(answer.goal or "", "crystal")
    notes = (*turn_notes(answer, unit), *_gains(answer))
    return Scene(panels=(board,), table=alternatives_table(answer, unit), notes=notes)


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
        return Patch(shape, "faint", letter=" ")
    return Patch(shape, colour="sky" if building.colour == "any" else building.colour, letter=" ")


def _face(position: Position, building: Building, filled: set[int]) -> Iterator[Mark]:
    """A free space shows its number, and a filled one who holds it."""
    name = building.name
    name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    yield Mark(_point(building, -1.05, 0), name, size=0.36)
    kind = building.colour if building.free_spaces else "finished"
    kind = "obelisk" if building.has_obelisk else kind
    yield Mark(_point(building, -0.55, 0), kind, size=0.28)
    if building.has_obelisk and not building.spaces:
        prices = shorten(" ".join(map(str, position.prices)), _LONGEST_NAME, placeholder=" …")
        yield Mark(_point(building, 0.1, 0), prices, size=0.32)
    pitch = min(0.7, 2.6 / max(1, len(building.spaces)))
    for index, (number, holder) in enumerate(zip(building.spaces, building.filled, strict=True)):
        at = _point(building, 0.1, (index - (len(building.spaces) - 1) / 2) * pitch)
        if index in filled:
            yield Mark(at, f"+{number}", "orange", 0.4 * pitch)
        else:
            yield Mark(at, holder[:1] or str(number), None if holder else "white", 0.45 * pitch)


def _figures(position: Position) -> Iterator[Mark]:
    named = position.building_named
    for dragon, at in position.dragons:
        initial = "K" if dragon == "black" else dragon[0].upper()
        yield Mark(_dragon_spot(named[at], dragon), f"d{initial}", dragon, 0.26)
    yield Mark(_your_spot(named[position.at]), "@", "purple", 0.32)


def _dragon_spot(building: Building, dragon: str) -> Point:
    return _point(building, 0.75, _DRAGON_SPOTS[dragon])


def _your_spot(building: Building) -> Point:
    return _point(building, 1.15, 1.15)


def _journeys(position: Position, steps: Sequence[Json]) -> Iterator[Arrow]:
    named, dragons = position.building_named, dict(position.dragons)
    for step in steps:
        if step["action"] == "move" and step["route"]:
            route = [position.at, *step["route"]]
            yield Arrow(tuple(_your_spot(named[name]) for name in route), "purple")
        elif step["action"] == "dragon":
            dragon, route = step["dragon"], step["route"]
            if dragon in dragons:
                spots = (_dragon_spot(named[name], dragon) for name in [dragons[dragon], *route])
                yield Arrow(tuple(spots), dragon)
            dragons[dragon] = route[-1]


def _step_numbers(position: Position, steps: Sequence[Json], end: Building) -> Iterator[Mark]:
    """The number of the step that brings each dragon, and of those played where the turn ends."""
    played = []
    for number, step in enumerate(steps, 1):
        if step["action"] == "dragon":
            building = position.building_named[step["route"][-1]]
            down, right = _dragon_spot(building, step["dragon"])
            yield Mark((down + 0.45, right), str(number), step["dragon"], 0.24)
        elif step["action"] in ("contribute", "offer"):
            played.append(number)
    if played:
        span = f"{played[0]}-{played[-1]}" if played[1:] else f"{played[0]}"
        yield Mark(_point(end, -0.55, 1.15), span, "orange", 0.2)


def _holdings(position: Position) -> str:
    scales = ", ".join(f"{player} {number}" for player, number in position.scales) or "none"
    hand = ", ".join(map(str, position.hand)) or "empty"
    return (
        f"You (@) are {position.you}, with {plural(position.crystals, 'crystal')} and "
        f"{position.offerings} of {position.offerings_to_win} offerings. Hand: {hand}.\n"
        f"Scales: {scales}, of {position.scales_in_the_game}. Dragons: dK black, dR red, dB blue."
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
