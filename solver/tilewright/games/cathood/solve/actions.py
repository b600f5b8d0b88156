"""Move generation: the states of a turn in progress, and the actions that lead between them."""

from collections.abc import Iterator
from typing import NamedTuple

from ....answers import Json
from ....geometry import Square
from ..position import RESOURCES, Card, Kind, Position, Purse
from .purses import after_move, after_paying
from .streets import Board, Move, Streets, replaced

MOVES = ("line", "diagonal", "rotate", "swap")

_PARKS = {f"park:{resource}": (resource, resource) for resource in RESOURCES}
_CARD_SHOPS: dict[str, tuple[str, Kind]] = {
    "petshop": ("pet-shop", "toy"),
    "building": ("building", "building"),
}

Goods = tuple[str, int, Purse]
"""Something bought: its kind, points and cost."""


class CardsOnSale(NamedTuple):
    open_cards: tuple[tuple[int, Card], ...]
    """The cards that are still known, each with its place in the file's row."""
    reserved: Card | None
    is_newly_reserved: bool = False
    """The reserved card was taken on in this turn."""


class State(NamedTuple):
    board: Board
    cat: Square
    purse: Purse
    market: CardsOnSale
    bought: tuple[Goods, ...] = ()
    """Sorted, as `actions` is, so that two orders of the same actions meet in one state."""
    actions: tuple[str, ...] = ()


class Actions:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.streets = Streets(position)
        board = tuple(tile for row in position.tiles for tile in row)
        cards = (*enumerate(position.toys), *enumerate(position.buildings))
        self.start = State(
            board, position.cat, position.resources, CardsOnSale(cards, position.reserved)
        )

    def successors(self, state: State) -> Iterator[tuple[Json, State]]:
        if len(state.actions) < self.position.discs:
            yield from self.purchases(state)
            for move in self.moves(state):
                yield from self.after(state, move)

    def moves(self, state: State) -> Iterator[Move]:
        actions_after = self.position.discs - len(state.actions) - 1
        for action in MOVES:
            if self._may_take(state, action):
                yield from self.streets.moves(state.board, state.cat, action, actions_after)

    def after(self, state: State, move: Move) -> Iterator[tuple[Json, State]]:
        """The states after a move. If no purchase can follow, one choice stands for them all."""
        actions = _with(state.actions, move.step["action"])
        purses = after_move(state.purse, move.passed, move.trades, move.reached)
        markets = _after_bee(state.market) if move.has_bee else [(state.market, {})]
        left = self.position.discs - len(actions)
        if left == 0 or (left == 1 and not self._is_at_a_site(move)):
            purses, markets = purses[:1], markets[:1]
        for purse, choices in purses:
            for market, reservation in markets:
                step = move.step | choices | reservation
                yield step, State(move.board, move.cat, purse, market, state.bought, actions)

    def purchases(self, state: State) -> Iterator[tuple[Json, State]]:
        for tile, side in self.streets.faces(state.cat):
            site = state.board[tile][side]
            if site in _PARKS:
                yield from self._park(state, tile, _PARKS[site])
            elif site in _CARD_SHOPS:
                yield from self._cards(state, tile, side, *_CARD_SHOPS[site])

    def _park(self, state: State, tile: int, cost: Purse) -> Iterator[tuple[Json, State]]:
        if self._may_take(state, "park", self.position.statues):
            closed = tuple("park:closed" if side in _PARKS else side for side in state.board[tile])
            step = {"action": "park", "tile": self.streets.place_of(tile)}
            after = state._replace(board=replaced(state.board, tile, closed))
            yield from _paid(step, after, ("park", self.position.park_points, cost))

    def _cards(
        self, state: State, tile: int, side: int, action: str, kind: Kind
    ) -> Iterator[tuple[Json, State]]:
        if not self._may_take(state, action, self.position.houses if kind == "toy" else None):
            return
        board = state.board
        if kind == "toy":
            closed = (*board[tile][:side], "petshop:closed", *board[tile][side + 1 :])
            board = replaced(board, tile, closed)
        for name, card, market in _offers(state.market, kind):
            if after_paying(state.purse, card.cost) is not None:
                step = {"action": action, "tile": self.streets.place_of(tile), "card": name}
                after = state._replace(board=board, market=market)
                yield from _paid(step, after, (kind, card.points, card.cost))

    def _may_take(self, state: State, action: str, pieces: int | None = None) -> bool:
        if action not in state.actions:
            return pieces != 0
        is_spare = self.position.repeat and len(set(state.actions)) == len(state.actions)
        return is_spare and pieces != 1

    def _is_at_a_site(self, move: Move) -> bool:
        sites = (move.board[tile][side] for tile, side in self.streets.faces(move.cat))
        return any(site in _PARKS or site in _CARD_SHOPS for site in sites)


def _paid(step: Json, state: State, goods: Goods) -> Iterator[tuple[Json, State]]:
    if (purse := after_paying(state.purse, goods[2])) is not None:
        bought = tuple(sorted((*state.bought, goods)))
        actions = _with(state.actions, step["action"])
        yield step, state._replace(purse=purse, bought=bought, actions=actions)


def _offers(market: CardsOnSale, kind: Kind) -> Iterator[tuple[int | str, Card, CardsOnSale]]:
    """Each card of this kind that may be bought, and the market without it."""
    cards, reserved = market.open_cards, market.reserved
    if reserved and reserved.kind == kind:
        yield "reserved", reserved, CardsOnSale(cards, None)
    for place, (index, card) in enumerate(cards):
        if card.kind == kind:
            yield index, card, market._replace(open_cards=cards[:place] + cards[place + 1 :])


def _after_bee(market: CardsOnSale) -> list[tuple[CardsOnSale, Json]]:
    """Each card that may be reserved. The cheapest is first, as the likeliest to be bought."""
    if market.reserved or not market.open_cards:
        return [(market, {})]
    choices = []
    for index, card in sorted(market.open_cards, key=lambda entry: len(entry[1].cost)):
        other_row = tuple(entry for entry in market.open_cards if entry[1].kind != card.kind)
        after = CardsOnSale(other_row, card, is_newly_reserved=True)
        choices.append((after, {"reserve": {"kind": card.kind, "card": index}}))
    return choices


def _with(actions: tuple[str, ...], action: str) -> tuple[str, ...]:
    return tuple(sorted((*actions, action)))
