"""A game under way: the reserve, the players' lots, and a record of all that happens to them."""

from collections import Counter, deque
from collections.abc import Collection
from random import Random
from typing import Any

from .....answers import Json
from ..dealing import deal
from ..players.blueprint import blueprint_of
from ..players.lot import PlayerLot
from ..players.player import Player, Removal
from .lineup import Lineup


def lot_name(seat: int, slot: int) -> str:
    """Such as "2b". A small deck may deal one card twice, so lots do not go by their cards."""
    return f"{seat + 1}{'abc'[slot]}"


class GameState:
    def __init__(self, lineup: Lineup, random: Random) -> None:
        self.lineup, self.random = lineup, random
        self.stock = Counter(lineup.box.stock)
        self.sizes = frozenset(+self.stock)
        self.ran_out: set[str] = set()
        self.steps: list[Json] = []
        self.deal = deal(lineup.box, lineup.players, random)
        self.seats = [
            Player(policy, self._lots(seat), self.sizes, random)
            for seat, policy in enumerate(lineup.policies)
        ]
        self.events_due: deque[int] = deque()
        """The seats that have finished a lot, other than their last, and not yet drawn."""
        self._standing: list[PlayerLot] = []
        """Finished lots that still hold their blocks."""

    @property
    def in_play(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player.lots]

    @property
    def lots_left(self) -> int:
        return sum(len(player.lots) for player in self.seats)

    def note(self, step: str, **details: Any) -> None:
        self.steps.append({"step": step, **details})

    def spare(self, set_out: Collection[str] = ()) -> list[str]:
        """The blocks in the reserve, beyond those that are set out as a pile."""
        return [name for name, left in self.stock.items() if left > (name in set_out)]

    def build(self, seat: int, offered: Collection[str], cause: str) -> str | None:
        """The player builds one of these blocks if it wants any. Returns which."""
        if (choice := self.seats[seat].choose(offered, self.sizes)) is None:
            return None
        lot, move = choice.lot, choice.lot.build(choice.move)
        self.note("build", seat=seat, cause=cause, placement=lot.placement(move).to_json())
        self._restock({move.piece: -1})
        if not self.stock[move.piece]:
            self.ran_out.add(move.piece)
        if not lot.bare_studs:
            self.seats[seat].lots.remove(lot)
            self._standing.append(lot)
            self.note("finish", seat=seat, card=lot.name)
            self.events_due += [seat] if self.seats[seat].lots else []
        self._return_finished_lots()
        return move.piece

    def take_off(self, seat: int, removal: Removal | None, cause: str) -> None:
        if removal is not None:
            placements = [removal.lot.placement(move).to_json() for move in removal.moves]
            self.note("remove", seat=seat, cause=cause, placements=placements)
            self._restock(Counter(move.piece for move in removal.moves))
            self.seats[seat].take_off(removal, self.sizes)

    def _restock(self, change: dict[str, int]) -> None:
        for piece, number in change.items():
            self.stock[piece] += number
        self.sizes = frozenset(self.spare())

    def _return_finished_lots(self) -> None:
        level = self.lineup.box.level
        for lot in list(self._standing) if level != "1" else ():
            if level != "1B" or any(not self.stock[move.piece] for move in lot.built):
                self._standing.remove(lot)
                self._restock(Counter(move.piece for move in lot.built))
                self.note("clear", card=lot.name)

    def _lots(self, seat: int) -> list[PlayerLot]:
        blueprints = (blueprint_of(self.lineup.box.only(card)) for card in self.deal[seat])
        return [
            PlayerLot(lot_name(seat, slot), each) for slot, each in enumerate(blueprints) if each
        ]
