"""A simulated player's knowledge of one card: its moves, and the exact cost to go after each.

The costs come from the solver's pricing search, and are cached from game to game. A set of studs is
a bit mask, so a card may have at most 64. `sizes` is always the kinds of block that the reserve
still has: a player sees when a kind has run out, but does not count ahead.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .....geometry import Shape, Square
from ...position import Position
from ...solve.lots import Lot
from ...solve.search.covering import CoveringStrip
from ...solve.search.fewest import can_search
from ...solve.search.notched import NotchedStrip
from ...solve.search.pricing import IMPOSSIBLE, CostToGo
from ...solve.search.roofs import Roofing
from ...solve.search.strip import WINDOW, studs_in_order

Sizes = frozenset[str]

_STATES_KEPT = 1 << 14


class Move(NamedTuple):
    piece: str
    level: int
    mask: int
    shape: Shape


class Blueprint:
    def __init__(self, lot: Lot) -> None:
        self.lot = lot
        self.studs_of = {block.name: block.studs for block in lot.blocks}
        self._bare = studs_in_order(lot.bare)
        studs = [*self._bare, *(lot.card.cutout - lot.bare).squares]
        self._bit = {stud: 1 << number for number, stud in enumerate(studs)}
        self.bare, self.roofed = self._mask(self._bare), self._mask(lot.roofed)
        self._ground: dict[str, list[Move]] = defaultdict(list)
        # Where it stacks freely, every place is tried, and its level is settled when it is built.
        for move in self._moves(lot.levels if lot.stacks_freely else 1):
            self._ground[move.piece].append(move)
        self._uppers = self._moves(2) if lot.notches else []
        self._cost_to_go = lru_cache(maxsize=64)(self._cost_to_go_with)
        self.notch_plans = lru_cache(maxsize=64)(self._notch_plans)
        self.fitting = lru_cache(maxsize=_STATES_KEPT)(self._fitting)
        self.can_fill = lru_cache(maxsize=_STATES_KEPT)(self._can_fill)
        self.best_on_ground = lru_cache(maxsize=_STATES_KEPT)(self._best_on_ground)
        self.roofs_over = lru_cache(maxsize=_STATES_KEPT)(self._roofs_over)
        self.roof_needs = lru_cache(maxsize=_STATES_KEPT)(self._roof_needs)

    def _notch_plans(self, sizes: Sizes) -> dict[int, int]:
        """Each choice of notches that can be completed, and its fewest blocks."""
        notch_sets, roofs = [0], [0]
        if self.lot.notches:
            roofing = Roofing(self._with_only(sizes), self._bare)
            notch_sets = roofing.notch_sets.tolist()
            roofs = (
                np.where(roofing.menus, roofing.usages.sum(axis=1), IMPOSSIBLE).min(axis=1).tolist()
            )
        plans = zip(notch_sets, self._cost_to_go(sizes).needs(notch_sets), roofs, strict=True)
        return {
            notches: ground + roof for notches, ground, roof in plans if ground + roof < IMPOSSIBLE
        }

    def _fitting(self, taken: int, piece: str) -> list[Move]:
        """The places for a block, with those that cover the most bare studs first."""
        moves, bare = self._ground.get(piece, ()), self.bare & ~taken
        if not self.lot.stacks_freely:
            return [move for move in moves if not move.mask & taken]
        useful = (move for move in moves if move.mask & bare)
        return sorted(useful, key=lambda move: -(move.mask & bare).bit_count())

    def _can_fill(self, taken: int, sizes: Sizes) -> bool:
        """Whether the studs outside `taken` can be tiled, or covered if the card stacks freely."""
        has_single_stud = any(self.studs_of[piece] == 1 for piece in sizes)
        return has_single_stud or self._cost_to_go(sizes).needs([taken])[0] < IMPOSSIBLE

    def _best_on_ground(self, taken: int, sizes: Sizes) -> dict[str, tuple[int, list[Move]]]:
        """For each block: the least change that it makes to what level 1 needs, and where.

        Of those places, only the ones that cover the most bare studs are kept.
        """
        pieces = (block.name for block in self.lot.blocks if block.name in sizes)
        moves = [move for piece in pieces for move in self._fitting(taken, piece)]
        states = [taken, *((taken | move.mask) & self.bare for move in moves)]
        now, *after = self._cost_to_go(sizes).needs(states)
        bare = self.bare & ~taken
        best: dict[str, tuple[int, list[Move]]] = {}
        for needs, move in sorted(zip(after, moves, strict=True), key=lambda pair: pair[0]):
            if needs < IMPOSSIBLE:
                change, places = best.setdefault(move.piece, (needs - now, []))
                most = (places[0].mask if places else move.mask) & bare
                if needs - now == change and (move.mask & bare).bit_count() == most.bit_count():
                    places.append(move)
        return best

    def _roofs_over(self, notches: int, covered: int) -> list[Move]:
        """The upper blocks that cover an open notch, and would have something to rest on."""
        still_open, hollow = notches & ~covered, notches | self.roofed
        return [
            move
            for move in (self._uppers if still_open else ())
            if move.mask & still_open and not move.mask & covered and move.mask & ~hollow
        ]

    def _roof_needs(self, notches: int, covered: int, sizes: Sizes) -> int:
        """The fewest upper blocks that cover the notches which are still open."""
        still_open = notches & ~covered
        first, fewest = still_open & -still_open, IMPOSSIBLE if still_open else 0
        for move in self.roofs_over(notches, covered):
            if move.mask & first and move.piece in sizes and fewest > 1:
                fewest = min(fewest, 1 + self.roof_needs(notches, covered | move.mask, sizes))
        return fewest

    def _with_only(self, sizes: Sizes) -> Lot:
        blocks = tuple(block for block in self.lot.blocks if block.name in sizes)
        return replace(self.lot, blocks=blocks)

    def _cost_to_go_with(self, sizes: Sizes) -> CostToGo:
        if self.lot.stacks_freely:
            return CostToGo(CoveringStrip(self._with_only(sizes)))
        return CostToGo(NotchedStrip(replace(self._with_only(sizes), levels=1, notches=0)))

    def _mask(self, studs: Iterable[Square]) -> int:
        return sum(self._bit[stud] for stud in studs)

    def _moves(self, level: int) -> list[Move]:
        return [
            Move(block.piece, level, self._mask(block.shape.squares), block.shape)
            for block in self.lot.placements(level)
        ]


def blueprint_of(position: Position) -> Blueprint | None:
    """The blueprint of a lone card, or None if it is too large. A `height` means building flat."""
    plain = replace(position, height=position.height and 1, extra_notches=False)
    (card,) = position.cards
    if len(card.cutout.parts) > WINDOW or not can_search(plain):
        return None
    return _blueprint(Lot.of(plain, card))


_blueprint = lru_cache(maxsize=128)(Blueprint)
