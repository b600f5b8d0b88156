"""The CP-SAT model of a turn that ends on one tile: which cards go to which spaces and powers.

Equal cards are counted, not told apart, so a larger hand widens domains and adds no symmetry.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ....answers import Budget, Json, Status
from ....cpsat import Outcome, run
from ..position import CARDS_OF_DRAGON, Card, Colour, Dragon
from .prospects import DRAGON_STEPS, PAIR_WORTH, PAIRING, PLAYER_STEPS, Destination, Prospect

_RECOLOURS = {Card("white", 1): 4, Card("white", 2): 1}
"""How many cards each white card can recolour."""

_Sum = LinearExpr | int
CardCounts = dict[Card, IntVar]
"""How many of each card go to one purpose."""


class SolvedTurn(NamedTuple):
    """A prospect, and the cards that bring it about."""

    prospect: Prospect
    steps: list[Json]
    spent: Counter[Card]


@dataclass(frozen=True)
class _Space:
    index: int
    is_filled: IntVar
    takes: dict[Colour, IntVar]
    """The colour in which it is paid."""
    face: CardCounts
    """Cards that count their value: as they are, or recoloured."""
    paired: CardCounts
    whites: dict[Colour, CardCounts]
    """The white cards, by the colour that they change."""


class TurnModel:
    def __init__(self, destination: Destination, merits: Mapping[Prospect, int]) -> None:
        """The turn of the highest merit is sought, and then the one with the fewest cards."""
        self.destination = destination
        self.position, self.hand = destination.position, destination.hand
        self.model = CpModel()
        self.uses: defaultdict[Card, list[IntVar]] = defaultdict(list)
        self.chosen = {prospect: self.model.new_bool_var("") for prospect in merits}
        self.model.add_exactly_one(self.chosen.values())

        self.greys = self.reach_the_tile()
        self.dragon_cards = self.gather_the_dragons()
        self.spaces = self.fill_the_spaces()
        self.yellows = self.pay_for_offerings()
        self.spend_each_card_once()
        self.set_objective(merits)

    def reach_the_tile(self) -> CardCounts:
        route = self.destination.route_from(self.position.at)
        greys = {} if route == [] else self._powers("grey")
        self.model.add(self._surplus(greys, route, PLAYER_STEPS, PLAYER_STEPS) >= 0)
        return greys

    def gather_the_dragons(self) -> dict[Dragon, CardCounts]:
        """A dragon may be sent away too, since `scale_payout` can make fewer scales pay more."""
        cards, present = {}, []
        for dragon in get_args(Dragon):
            present.append(is_here := self.model.new_bool_var(""))
            powers = Card(CARDS_OF_DRAGON[dragon], 1), Card(CARDS_OF_DRAGON[dragon], 2)
            if (route := self._dragon_route(dragon)) == []:
                cards[dragon] = self._use(*filter(self._way_out, powers))
                self.model.add(is_here + sum(cards[dragon].values()) == 1)
            else:
                cards[dragon] = self._use(*powers)
                surplus = self._surplus(cards[dragon], route, 0, DRAGON_STEPS)
                self.model.add(surplus >= 0).only_enforce_if(is_here)
                self._only_if(is_here, cards[dragon])
        for prospect, is_it in self.chosen.items():
            if prospect.contributions:
                self.model.add(sum(present) == prospect.dragons).only_enforce_if(is_it)
        return cards

    def fill_the_spaces(self) -> list[_Space]:
        spaces = [self._space(index) for index in self.destination.building.free_spaces]
        wanted = sum(it.contributions * is_it for it, is_it in self.chosen.items())
        self.model.add(sum(space.is_filled for space in spaces) == wanted)
        return spaces

    def pay_for_offerings(self) -> CardCounts:
        if not self.destination.building.has_obelisk:
            return {}
        yellows = self._powers("yellow")
        extra = sum(max(0, it.offerings - 1) * is_it for it, is_it in self.chosen.items())
        self.model.add(sum(yellows.values()) == extra)
        prices = self.position.prices
        price = sum(sum(prices[: it.offerings]) * is_it for it, is_it in self.chosen.items())
        self.model.add(price + _face_value(yellows) <= self.position.crystals)
        return yellows

    def spend_each_card_once(self) -> None:
        for card, uses in self.uses.items():
            self.model.add(sum(uses) <= self.hand[card])

    def set_objective(self, merits: Mapping[Prospect, int]) -> None:
        """In lexicographic order: most merit, fewest cards, leftmost spaces, and lowest cards."""
        merit = sum(merits[prospect] * is_it for prospect, is_it in self.chosen.items())
        cards = sum(number for uses in self.uses.values() for number in uses)
        rightward = sum(place * space.is_filled for place, space in enumerate(self.spaces))
        paid = _face_value(self.yellows) + sum(_face_value(space.face) for space in self.spaces)
        score = merit * (self.hand.total() + 1) - cards
        score = score * (len(self.spaces) ** 2 + 1) - rightward
        self.model.maximize(score * (3 * self.hand.total() + 1) - paid)

    def forbid_prospect(self, prospect: Prospect) -> None:
        self.model.add(self.chosen[prospect] == 0)

    def forbid_spending(self, cards: Counter[Card]) -> None:
        """Add a no-good cut: at least one of these cards must stay in the hand."""
        is_spared = {card: self.model.new_bool_var("") for card in cards}
        for card, spared in is_spared.items():
            self.model.add(sum(self.uses[card]) < cards[card]).only_enforce_if(spared)
        self.model.add_bool_or(is_spared.values())

    def best(self, budget: Budget) -> tuple[Status, SolvedTurn | None]:
        # These models are so small that presolving or more workers cost more than they save.
        outcome = run(
            self.model, budget, num_workers=1, cp_model_presolve=False, linearization_level=2
        )
        if not outcome.status.has_layout:
            return outcome.status, None
        prospect = next(it for it, is_it in self.chosen.items() if outcome.value(is_it))
        spent = Counter({card: sum(map(outcome.value, uses)) for card, uses in self.uses.items()})
        return outcome.status, SolvedTurn(prospect, list(self._steps(outcome, prospect)), +spent)

    def _space(self, index: int) -> _Space:
        building = self.destination.building
        colours = list(dict.fromkeys(card.colour for card in self.hand))
        allowed = colours if building.colour == "any" else [building.colour]
        takes = {colour: self.model.new_bool_var("") for colour in allowed}
        is_filled = self.model.new_bool_var("")
        self.model.add(sum(takes.values()) == is_filled)

        can_recolour = any(card in self.hand for card in _RECOLOURS)
        usable = colours if can_recolour else [*allowed, "green"]
        face = self._use(*(card for card in self.hand if card.colour in usable))
        whites: dict[Colour, CardCounts] = {}
        for colour in colours:
            cards = {card: number for card, number in face.items() if card.colour == colour}
            if cards and colour not in ("green", building.colour):
                whites[colour] = self._recolour(cards, takes.get(colour, 0))

        paired = self._use(*PAIRING)
        pairs = self.model.new_int_var(0, sum(self.hand[card] for card in PAIRING) // 2, "")
        self.model.add(sum(paired.values()) == 2 * pairs)
        paid = _face_value(face) + PAIR_WORTH * pairs
        self.model.add(paid >= building.spaces[index] * is_filled)
        self._only_if(is_filled, face, paired, *whites.values())
        return _Space(index, is_filled, takes, face, paired, whites)

    def _recolour(self, cards: CardCounts, is_taken_anyway: _Sum) -> CardCounts:
        """The whites that make these cards, all of one colour, count."""
        whites = self._use(*_RECOLOURS)
        held = sum(self.hand[card] for card in cards)
        changed = sum(min(held, _RECOLOURS[white]) * number for white, number in whites.items())
        self.model.add(sum(cards.values()) <= changed + held * is_taken_anyway)
        return whites

    def _surplus(
        self, powers: CardCounts, route: list[str] | None, free_steps: int, steps_a_card: int
    ) -> _Sum:
        """An expression that is at least 0 if the cards cover the route, or jump if it is None."""
        if route is None:
            return sum(number for card, number in powers.items() if card.value == 1) - 1
        strides = max(0, -((free_steps - len(route)) // steps_a_card))
        covered = (n * strides if card.value == 1 else n for card, n in powers.items())
        return sum(covered) - strides

    def _use(self, *cards: Card) -> CardCounts:
        use = {
            card: self.model.new_int_var(0, self.hand[card], "")
            for card in cards
            if card in self.hand
        }
        for card, number in use.items():
            self.uses[card].append(number)
        return use

    def _powers(self, colour: Colour) -> CardCounts:
        return self._use(Card(colour, 1), Card(colour, 2))

    def _only_if(self, condition: IntVar, *uses: CardCounts) -> None:
        numbers = [number for use in uses for number in use.values()]
        self.model.add(sum(numbers) <= self.hand.total() * condition)

    def _dragon_route(self, dragon: Dragon) -> list[str] | None:
        at = dict(self.position.dragons).get(dragon)
        return None if at is None else self.destination.route_from(at)

    def _way_out(self, card: Card) -> list[str]:
        """A route by which this card takes a dragon off the tile; empty if it cannot."""
        here = self.destination.building.name
        anywhere = [name for name in self.position.building_named if name != here]
        return (anywhere if card.value == 1 else self.destination.neighbours(here))[:1]

    def _steps(self, outcome: Outcome, prospect: Prospect) -> Iterator[Json]:
        if (route := self.destination.route_from(self.position.at)) != []:
            yield {"action": "move", **self._journey(route, _cards(outcome, self.greys))}
        for dragon, use in self.dragon_cards.items():
            if cards := _cards(outcome, use):
                step = self._journey(route := self._dragon_route(dragon), cards)
                if route == []:
                    step["route"] = self._way_out(cards[0])
                yield {"action": "dragon", "dragon": dragon, **step}
        for space in self.spaces:
            if outcome.value(space.is_filled):
                yield _contribution(outcome, space)
        if prospect.offerings:
            yield {"action": "offer"}
            for card in _cards(outcome, self.yellows):
                yield {"action": "offer", "card": str(card)}

    def _journey(self, route: list[str] | None, cards: list[Card]) -> Json:
        jumps = any(card.value == 1 for card in cards)
        route = [self.destination.building.name] if jumps else route
        return {"route": route, "cards": _names(cards)}


def _face_value(use: CardCounts) -> _Sum:
    return sum(card.value * number for card, number in use.items())


def _cards(outcome: Outcome, use: CardCounts) -> list[Card]:
    return [card for card, number in use.items() for _ in range(outcome.value(number))]


def _names(cards: list[Card]) -> list[str]:
    return [str(card) for card in cards]


def _contribution(outcome: Outcome, space: _Space) -> Json:
    colour = next(colour for colour, is_it in space.takes.items() if outcome.value(is_it))
    face, paired = _cards(outcome, space.face), _names(_cards(outcome, space.paired))
    recoloured = []
    for changed, whites in space.whites.items():
        waiting = [card for card in face if card.colour == changed != colour]
        for white in _cards(outcome, whites):
            group, waiting = waiting[: _RECOLOURS[white]], waiting[_RECOLOURS[white] :]
            recoloured.append({"power": str(white), "cards": _names(group)})
    return {
        "action": "contribute",
        "space": space.index,
        "colour": colour,
        "cards": _names([card for card in face if card.colour in (colour, "green")]),
        "pairs": list(zip(paired[::2], paired[1::2], strict=True)),
        "recoloured": recoloured,
    }
