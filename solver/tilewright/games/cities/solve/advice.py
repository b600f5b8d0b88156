"""The hint: which offer to take and where to place it, by flat Monte Carlo search.

Each offer is valued by playouts of its most promising turn. The turns of the best offer then
compete by successive halving: see Karnin, Koren and Somekh, "Almost Optimal Exploration in
Multi-Armed Bandits" (2013). A face-down offer is valued by its mean over the possible draws.

Limits: it looks one turn ahead, and its values are estimates with the limits of `playouts.py`.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Protocol

import numpy as np

from ....answers import Answer, Budget, Json, Reason, Status
from ....compiled.bits import Ints
from ..assumptions import assumptions
from ..file.reading import read_layout
from ..order import in_order
from ..position import Items, Position
from ..rounds import why_closed
from ..words import items_in_words
from .draws import possible_draws, systematic_sample
from .playouts import Deals, DrawPool, Playouts
from .problem import Problem
from .turns import Turn, TurnGenerator

_PLAYOUTS = 64
"""The playouts that value each offer."""
_HALVING_ROUNDS = ((16, 12), (8, 16), (4, 32), (2, 48))
"""For each round of successive halving: how many turns are left, and the playouts of each."""
_STANDARD_ERRORS = 1.96


class Searcher(Protocol):
    def __call__(self, position: Position, budget: Budget) -> Answer:
        """What `best` answers."""


@dataclass
class _Choice:
    offer: int | None
    best_now: Answer
    turns: list[Turn]
    """The shortlist, with the most promising turn first."""
    playouts: Playouts | None = None
    """None if nothing is to come."""
    expected: float = -1
    margin: float = 0
    outcome: Position | None = None
    """If the offer is face down, the position after one of the things that it may be."""

    def try_out(self, turn: Turn, deals: Deals) -> None:
        """Play out a turn, and put it first unless another has done better in these deals."""
        assert self.playouts
        totals = self.playouts.totals(turn, deals)
        if totals.mean() >= self.expected:
            self.turns = [turn, *(other for other in self.turns if other != turn)]
            self.expected, self.margin = _mean_and_margin(totals)

    @property
    def worth(self) -> tuple[float, int]:
        return self.expected, self.best_now.details.get("achievement_points", 0)

    @property
    def figures(self) -> Json:
        return {"expected": round(self.expected, 1), "margin": round(self.margin, 1)}


def advise(position: Position, search: Searcher, budget: Budget, *, must_search: bool) -> Answer:
    """A turn under way is finished first, since taking an offer would lose what is in hand."""
    rank = partial(_ranked, search=search, must_search=must_search)
    offers = range(len(position.offers))
    if drawn := [offer for offer in offers if position.offers[offer].is_drawn]:
        choices = rank(position, drawn, budget)
        return _answer(position, choices[0], choices)
    if offers and position.is_mid_turn:
        (hand,) = rank(position, [None], budget.share(budget.remaining / 2).quiet())
        if hand.turns and hand.turns[0].moves:
            after = replace(
                position.discarding(position.hand), placed=hand.turns[0].layout(position)
            )
            return _answer(position, hand, rank(after, offers, budget))
    choices = rank(position, offers or [None], budget)
    return _answer(position, choices[0], choices)


def _ranked(
    position: Position,
    offers: Sequence[int | None],
    budget: Budget,
    search: Searcher,
    must_search: bool,
) -> list[_Choice]:
    """The offers, best first. `None` plays the hand as it is. They share the time that is left."""
    supply, deals = DrawPool(position), Deals(budget.seed << 32, _PLAYOUTS)
    choices = []
    for done, offer in enumerate(offers):
        budget.report("Weighing the offers", done / len(offers))
        share = budget.share(budget.remaining / (len(offers) - done)).quiet()
        search_within = partial(search, budget=share)
        choice = _choice(position, offer, supply, search_within, must_search=must_search)
        if offer is not None and position.offers[offer].hidden and choice.turns:
            choice = _over_the_pool(choice, position, supply, search_within, deals)
        elif choice.playouts:
            choice.try_out(choice.turns[0], deals)
        choices.append(choice)
    choices.sort(key=lambda choice: choice.worth, reverse=True)
    leader = choices[0]
    if leader.playouts and len(leader.turns) > 1 and not budget.is_stopped:
        leader.try_out(_successive_halving(leader.turns, leader.playouts, deals), deals)
    return choices


def _over_the_pool(
    unseen: _Choice,
    position: Position,
    supply: DrawPool,
    search: Callable[[Position], Answer],
    deals: Deals,
) -> _Choice:
    """The worth of a face-down offer: each thing that it may be is placed as an open offer is."""
    offer = unseen.offer
    assert offer is not None
    weigh = partial(_choice, offer=offer, supply=supply, search=search, is_a_guess=True)
    draws = possible_draws(position, supply.items, position.offers[offer].rows[0])
    example = position.revealing(offer, draws[0][0])
    if not (first := weigh(example)).turns:
        return first
    if first.playouts is None:
        worths = (chance * weigh(position.revealing(offer, it)).expected for it, chance in draws)
        expected, margin = round(math.fsum(worths), 9), 0.0
    else:
        totals, start = [], deals.first
        for items, number in systematic_sample(draws, deals.number, Random(deals.first).random()):
            seen = weigh(position.revealing(offer, items))
            assert seen.playouts
            totals.append(seen.playouts.totals(seen.turns[0], Deals(start, number)))
            start += number
        expected, margin = _mean_and_margin(np.concatenate(totals))
    return _Choice(
        offer, unseen.best_now, unseen.turns, None, expected, margin, example.taking(offer)
    )


def _mean_and_margin(totals: Ints) -> tuple[float, float]:
    standard_error = float(totals.std(ddof=1)) / math.sqrt(len(totals))
    return float(totals.mean()), _STANDARD_ERRORS * standard_error


def _choice(
    position: Position,
    offer: int | None,
    supply: DrawPool,
    search: Callable[[Position], Answer],
    *,
    must_search: bool = False,
    is_a_guess: bool = False,
) -> _Choice:
    """An offer with its shortlist of turns. A guess at a face-down offer skips the exact search."""
    if offer is not None and (why := why_closed(position, position.offers[offer])):
        return _Choice(offer, Answer(Status.INFEASIBLE, reason=Reason("taken", why)), [])
    taken = position.taking(offer)
    if len(taken.tiles) > math.prod(taken.size):
        return _Choice(offer, search(taken), [])
    turns = TurnGenerator(taken, supply.items)
    listed, are_all = turns.listed()
    if listed and (are_all or is_a_guess) and not must_search:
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
    if (playouts := Playouts(turns, supply)).is_certain:
        best = max(listed, key=lambda turn: (turn.rank, turn.items_placed))
        return _Choice(offer, best_now, [best], expected=value)
    return _Choice(offer, best_now, _shortlist(listed), playouts)


def _shortlist(turns: list[Turn]) -> list[Turn]:
    """The most promising turns. One that places fewer items must score more than all the others."""
    kept, to_beat = [], -1
    for placed in sorted({turn.items_placed for turn in turns}, reverse=True):
        alike = [turn for turn in turns if turn.items_placed == placed]
        kept += [turn for turn in alike if turn.rank > to_beat]
        to_beat = max(to_beat, *(turn.rank for turn in alike))
    return sorted(kept, key=lambda turn: -turn.heuristic)[: _HALVING_ROUNDS[0][0]]


def _successive_halving(turns: list[Turn], playouts: Playouts, after: Deals) -> Turn:
    """The best turn. Fresh deals keep the choice from biasing the estimate that is reported."""
    sums, deals = dict.fromkeys(turns, 0), after
    for runners, number in _HALVING_ROUNDS:
        deals = Deals(deals.first + deals.number, number)
        leaders = sorted(sums, key=lambda turn: -sums[turn])[:runners]
        sums = {turn: sums[turn] + int(playouts.totals(turn, deals).sum()) for turn in leaders}
    return max(sums, key=sums.__getitem__)


def _answer(position: Position, leader: _Choice, choices: list[_Choice]) -> Answer:
    if not leader.turns:
        return leader.best_now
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
        assumes=assumptions(leader.outcome or taken, _PLAYOUTS, position.offers),
    )


def _summary(position: Position, offer: int, choice: _Choice) -> Json:
    keys = ("status", "value", "bound", "achievement_points", "reason")
    figures = {key: value for key, value in choice.best_now.to_json().items() if key in keys}
    figures |= choice.figures if choice.turns else {}
    if hidden := position.offers[offer].hidden:
        figures["hidden"] = hidden
    return {"offer": offer, "text": items_in_words(position.offers[offer]), **figures}
