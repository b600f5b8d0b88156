"""New cards: the outline of a few blocks, piled up as a building is."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ...answers import Budget, Status
from ...bitboard import OutOfTimeError
from ...game.analysis import Grade, Made, canonical
from ...geometry import MIRROR, Shape
from ...reading import InputError
from ...reading.settings import read_positive
from ...reading.words import choose
from .design import fewest_blocks, from_the_box, plainest
from .measures import FEWEST_BLOCKS, effort_of
from .parts import BLOCKS_OF_KIND, Card, Kind, Position
from .scene import draw_card
from .sites import available
from .solving import best

NOUN = "card"

_PITCH = 8.0
_PITCHES = (2, 30)
_MOST_BLOCKS = 16
_MOST_SIDE = 8
"""Of a cut-out, however large the lot."""
_MIRRORED = 0.3
"""The share of buildings that are made symmetric."""


@dataclass(frozen=True)
class Brief:
    box: Position
    kinds: tuple[Kind, ...]
    blocks: int | None
    pitch: float
    known: frozenset[Hashable]
    """The outlines of the file's own cards."""


def prepare(position: Position, options: Mapping[str, Any]) -> Brief:
    blocks = read_positive(options.get("blocks"), "blocks")
    if blocks and blocks > _MOST_BLOCKS:
        raise InputError(f"{blocks} blocks are past the limit of {_MOST_BLOCKS}", "Ask for fewer.")
    kinds = tuple(BLOCKS_OF_KIND)
    if "kind" in options:
        kinds = (choose(options["kind"], kinds, "kind of card"),)
    elif blocks:
        kinds = (min(kinds, key=lambda kind: abs(BLOCKS_OF_KIND[kind] - blocks)),)
    pitch = options.get("pitch", _PITCH)
    if not isinstance(pitch, int | float) or not _PITCHES[0] <= pitch <= _PITCHES[1]:
        raise InputError(f"the pitch is {pitch!r}", "Give from {} to {} mm.".format(*_PITCHES))
    box = replace(from_the_box(position), pile=None)
    if not available(plainest(box)):
        raise InputError("the box has no blocks but corners", "Give some other block a count.")
    known = frozenset(canonical([card.cutout]) for card in position.cards)
    return Brief(box, kinds, blocks, float(pitch), known)


def make(brief: Brief, grade: Grade | None, budget: Budget) -> Made | None:
    random = Random(budget.seed)
    kind = random.choice(brief.kinds)
    blocks = brief.blocks or BLOCKS_OF_KIND[kind]
    cutout = _building(brief.box, blocks, random)
    if cutout is None or (identity := canonical([cutout])) in brief.known:
        return None
    position, budget = brief.box.only(Card(NOUN, kind, cutout)), replace(budget, seed=0)
    try:
        if fewest_blocks(plainest(position), budget) != blocks:
            return None
        answer = best(position, FEWEST_BLOCKS, budget)
        if answer.status is not Status.OPTIMAL:
            return None
        difficulty = effort_of(position, answer, budget).difficulty
    except OutOfTimeError:
        return None
    front = draw_card(position)
    return Made(position, identity, difficulty, answer, FEWEST_BLOCKS, front, brief.pitch)


def renamed(position: Position, name: str) -> Position:
    return replace(position, name=name, cards=(replace(position.cards[0], name=name),))


def _building(box: Position, blocks: int, random: Random) -> Shape | None:
    """Blocks side by side on the ground, and smaller ones on those; centred on the lot."""
    rows, columns = (min(side, _MOST_SIDE) for side in box.lot)
    choices, taste = available(plainest(box)), random.uniform(0, 2)
    picked = random.choices(choices, [block.studs**taste for block in choices], k=blocks)
    building = Shape()
    for block in sorted(picked, key=lambda block: -block.studs):
        building |= _set_down(random.choice(block.forms), building, random)
    building = building.at_origin()
    if random.random() < _MIRRORED:
        building |= MIRROR(building).at_origin()
    height, width = building.size
    if height > rows or width > columns:
        return None
    return building.moved((box.lot[0] - height + 1) // 2, (box.lot[1] - width) // 2)


def _set_down(form: Shape, building: Shape, random: Random) -> Shape:
    """Let a block fall on the building or beside it. The ground lies under row -1."""
    (height, width), (top, left, _, right) = form.size, building.bounds
    beside = [left - width, right]
    on_top = list(range(left, right - width + 1))
    column = random.choice(on_top if on_top and random.random() < 0.6 else beside)
    shape = form.moved(top - height, column)
    while shape.bounds[2] < 0 and not shape.moved(1, 0).overlaps(building):
        shape = shape.moved(1, 0)
    return shape
