"""Cards laid out as the arrays that the players' kernels read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import ONE, Ints, Word
from .....compiled.memo import new_memo
from ...position import Block, Placement, Position
from ...solve.lots import Lot, available
from ...solve.search.roofs import visible_notch_sets
from ...solve.search.strip import WINDOW, Places, studs_in_order
from .needs import (
    GROUND,
    IMPOSSIBLE,
    ROOF,
    WHOLE_BLOCK,
    Book,
    Frame,
    Meter,
    Outline,
    Place,
    Plan,
    price_plans,
)

MOST_SIZES = 31

_STEPS_A_CALL = 1 << 21
_SLOTS_FOR_A_CARD = 1 << 12
_MOST_SLOTS = 1 << 22
_BYTES_FOR_A_SLOT = 320
"""Eight times its size, since the number is rounded up and other threads have books too."""


class Blueprint:
    """One card: the places for each block, and the choices of notches that can be built."""

    def __init__(self, lot: Lot) -> None:
        self.lot = lot
        bare = studs_in_order(lot.bare)
        studs = [*bare, *(lot.card.cutout - lot.bare).squares]
        self.bare = (1 << len(bare)) - 1
        self.roofed = sum(1 << studs.index(stud) for stud in lot.roofed)
        # Where it stacks freely, every place is tried, and its level is settled when it is built.
        levels = (1, 2) if lot.notches else (lot.levels,)
        self._layers = [Places(lot, level, studs) for level in levels]
        self._list_places()
        self._notch_sets = visible_notch_sets(lot, studs) if lot.notches else np.zeros(1, Word)
        self.plans = Plan.array(0)
        self._is_priced = False

    def placement(self, number: int) -> Placement:
        """The place with this number in `places`."""
        layer: int = self.places["layer"][number]
        return self._layers[layer].placement(self._numbers[number])

    def price(self, budget: Budget) -> None:
        """Fill in `plans`, which stay empty if the card cannot be completed."""
        if self._is_priced:
            return
        plans = Plan.array(len(self._notch_sets))
        plans["notches"] = self._notch_sets
        slots = _SLOTS_FOR_A_CARD << max(self.bare.bit_length() - 16, 0) // 6
        book = book_of([self], slots)._replace(plans=plans)
        sizes = (1 << len(self.lot.blocks)) - 1
        work_through(len(plans), lambda first: price_plans(book, sizes, first), book, budget)
        plans = plans[np.argsort(plans["blocks"], kind="stable")]
        self.plans, self._is_priced = plans[plans["blocks"] < IMPOSSIBLE], True

    def _list_places(self) -> None:
        layers, blocks = self._layers, len(self.lot.blocks)
        block = np.concatenate([each.piece for each in layers])
        order = np.argsort(block, kind="stable")
        self._numbers = np.concatenate([np.arange(len(each)) for each in layers])[order]
        places = self.places = Place.array(len(block))
        places["block"] = block[order]
        places["mask"] = np.concatenate([each.masks(each.studs) for each in layers])[order]
        places["layer"] = np.repeat(range(len(layers)), list(map(len, layers)))[order]
        self.of_block = np.searchsorted(places["block"], np.arange(blocks + 1))
        self.reach = np.zeros((2, blocks), Word)
        np.bitwise_or.at(self.reach, (places["layer"], places["block"]), places["mask"])

        masks = places["mask"]
        if not self.lot.stacks_freely:  # a tiling lays each block from its first stud
            masks = np.where(places["layer"] == GROUND, masks & (~masks + ONE), masks)
        is_over = masks >> np.arange(WINDOW, dtype=Word)[:, None] & ONE == ONE
        in_layer = places["layer"] == np.array([GROUND, ROOF])[:, None, None]
        layer, stud, self.over = np.nonzero(is_over & in_layer)
        firsts = np.arange(WINDOW + 1) + WINDOW * np.array([[GROUND], [ROOF]])
        self.over_stud = np.searchsorted(layer * WINDOW + stud, firsts)


def blocks_in_play(position: Position) -> tuple[Block, ...]:
    """The blocks that the reserve has, as the kernels number them."""
    return tuple(sorted(available(position), key=lambda block: -block.studs))


def blueprint_of(position: Position, budget: Budget) -> Blueprint | None:
    """The blueprint of a lone card, or None if the players cannot complete it.

    With a `height` they build flat. Raises `OutOfTimeError`.
    """
    (card,), blocks = position.cards, blocks_in_play(position)
    if len(card.cutout.parts) > WINDOW or not 0 < len(blocks) <= MOST_SIZES:
        return None
    lot = Lot.of(replace(position, height=position.height and 1), card)
    blueprint = _blueprint(replace(lot, blocks=blocks))
    blueprint.price(budget)
    return blueprint if len(blueprint.plans) else None


_blueprint = lru_cache(maxsize=2_048)(Blueprint)


def book_of(blueprints: Sequence[Blueprint], slots: int = 0) -> Book:
    """The cards in one book, which only one thread may use at a time."""
    first_place = _firsts([len(each.places) for each in blueprints])
    first_over = _firsts([len(each.over) for each in blueprints])
    first_plan = _firsts([len(each.plans) for each in blueprints])
    cards = Outline.array(len(blueprints))
    cards["bare"] = [each.bare for each in blueprints]
    cards["roofed"] = [each.roofed for each in blueprints]
    cards["stacks_freely"] = [each.lot.stacks_freely for each in blueprints]
    cards["first_plan"], cards["end_of_plans"] = first_plan[:-1], first_plan[1:]
    slots = slots or 2 * _SLOTS_FOR_A_CARD << (len(blueprints) - 1).bit_length()
    studs = np.array([block.studs for block in blueprints[0].lot.blocks], np.int64)
    return Book(
        cards,
        np.concatenate([each.places for each in blueprints], dtype=Place.array(0).dtype),
        np.stack([each.of_block for each in blueprints]) + first_place[:-1, None],
        np.concatenate([each.over + first_place[n] for n, each in enumerate(blueprints)]),
        np.stack([each.over_stud for each in blueprints]) + first_over[:-1, None, None],
        np.stack([each.reach for each in blueprints]),
        studs,
        np.maximum(WHOLE_BLOCK // studs, 1),
        np.concatenate([each.plans for each in blueprints], dtype=Plan.array(0).dtype),
        new_memo(min(slots, _MOST_SLOTS), 4),
        Frame.array(WINDOW + 1),
        Meter(),
    )


def slots_for_a_long_run(blueprints: Sequence[Blueprint], budget: Budget) -> int:
    """With notches there are several times as many positions, and forgetting them is costly."""
    if not blueprints[0].lot.notches:
        return 0
    wanted = 16 * _SLOTS_FOR_A_CARD * len(blueprints)
    return 1 << max(min(wanted, budget.memory // _BYTES_FOR_A_SLOT), 2).bit_length()


def work_through(tasks: int, resume: Callable[[int], int], book: Book, budget: Budget) -> None:
    """Call a kernel that does tasks from the given one, and returns the first that it has not done.

    A task that runs out of steps starts again, and soon catches up since the memo is warm. Raises
    `OutOfTimeError`.
    """
    done, steps = 0, _STEPS_A_CALL
    while done < tasks:
        if budget.expired:
            raise OutOfTimeError
        book.meter.steps = steps
        before, done = done, resume(done)
        steps = _STEPS_A_CALL if done > before else steps + steps // 4


def _firsts(lengths: Sequence[int]) -> Ints:
    return np.cumsum([0, *lengths])
