"""New cards, by rejection sampling: the outline of a few blocks, piled up as a building is."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ....answers import Answer, Budget, Status
from ....bitboard import OutOfTimeError
from ....geometry import MIRROR, Shape
from ....grading import Grade
from ....input import InputError
from ....input.settings import read_positive
from ....input.words import choose
from ....protocol.analysis import Made
from ..asking import ask
from ..position import BLOCKS_OF_KIND, Card, Kind, Position
from ..solve.lots import available
from .changes import marks_of
from .measures import FEWEST_BLOCKS, difficulty_of
from .soundness import faults_of, fewest_blocks, from_the_box, identity_of, likenesses_of, plainest

NOUN = "card"

_MOST_BLOCKS = 16
_MOST_SIDE = 8
"""Of a cut-out, however large the lot."""
_ON_TOP = 0.6
"""The chance that a block goes on the building rather than beside it."""
_OVERHANGING = 0.4
"""The chance that it may jut out. Without that, two blocks make too few outlines for a deck."""
_MIRRORED = 0.3
"""The share of buildings that are made symmetric."""


@dataclass(frozen=True)
class Brief:
    box: Position
    kinds: tuple[Kind, ...]
    blocks: int | None
    known: frozenset[Hashable]
    """The marks of the file's own cards."""


def prepare(position: Position, options: Mapping[str, Any]) -> Brief:
    blocks = read_positive(options.get("blocks"), "blocks")
    if blocks and blocks > _MOST_BLOCKS:
        raise InputError(f"{blocks} blocks are past the limit of {_MOST_BLOCKS}", "Ask for fewer.")
    kinds = tuple(BLOCKS_OF_KIND)
    if "kind" in options:
        kinds = (choose(options["kind"], kinds, "kind of card"),)
    elif blocks:
        kinds = (min(kinds, key=lambda kind: abs(BLOCKS_OF_KIND[kind] - blocks)),)
    box = replace(from_the_box(position), pile=None)
    if not available(plainest(box)):
        raise InputError("the box has no blocks but corners", "Give some other block a count.")
    known = frozenset(mark for card in box.cards for mark in marks_of(box.only(card)))
    return Brief(box, kinds, blocks, known)


def make(brief: Brief, grade: Grade | None, budget: Budget) -> Made[Position] | None:
    random, budget = Random(budget.seed), replace(budget, seed=0)
    with suppress(OutOfTimeError):
        card = new_card(brief, random.choice(brief.kinds), random, budget)
        if card and is_sound(brief.box.only(card), budget):
            return graded(brief.box.only(card), budget)
    return None


def new_card(brief: Brief, kind: Kind, random: Random, budget: Budget) -> Card | None:
    """One attempt at a card that is unlike the file's own. Raises `OutOfTimeError`."""
    blocks = brief.blocks or BLOCKS_OF_KIND[kind]
    if (cutout := _building(brief.box, blocks, random, budget)) is None:
        return None
    card = Card(NOUN, kind, cutout, None if blocks == BLOCKS_OF_KIND[kind] else blocks)
    is_known = brief.known and not brief.known.isdisjoint(marks_of(brief.box.only(card)))
    return None if is_known else card


def is_sound(position: Position, budget: Budget) -> bool:
    """Raises `OutOfTimeError`."""
    return all(flag.kind == "note" for flag in faults_of(position, budget))


def graded(position: Position, budget: Budget) -> Made[Position] | None:
    """Raises `OutOfTimeError`."""
    answer = ask(position, FEWEST_BLOCKS, budget)
    if answer.status is not Status.OPTIMAL:
        return None
    if (difficulty := difficulty_of(position, answer, budget)) is None:
        return None
    identity, alike = identity_of(position), likenesses_of(position)
    return Made(position, identity, difficulty, answer, FEWEST_BLOCKS, likenesses=alike)


def renamed(position: Position, answer: Answer, name: str) -> tuple[Position, Answer]:
    position = replace(position, name=name, cards=(replace(position.cards[0], name=name),))
    blocks = [block | {"card": name} for block in answer.placements or ()]
    return position, replace(answer, placements=blocks)


def _building(box: Position, blocks: int, random: Random, budget: Budget) -> Shape | None:
    """A centred outline that needs so many blocks, made by dropping large ones and then smaller."""
    plain, room = plainest(box), (min(box.lot[0], _MOST_SIDE), min(box.lot[1], _MOST_SIDE))
    size_bias = random.uniform(0, 2) - max(blocks - 4, 0) / 3  # more blocks must be smaller
    weights = [block.studs**size_bias for block in available(plain)]
    picked = random.choices(available(plain), weights, k=3 * blocks)
    picked[:blocks] = sorted(picked[:blocks], key=lambda block: -block.studs)
    building, is_mirrored = Shape(), random.random() < _MIRRORED
    for block in picked:
        if grown := _grown(building, random.choice(block.forms), room, random):
            building = grown
        outline = building.at_origin()
        outline |= MIRROR(outline).at_origin() if is_mirrored else Shape()
        if outline and fewest_blocks(plain.only(Card(NOUN, None, outline)), budget) == blocks:
            rows, columns = outline.size
            return outline.moved((box.lot[0] - rows + 1) // 2, (box.lot[1] - columns) // 2)
    return None


def _grown(building: Shape, form: Shape, room: tuple[int, int], random: Random) -> Shape | None:
    """The building with a block dropped on it or beside it, or None if there is no room."""
    (_, left, _, right), width = building.bounds, form.size[1]
    overhang = width - 1 if random.random() < _OVERHANGING else 0
    on_top = list(range(left - overhang, right - width + 1 + overhang))
    beside = [left - width, right]
    random.shuffle(on_top)
    random.shuffle(beside)
    for column in on_top + beside if random.random() < _ON_TOP else beside + on_top:
        grown = building | _fallen(form, column, building)
        if grown.size[0] <= room[0] and grown.size[1] <= room[1]:
            return grown
    return None


def _fallen(form: Shape, column: int, building: Shape) -> Shape:
    """A block dropped down a column onto the building or the ground, which lies under row -1."""
    shape = form.moved(building.bounds[0] - form.size[0], column)
    while shape.bounds[2] < 0 and not shape.moved(1, 0).overlaps(building):
        shape = shape.moved(1, 0)
    return shape
