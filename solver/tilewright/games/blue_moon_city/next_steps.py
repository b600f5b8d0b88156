"""The steps that may come next in a turn that is being made by hand, with the cards picked.

It proposes candidates, and the rule checker says which are legal.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple, get_args

from ...answers import Foul, Json
from ...protocol import NextSteps, Picked
from .file import read_hand
from .position import DRAGON_OF_CARDS, Building, Card, Colour, Position
from .rules.checker import played
from .rules.turn import Turn, touch

_MOST_CARDS_FOR_A_SPACE = 12
"""The ways to share cards among powers grow exponentially."""

Cards = tuple[Card, ...]


class _Payment(NamedTuple):
    value: int
    cards: Cards = ()
    pairs: tuple[Cards, ...] = ()
    recoloured: tuple[tuple[Card, Cards], ...] = ()

    def to_json(self) -> Json:
        return {
            "cards": _names(self.cards),
            "pairs": [_names(pair) for pair in self.pairs],
            "recoloured": [{"power": str(it), "cards": _names(of)} for it, of in self.recoloured],
        }


def next_steps(position: Position, steps: list[Json], picked: Picked) -> NextSteps:
    """A place is a building's name. Each step listed uses all the picked cards, and no other."""
    turn, _ = played(position, steps)
    cards = tuple(sorted(read_hand(list(picked.cards))))
    legal: dict[str | None, list[Json]] = {}
    for place, candidates in _candidates(turn, cards):
        for candidate in candidates:
            with suppress(Foul):
                step = played(position, [*steps, candidate])[1][-1]
                legal.setdefault(place, []).append(step)
                break
    there = legal.get(picked.place, []) if isinstance(picked.place, str) else []
    return NextSteps([place for place in legal if place], [*there, *legal.get(None, [])])


def _candidates(turn: Turn, cards: Cards) -> Iterator[tuple[str | None, list[Json]]]:
    """Each thing to do, with where it leads, and the ways to do it in order of preference."""
    names, here = _names(cards), turn.here
    dragon = DRAGON_OF_CARDS.get(cards[0].colour) if cards else None
    mover = {"action": "dragon", "dragon": dragon} if dragon else {"action": "move"}
    start = turn.dragons.get(dragon) if dragon else here
    walks = _walks(turn.position, start) if start else {}
    for building in turn.position.buildings:
        if building != start:
            routes = filter(None, (walks.get(building.name), [building.name]))
            yield building.name, [mover | {"route": route, "cards": names} for route in routes]
    if 0 < len(cards) <= _MOST_CARDS_FOR_A_SPACE:
        colours = get_args(Colour) if here.colour == "any" else (here.colour,)
        ways = [{"colour": it} | way.to_json() for it in colours if (way := _payment(cards, it))]
        ways.sort(key=lambda way: len(way["recoloured"]))
        for space in range(len(here.spaces)):
            yield None, [{"action": "contribute", "space": space} | way for way in ways]
    if len(cards) < 2:
        yield None, [{"action": "offer", "card": next(iter(names), None)}]
    if cards:
        yield None, [{"action": "reset", "discard": names}]


def _walks(position: Position, start: Building) -> dict[str, list[str]]:
    """A shortest route to each building, by breadth-first search."""
    routes: dict[str, list[str]] = {start.name: []}
    reached = [start]
    for building in reached:
        for other in position.buildings:
            if other.name not in routes and touch(building, other):
                routes[other.name] = [*routes[building.name], other.name]
                reached.append(other)
    return routes


def _payment(picked: Cards, colour: str) -> _Payment | None:
    """The most that all these cards make in a colour. None if one of them is of no use."""

    @cache
    def best(cards: Cards) -> _Payment | None:
        ways = []
        if all(card.colour in (colour, "green") for card in cards):
            ways.append(_Payment(sum(card.value for card in cards), cards))
        for pair in sorted(set(combinations(_powers(cards, "brown"), 2))):
            if rest := best(_without(cards, pair)):
                ways.append(rest._replace(value=rest.value + 3, pairs=(*rest.pairs, pair)))
        for power, group in _recolourings(cards):
            if rest := best(_without(cards, (power, *group))):
                value = rest.value + sum(card.value for card in group)
                recoloured = (*rest.recoloured, (power, group))
                ways.append(rest._replace(value=value, recoloured=recoloured))
        return max(ways, key=lambda way: way.value, default=None)

    return best(picked)


def _recolourings(cards: Cards) -> Iterator[tuple[Card, Cards]]:
    for power in dict.fromkeys(_powers(cards, "white")):
        for colour in get_args(Colour):
            suit = [card for card in _without(cards, (power,)) if card.colour == colour]
            for size in range(1, 5 if power.value == 1 else 2):
                yield from ((power, group) for group in dict.fromkeys(combinations(suit, size)))


def _powers(cards: Cards, colour: Colour) -> list[Card]:
    return [card for card in cards if card.colour == colour and card.value < 3]


def _without(cards: Cards, spent: Cards) -> Cards:
    return tuple(sorted((Counter(cards) - Counter(spent)).elements()))


def _names(cards: Cards) -> list[str]:
    return list(map(str, cards))
