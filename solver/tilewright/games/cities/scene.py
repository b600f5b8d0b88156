"""What to show of a neighbourhood."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from string import ascii_uppercase

from ...answers import Answer, Json, describe, listed, plural
from ...geometry import Point, Shape, Square
from ...scene import Hue, Mark, Panel, Patch, Rulers, Scene, Table
from .file.reading import read_answer, read_layout
from .position import (
    MONUMENT,
    NATURES,
    WILD,
    Face,
    Feature,
    Items,
    LaidTile,
    Layout,
    Placement,
    Position,
    Stack,
    unplaced,
)
from .rules.neighbourhood import groups, spaces_of
from .words import feature_in_words, items_in_words, move_in_words

_HUES: dict[str, Hue] = {
    "park": "green",
    "water": "sky",
    "red": "red",
    "blue": "blue",
    "green": "green",
    "yellow": "yellow",
    WILD: "purple",
}
_LEGEND = tuple((kind, _HUES[kind]) for kind in (*NATURES, WILD))
_SIGNS = {"park": "♣", "water": "≈", WILD: "*"}
_TOPS = "↑→↓←"
_REFUSALS = {"taken": "not in this round", "size": "no room"}
_MOST_MOVES_TOLD = 6


def draw(position: Position, answer: Answer | None) -> Scene:
    if answer is None or answer.placements is None:
        evidence = answer.reason.data if answer and answer.reason else {}
        fouled = [evidence["space"]] if "space" in evidence else []
        panels = _neighbourhood(position, position.placed, fouled)
        verdict = (describe(answer, "neighbourhood"),) if answer else ()
        return Scene(
            panels=(*panels, *(_tile(name, position.tiles[name]) for name in position.loose)),
            legend=_LEGEND,
            notes=(*verdict, *_ignored(answer), *_key(position.placed), *_in_hand(position)),
        )
    after, layout = read_answer(position, answer)
    moves = read_layout(after, _advised(answer))
    pointed_at = [space for move in moves for space in _spaces_under(move).squares]
    lost = Items().holding(after.discarded.hand - position.discarded.hand)
    is_ranking = bool(answer.details.get("offers"))
    return Scene(
        panels=_neighbourhood(after, layout, pointed_at),
        legend=_LEGEND,
        table=_ranking(answer.offers) if is_ranking else _score_sheet(answer),
        notes=(
            *_verdict(answer, moves, unplaced(after, layout), lost),
            *_ignored(answer),
            *_key(layout),
        ),
    )


def draw_pieces(position: Position) -> Scene:
    offered = (item for offer in position.offers for item in offer.tiles.items())
    faces = [*position.tiles.items(), *offered]
    return Scene(panels=tuple(_tile(name, face) for name, face in faces), legend=_LEGEND)


def _neighbourhood(
    position: Position, layout: Layout, pointed_at: Iterable[Square]
) -> tuple[Panel, ...]:
    """The spaces with what stands on them, and which tile lies where. It may break any rule."""
    tiles = [item for item in layout if isinstance(item, LaidTile)]
    if not tiles:
        return ()
    terrain: dict[Square, str] = {}
    for tile in tiles:
        terrain.update(spaces_of(position.tiles[tile.piece], tile.at, tile.turns))
    features = [item for item in layout if isinstance(item, Feature) and item.space in terrain]
    stacks = [item for item in layout if isinstance(item, Stack) and item.space in terrain]
    terrain |= {feature.space: WILD for feature in features if feature.name == WILD}
    letters = _letters(layout)
    marks = [Mark(space, letters[name], "white") for name, space in features if name != WILD]
    marks += [Mark(space, f"{colour[0]}{height}", colour, 0.4) for colour, space, height in stacks]
    marks += _signs(terrain, {mark.at for mark in marks})
    outline = Shape.from_squares(space for space in pointed_at if space in terrain)
    patches = [*_ground(terrain), *([Patch.of(outline, "outline", "red")] if outline else [])]
    rulers = Rulers.of(Shape.from_squares(terrain))
    plan = tuple(
        Patch.of(_spaces_under(tile), colour="white", label=f"{tile.piece} {_TOPS[tile.turns]}")
        for tile in tiles
    )
    by_tile = Rulers(*(tuple((n // 2, at + 0.5) for n, at in ruler[::2]) for ruler in rulers))
    return (
        Panel(tuple(patches), tuple(marks), title="Neighbourhood", rulers=rulers),
        Panel(plan, title="Tiles", caption="Arrows point to each tile's top row", rulers=by_tile),
    )


def _ground(terrain: Mapping[Square, str]) -> Iterator[Patch]:
    """City spaces are pale, and parks and water solid, which tells a park from a green space."""
    for space, kind in terrain.items():
        if kind not in NATURES:
            letter = _SIGNS.get(kind, kind[0])
            yield Patch.of(Shape.from_squares([space]), "faint", _HUES[kind], letter=letter)
    for kind in NATURES:
        for area in groups([space for space in terrain if terrain[space] == kind]):
            yield Patch.of(Shape.from_squares(area), "piece", _HUES[kind], letter=_SIGNS[kind])


def _signs(terrain: Mapping[Square, str], covered: Collection[Point] = ()) -> tuple[Mark, ...]:
    bare = (space for space in terrain if terrain[space] in _SIGNS and space not in covered)
    return tuple(Mark(space, _SIGNS[terrain[space]], size=0.3) for space in bare)


def _tile(name: str, face: Face) -> Panel:
    terrain = spaces_of(face)
    return Panel(tuple(_ground(terrain)), _signs(terrain), title=name)


def _spaces_under(item: Placement) -> Shape:
    if isinstance(item, LaidTile):
        return Shape.rectangle(2, 2).moved(2 * item.at[0], 2 * item.at[1])
    return Shape.from_squares([item.space])


def _letters(layout: Layout) -> dict[str, str]:
    """A capital for each feature: where it is free, one from the feature's own name."""
    names = {item.name for item in layout if isinstance(item, Feature)} - {WILD}
    letters = {MONUMENT: "M"} if MONUMENT in names else {}
    for name in sorted(names - {MONUMENT}):
        wishes = name.partition(":")[2].upper() + ascii_uppercase
        free = (each for each in wishes if each in ascii_uppercase and each not in letters.values())
        letters[name] = next(free, "+")
    return letters


