"""Who plays, with which cards and which events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .....answers import Budget
from .....input import InputError, at_key
from .....input.settings import read_positive
from .....input.words import choose
from ...position import PILE, Position
from ..players.blueprint import Blueprint, blueprint_of
from ..players.policies import POLICIES, Policy

EVENTS = {
    "water-leak": 2,
    "lunch-break": 2,
    "storm": 1,
    "donation": 2,
    "double": 1,
    "hurricane": 1,
    "faulty-construction": 1,
    "subsidy": 1,
    "block-swap": 1,
}
"""The rules give the nine kinds and the total of twelve, but not this mix."""
TO_ALL = ("hurricane", "faulty-construction", "subsidy")

_MOST_PLAYERS = 4
_FOUR_PLANNERS: tuple[Policy, ...] = ("planner", "planner", "planner", "planner")
_MOST_OF_AN_EVENT = 1_000


@dataclass(frozen=True, eq=False)
class Lineup:
    box: Position
    """The cards that are dealt, with nothing built."""
    blueprints: tuple[Blueprint, ...]
    left_out: tuple[str, ...]
    """The cards that the players could not complete."""
    policies: tuple[Policy, ...]
    """By seat."""
    events: tuple[str, ...]

    @property
    def players(self) -> int:
        return len(self.policies)

    @property
    def pile_size(self) -> int:
        return 3 if self.players == 3 else PILE

    def takers(self, setter: int) -> list[int]:
        """The seats in the order in which they take from a pile."""
        round_the_table = [(setter + step) % self.players for step in range(self.players)]
        return round_the_table * (2 if self.players == 2 else 1)


def prepare(position: Position, options: Mapping[str, Any]) -> Lineup:
    policies = [choose(word, POLICIES, "policy") for word in _words(options.get("policy", ()))]
    players = read_positive(options.get("players"), "players")
    players = players or (len(policies) if len(policies) > 1 else _MOST_PLAYERS)
    if not 2 <= players <= _MOST_PLAYERS:
        raise InputError(f"City Blox is not a game for {players}", "Give 2, 3 or 4 players.")
    if len(policies) not in (0, 1, players):
        cause = f"there are {len(policies)} policies for {players} players"
        raise InputError(cause, "Give one for all, or one for each seat.")
    seats = policies if len(policies) > 1 else (policies or ["planner"]) * players
    lineup = line_up(position, Budget(), seats, _words(options.get("events", ())))
    if not lineup.blueprints:
        cause = f"no card of up to 64 studs can be completed at level {position.level}"
        raise InputError(cause, "See why with solve --each.")
    return lineup


def line_up(
    position: Position,
    budget: Budget,
    policies: Sequence[Policy] = _FOUR_PLANNERS,
    events: Sequence[str] = (),
) -> Lineup:
    """Raises `OutOfTimeError`."""
    mix, box = _read_events(events), position.without(position.built)
    blueprints = {card: blueprint_of(box.only(card), budget) for card in box.cards}
    playable = {card: blueprint for card, blueprint in blueprints.items() if blueprint}
    left_out = tuple(card.name for card in box.cards if card not in playable)
    box = replace(box, cards=tuple(playable))
    return Lineup(box, tuple(playable.values()), left_out, tuple(policies), mix)


def lot_name(seat: int, slot: int) -> str:
    """Such as "2b". A small deck may deal one card twice, so lots do not go by their cards."""
    return f"{seat + 1}{'abc'[slot]}"


def _words(given: Sequence[str] | str) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    return [word.strip() for text in texts for word in str(text).split(",") if word.strip()]


def _read_events(words: Sequence[str]) -> tuple[str, ...]:
    mix = dict(EVENTS)
    with at_key("events"):
        for word in words:
            name, _, number = (part.strip() for part in word.partition("="))
            if not number.isdecimal():
                raise InputError(f"{word!r:.60} has no number of cards", "Write it as storm=2.")
            if len(number) > 9 or int(number) > _MOST_OF_AN_EVENT:
                raise InputError(f"{word!r:.60} is past the limit of {_MOST_OF_AN_EVENT:,} cards")
            name = choose(name, [*EVENTS, "all"], "event")
            mix |= dict.fromkeys(EVENTS if name == "all" else [name], int(number))
    return tuple(name for name, number in mix.items() for _ in range(number))
