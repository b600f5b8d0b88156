"""Answering for every card alone."""

from collections.abc import Callable
from dataclasses import replace

from ....answers import Answer, Reason, Status, listed
from ..position import Position

_WORST_FIRST = (
    Status.ILLEGAL,
    Status.INFEASIBLE,
    Status.UNKNOWN,
    Status.SOLVED,
    Status.OPTIMAL,
    Status.COUNTED,
    Status.LEGAL,
)


def for_each_card(position: Position, ask: Callable[[Position], Answer]) -> Answer:
    """The answers as `cards`, under the worst status. A lone card's keys also stand at the top."""
    cards = {card.name: ask(position.only(card)) for card in position.cards}
    worst = min(cards.values(), key=lambda answer: _WORST_FIRST.index(answer.status))
    if len(cards) == 1:
        return worst.with_details(cards=cards)
    engines = {name for each in cards.values() for name in (each.engine or "").split("+") if name}
    summary = Answer(worst.status, engine="+".join(sorted(engines)) or None)
    if worst.reason is not None:
        names = [name for name, answer in cards.items() if answer.status is worst.status]
        fault = "cannot be completed" if worst.status is Status.INFEASIBLE else "broke a rule"
        reason = Reason("cards", f"{listed(names)} {fault}", {"cards": names})
        summary = replace(summary, reason=reason)
    return summary.with_details(cards=cards)
