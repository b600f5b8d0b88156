"""Replaying a logged game through the rule checker and the rules of a turn."""

from collections import Counter
from dataclasses import replace

from .....answers import Foul, Json
from ...file import read_layout
from ...position import Position
from ...rules import check_move, check_removal, check_so_far
from ..dealing import LOTS_EACH
from .lineup import TO_ALL, Lineup, lot_name

_GAINS = ("donation", "subsidy", "double", "block-swap")
_LOSSES = ("water-leak", "storm", "hurricane", "faulty-construction", "block-swap")


def replay(lineup: Lineup, log: Json) -> None:
    referee = _Referee(lineup, log["deal"])
    for step in log["steps"]:
        referee.follow(step)
    referee.end_turn()
    _require(log["places"] == referee.places, "the places are not in the order of finishing")


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Foul("turn", fault)


class _Referee:
    def __init__(self, lineup: Lineup, deal: list[list[str]]) -> None:
        _require([len(trio) for trio in deal] == [LOTS_EACH] * lineup.players, "the deal is wrong")
        self.lineup, self.stock = lineup, Counter(lineup.box.stock)
        self.lots: dict[str, Position] = {}
        self.unfinished: list[set[str]] = [set() for _ in deal]
        for seat, trio in enumerate(deal):
            for slot, name in enumerate(trio):
                card = replace(lineup.box.card_named[name], name=lot_name(seat, slot))
                self.lots[card.name] = lineup.box.only(card)
                self.unfinished[seat].add(card.name)
        self.places: list[int] = []
        self.setter = -1
        self.pile: list[str] = []
        self.takers: list[int] = []
        """Those who may still take from this pile, in order."""
        self.due: Counter[tuple[int, str]] = Counter()
        """By seat: the events to draw, the turns to skip, and each event's gains and losses."""

    def follow(self, step: Json) -> None:
        rule = {
            "pile": self._pile,
            "build": self._build,
            "return": lambda step: self._take(step["seat"], step["piece"]),
            "remove": self._remove,
            "finish": self._finish,
            "clear": self._clear,
            "event": self._event,
        }[step["step"]]
        rule(step)

    def end_turn(self) -> None:
        for seat in self.lineup.takers(self.setter):
            _require(
                not self.due[seat, "event"] or not self.lineup.events, "an event was not drawn"
            )
            if not self.unfinished[seat] and seat not in self.places:
                self.places.append(seat)

    def _pile(self, step: Json) -> None:
        self.end_turn()
        following = [seat for seat in self.lineup.takers(self.setter + 1) if self.unfinished[seat]]
        _require(following[:1] == [step["seat"]], "the wrong player set out the pile")
        self.setter, self.pile, held = step["seat"], list(step["blocks"]), +self.stock
        _require(set(self.pile) <= set(held), "the pile has a block that the reserve lacks")
        size = min(self.lineup.pile_size, len(held))
        _require(
            len(set(self.pile)) == len(self.pile) == size, f"a pile is {size} different blocks"
        )
        resting = {seat for seat in following if self.due[seat, "lunch-break"]}
        self.due.subtract((seat, "lunch-break") for seat in resting)
        self.takers = [seat for seat in self.lineup.takers(self.setter) if seat not in resting]

    def _take(self, seat: int, piece: str | None) -> None:
        _require(seat in self.takers, "a player acted out of turn")
        del self.takers[: self.takers.index(seat) + 1]
        if piece is not None:
            _require(piece in self.pile, f"the pile has no {piece}")
            self.pile.remove(piece)

    def _claim(self, seat: int, right: str) -> None:
        _require(self.due[seat, right] > 0, f"no {right} is due to seat {seat + 1}")
        self.due[seat, right] -= 1

    def _own_lot(self, seat: int, name: str) -> Position:
        _require(name in self.unfinished[seat], f"{name} is not an unfinished lot of this player")
        return self.lots[name].with_stock(self.stock)

    def _build(self, step: Json) -> None:
        lot = self._own_lot(step["seat"], step["placement"]["card"])
        (move,) = read_layout(lot, [step["placement"]])
        if step["cause"] == "pile":
            self._take(step["seat"], move.piece)
        else:
            self._claim(step["seat"], f"gain by {step['cause']}")
        check_move(lot, move)
        self.lots[move.card] = lot.after(move)
        self.stock[move.piece] -= 1

    def _remove(self, step: Json) -> None:
        lot = self._own_lot(step["seat"], step["placements"][0]["card"])
        removed = read_layout(lot, step["placements"])
        if step["cause"] == "mend":
            self._take(step["seat"], None)
        elif step["cause"] != "wrong-claim":
            self._claim(step["seat"], f"loss by {step['cause']}")
        check_removal(lot, removed)
        self.lots[removed[0].card] = lot.without(removed)
        self.stock.update(block.piece for block in removed)

    def _finish(self, step: Json) -> None:
        seat, name = step["seat"], step["card"]
        _require(check_so_far(self._own_lot(seat, name)), f"the card does not fit {name}")
        self.unfinished[seat].remove(name)
        self.due[seat, "event"] += bool(self.unfinished[seat])

    def _clear(self, step: Json) -> None:
        name, level = step["card"], self.lineup.box.level
        _require(not any(name in lots for lots in self.unfinished), f"{name} is not finished")
        is_short = any(not self.stock[piece] for piece in +Counter(self.lineup.box.stock))
        _require(level != "1" and (level != "1B" or is_short), "blocks may not return now")
        self.stock.update(block.piece for block in self.lots.pop(name).built)

    def _event(self, step: Json) -> None:
        seat, event, touched = step["seat"], step["event"], step["seats"]
        self._claim(seat, "event")
        _require(event in self.lineup.events, f"the box has no {event}")
        most = self.lineup.players if event in TO_ALL else 1
        _require(len(set(touched)) == len(touched) <= most, "the event touches too many players")
        self.takers = []
        for each in [seat, *touched] if event == "block-swap" else touched:
            self.due[each, f"gain by {event}"] += event in _GAINS
            self.due[each, f"loss by {event}"] += event in _LOSSES
            self.due[each, "lunch-break"] += event == "lunch-break"
