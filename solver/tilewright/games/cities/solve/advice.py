"""Which offer to take and where to place it, by the final score that each is expected to bring."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from ....answers import Answer, Budget, Json, Reason, Status
from ..assumptions import assumptions
from ..file.reading import read_layout
from ..order import in_order
from ..position import Items, Position
from ..rounds import why_closed
from ..words import items_in_words
from .outlook import Deals, Outlook, Supply
from .problem import Problem
from .turns import Turn, Turns

_PLAYOUTS = 64
"""For each offer."""
_HEATS = ((16, 12), (8, 16), (4, 32), (2, 48))
"""For the offer that leads: so many of its turns meet in so many more playouts."""
_STANDARD_ERRORS = 1.96


class Searcher(Protocol):
    def __call__(self, position: Position, budget: Budget) -> Answer:
        """What `best` answers."""


@dataclass
class _Choice:
    offer: int | None
    best_now: Answer
    turns: list[Turn]
    """Those worth a look, the most promising first."""
    outlook: Outlook | None = None
    """None if nothing is to come."""
    expected: float = -1
    margin: float = 0

    def try_out(self, turn: Turn, deals: Deals) -> None:
        """It goes first, unless another has done better in these deals."""
        assert self.outlook
        totals = self.outlook.totals(turn, deals)
        if totals.mean() >= self.expected:
            self.turns = [turn, *(other for other in self.turns if other != turn)]
            self.expected = float(totals.mean())
            self.margin = _STANDARD_ERRORS * float(totals.std(ddof=1)) / math.sqrt(len(totals))

    @property
    def worth(self) -> tuple[float, int]:
        return self.expected, self.best_now.details.get("achievement_points", 0)

    @property
    def figures(self) -> Json:
        return {"expected": round(self.expected, 1), "margin": round(self.margin, 1)}


def advise(position: Position, search: Searcher, budget: Budget, *, must_search: bool) -> Answer:
    """With no offer open, the hand is played as it is. Searches share the time that is left."""
    supply, deals = Supply(position), Deals(budget.seed << 32, _PLAYOUTS)
    offers: list[int | None] = [*range(len(position.offers))] or [None]
    choices = []
    for done, offer in enumerate(offers):
        budget.report("Weighing the offers", done / len(offers))
        share = budget.share(budget.remaining / (len(offers) - done)).quiet()
        choice = _choice(position, offer, supply, partial(search, budget=share), must_search)
        if choice.outlook:
            choice.try_out(choice.turns[0], deals)
        choices.append(choice)
    choices.sort(key=lambda choice: choice.worth, reverse=True)
    leader = choices[0]
    if not leader.turns:
        return leader.best_now
    if leader.outlook and len(leader.turns) > 1 and not budget.is_stopped:
        leader.try_out(_winner(leader.turns, leader.outlook, deals), deals)
    return _answer(position, choices)


def _choice(
    position: Position,
    offer: int | None,
    supply: Supply,
    search: Callable[[Position], Answer],
    must_search: bool,
) -> _Choice:
    if offer is not None and (why := why_closed(position, position.offers[offer])):
        return _Choice(offer, Answer(Status.INFEASIBLE, reason=Reason("taken", why)), [])
    taken = position.taking(offer)
    if len(taken.tiles) > math.prod(taken.size):
        return _Choice(offer, search(taken), [])
    turns = Turns(taken, supply.items)
    listed, are_all = turns.listed()
    if listed and are_all and not must_search:
        value, achieved = divmod(max(turn.rank for turn in listed), turns.problem.scale)
        best_now = Answer(Status.OPTIMAL, value=value, bound=value, engine="bitboard")
    elif (best_now := search(taken)).placements is None:
        return _Choice(offer, best_now, [])
    else:
        listed.append(turns.to(read_layout(taken, best_now.placements)))
        value, achieved = divmod(max(turn.rank for turn in listed), turns.problem.scale)
        status = Status.OPTIMAL if value == best_now.bound else Status.SOLVED
        best_now = replace(best_now, status=status, value=value)
    best_now = best_now.with_details(achievement_points=achieved)
    if (outlook := Outlook(turns, supply)).is_certain:
        best = max(listed, key=lambda turn: (turn.rank, turn.items_placed))
        return _Choice(offer, best_now, [best], expected=value)
    return _Choice(offer, best_now, _shortlist(listed), outlook)


def _shortlist(turns: list[Turn]) -> list[Turn]:
    """A turn that leaves an item unplaced must score more than all that place more."""
    kept, to_beat = [], -1
    for placed in sorted({turn.items_placed for turn in turns}, reverse=True):
        alike = [turn for turn in turns if turn.items_placed == placed]
        kept += [turn for turn in alike if turn.rank > to_beat]
        to_beat = max(to_beat, *(turn.rank for turn in alike))
    return sorted(kept, key=lambda turn: -turn.promise)[: _HEATS[0][0]]


def _winner(turns: list[Turn], outlook: Outlook, after: Deals) -> Turn:
    """By successive halving, in deals of their own."""
    sums, deals = dict.fromkeys(turns, 0), after
    for runners, playouts in _HEATS:
        deals = Deals(deals.first + deals.number, playouts)
        leaders = sorted(sums, key=lambda turn: -sums[turn])[:runners]
        sums = {turn: sums[turn] + int(outlook.totals(turn, deals).sum()) for turn in leaders}
    return max(sums, key=sums.__getitem__)


def _answer(position: Position, choices: list[_Choice]) -> Answer:
    leader = choices[0]
    taken, turn = position.taking(leader.offer), leader.turns[0]
    layout = turn.layout(taken)
    placing = in_order(
        position, layout, Items() if leader.offer is None else position.offers[leader.offer]
    )
    value, achieved = divmod(turn.rank, Problem(taken).scale)
    placements = [item.to_json() for item in layout]
    answer = replace(leader.best_now, status=Status.SOLVED, value=value, placements=placements)
    return answer.with_details(
        achievement_points=achieved,
        move=placing[0].to_json() if placing else None,
        placing=[item.to_json() for item in placing],
        offer=leader.offer,
        **leader.figures,
        offers=[_summary(position, each.offer, each) for each in choices if each.offer is not None],
        assumes=assumptions(taken, _PLAYOUTS),
    )


def _summary(position: Position, offer: int, choice: _Choice) -> Json:
    keys = ("status", "value", "bound", "achievement_points", "reason")
    figures = {key: value for key, value in choice.best_now.to_json().items() if key in keys}
    figures |= choice.figures if choice.turns else {}
    return {"offer": offer, "text": items_in_words(position.offers[offer]), **figures}
