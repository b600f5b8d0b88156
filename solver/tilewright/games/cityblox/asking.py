"""Where the checker and the solvers meet, so that neither need import the other.

A deck is taken card by card, and the checker sees what is built before any solver does. Unlike in
other games, a foul does not end the question: the solvers say which blocks to take off.
"""

from collections.abc import Iterator

from ...answers import Answer, Budget
from ...input import InputError
from ...protocol import Question
from .position import Position, for_each_card
from .rules import finished_cards, foul_in
from .solve import verbs
from .solve.stuck import fouled


def ask(position: Position, question: Question, budget: Budget) -> Answer:
    def ask_alone(alone: Position) -> Answer:
        done, cards = position.cards.index(alone.cards[0]), len(position.cards)
        budget.report(f"Card {done + 1} of {cards}", done / cards)
        return ask(alone, question, budget.quiet())

    if position.each:
        return for_each_card(position, ask_alone)
    if foul := foul_in(position):
        closed = position.returned & {card.name for card in finished_cards(position)}
        answer = fouled(position, foul, closed, budget)
    else:
        answer = verbs.answer(position, question, budget)
    last = list(position.last_in_pile)
    return answer.with_details(last_in_pile=last) if last else answer


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    if position.each and len(position.cards) > 1:
        cause = "builds are listed for one card, or for cards on one reserve"
        raise InputError(cause, "Pick a card with --card, or add --no-each.")
    if not foul_in(position):
        yield from verbs.solutions(position, question, budget)
