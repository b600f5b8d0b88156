"""What to show of City Blox: each lot, level by level."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...answers import Answer, Json, Status, counted, describe, listed, place_in_words, plural
from ...geometry import Shape, Square
from ...scene import Arrow, Colour, Mark, Panel, Patch, Rulers, Scene, Table, own_colour
from .file import read_layout
from .position import CORNER, Card, Kind, Layout, Placement, Position
from .rules import SIDES, notches_of

_COLOURS: Mapping[str, Colour] = {
    "1x1": "green",
    "1x2": "sky",
    CORNER: "white",
    "2x2": "yellow",
    "2x3": "orange",
    "2x4": "blue",
}
"""The rulebook has white corners and yellow 2x2 blocks."""
_OTHER_COLOURS: tuple[Colour, ...] = ("purple", "brown")
_BUILT: Colour = "#6b7280"
_NOTCH: Colour = "red"
_LANDSCAPE: Mapping[Kind | None, Colour] = {
    "residence": "#6fb35a",
    "school": "#f2cf3a",
    "supermarket": "#b07d4f",
    None: "#aab0ba",
}
_MOST_LEVELS_ABREAST = 4
_HOW_TO_STACK = "Build from level 1 up. The blocks of lower levels are drawn faint."


def draw(position: Position, answer: Answer | None) -> Scene:
    if answer is not None and "cards" in answer.details and len(position.cards) > 1:
        return _draw_each(position, answer)
    layout = _layout(position, answer)
    cards = _in_order(position, answer, layout)
    lots = [list(_lot(position, card, layout, answer)) for card in cards]
    tallest = max(map(len, lots))
    return Scene(
        panels=tuple(panel for lot in lots for panel in lot),
        columns=min(tallest, _MOST_LEVELS_ABREAST) if tallest > 1 and len(lots) <= 3 else None,
        legend=_legend(position, layout),
        notes=() if answer is None else tuple(_notes(position, answer, layout)),
    )


def draw_pieces(position: Position) -> Scene:
    panels = (
        Panel(
            (Patch.of(block.shape, colour=_colour_of(position, block.name), studs=True),),
            title=block.name,
            caption=f"{max(position.stock[block.name], 0)} of {block.in_box} left",
            copies=max(position.stock[block.name], 0),
        )
        for block in position.blocks
    )
    return Scene(panels=tuple(panels))


def draw_card(position: Position) -> Scene:
    """The first card as it is printed: its cut-outs open, and a rim that holds it together."""
    card, (rows, columns) = position.cards[0], position.lot
    board = Shape.rectangle(rows + 2, columns + 2).moved(-1, -1) - card.cutout
    name = Mark((rows, (columns - 1) / 2), card.name[: 4 * columns], size=0.3)
    patch = Patch.of(board, colour=_LANDSCAPE[card.kind])
    return Scene(panels=(Panel((patch,), (name,), caption=card.kind or ""),))


def _colour_of(position: Position, piece: str) -> Colour:
    if piece in _COLOURS:
        return _COLOURS[piece]
    number = [name for name in position.block_named if name not in _COLOURS].index(piece)
    return _OTHER_COLOURS[number] if number < len(_OTHER_COLOURS) else own_colour(number)


def _draw_each(position: Position, answer: Answer) -> Scene:
    panels: list[Panel] = []
    legend: dict[tuple[str, Colour], None] = {}
    for card in position.cards:
        alone, own = position.only(card), answer.cards[card.name]
        scene = draw(alone, own)
        panels += scene.panels
        legend |= dict.fromkeys(scene.legend)
    rows = tuple(
        (card.name, card.kind or "", _verdict(position.only(card), answer.cards[card.name]))
        for card in position.cards
    )
    tally = Counter(own.status.value for own in answer.cards.values())
    summary = listed(f"{number} {status}" for status, number in tally.items())
    stacking = [_HOW_TO_STACK] if any(panel.continues for panel in panels) else []
    return Scene(
        panels=tuple(panels),
        legend=tuple(legend),
        table=Table(("card", "kind", "answer"), rows),
        notes=(f"Every card alone, at level {position.level}: {summary}.", *stacking),
    )


def _layout(position: Position, answer: Answer | None) -> Layout:
    if answer is None or answer.placements is None:
        return position.built
    return read_layout(position, answer.placements)


def _is_in_turn(answer: Answer | None) -> bool:
    return answer is not None and answer.status.has_layout and bool(answer.details.get("in_turn"))


def _in_order(position: Position, answer: Answer | None, layout: Layout) -> Sequence[Card]:
    """A plan in turn shows the cards in the order of building, the finished ones first."""
    if answer is None or not _is_in_turn(answer) or "move" in answer.details:
        return position.cards
    turns = _turns(position, layout)
    finished = [card for card in position.cards if card.name not in turns]
    return [*finished, *(position.card_named[name] for name in turns)]


def _turns(position: Position, layout: Layout) -> list[str]:
    """The cards that the layout adds to, in the order that it does."""
    return list(dict.fromkeys(block.card for block in Counter(layout) - Counter(position.built)))


def _behind_plan(position: Position, layout: Layout) -> Layout:
    """The built blocks, where there are planned ones to tell them from."""
    return position.built if set(layout) - set(position.built) else ()


def _legend(position: Position, layout: Layout) -> tuple[tuple[str, Colour], ...]:
    built = set(_behind_plan(position, layout))
    used = {block.piece for block in layout if block not in built}
    legend = [(name, _colour_of(position, name)) for name in position.block_named if name in used]
    if built:
        legend.append(("already built", _BUILT))
    if _has_notches(position, layout):
        legend.append(("notch (o)", _NOTCH))
    return tuple(legend)


def _has_notches(position: Position, layout: Layout) -> bool:
    """Whether to show notches, which is only at the levels that have a rule for them."""
    lots = ([block for block in layout if block.card == card.name] for card in position.cards)
    return position.has_notch_rule and any(notches_of(position, blocks) for blocks in lots)


def _lot(position: Position, card: Card, layout: Layout, answer: Answer | None) -> Iterator[Panel]:
    """A panel for each level that this card uses. Blocks that lie too high share the last."""

    def shown_on(level: int) -> int:
        return min(level, position.levels + 1)

    def colour(block: Placement) -> Colour:
        return _BUILT if block in built else _colour_of(position, block.piece)

    def faded(block: Placement) -> Colour:
        return "grey" if colour(block) == "white" else colour(block)  # or it would not show

    blocks = sorted(block for block in layout if block.card == card.name)
    pointed = list(_pointed_at(position, card, answer)) if answer else []
    built = set(_behind_plan(position, layout))
    lot = Shape.rectangle(*position.lot)
    tint = "grey" if blocks else _LANDSCAPE[card.kind]  # or bare studs would look like blocks
    ground = (
        Patch.of(lot - card.cutout, "optional", letter="."),
        Patch.of(card.cutout, "ground", tint, letter="#", studs=True),
    )
    levels = sorted({1, *(shown_on(block.level) for block in blocks)})
    uppermost: dict[Square, Placement] = {}
    for level in levels:
        own = [block for block in blocks if shown_on(block.level) == level]
        beneath = sorted(set(uppermost.values()))
        patches = (
            *ground,
            *(Patch.of(block.shape, "faint", faded(block)) for block in beneath),
            *(Patch.of(block.shape, colour=colour(block), studs=True) for block in own),
            *(Patch.of(at, "outline", "red") for on, at in pointed if shown_on(on) == level),
        )
        uppermost |= {stud: block for block in own for stud in block.shape.squares}
        panel = Panel(
            patches,
            title=f"{card.name}, level {level}" if len(levels) > 1 else card.name,
            caption=card.kind or "" if level == 1 else "",
            rulers=Rulers.of(lot),
            continues=level > 1,
        )
        has_notches = level == 1 and position.has_notch_rule
        yield _with_notches(position, panel, blocks) if has_notches else panel


def _with_notches(position: Position, panel: Panel, blocks: Sequence[Placement]) -> Panel:
    notches = notches_of(position, blocks)
    arrows = tuple(
        _line_of_sight(position, notch, sides) for notch, sides in notches.items() if sides
    )
    return replace(panel, marks=tuple(Mark(notch, "o", _NOTCH) for notch in notches), arrows=arrows)


def _line_of_sight(position: Position, notch: Square, sides: Sequence[str]) -> Arrow:
    """The line to a notch from the nearest side that sees it."""
    (row, column), (rows, columns) = notch, position.lot
    studs = {"top": row, "right": columns - 1 - column, "bottom": rows - 1 - row, "left": column}
    side = min(sides, key=studs.__getitem__)
    down, right = SIDES[side]
    start = max(studs[side] + 0.5, 1.2)
    return Arrow(tuple((row + down * far, column + right * far) for far in (start, 0.4)))


def _pointed_at(position: Position, card: Card, answer: Answer) -> Iterator[tuple[int, Shape]]:
    """What to outline, and on which level."""
    entries = answer.details.get("remove") or [answer.details.get("move")]
    for block in read_layout(position, [entry for entry in entries if entry]):
        if block.card == card.name:
            yield block.level, block.shape
    evidence: Json = answer.reason.data if answer.reason else {}
    cells = [evidence["cell"]] if "cell" in evidence else evidence.get("cells")
    if answer.reason and answer.reason.kind == "overlap":
        cells = evidence["cells"]
    if cells and evidence.get("card") == card.name:
        yield evidence.get("level", 1), Shape.from_squares((row, column) for row, column in cells)


def _notes(position: Position, answer: Answer, layout: Layout) -> Iterator[str]:
    yield _verdict(position, answer)
    for name in answer.details.get("last_in_pile", ()):
        yield f"The reserve has no {name}, so the one in the pile is counted as the last."
    if any(block.level > 1 for block in layout) and not position.has_notch_rule:
        yield _HOW_TO_STACK
    if _has_notches(position, layout):
        yield (
            "A notch (o) is a gap on level 1, roofed by a block above."
            " Its arrow shows where to look in from."
        )
        for card in position.cards:
            blocks = [block for block in layout if block.card == card.name]
            for notch, sides in notches_of(position, blocks).items():
                seen = f"seen from the {listed(sides)}" if sides else "hidden"
                yield f"Notch at {place_in_words(notch)}{position.on_card(card.name)}: {seen}."
    if removed := read_layout(position, answer.details.get("remove", [])):
        blocks_named = listed(position.in_words(block) for block in removed)
        yield f"Take off {counted(len(removed), 'block')}: {blocks_named}."
    if (stacked := answer.details.get("stacked")) is not None:
        yield (
            "Two levels would do: allow a height of 2." if stacked else "Two levels would not help."
        )
    if (in_turn := answer.details.get("in_turn")) is not None and len(position.cards) > 1:
        if _is_in_turn(answer):
            order = "" if "move" in answer.details else ", then ".join(_turns(position, layout))
            is_undecided = "together" in answer.details
            why = "were not found to" if is_undecided else "cannot"
            yield (
                f"The cards {why} stand together, so build one after another, and return each"
                f" finished lot's blocks{f': {order}' if order else ''}."
            )
        elif not answer.status.has_layout:
            yield f"The cards {'can' if in_turn else 'cannot even'} be built one after another."
    if flat := _flat_build(answer):
        yield flat


def _flat_build(answer: Answer) -> str | None:
    """A caption: that stacked builds were left out, or how many blocks stacking saves."""
    if answer.details.get("flat_only"):
        return "This is of flat builds only. Give a height to include stacked ones."
    if "flat" not in answer.details or answer.status is not Status.OPTIMAL:
        return None
    if answer.flat is None:
        return "No flat build is possible."
    return f"A flat build takes {answer.flat}." if answer.flat != answer.value else None


def _verdict(position: Position, answer: Answer) -> str:
    if "move" in answer.details:
        return _advice(position, answer)
    if answer.status.has_layout and answer.value and answer.bound in (None, answer.value):
        added = Counter(_layout(position, answer)) - Counter(position.built)
        used = Counter(block.piece for block in added)
        parts = listed(
            counted(used[name], name, name if name[-1:].isdigit() else "")
            for name in reversed(list(position.stock))
            if used[name]
        )
        blocks = plural(answer.value, "more block" if position.built else "block")
        word = "Optimal" if answer.status is Status.OPTIMAL else "Solved"
        return f"{word}: {blocks} ({parts}){', one card after another' * _is_in_turn(answer)}."
    noun = "flat build" if answer.details.get("flat_only") else "build"
    return describe(answer, noun, "more block" if position.built else "block")


def _advice(position: Position, answer: Answer) -> str:
    needed = counted(int(answer.value or 0), "more block")
    if answer.move is None:
        return (
            f"Pass: nothing in the pile helps. It takes {needed}." if answer.value else "Complete."
        )
    (move,) = read_layout(position, [answer.move])
    rest = f"Then it takes {needed}." if answer.value else "That completes it."
    return f"Build {position.in_words(move)}, as outlined. {rest}"
