"""A turn played out by the rulebook, one step at a time. The solver uses none of this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ....answers import Foul, listed, plural
from ....gamekit.turns import Step
from ....input.words import choose
from ..position import CARDS_OF_DRAGON, Bonus, Building, Card, Position
from .steps import Contribute, Move, MoveDragon, Offer, Recolouring, Reset

_MAY_FOLLOW = {
    "move": {"dragon"},
    "dragon": {"move", "dragon"},
    "contribute": {"move", "dragon", "contribute"},
    "offer": {"move", "dragon", "offer"},
    "reset": {"move", "dragon", "contribute", "offer"},
}


class Turn:
    """Each step's method raises `Foul`, or plays the step and tells it in a sentence."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.here = position.building_named[position.at]
        self.hand = Counter(position.hand)
        self.dragons = {dragon: position.building_named[at] for dragon, at in position.dragons}
        self.holders = {building.name: list(building.filled) for building in position.buildings}
        self.crystals = position.crystals
        self.gains: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.contributions = self.offerings = self.cards_spent = self.discards = 0
        self._done: set[str] = set()

    @property
    def wins(self) -> bool:
        return self.position.offerings + self.offerings >= self.position.offerings_to_win

    @property
    def has_finished(self) -> bool:
        return self.contributions > 0 and all(self.holders[self.here.name])

    @property
    def cards_due(self) -> int:
        """The cards to be drawn, for the reset and as bonuses."""
        return self.discards + 2 + self.gains[self.position.you]["cards"]

    def play(self, step: Step) -> str:
        if earlier := sorted(self._done - _MAY_FOLLOW[step.action]):
            raise Foul("order", f"{step.action!r} cannot come after {earlier[0]!r}")
        self._done.add(step.action)
        match step:
            case MoveDragon():
                return self._move_dragon(step)
            case Move():
                return self._move(step)
            case Contribute():
                return self._contribute(step)
            case Offer():
                return self._offer(step)
            case _:
                assert isinstance(step, Reset)
                return self._reset(step)

    def fill(self, index: int) -> str:
        """Take a space here, with its scales and any rewards, and name it. Nothing is paid."""
        here, you = self.here, self.position.you
        holders, space = self.holders[here.name], f"space {index} of {here.name}"
        if index >= len(holders):
            raise Foul("space", f"there is no {space}")
        if holders[index]:
            raise Foul("space", f"{space} is held by {holders[index]}")
        holders[index] = you
        self.contributions += 1
        self.gains[you]["scales"] += list(self.dragons.values()).count(here)
        if self.has_finished:
            self._reward(holders)
        return f"the {here.spaces[index]}" + _place_among(here.spaces, index)

    def pay_out_scales(self) -> None:
        held = Counter(dict(self.position.scales))
        held.update({player: gain["scales"] for player, gain in self.gains.items()})
        if held.total() < self.position.scales_in_the_game:
            return
        payout, most = self.position.scale_payout, max(held.values())
        leaders = [player for player in held if held[player] == most]
        for player, scales in held.items():
            if player in leaders:
                crystals = payout.most if len(leaders) == 1 else payout.tied
            elif scales >= 3:
                crystals = payout.three
            else:
                continue
            self.gains[player].update(crystals=crystals, scales_returned=scales)

    def _move(self, step: Move) -> str:
        self._spend_powers(step.cards, "grey")
        route = self._follow(self.here, step, free_steps=2, steps_a_card=2)
        self.here = route[-1] if route else self.here
        return f"Move {_along(route, step.cards)}." if route else f"Stay at {self.here.name}."

    def _move_dragon(self, step: MoveDragon) -> str:
        self._spend_powers(step.cards, CARDS_OF_DRAGON[step.dragon])
        route = self._follow(self.dragons.get(step.dragon), step, free_steps=0, steps_a_card=3)
        if not route:
            raise Foul("route", f"the {step.dragon} dragon is sent nowhere")
        self.dragons[step.dragon] = route[-1]
        return f"Send the {step.dragon} dragon {_along(route, step.cards)}."

    def _follow(
        self, start: Building | None, step: Move, free_steps: int, steps_a_card: int
    ) -> list[Building]:
        """A card of value 1 makes one jump, and one of value 2 lengthens the walk."""
        named = self.position.building_named
        route = [named[choose(name, named, "building")] for name in step.route]
        values = [card.value for card in step.cards]
        jumps, allowed = values.count(1), free_steps + steps_a_card * values.count(2)
        legs = zip([start, *route], route, strict=False)
        gaps = [(a, b) for a, b in legs if a is None or not touch(a, b)]
        if len(gaps) > jumps:
            origin, end = gaps[jumps]
            if origin is None:
                raise Foul("route", "a dragon that is off the board cannot walk")
            raise Foul("route", f"{origin.name} and {end.name} do not lie edge to edge")
        if len(route) > jumps + allowed:
            walked = plural(len(route) - jumps, "step")
            raise Foul("too-far", f"the route has {walked}, and the cards allow {allowed}")
        return route

    def _contribute(self, step: Contribute) -> str:
        here, space = self.here, f"space {step.space} of {self.here.name}"
        which = self.fill(step.space)
        if here.colour not in ("any", step.colour):
            raise Foul("colour", f"{here.name} takes {here.colour}, not {step.colour}")
        if (paid := self._pay(step)) < (number := here.spaces[step.space]):
            raise Foul("short", f"{space} takes {number}, and the cards make {paid}")
        return f"Fill {which} of {here.name} in {step.colour}: {_payment(step)}."

    def _pay(self, step: Contribute) -> int:
        self._spend(step.cards)
        for card in step.cards:
            if card.colour not in (step.colour, "green"):
                raise Foul("colour", f"{card} does not count as {step.colour}")
        for pair in step.pairs:
            self._spend_powers(pair, "brown")
        recoloured = sum(map(self._recolour, step.recoloured))
        return sum(card.value for card in step.cards) + 3 * len(step.pairs) + recoloured

    def _recolour(self, group: Recolouring) -> int:
        self._spend_powers([group.power], "white")
        self._spend(group.cards)
        if len(group.cards) > (most := 4 if group.power.value == 1 else 1):
            raise Foul("power", f"{group.power} recolours at most {plural(most, 'card')}")
        if len({card.colour for card in group.cards}) > 1:
            raise Foul("power", f"{group.power} recolours cards of one colour only")
        return sum(card.value for card in group.cards)

    def _reward(self, holders: list[str]) -> None:
        contributors = list(dict.fromkeys(holders))
        leader = max(contributors, key=holders.count)  # `max` keeps the leftmost of equals
        self._grant(contributors, self.here.construction)
        self._grant([leader], self.here.majority)
        neighbourly = contributors if self.position.rules == "published" else [leader]
        for other in self.position.buildings:
            if touch(self.here, other) and all(self.holders[other.name]):
                self._grant(neighbourly, other.neighbourhood)

    def _grant(self, players: Iterable[str], bonus: Bonus) -> None:
        for player in players:
            self.gains[player].update(bonus._asdict())

    def _offer(self, step: Offer) -> str:
        if not self.here.has_obelisk:
            raise Foul("obelisk", f"the obelisk is not at {self.here.name}")
        if self.offerings == len(self.position.prices):
            raise Foul("obelisk", "the obelisk has no free space")
        if (step.card is None) != (self.offerings == 0):
            raise Foul("power", "the first offering takes no card, and each later one a yellow")
        cards = [step.card] if step.card else []
        self._spend_powers(cards, "yellow")
        price = self.position.prices[self.offerings] + sum(card.value for card in cards)
        if price > self.crystals:
            cost = plural(price, "crystal")
            raise Foul("crystals", f"the offering costs {cost}, and you have {self.crystals}")
        self.crystals -= price
        self.offerings += 1
        return f"Make an offering for {plural(price, 'crystal')}{_playing(cards)}."

    def _reset(self, step: Reset) -> str:
        if len(step.discard) > 2:
            raise Foul("discard", "at most two cards may be discarded")
        self._take(step.discard)
        self.discards = len(step.discard)
        discard = listed(map(str, step.discard)) if step.discard else "nothing"
        return f"Discard {discard}, and draw {len(step.discard) + 2} cards."

    def _spend_powers(self, cards: Sequence[Card], colour: str) -> None:
        for card in cards:
            if card.colour != colour or card.value == 3:
                raise Foul("power", f"{card} lacks the power of a {colour} 1 or 2")
        self._spend(cards)

    def _spend(self, cards: Sequence[Card]) -> None:
        self._take(cards)
        self.cards_spent += len(cards)

    def _take(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if not self.hand[card]:
                raise Foul("hand", f"no {card} is left in the hand")
            self.hand[card] -= 1


def touch(one: Building, other: Building) -> bool:
    return abs(one.at[0] - other.at[0]) + abs(one.at[1] - other.at[1]) == 1


def _along(route: Sequence[Building], cards: Sequence[Card]) -> str:
    *passed, end = (building.name for building in route)
    return f"to {end}" + (f" by way of {listed(passed)}" if passed else "") + _playing(cards)


def _playing(cards: Sequence[Card]) -> str:
    return f", playing {listed(map(str, cards))}" if cards else ""


def _place_among(spaces: Sequence[int], index: int) -> str:
    return f" (space {index + 1} from the left)" if spaces.count(spaces[index]) > 1 else ""


def _payment(step: Contribute) -> str:
    parts = [str(card) for card in step.cards]
    parts += [f"{one} and {other} as a pair" for one, other in step.pairs]
    parts += [f"{listed(map(str, it.cards))} recoloured by {it.power}" for it in step.recoloured]
    return " + ".join(parts)
