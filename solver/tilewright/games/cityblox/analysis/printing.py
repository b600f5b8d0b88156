"""City Blox on paper: cards to cut out, and their builds."""

from collections.abc import Sequence
from dataclasses import replace

from ....answers import Answer, Budget, counted, listed
from ....geometry.adjacency import neighbours
from ....protocol.printing import Hints, Printing, Printout
from ....scene import Panel, Scene
from ..file import read_layout
from ..position import Placement, Position
from ..scene import draw, draw_card, draw_pieces

_TASK = (
    "Cut out each card, and the white inside it.",
    "Build on the lot until the card fits down over your blocks, with its cut-out covered.",
    "Residences are green, schools yellow and supermarkets brown.",
    "The answers show the fewest blocks.",
)


def _printout(position: Position, answer: Answer, budget: Budget) -> Printout | None:
    if len(position.cards) > 1:
        return None
    back = draw(position, answer)
    back = replace(back, panels=_levels(back), legend=(), notes=back.notes[:1])
    task = [*_TASK, *_conditions(position), *_shortages(position)]
    return Printout(draw_card(position), back, _built(position), task)


def _unplayed(position: Position) -> Position:
    """Clean cards, with the whole box in the reserve."""
    box = tuple(block.in_box for block in position.blocks)
    return replace(position, built=(), returned=frozenset(), pile=None, reserve=box)


def _unlaid(position: Position, answer: Answer) -> list[Placement]:
    return [each for each in read_layout(position, answer.placements) if each not in position.built]


def _hint(position: Position, unlaid: Sequence[Placement], number: int, budget: Budget) -> Scene:
    """The lowest blocks come first, and of those, the ones that show least along the outline."""
    cutout = set(position.cards[0].cutout.squares)

    def order(block: Placement) -> tuple[int, int]:
        others = cutout.difference(block.shape.squares)
        beside = (place for stud in block.shape.squares for _, place, _ in neighbours(stud))
        return block.level, -sum(place in others for place in beside)

    clues = sorted(unlaid, key=order)[:number]
    shown = draw(replace(position, built=(*position.built, *clues)), None)
    return replace(shown, panels=_levels(shown), legend=(), notes=(), table=None)


def _levels(lot: Scene) -> tuple[Panel, ...]:
    """Without the card's name, which the booklet gives."""
    return tuple(
        replace(panel, title=f"level {level}" * (len(lot.panels) > 1), caption="", rulers=None)
        for level, panel in enumerate(lot.panels, 1)
    )


def _conditions(position: Position) -> tuple[str, ...]:
    if notches := position.notches_on(position.cards[0]):
        visible = counted(notches, "visible notch", "visible notches")
        return (f"Level {position.level}: two levels, with {visible}.",)
    if position.height is None:
        return ("Blocks may be stacked.",)
    if position.height == 1:
        return ("Build flat, on one level.",)
    return (f"You may build {position.height} levels high.",)


def _shortages(position: Position) -> list[str]:
    left = [
        counted(max(number, 0), block.name)
        for block, number in zip(position.blocks, position.reserve, strict=True)
        if number != block.in_box
    ]
    return [f"The reserve has {listed(left)}."] if left else []


def _built(position: Position) -> list[Scene]:
    if not position.built:
        return []
    return [Scene("Already built", _levels(draw(position, None)))]


def _pieces(position: Position) -> Scene:
    """The whole box, as each card of a booklet may have a reserve of its own."""
    pairs = zip(draw_pieces(position).panels, position.blocks, strict=True)
    return Scene(panels=tuple(replace(each, caption=f"× {block.in_box}") for each, block in pairs))


PRINTING = Printing(
    _printout,
    _pieces,
    unplayed=_unplayed,
    hints=Hints(_unlaid, _hint),
    noun="card",
    pitch=8,
    pitch_of="stud",
)
