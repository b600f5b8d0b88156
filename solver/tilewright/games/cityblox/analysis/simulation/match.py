"""One game, turn by turn."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .....answers import Budget
from .....protocol.analysis import SimulatedGame
from .lineup import TO_ALL, Lineup
from .state import GameState

FRUITLESS_TURNS = 50
"""With no lot finished for so long, the reserve has run dry and the game is given up."""

_WRONG_CLAIM_CHANCE = 0.1
"""The chance that the random player claims a lot that has one stud still bare."""


class Outcome(NamedTuple):
    places: Sequence[int]
    """The seats that completed their lots, in order. The last player does not play on alone."""
    turns: int | None
    """Until the winner was known."""
    turns_in_all: int
    deal: Sequence[Sequence[str]]
    ran_out: frozenset[str]


def play(lineup: Lineup, budget: Budget) -> SimulatedGame[Outcome] | None:
    game = _Match(lineup, Random(budget.seed))
    state, turns, turns_to_win = game.state, 0, None
    lots_left, last_finish = state.lots_left, 0
    while len(state.in_play) > 1 and turns - last_finish < FRUITLESS_TURNS:
        if budget.expired:
            return None
        game.play_turn()
        turns += 1
        turns_to_win = turns_to_win or (turns if game.places else None)
        if state.lots_left < lots_left:
            lots_left, last_finish = state.lots_left, turns
    deal = [[card.name for card in trio] for trio in state.deal]
    outcome = Outcome(game.places, turns_to_win, turns, deal, frozenset(state.ran_out))
    return SimulatedGame(outcome, {"deal": deal, "steps": state.steps, "places": game.places})


class _Match:
    def __init__(self, lineup: Lineup, random: Random) -> None:
        self.lineup, self.random, self.state = lineup, random, GameState(lineup, random)
        self.places: list[int] = []
        self._setter = lineup.players - 1
        self._events: list[str] = []
        self._skips: Counter[int] = Counter()
        self._extras: Counter[int] = Counter()

    def play_turn(self) -> None:
        state = self.state
        following = self.lineup.takers(self._setter + 1)
        self._setter = next(seat for seat in following if seat in state.in_play)
        pile = self._set_out_pile()
        resting = [seat for seat in state.in_play if self._skips[seat]]
        self._skips.subtract(resting)
        for seat in self.lineup.takers(self._setter):
            if seat not in resting and state.seats[seat].lots:
                self._take(seat, pile)
        self._draw_events()
        for seat in self.lineup.takers(self._setter):
            if not state.seats[seat].lots and seat not in self.places:
                self.places.append(seat)

    def _set_out_pile(self) -> list[str]:
        """All but the random player put in the block that they most want."""
        state, setter = self.state, self.state.seats[self._setter]
        pile = self.random.sample(state.spare(), len(state.sizes))
        if setter.policy != "random" and (wanted := setter.favourite(pile, state.sizes)):
            pile.sort(key=lambda piece: piece != wanted.move.piece)
        del pile[self.lineup.pile_size :]
        state.note("pile", seat=self._setter, blocks=pile[:])
        return pile

    def _take(self, seat: int, pile: list[str]) -> None:
        state, player = self.state, self.state.seats[seat]
        if piece := state.build(seat, pile, "pile"):
            pile.remove(piece)
            self._maybe_claim_wrongly(seat)
        elif removal := player.mend(state.sizes):
            state.take_off(seat, removal, "mend")
        elif pile:
            state.note("return", seat=seat, piece=pile.pop(self.random.randrange(len(pile))))
        while self._extras[seat] and player.lots:
            self._extras[seat] -= 1
            state.build(seat, state.spare(pile), "double")

    def _maybe_claim_wrongly(self, seat: int) -> None:
        player = self.state.seats[seat]
        nearly = [lot for lot in player.lots if lot.bare_studs == 1 and lot.built]
        if player.policy == "random" and nearly and self.random.random() < _WRONG_CLAIM_CHANCE:
            self.state.take_off(seat, player.give_up(lots=nearly[:1]), "wrong-claim")

    def _draw_events(self) -> None:
        """An event may finish a lot, and so bring on another."""
        events = self.lineup.events
        while events and self.state.events_due:
            self._events = self._events or self.random.sample(events, len(events))
            self._apply_event(self.state.events_due.popleft(), self._events.pop())

    def _apply_event(self, seat: int, event: str) -> None:
        state = self.state
        chosen = self._target_of(seat, is_gift=event in ("donation", "double"))
        everyone = self.lineup.takers(seat)[: self.lineup.players]
        touched = {"water-leak": [seat]}.get(event, everyone if event in TO_ALL else chosen)
        state.note("event", seat=seat, event=event, seats=touched)
        for each in touched:
            match event:
                case "water-leak" | "storm" | "hurricane":
                    state.take_off(each, state.seats[each].give_up(), event)
                case "faulty-construction":
                    state.take_off(each, state.seats[each].give_up("2x2"), event)
                case "donation" | "subsidy":
                    state.build(each, state.spare(), event)
                case "lunch-break":
                    self._skips[each] += 1
                case "double":
                    self._extras[each] += 1
                case "block-swap":
                    self._swap(seat, each)

    def _target_of(self, seat: int, is_gift: bool) -> list[int]:
        """Another player, if any is left: harm goes to the leader, and a gift to the last."""
        others = [other for other in self.state.in_play if other != seat]
        self.random.shuffle(others)
        if self.state.seats[seat].policy != "random":
            others.sort(key=self._studs_left, reverse=is_gift)
        return others[:1]

    def _studs_left(self, seat: int) -> int:
        return sum(lot.bare_studs for lot in self.state.seats[seat].lots)

    def _swap(self, seat: int, other: int) -> None:
        state = self.state
        mine, theirs = state.seats[seat].give_up(), state.seats[other].give_up()
        if mine and theirs:
            state.take_off(seat, mine, "block-swap")
            state.take_off(other, theirs, "block-swap")
            state.build(seat, [theirs.moves[0].piece], "block-swap")
            state.build(other, [mine.moves[0].piece], "block-swap")
