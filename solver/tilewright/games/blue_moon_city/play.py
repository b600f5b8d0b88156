"""A whole turn at the table, and the cards that are drawn after it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from ...answers import Json, listed, plural
from ...gamekit.turns import steps_of
from ...input import InputError, at_key
from ...protocol import AfterMove
from .file import read_hand
from .position import Card, Dragon, Position
from .rules.checker import as_answered, played, summary
from .rules.turn import Turn


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    turn, steps = played(position, steps_of(move))
    with at_key("draw"):
        kept = _kept(position.hand, turn.hand)
        hand = read_hand([*map(str, kept), *_cards_in(options.get("draw", ()))])
    said = [summary(turn), *(step["text"] for step in steps), *_gains_in_words(turn)]
    if not turn.wins and (owed := turn.cards_due - (len(hand) - len(kept))) > 0:
        said.append(f"The hand still lacks {plural(owed, 'card')} that you draw.")
    return AfterMove(_after(turn, hand), " ".join(said))


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    return make(as_answered(position, answer), answer, options)


def _after(turn: Turn, hand: tuple[Card, ...]) -> Position:
    position, scales = turn.position, Counter(dict(turn.position.scales))
    for player, gain in turn.gains.items():
        if change := gain["scales"] - gain["scales_returned"]:
            scales[player] += change
    return replace(
        position,
        at=turn.here.name,
        hand=hand,
        buildings=tuple(
            replace(building, filled=tuple(turn.holders[building.name]))
            for building in position.buildings
        ),
        crystals=turn.crystals + turn.gains[position.you]["crystals"],
        offerings=position.offerings + turn.offerings,
        prices=position.prices[turn.offerings :],
        scales=tuple(scales.items()),
        dragons=tuple((it, turn.dragons[it].name) for it in get_args(Dragon) if it in turn.dragons),
    )


def _kept(hand: tuple[Card, ...], left: Counter[Card]) -> list[Card]:
    """The cards that are left, in the order in which they were held."""
    return [card for index, card in enumerate(hand) if hand[:index].count(card) < left[card]]


def _cards_in(draw: object) -> list[str]:
    if isinstance(draw, str):
        return [card for card in draw.split(",") if card.strip()]
    if not isinstance(draw, list | tuple):
        raise InputError(f"{draw!r:.60} is not a list of cards", 'Write "red 2,grey 1".')
    return list(map(str, draw))


def _gains_in_words(turn: Turn) -> list[str]:
    sentences = []
    for player, gain in turn.gains.items():
        units = (unit for unit in ("crystal", "card", "scale") if gain[f"{unit}s"])
        if won := [plural(gain[f"{unit}s"], unit) for unit in units]:
            returned = gain["scales_returned"]
            back = f", and hands back {plural(returned, 'scale')}" if returned else ""
            sentences.append(f"{player} gains {listed(won)}{back}.")
    return sentences
