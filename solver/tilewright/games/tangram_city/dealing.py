"""The cards: which have come up, which are in view, and shuffling the rest.

The file, the scene, the solvers and the analysis share this. The checker keeps its own account.
"""

import random
from collections.abc import Iterable
from dataclasses import replace

from ...answers import listed, plural
from ...input import InputError
from .position import FOUNTAIN, HIDDEN, Laid, Position, Step

MOST_PLAYERS = 5


def known_order(position: Position) -> list[str]:
    """Every place in the order, with the played cards where they were played."""
    order = [*position.order, *[HIDDEN] * (position.cards - len(position.order))]
    for place, card in enumerate(played_cards(position)[: position.cards]):
        if card in order[place:]:
            order[order.index(card, place)] = order[place]
        elif HIDDEN in order[place:]:
            order[order.index(HIDDEN, place)] = order[place]
        order[place] = card
    return order


def played_cards(position: Position) -> list[str]:
    return [step.piece for step in position.steps if step.piece != FOUNTAIN]


def unseen_cards(position: Position) -> list[str]:
    seen = {*position.order, *played_cards(position)}
    return [tile.name for tile in position.tiles if tile.name not in seen]


def filled(position: Position, cards: Iterable[str]) -> Position:
    """The position with `cards` in its hidden places."""
    supply = iter(cards)
    order = [next(supply, HIDDEN) if card == HIDDEN else card for card in known_order(position)]
    return replace(position, order=tuple(order))


def dealt(position: Position, seed: int) -> Position:
    """Shuffle the unseen cards into the order. A whole order is dealt afresh, but for its past."""
    require_whole_deck(position)
    if HIDDEN not in known_order(position):
        position = replace(position, order=())
    if len(set(played := played_cards(position))) < len(played):
        return position  # the rule checker names the repeated card
    cards = unseen_cards(position)
    random.Random(seed).shuffle(cards)
    return filled(position, cards)


def in_view(position: Position, players: int = 1) -> Position:
    """What the first player knows of a whole deal before the next step.

    Alone, a round's first two cards are open. In company one is open, and the player holds or
    shares another. The start marker begins with this player and moves on each round.
    """
    round_, place = position.turns_left[0]
    places = position.places_in(round_)
    if place is None or round_ == len(position.rounds) - 1:
        seen = set(range(places.stop))
    else:
        hands, seat = places[1:][-players:], -round_ % players
        other = _held_by(seat, players, hands) if players > 1 and hands else places.start + 1
        seen = {*range(place + 1), other}
    order = known_order(position)[: places.stop]
    return replace(
        position, order=tuple(card if at in seen else HIDDEN for at, card in enumerate(order))
    )


def _held_by(seat: int, players: int, hands: range) -> int:
    """The place of a seat's card, with seats counted clockwise from the start marker.

    Where there are fewer cards than players, neighbours share one, the last seats first.
    """
    seats_after = players - 1 - seat
    return hands[-1 - seats_after * len(hands) // players]


def without_foresight(position: Position) -> Position:
    """An order that runs past this round is a deal, not a view: keep what a lone player sees."""
    places = position.places_in(position.turns_left[0].round)
    is_view = all(card == HIDDEN for card in position.order[places.stop :])
    return position if is_view else in_view(position)


def steps_laying(position: Position, laid: Laid) -> list[Step]:
    """The steps to the end of the game that lay these pieces and give up the rest.

    Unseen tiles take the hidden places, those that are laid first.
    """
    step_for = {round_ if step.piece == FOUNTAIN else step.piece: step for round_, step in laid}
    unseen = sorted(unseen_cards(position), key=lambda card: card not in step_for)
    order = filled(position, unseen).order
    return [
        step_for.get(round_, Step(FOUNTAIN))
        if place is None
        else step_for.get(order[place], Step(order[place]))
        for round_, place in position.turns_left
    ]


def require_whole_deck(position: Position) -> None:
    if (missing := position.cards - len(position.tiles)) > 0:
        raise InputError(
            f"{plural(missing, 'tile is', 'tiles are')} missing: the rounds take "
            f"{plural(position.cards, 'card')}, and the file has "
            f"{plural(len(position.tiles), 'tile')}",
            "Draw the rest, or shorten the rounds.",
            key=("tiles",),
            kind="too-few-tiles",
            data={"cards": position.cards, "tiles": len(position.tiles)},
        )


def require_whole_order(position: Position, verb: str = "best") -> None:
    require_whole_deck(position)
    if HIDDEN in known_order(position):
        raise InputError(
            f"{verb} needs the whole order, which is missing {listed(unseen_cards(position))}",
            "Complete it in the file or with --order, shuffle with --deal SEED, or ask for a hint.",
            key=("order",),
        )
