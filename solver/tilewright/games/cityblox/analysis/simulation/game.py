"""One game, turn by turn."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .....answers import Budget
from .....protocol.analysis import Played
from .setup import TO_ALL, Setup
from .table import Table

FRUITLESS_TURNS = 50
"""With no lot finished for so long, the reserve has run dry and the game is given up."""

_RASHNESS = 0.1
"""The chance that the random player claims a lot that has one stud still bare."""


class Outcome(NamedTuple):
    places: Sequence[int]
    """The seats that completed their lots, in order. The last player does not play on alone."""
    turns: int | None
    """Until the winner was known."""
    turns_in_all: int
    deal: Sequence[Sequence[str]]
    ran_out: frozenset[str]


def play(setup: Setup, budget: Budget) -> Played[Outcome] | None:
    game = _Game(setup, Random(budget.seed))
    table, turns, turns_to_win = game.table, 0, None
    lots_left, last_finish = table.lots_left, 0
    while len(table.in_play) > 1 and turns - last_finish < FRUITLESS_TURNS:
        if budget.expired:
            return None
        game.play_turn()
        turns += 1
        turns_to_win = turns_to_win or (turns if game.places else None)
        if table.lots_left < lots_left:
            lots_left, last_finish = table.lots_left, turns
    deal = [[card.name for card in trio] for trio in table.deal]
    outcome = Outcome(game.places, turns_to_win, turns, deal, frozenset(table.ran_out))
    return Played(outcome, {"deal": deal, "steps": table.steps, "places": game.places})


class _Game:
    def __init__(self, setup: Setup, random: Random) -> None:
        self.setup, self.random, self.table = setup, random, Table(setup, random)
        self.places: list[int] = []
        self._setter = setup.players - 1
        self._events: list[str] = []
        self._skips: Counter[int] = Counter()
        self._extras: Counter[int] = Counter()

    def play_turn(self) -> None:
        table = self.table
        following = self.setup.takers(self._setter + 1)
        self._setter = next(seat for seat in following if seat in table.in_play)
        pile = self._set_out_pile()
        resting = [seat for seat in table.in_play if self._skips[seat]]
        self._skips.subtract(resting)
        for seat in self.setup.takers(self._setter):
            if seat not in resting and table.seats[seat].lots:
                self._take(seat, pile)
        self._draw_events()
        for seat in self.setup.takers(self._setter):
            if not table.seats[seat].lots and seat not in self.places:
                self.places.append(seat)

    def _set_out_pile(self) -> list[str]:
        """All but the random player put in the block that they most want."""
        table, setter = self.table, self.table.seats[self._setter]
        pile = self.random.sample(table.spare(), len(table.sizes))
        if setter.policy != "random" and (wanted := setter.favourite(pile, table.sizes)):
            pile.sort(key=lambda piece: piece != wanted.move.piece)
        del pile[self.setup.pile_size :]
        table.note("pile", seat=self._setter, blocks=pile[:])
        return pile

    def _take(self, seat: int, pile: list[str]) -> None:
        table, builder = self.table, self.table.seats[seat]
        if piece := table.build(seat, pile, "pile"):
            pile.remove(piece)
            self._claim_rashly(seat)
        elif removal := builder.mend(table.sizes):
            table.take_off(seat, removal, "mend")
        elif pile:
            table.note("return", seat=seat, piece=pile.pop(self.random.randrange(len(pile))))
        while self._extras[seat] and builder.lots:
            self._extras[seat] -= 1
            table.build(seat, table.spare(pile), "double")

    def _claim_rashly(self, seat: int) -> None:
        builder = self.table.seats[seat]
        nearly = [lot for lot in builder.lots if lot.bare_studs == 1 and lot.built]
        if builder.policy == "random" and nearly and self.random.random() < _RASHNESS:
            self.table.take_off(seat, builder.give_up(lots=nearly[:1]), "wrong-claim")

    def _draw_events(self) -> None:
        """An event may finish a lot, and so bring on another."""
        events = self.setup.events
        while events and self.table.events_due:
            self._events = self._events or self.random.sample(events, len(events))
            self._befall(self.table.events_due.popleft(), self._events.pop())

    def _befall(self, seat: int, event: str) -> None:
        table = self.table
        chosen = self._chosen_by(seat, is_gift=event in ("donation", "double"))
        everyone = self.setup.takers(seat)[: self.setup.players]
        touched = {"water-leak": [seat]}.get(event, everyone if event in TO_ALL else chosen)
        table.note("event", seat=seat, event=event, seats=touched)
        for each in touched:
            match event:
                case "water-leak" | "storm" | "hurricane":
                    table.take_off(each, table.seats[each].give_up(), event)
                case "faulty-construction":
                    table.take_off(each, table.seats[each].give_up("2x2"), event)
                case "donation" | "subsidy":
                    table.build(each, table.spare(), event)
                case "lunch-break":
                    self._skips[each] += 1
                case "double":
                    self._extras[each] += 1
                case "block-swap":
                    self._swap(seat, each)

    def _chosen_by(self, seat: int, is_gift: bool) -> list[int]:
        """Another player, if any is left: harm goes to the leader, and a gift to the last."""
        others = [other for other in self.table.in_play if other != seat]
        self.random.shuffle(others)
        if self.table.seats[seat].policy != "random":
            others.sort(key=self._studs_left, reverse=is_gift)
        return others[:1]

    def _studs_left(self, seat: int) -> int:
        return sum(lot.bare_studs for lot in self.table.seats[seat].lots)

    def _swap(self, seat: int, other: int) -> None:
        table = self.table
        mine, theirs = table.seats[seat].give_up(), table.seats[other].give_up()
        if mine and theirs:
            table.take_off(seat, mine, "block-swap")
            table.take_off(other, theirs, "block-swap")
            table.build(seat, [theirs.moves[0].piece], "block-swap")
            table.build(other, [mine.moves[0].piece], "block-swap")
