"""Optimistic bounds for the search: the *prospects* of each tile, and the routes to it.

A prospect is a reward that the turn might earn there. Only the CP-SAT model can tell whether the
hand really pays for it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ....geometry import Place, neighbours
from ..position import CARDS_OF_DRAGON, Building, Card, Position

PLAYER_STEPS = 2
"""The steps that a player walks for free, and again for each grey 2."""
DRAGON_STEPS = 3
PAIR_WORTH = 3
PAIRING = (Card("brown", 1), Card("brown", 2))
GREY_JUMP, GREY_WALK = Card("grey", 1), Card("grey", 2)


class Prospect(NamedTuple):
    """Rewards depend only on how many spaces are filled, and under how many dragons."""

    contributions: int = 0
    dragons: int = 0
    offerings: int = 0
    crystals: int = 0
    wins: bool = False


class Destination:
    """A tile, as the place where the turn ends."""

    def __init__(self, position: Position, building: Building) -> None:
        self.position = position
        self.building = building
        self.hand = Counter(position.hand)
        self._named_at: dict[Place, str] = {other.at: other.name for other in position.buildings}
        self._towards = self._breadth_first_tree()

    def route_from(self, name: str) -> list[str] | None:
        """The tiles entered on a shortest walk here, if there is one."""
        if name not in self._towards:
            return None
        route = []
        while name != self.building.name:
            route.append(name := self._towards[name])
        return route

    def neighbours(self, name: str) -> list[str]:
        around = (place for _, place, _ in neighbours(self.position.building_named[name].at))
        return [self._named_at[square] for square in around if square in self._named_at]

    @property
    def longest_walk(self) -> int:
        return PLAYER_STEPS * (1 + self.hand[GREY_WALK])

    @property
    def is_in_reach(self) -> bool:
        route = self.route_from(self.position.at)
        return GREY_JUMP in self.hand or (route is not None and len(route) <= self.longest_walk)

    @property
    def most_payable(self) -> int:
        """An upper limit on what the hand can pay here, over all spaces together."""
        can_recolour = Card("white", 1) in self.hand or Card("white", 2) in self.hand
        takes_all = can_recolour or self.building.colour == "any"
        counted = [
            card
            for card in self.position.hand
            if takes_all or card.colour in (self.building.colour, "green")
        ]
        pairs = sum(self.hand[card] for card in PAIRING) // 2
        # A pair adds at most 1 to the face value of its cards, where those count already.
        is_brown_counted = takes_all or self.building.colour == "brown"
        return sum(card.value for card in counted) + pairs * (1 if is_brown_counted else PAIR_WORTH)

    def prospects(self) -> Iterator[Prospect]:
        """The prospects that distance and the hand's total value do not rule out."""
        if not self.is_in_reach:
            return
        numbers = sorted(self.building.spaces[space] for space in self.building.free_spaces)
        for filled in range(1, len(numbers) + 1):
            if sum(numbers[:filled]) <= self.most_payable:
                for dragons in self._dragon_counts():
                    yield Prospect(filled, dragons, crystals=self.crystals(filled, dragons))
        if self.building.has_obelisk:
            position = self.position
            extra = self.hand[Card("yellow", 1)] + self.hand[Card("yellow", 2)]
            for made in range(1, min(len(position.prices), 1 + extra) + 1):
                if sum(position.prices[:made]) <= position.crystals:
                    wins = position.offerings + made >= position.offerings_to_win
                    yield Prospect(offerings=made, wins=wins)

    @property
    def dragons_here(self) -> int:
        return sum(at == self.building.name for _, at in self.position.dragons)

    def crystals(self, contributions: int, dragons: int) -> int:
        """What you would earn by that many contributions."""
        you, crystals = self.position.you, 0
        scales = Counter(dict(self.position.scales))
        scales[you] += contributions * dragons
        if contributions == len(self.building.free_spaces):
            for player, (won, _, scales_won) in self._bonuses():
                scales[player] += scales_won
                crystals += won if player == you else 0
        return crystals + self._scale_payout(scales)

    def _dragon_counts(self) -> range:
        powers = {card.colour for card in self.hand if card.value < 3}
        movable = {dragon for dragon, colour in CARDS_OF_DRAGON.items() if colour in powers}
        present = {dragon for dragon, at in self.position.dragons if at == self.building.name}
        return range(len(present - movable), len(present | movable) + 1)

    def _bonuses(self) -> Iterator[tuple[str, tuple[int, int, int]]]:
        position, building = self.position, self.building
        holders = [holder or position.you for holder in building.filled]
        leader = min(holders, key=lambda player: (-holders.count(player), holders.index(player)))
        around = (position.building_named[name] for name in self.neighbours(building.name))
        finished = [other for other in around if not other.free_spaces]
        yield leader, building.majority
        for player in set(holders):
            yield player, building.construction
            if player == leader or position.rules == "published":
                yield from ((player, other.neighbourhood) for other in finished)

    def _scale_payout(self, scales: Counter[str]) -> int:
        if scales.total() < self.position.scales_in_the_game:
            return 0
        payout, yours = self.position.scale_payout, scales.pop(self.position.you)
        rival = max(scales.values(), default=0)
        if yours >= rival:
            return payout.most if yours > rival else payout.tied
        return payout.three if yours >= 3 else 0

    def _breadth_first_tree(self) -> dict[str, str]:
        """For each tile from which one can walk here, the next tile on the way."""
        frontier = [self.building.name]
        towards = {self.building.name: self.building.name}
        for name in frontier:
            for neighbour in self.neighbours(name):
                if neighbour not in towards:
                    towards[neighbour] = name
                    frontier.append(neighbour)
        return towards
