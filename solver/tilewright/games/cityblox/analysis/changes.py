"""A small change that clears a card's flags, by generate and test.

Changed cards are tried nearest first, and each is solved. A card that must also be fair may need a
large change, so it is found by hill climbing on `race_turns`. Only a fixed number of cards are
tried, so there may be no result.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from ....answers import Budget
from ....protocol.analysis import Flag
from ..position import BLOCKS_OF_KIND, Card, Position
from ..rules import foul_in
from ..solve.engines import can_complete
from ..solve.in_turn import can_finish
from ..solve.lots import available
from .cutouts import Variants
from .race import race_turns, share_for_a_turn
from .soundness import faults_of, fewest_blocks, identity_of, likenesses_of, plainest

_MOST_SOLVED = 3_000
_MOST_RACED = 24
"""In each step of the climb."""
_MOST_STEPS = 8
_TRIES = 200
_NEAR_ENOUGH = 0.025
"""To the fair share, in a forecast. It leaves room for the forecast's error."""


class Standing(NamedTuple):
    card: Card
    edge: float
    """How much more than its fair share its holder won."""


def marks_of(position: Position) -> set[Hashable]:
    """Two cards that share any of these are alike."""
    return {identity_of(position), *likenesses_of(position)}


def can_be_built(position: Position, budget: Budget) -> bool:
    return not foul_in(position) and can_finish(position, budget)


@dataclass(frozen=True)
class Changes:
    position: Position
    """The card as its file has it."""
    flags: Sequence[Flag]
    is_taken: Callable[[Hashable], bool]
    """Whether another card has this mark."""
    budget: Budget

    def nearest(self, standing: Standing | None) -> Card | None:
        """A sound card, forecast to be fair where that can be had. Raises `OutOfTimeError`."""
        card = self.position.cards[0]
        is_first = standing is None or standing.card == card
        is_unsound = any(flag.kind != "unfair" for flag in self.flags)
        is_mislabelled = not self._needs_its_due(card)
        if is_first and is_mislabelled and not card.blocks:
            kinds = (replace(card, kind=kind) for kind in BLOCKS_OF_KIND if kind != card.kind)
            if relabelled := next(filter(self._is_sound, filter(self._needs_its_due, kinds)), None):
                return relabelled
        if standing and (fair := self._fair(standing)):
            return fair
        if is_first and is_unsound:
            return next(filter(self._is_sound, filter(self._needs_its_due, self._near(card))), None)
        return None

    def _fair(self, standing: Standing) -> Card | None:
        """Climb from neighbour to neighbour, until a sound one is forecast to win its share."""
        start, (card, edge) = self._turns(standing.card), standing
        if start is None:
            return None
        slope, seen = share_for_a_turn(self.position), {card}
        for _ in range(_MOST_STEPS):
            near = (it for it in self._near(card) if it not in seen and self._helps(card, it, edge))
            best = None
            for changed in islice(filter(self._needs_its_due, near), _MOST_RACED):
                seen.add(changed)
                if (turns := self._turns(changed)) is None:
                    continue
                forecast = standing.edge - slope * (turns - start)
                if abs(forecast) <= _NEAR_ENOUGH and self._is_sound(changed):
                    return changed
                if best is None or abs(forecast) < abs(best.edge):
                    best = Standing(changed, forecast)
            if best is None:
                break
            card, edge = best
        return None

    def _helps(self, card: Card, changed: Card, edge: float) -> bool:
        """At 1 and 1B, a card that wins too often must grow, and one that loses must shrink."""
        growth = len(changed.cutout.parts) - len(card.cutout.parts)
        return self.position.has_notch_rule or abs(edge) <= _NEAR_ENOUGH or growth * edge > 0

    def _turns(self, card: Card) -> float | None:
        alone = self.position.without(self.position.built).only(card)
        return race_turns(alone, self.budget, _TRIES)

    def _near(self, card: Card) -> Iterator[Card]:
        """The card with other cut-outs, nearest first."""
        variants = Variants(card.cutout, self.position.lot, self.budget)
        if card.blocks_due is None:
            cutouts = variants.of_any_shape()
        else:
            forms = [form for block in available(plainest(self.position)) for form in block.forms]
            cutouts = variants.of_blocks(forms, card.blocks_due)
        return (replace(card, cutout=cutout) for cutout in islice(cutouts, _MOST_SOLVED))

    def _needs_its_due(self, card: Card) -> bool:
        due = card.blocks_due
        return not due or fewest_blocks(plainest(self.position.only(card)), self.budget) == due

    def _is_sound(self, card: Card) -> bool:
        """Whether a changed card is rid of the flags. It may gain a note only if it had none."""
        changed, kinds = self.position.only(card), {flag.kind for flag in self.flags}
        if foul_in(changed) or any(map(self.is_taken, marks_of(changed))):
            return False
        if any("note" in kinds or flag.kind != "note" for flag in faults_of(changed, self.budget)):
            return False
        return can_complete(changed, self.budget) or not (
            "broken" in kinds or can_be_built(self.position, self.budget)
        )
