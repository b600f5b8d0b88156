"""The reason why a position cannot be completed.

Most reasons come from solving a relaxed position again: with plenty of every block, with one card
alone, or with a few more of one block. The first relaxation that shows a cause is reported.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count

from ....answers import Budget, Reason, counted, listed, place_in_words
from ....bitboard import OutOfTimeError
from ..position import Position
from .completion import Completion
from .engines import (
    can_complete,
    find_completion,
    most_blocks_needed,
    studs_in_reserve,
    studs_needed,
)
from .in_turn import left_unbuilt
from .lots import available, lots_of

_SECONDS = 10.0
"""The time allowed for finding a more specific reason than "the search failed"."""
_MANY_STUDS = 12
"""When the reserve is short by more, no one block is to blame."""
_FEW_MORE = 3
_MOST_CARDS_RETRIED = 3


def explain(position: Position, completion: Completion, budget: Budget) -> Reason:
    """For a position that breaks no rule so far, and that `completion` proves impossible."""
    with suppress(OutOfTimeError):
        for reason in _reasons(position, budget.share(_SECONDS).quiet()):
            return reason
    searched = Reason("search", "every way to build was tried, and none fits the reserve")
    return next(chain(_too_few_studs(position), _priced_out(position, completion)), searched)


def explain_in_turn(position: Position, budget: Budget) -> Reason:
    """For cards on one reserve that cannot even be built one after another."""
    with suppress(OutOfTimeError):
        left = left_unbuilt(position, budget.share(_SECONDS).quiet())
        card = left.cards[0]
        alone = left.only(card)
        own = explain(alone, find_completion(alone, "auto", budget, is_any_enough=True), budget)
        how = "alone" if left.reserve == position.reserve else "once finished lots have returned"
        text = f"{card.name} cannot be built even {how}: {own.text}"
        return Reason(own.kind, text, {"card": card.name} | own.data)
    return Reason("search", "every order of the cards was tried, and none fits the reserve")


def _reasons(position: Position, budget: Budget) -> Iterator[Reason]:
    yield from _unreachable_studs(position)
    if studs_needed(position) - studs_in_reserve(position) > _MANY_STUDS:
        yield from _too_few_studs(position)
    yield from _unbuildable_cards(position, budget)
    yield from _essential_shortages(position, budget)
    yield from _too_few_studs(position)
    yield from _cards_that_fail_alone(position, budget)
    if len(position.cards) <= _MOST_CARDS_RETRIED:
        yield from _near_misses(position, budget)


def _with_plenty(position: Position, but: str = "") -> Position:
    """With as many of each block as the cards could take."""
    plenty = most_blocks_needed(position) + len(position.built)
    return position.with_stock({name: plenty for name in position.stock if name != but})


def _unreachable_studs(position: Position) -> Iterator[Reason]:
    for lot in lots_of(position):
        table = lot.table(lot.levels)  # the top level has every place that a lower one has
        reached = table.grid.shape(sorted(set(table.cells)))
        for stud in (lot.bare - reached).squares:
            where = place_in_words(stud) + position.on_card(lot.card.name)
            text = f"no block in the reserve reaches the stud at {where}"
            yield Reason("unreachable", text, {"card": lot.card.name, "cell": stud})


def _unbuildable_cards(position: Position, budget: Budget) -> Iterator[Reason]:
    """Cards that no reserve would complete."""
    for card in position.cards:
        if can_complete(_with_plenty(position.only(card)), budget):
            continue
        where, data = position.on_card(card.name), {"card": card.name}
        if needed := position.notches_on(card):
            notches = counted(needed, "visible notch", "visible notches")
            text = f"no build{where} leaves {notches} for upper blocks to cover"
            yield Reason("notches", text, data | {"needed": needed})
        else:
            yield Reason("cutout", f"no number of blocks fills the cut-outs{where}", data)


def _essential_shortages(position: Position, budget: Budget) -> Iterator[Reason]:
    """Blocks that are too few however many of the others there might be."""
    for name, left in position.stock.items():
        ample = _with_plenty(position, but=name)
        for needed in count(left):
            if can_complete(ample.with_stock({name: needed}), budget):
                break
        if needed > left:
            yield _shortage(position, name, needed, "")


def _cards_that_fail_alone(position: Position, budget: Budget) -> Iterator[Reason]:
    for card in position.cards if len(position.cards) > 1 else ():
        alone = position.only(card)
        if (completion := find_completion(alone, "auto", budget, is_any_enough=True)).added is None:
            own = explain(alone, completion, budget)
            text = f"{card.name} cannot be built even alone: {own.text}"
            yield Reason(own.kind, text, {"card": card.name} | own.data)


def _near_misses(position: Position, budget: Budget) -> Iterator[Reason]:
    for more in range(1, _FEW_MORE + 1):
        for name, left in position.stock.items():
            if can_complete(position.with_stock({name: left + more}), budget):
                yield _shortage(position, name, left + more, "with the other blocks as they are, ")


def _shortage(position: Position, name: str, needed: int, proviso: str) -> Reason:
    left = position.stock[name]
    text = f"{proviso}{_need(position)} {counted(needed, f'{name} block')}"
    data = {"piece": name, "needed": needed, "reserve": left}
    return Reason("shortage", f"{text}; the reserve has {counted(left)}", data)


def _too_few_studs(position: Position) -> Iterator[Reason]:
    needed, held = studs_needed(position), studs_in_reserve(position)
    if needed > held:
        text = f"{_need(position)} {counted(needed, 'stud')} covered; the reserve's blocks have"
        yield Reason("area", f"{text} {counted(held)}", {"needed": needed, "reserve": held})


def _priced_out(position: Position, completion: Completion) -> Iterator[Reason]:
    """The Farkas certificate in words, if the search gave one."""
    if completion.certificate is None:
        return
    (prices, needed), need = completion.certificate, _need(position)
    worth = sum(price * position.stock[name] for name, price in prices.items())
    if set(prices.values()) == {1}:
        text = f"{need} {needed} or more {listed(prices, 'or')} blocks; the reserve has {worth}"
    elif prices == {block.name: block.studs for block in available(position)}:
        text = f"{need} blocks of {needed} studs or more in all; the reserve's have {worth}"
    else:
        price_list = listed(f"{price} for a {name}" for name, price in prices.items())
        text = f"counting {price_list}, {need} {needed} or more; the reserve has {worth}"
    yield Reason("prices", text, {"prices": prices, "needed": needed, "reserve": worth})


def _need(position: Position) -> str:
    return "the card needs" if len(position.cards) == 1 else "the cards need"
