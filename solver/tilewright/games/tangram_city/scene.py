"""What to show of Tangram City: the board round by round, and the tiles' two sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from ...answers import Answer, Foul, Json, Status, describe, listed, plural
from ...geometry import MIRROR, SQUARES, Point, Shape, largest_rectangle
from ...scene import Colour, Mark, Panel, Patch, Rulers, Scene, Table
from .dealing import known_order
from .file import read_steps
from .position import FOUNTAIN, Position, Step
from .rules import City

_LEGEND: tuple[tuple[str, Colour], ...] = (("red", "red"), ("green", "green"), (FOUNTAIN, "sky"))


def draw(position: Position, answer: Answer | None) -> Scene:
    steps = position.steps
    if answer is not None and answer.placements is not None:
        steps = read_steps(position, answer.placements)
    city, foul = _legal_part(position, steps)
    if answer is not None and answer.details.get("move"):
        return _draw_hint(city, answer)
    if answer is not None and answer.goal == "largest-rectangle" and answer.status.has_layout:
        outline = Patch.of(largest_rectangle(set(city.built.squares)), "outline", "black")
        panel = _panel(
            position, [*_patches(position, city.steps), outline], caption=_given_up(city.steps)
        )
        return Scene(panels=(panel,), legend=_LEGEND, notes=(describe(answer, "plan", "square"),))
    if answer is None or foul or answer.status in (Status.INFEASIBLE, Status.UNKNOWN):
        panels: tuple[Panel, ...] = (_board_now(city, answer, foul),)
    else:
        panels = tuple(_rounds(city))
    notes = () if answer is None else (describe(answer, "plan"), *_summary(city, answer))
    return Scene(panels=panels, columns=min(3, len(panels)), legend=_LEGEND, notes=notes)


def draw_pieces(position: Position) -> Scene:
    panels = []
    for tile in position.tiles:
        flipped = MIRROR(tile.shape).at_origin().moved(0, tile.shape.size[1] + 1)
        patches = (
            Patch.of(tile.shape, colour="red", letter="R"),
            Patch.of(flipped, colour="green", letter="G"),
        )
        panels.append(Panel(patches, title=tile.name))
    area = plural(sum(tile.shape.area for tile in position.tiles), "square")
    note = f"{plural(len(position.tiles), 'tile')}, {area} in all: red as drawn, green flipped."
    return Scene(panels=tuple(panels), notes=(note,))


def draw_deal(position: Position) -> Scene:
    """To play from: the board, and each round's tiles in their order."""
    order, panels = known_order(position), [Panel(tuple(_patches(position, position.steps)))]
    for round_ in range(len(position.rounds)):
        cards, patches, left = [order[at] for at in position.places_in(round_)], [], 0
        for card in cards:
            shape = position.tile_named[card].shape
            patches.append(Patch.of(shape.moved(0, left), colour="red"))
            left += shape.size[1] + 1
        panels.append(Panel(tuple(patches), title=f"Round {round_ + 1}", caption=", ".join(cards)))
    return Scene(panels=tuple(panels))


def _legal_part(position: Position, steps: Sequence[Step]) -> tuple[City, Step | None]:
    """The city before the first illegal step, and that step."""
    city = City.of(position, ())
    for step in steps:
        try:
            city.take(step)
        except Foul:
            return city, step
    return city, None


def _panel(position: Position, patches: list[Patch], title: str = "", caption: str = "") -> Panel:
    return Panel(tuple(patches), title=title, caption=caption, rulers=Rulers.of(position.board))


def _patches(position: Position, steps: Sequence[Step], new_from: int = 0) -> Iterator[Patch]:
    """The board and what is on it. Tiles laid before step `new_from` are faint and unnamed."""
    yield Patch.of(position.board, "ground")
    for printed, shape in position.start.items():
        if shape:
            yield Patch.of(shape, "faint", printed, letter=printed[0])
    for number, (piece, shape, side) in enumerate(steps):
        if not shape:
            continue
        colour, letter = side or "sky", (side or FOUNTAIN)[0]
        if number < new_from:
            yield Patch.of(shape, "faint", colour, letter=letter)
        else:
            yield Patch.of(
                shape, "piece", colour, label=piece if side else "", letter=letter.upper()
            )


def _rounds(city: City) -> Iterator[Panel]:
    position, first = city.position, 0
    for number, cards in enumerate(position.rounds):
        steps = city.steps[: first + cards + 1]
        if len(steps) == first > 0:
            return
        patches = [replace(patch, label="") for patch in _patches(position, steps, first)]
        title = f"Round {number + 1}"
        if number < len(city.rectangles):
            patches.append(Patch.of(city.rectangles[number], "outline", "black"))
            title += f": {plural(len(city.rectangles[number].parts), 'point')}"
        yield _numbered(_panel(position, patches, title=title), steps[first:])
        if number == len(city.rectangles):
            return
        first = len(steps)