def _key(layout: Layout) -> Iterator[str]:
    words = [f"{letter} is {feature_in_words(name)}" for name, letter in _letters(layout).items()]
    if any(isinstance(item, Stack) for item in layout):
        words.insert(0, "a stack shows its colour and height (r2)")
    if words:
        yield f"On the spaces, {listed(words)}."


def _in_hand(position: Position) -> Iterator[str]:
    if position.buildings or position.features:
        hand = Items(buildings=position.buildings, features=position.features)
        yield f"In hand: {items_in_words(hand)}."


def _score_sheet(answer: Answer) -> Table:
    rows = [
        (line["kind"], _line_in_words(line), str(line["count"]), str(line["points"]))
        for line in answer.lines
    ]
    return Table(("For", "What", "Count", "Points"), (*rows, ("total", "", "", str(answer.value))))


def _line_in_words(line: Json) -> str:
    return str(line["text"]) + ("" if line.get("met", True) else " (not met)")


def _ranking(offers: list[Json]) -> Table:
    def figures(offer: Json) -> tuple[str, str]:
        if "value" not in offer:
            return "", _REFUSALS.get(offer.get("reason", {}).get("kind"), "cannot be laid")
        return "?" if "hidden" in offer else str(offer["value"]), _expectation(offer)

    rows = ((str(offer["offer"]), offer["text"], *figures(offer)) for offer in offers)
    return Table(("Offer", "Holds", "Best now", "Expected at the end"), tuple(rows))


def _expectation(figures: Json) -> str:
    if figures.get("margin"):
        return f"{figures['expected']:.1f} ± {figures['margin']:.1f}"
    return f"{figures['expected']:g}" if "expected" in figures else ""


def _advised(answer: Answer) -> list[Json]:
    """A whole hand's placements would bury the next one."""
    placing: list[Json] = answer.details.get("placing", [])
    if 0 < len(placing) <= _MOST_MOVES_TOLD:
        return placing
    return [answer.details["move"]] if answer.details.get("move") else []


def _verdict(answer: Answer, moves: Layout, left: Items, lost: Items) -> Iterator[str]:
    if "move" not in answer.details:
        yield describe(answer, "neighbourhood")
        return
    advice = [move_in_words(move) for move in moves]
    if answer.offer is not None:
        advice.insert(0, f"Take offer {answer.offer}: {answer.offers[0]['text']}.")
    if len(answer.details.get("placing", ())) > len(moves):
        advice.append("Then place the rest as shown.")
    if left.rows:
        advice.append(f"Discard {items_in_words(left)}.")
    if lost.rows:
        advice.append(f"That loses what is still in hand: {items_in_words(lost)}.")
    if answer.offer is not None and "hidden" in answer.offers[0]:
        advice.append("Then say what it turned out to be, when you play the move.")
    yield " ".join(advice) or "There is nothing to place, and no offer is open."
    if answer.offer is None and answer.details.get("offers"):
        yield "That ends this turn. The offers are ranked for the next."
    now = f"The layout shown scores {plural(answer.value or 0, 'point')}"
    assumes = answer.details.get("assumes", {})
    if assumes.get("playouts"):
        yield f"{now} now, and about {answer.expected:.0f} at the end."
    else:
        yield f"{now}."
    if assumes:
        yield assumes["text"]


def _ignored(answer: Answer | None) -> Iterator[str]:
    if answer and (offers := answer.details.get("ignored_offers")):
        yield (
            f"This uses only what the player has, and ignores {plural(offers, 'open offer')}. "
            "A hint ranks the offers."
        )
