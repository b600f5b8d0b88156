"""The simulated players' policies: which block to take, where to build it, and what to take off.

`random` builds any block that fits, and `greedy` the one that fills the most studs. `planner` looks
one move ahead with the exact cost to go, and passes rather than need more blocks. No policy models
the other players or the piles to come.
"""

from collections.abc import Collection, Sequence
from random import Random
from typing import Literal, NamedTuple, get_args

from .blueprint import Move, Sizes
from .lot import PlayerLot

Policy = Literal["random", "greedy", "planner"]
POLICIES: tuple[Policy, ...] = get_args(Policy)

_MOST_PASSES = 3
"""Passes in a row, after which the planner takes a block that costs it a turn."""


class Choice(NamedTuple):
    lot: PlayerLot
    move: Move


class Removal(NamedTuple):
    lot: PlayerLot
    moves: Sequence[Move]


class Player:
    def __init__(
        self, policy: Policy, lots: Sequence[PlayerLot], sizes: Sizes, random: Random
    ) -> None:
        self.policy, self._random, self._passes = policy, random, 0
        self.lots = list(lots)
        """Those that it has not yet claimed."""
        for lot in lots:
            self._plan_notches(lot, sizes)

    def choose(self, offered: Collection[str], sizes: Sizes) -> Choice | None:
        """The player's choice among the offered blocks, or None to pass."""
        choice = self.favourite(offered, sizes)
        self._passes = 0 if choice else self._passes + 1
        return choice

    def favourite(self, offered: Collection[str], sizes: Sizes) -> Choice | None:
        """The same choice, without counting it as a turn."""
        if not self.lots:
            return None
        if self.policy == "planner":
            return self._most_useful(offered, sizes)
        pieces = list(offered)
        self._random.shuffle(pieces)
        return self._any_fit(pieces) if self.policy == "random" else self._largest_fit(pieces)

    def mend(self, sizes: Sizes) -> Removal | None:
        """The latest blocks on a lot that cannot be completed, if taking them off would help."""
        for lot in self.lots:
            if not lot.is_stuck(sizes):
                continue
            for kept in reversed(range(len(lot.built))):
                if not lot.is_stuck(sizes, without=lot.built[kept:]):
                    return Removal(lot, lot.built[kept:])
            if lot.blueprint.notch_plans(sizes.union(move.piece for move in lot.built)):
                return Removal(lot, lot.built[:])
        return None

    def take_off(self, removal: Removal, sizes: Sizes) -> None:
        """Remove blocks, and plan the notches again if the lot is then empty.

        `sizes` must include the blocks that come off.
        """
        removal.lot.take_off(removal.moves)
        if not removal.lot.built:
            self._plan_notches(removal.lot, sizes)

    def give_up(self, piece: str | None = None, lots: Sequence[PlayerLot] = ()) -> Removal | None:
        """A block to lose, of that size or from those lots if they are given."""
        removals = [
            Removal(lot, lot.with_those_above(move))
            for lot in lots or self.lots
            for move in lot.built
            if piece in (None, move.piece)
        ]
        if self.policy == "random":
            self._random.shuffle(removals)
            return min(removals, key=lambda removal: len(removal.moves), default=None)
        return min(removals, key=_loss, default=None)

    def _plan_notches(self, lot: PlayerLot, sizes: Sizes) -> None:
        plans = lot.blueprint.notch_plans(sizes)
        fewest = min(plans.values(), default=0)
        is_planner = self.policy == "planner"
        if good := [
            notches for notches, needs in plans.items() if needs == fewest or not is_planner
        ]:
            lot.leave(self._random.choice(good))

    def _any_fit(self, pieces: Sequence[str]) -> Choice | None:
        for piece in pieces:
            if fitting := [(lot, places) for lot in self.lots if (places := lot.places(piece))]:
                lot, places = self._random.choice(fitting)
                return Choice(lot, self._random.choice(places))
        return None

    def _largest_fit(self, pieces: Sequence[str]) -> Choice | None:
        """A block's first place covers the most, and lies snugly in a corner."""
        fitting = [
            Choice(lot, places[0])
            for piece in pieces
            for lot in self.lots
            if (places := lot.places(piece))
        ]
        self._random.shuffle(fitting)
        return min(fitting, key=lambda choice: _greedy_rank(*choice), default=None)

    def _most_useful(self, offered: Collection[str], sizes: Sizes) -> Choice | None:
        ranked = [
            ((change, _greedy_rank(lot, moves[0])), lot, moves)
            for lot in self.lots
            for change, moves in lot.best_places(sizes)
            if moves[0].piece in offered and (change <= 0 or self._passes >= _MOST_PASSES)
        ]
        if not ranked:
            return None
        top = min(rank for rank, _, _ in ranked)
        best = [Choice(lot, move) for rank, lot, moves in ranked if rank == top for move in moves]
        return self._random.choice(best)


def _greedy_rank(lot: PlayerLot, move: Move) -> tuple[int, int]:
    """Least for the move that fills the most studs, and then for the smallest block that does."""
    return -lot.gain(move), move.mask.bit_count()


def _loss(removal: Removal) -> tuple[int, int]:
    return len(removal.moves), removal.moves[0].mask.bit_count()