def _numbered(panel: Panel, steps: Sequence[Step]) -> Panel:
    """A number stays inside one square, where a name would shrink or cross the rectangle."""
    tiles = dict(enumerate((step for step in steps if step.side), 1))
    marks = tuple(Mark(_spot_on(it.shape), str(number), "white") for number, it in tiles.items())
    names = ", ".join(f"{number} {_tile_in_words(step)}" for number, step in tiles.items())
    return replace(panel, marks=marks, caption=". ".join(filter(None, (names, _given_up(steps)))))


def _tile_in_words(step: Step) -> str:
    """In plain text, the number hides the colour of a tile that lies in one square."""
    return f"{step.piece} ({step.side})" if len(step.shape.parts) == 1 else step.piece


def _spot_on(shape: Shape) -> Point:
    if shape.squares:
        return shape.squares[0]
    downs, acrosses = zip(*SQUARES.polygon(shape.parts[0]), strict=True)
    return fmean(downs), fmean(acrosses)


def _board_now(city: City, answer: Answer | None, foul: Step | None) -> Panel:
    patches = [*_patches(city.position, city.steps)]
    evidence = answer.reason.data if answer and answer.reason else {}
    if foul and foul.shape and foul.shape.overlaps(city.position.board):
        patches.append(Patch.of(foul.shape & city.position.board, "outline", "black"))
    elif "cell" in evidence and tuple(evidence["cell"]) in city.position.board.masks:
        patches.append(Patch.of(Shape.from_squares([tuple(evidence["cell"])]), "outline", "black"))
    elif answer is None and (rectangle := largest_rectangle(set(city.built.squares))):
        patches.append(Patch.of(rectangle, "outline", "black"))
    return _panel(city.position, patches, caption=_given_up(city.steps))


def _given_up(steps: Sequence[Step]) -> str:
    names = [step.piece for step in steps if not step.shape]
    return f"Given up: {', '.join(names)}" if names else ""


def _summary(city: City, answer: Answer) -> Iterator[str]:
    if answer.value is None:
        return
    parts = city.parts
    colours = f"Red {parts['red']}, green {parts['green']}"
    if parts["rounds"]:
        yield f"Rectangles: {' + '.join(map(str, parts['rounds']))} = {sum(parts['rounds'])}."
    if (due := city.next) is None:
        board = "The board is fully built" if city.is_full else "The board has gaps"
        yield f"{board}, which earns {_bonus(parts['planning'], 'planning')}."
        yield f"{colours}, which earns {_bonus(parts['balance'], 'balance')}."
    else:
        cards = "a card not yet in the order" if due["hidden"] else listed(due["cards"], "or")
        yield f"{colours}. Next, in round {due['round']}: {cards}."


def _bonus(points: int, kind: str) -> str:
    return f"a {kind} bonus of {points}" if points else f"no {kind} bonus"


def draw_step(position: Position) -> Scene:
    """The board, with its last step pointed out."""
    panel = _last_step(position, position.steps)
    return Scene(panels=(replace(panel, caption=_given_up(position.steps[-1:])),), legend=_LEGEND)


def _last_step(position: Position, steps: Sequence[Step]) -> Panel:
    patches = [*_patches(position, steps, len(steps) - 1)]
    if steps[-1].shape:
        patches.append(Patch.of(steps[-1].shape, "outline", "black"))
    return _panel(position, patches)


def _draw_hint(city: City, answer: Answer) -> Scene:
    rows = tuple(
        (_in_words(city.position, other["move"]), f"{other['estimate']:.1f}")
        for other in answer.alternatives
    )
    advice = _in_words(city.position, answer.details["move"])
    return Scene(
        panels=(_last_step(city.position, city.steps),),
        legend=_LEGEND,
        table=Table(("Or else", "Expected total"), rows) if rows else None,
        notes=(f"{advice}. Expected total: {answer.estimate:.1f}.",),
    )


def _in_words(position: Position, move: Json) -> str:
    ((piece, shape, side),) = read_steps(position, [move])
    if not shape:
        return f"Give up {piece}"
    corners = {(row, column): f" {corner}" for row, column, corner in shape.halves}
    places = " ".join(
        f"({row},{column}{corners.get((row, column), '')})" for row, column in shape.masks
    )
    return f"Lay {piece}, {side} side up, on {places}" if side else f"Lay the fountain on {places}"
