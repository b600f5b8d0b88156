"""A turn played out by the rulebook, one action at a time. The solver uses none of this."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, product

from ....answers import Foul, Json, listed, place_in_words, plural
from ....gamekit.turns import Step
from ....geometry import Square
from ..position import HOUSES_TO_UNLOCK, MOST_HELD, RESOURCES, Card, Kind, Position
from .steps import Buy, Park, Reservation, Rotate, Stop, Swap, Walk

_COMPASS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The steps from a tile's centre to the spaces along its sides."""


class UnmadeChoice(Foul):
    """The step needs one of the `choices` as its `key`."""

    def __init__(self, kind: str, text: str, key: str, choices: Iterable[object]) -> None:
        super().__init__(kind, text)
        self.key, self.choices = key, list(choices)


class Turn:
    """Each action's method raises `Foul`, or plays the action and adds to `_story`."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.tiles = {
            (i, j): list(tile) for i, row in enumerate(position.tiles) for j, tile in enumerate(row)
        }
        self.cat = position.cat
        self.held = Counter(position.resources)
        self.open_cards = {
            "toy": dict(enumerate(position.toys)),
            "building": dict(enumerate(position.buildings)),
        }
        self.reserved = position.reserved
        self.pieces = {"house": position.houses, "statue": position.statues}
        self.purchases: list[Json] = []
        self.fights: list[Square] = []
        self._actions: list[str] = []
        self._story: list[str] = []

    @property
    def houses_placed(self) -> int:
        """The houses placed so far, counting those of earlier turns."""
        return self.position.houses_placed + sum(it["kind"] == "toy" for it in self.purchases)

    @property
    def unlocks_repeat(self) -> bool:
        return self.position.houses_placed < HOUSES_TO_UNLOCK <= self.houses_placed

    @property
    def triggers_the_end(self) -> bool:
        """Whether the turn places a piece, and leaves neither a house nor a statue."""
        has_placed = any(it["kind"] in ("toy", "park") for it in self.purchases)
        return has_placed and self.pieces == {"house": 0, "statue": 0}

    def play(self, step: Step) -> str:
        self._use_a_disc(step.action)
        self._story = []
        match step:
            case Walk():
                self._walk(step)
            case Rotate():
                self._rotate(step)
            case Swap():
                self._swap(step)
            case Buy():
                self._buy(step)
            case Park():
                self._visit_park(step)
        return " ".join(self._story)

    def _use_a_disc(self, action: str) -> None:
        self._actions.append(action)
        if len(self._actions) > self.position.discs:
            raise Foul("discs", f"the turn has only {plural(self.position.discs, 'action')}")
        if len(self._actions) - len(set(self._actions)) > self.position.repeat:
            raise Foul("repeat", f"the action {action!r} cannot be taken again")

    def _walk(self, step: Walk) -> None:
        longest = 2 if step.action == "line" else 3
        if not 1 <= len(step.route) <= longest:
            raise Foul("route", f"a {step.action} move is 1 to {longest} spaces long")
        if step.route not in self.routes(step.action, len(step.route)):
            raise Foul(
                "route", f"no {step.action} move from {place_in_words(self.cat)} takes that route"
            )
        *passed, self.cat = step.route
        way = "along the street" if step.action == "line" else "diagonally"
        past = f" (past {listed(map(place_in_words, passed))})" if passed else ""
        self._story.append(f"Walk {way} to {place_in_words(self.cat)}{past}.")
        self._collect(
            [side for space in passed for side in self._faces(space).values()], "On the way, take"
        )
        self._stop(step, list(self._faces(self.cat).values()))

    def routes(self, action: str, length: int) -> list[list[Square]]:
        (row, column), (rows, columns) = self.cat, self.position.size
        strides = range(1, length + 1)
        if action == "diagonal":
            return [
                [
                    (_bounce(row + n * down, rows), _bounce(column + n * right, columns))
                    for n in strides
                ]
                for down, right in product((-1, 1), repeat=2)
            ]
        if row % 2:
            return [[((row + n * way) % (2 * rows), column) for n in strides] for way in (-2, 2)]
        return [[(row, (column + n * way) % (2 * columns)) for n in strides] for way in (-2, 2)]

    def _rotate(self, step: Rotate) -> None:
        north, east, south, west = self._tile(step.tile)
        is_clockwise = step.turn == "clockwise"
        turned = [west, north, east, south] if is_clockwise else [east, south, west, north]
        self.tiles[step.tile] = turned
        self._story.append(f"Turn {tile_in_words(step.tile)} {step.turn}.")
        self._set_off(step, [step.tile])

    def _swap(self, step: Swap) -> None:
        one, other = step.tiles
        swapped = {one: self._tile(other), other: self._tile(one)}
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
            raise Foul("swap", f"{tile_in_words(one)} shares no side with {tile_in_words(other)}")
        between = (one[0] + other[0] + 1, one[1] + other[1] + 1)
        if between in (self.cat, *self.position.others):
            raise Foul("swap", f"a cat is on {place_in_words(between)}, between the tiles")
        self.tiles |= swapped
        self._story.append(f"Swap {tile_in_words(one)} with {tile_in_words(other)}.")
        self._set_off(step, step.tiles)

    def _set_off(self, step: Stop, moved: Sequence[Square]) -> None:
        self._stop(step, [side for tile, side in self._faces(self.cat).items() if tile in moved])

    def _stop(self, step: Stop, sides: list[str]) -> None:
        shops = sides
        self._meet_dog(step.dog, "dog" in sides)
        if step.dog is not None:
            shops = list(self._faces(self.cat).values())
            sides = sides + shops
        self._drink_coffee(step.trades, sides.count("coffee"))
        self._meet_bee(step.reserve, "bee" in sides)
        self._collect(shops)
        self._return(step.returns)
        has_moved = isinstance(step, Walk) or step.dog is not None
        if has_moved and (rivals := self.position.others.count(self.cat)):
            self.fights += [self.cat] * rivals
            self._story.append(f"Fight {plural(rivals, 'cat')} there.")

    def _meet_dog(self, refuge: Square | None, is_there: bool) -> None:
        ways_out = self.routes("line", 1) + self.routes("diagonal", 1)
        if refuge is None:
            if is_there:
                text = f"a dog drives the cat from {place_in_words(self.cat)}, and it stays"
                raise UnmadeChoice("dog", text, "dog", (space for (space,) in ways_out))
            return
        if not is_there:
            raise Foul("dog", f"no dog drives the cat from {place_in_words(self.cat)}")
        if refuge == self.cat or [refuge] not in ways_out:
            raise Foul(
                "dog", f"{place_in_words(refuge)} is not one step from {place_in_words(self.cat)}"
            )
        self.cat = refuge
        self._story.append(f"Flee the dog to {place_in_words(refuge)}.")

    def _drink_coffee(self, trades: Sequence[tuple[str, str]], cups: int) -> None:
        if len(trades) > 2 * cups:
            raise Foul("coffee", f"the coffee here allows {plural(2 * cups, 'trade')}")
        for given, taken in trades:
            self._pay([given])
            self.held[taken] += 1
        if trades:
            swaps = listed(f"{given} for {taken}" for given, taken in trades)
            self._story.append(f"Over coffee, trade {swaps}.")

    def _meet_bee(self, choice: Reservation | None, is_there: bool) -> None:
        is_due = is_there and self.reserved is None
        if choice is None:
            if is_due and any(self.open_cards.values()):
                text = "the bee makes the cat reserve a card, and it reserves none"
                rows = self.open_cards.items()
                cards = ({"kind": kind, "card": card} for kind, row in rows for card in row)
                raise UnmadeChoice("bee", text, "reserve", cards)
            return
        if not is_due:
            raise Foul("bee", "only a bee reserves a card, and only for a cat that has none")
        self.reserved = self._take_card(choice.kind, choice.card)
        self.open_cards[choice.kind].clear()
        self._story.append(f"For the bee, reserve {_named(self.reserved)}.")

    def _collect(self, sides: Iterable[str], verb: str = "Take") -> None:
        if shops := [side for side in sides if side in RESOURCES]:
            self.held.update(shops)
            self._story.append(f"{verb} {in_kind(shops)}.")

    def _return(self, returns: Sequence[str]) -> None:
        if len(returns) != (excess := max(0, self.held.total() - MOST_HELD)):
            text = f"a cat holds at most {MOST_HELD}, so it returns {excess}, not {len(returns)}"
            choices = map(list, combinations_with_replacement(RESOURCES, excess))
            raise UnmadeChoice("twelve", text, "returns", choices)
        if returns:
            self._pay(returns)
            self._story.append(f"Return {in_kind(returns)}.")

    def _buy(self, step: Buy) -> None:
        kind: Kind = "toy" if step.action == "pet-shop" else "building"
        counter = "petshop" if kind == "toy" else "building"
        if self._faces(self.cat).get(step.tile) != counter:
            raise Foul("site", f"no open {counter} of {tile_in_words(step.tile)} faces the cat")
        if step.card != "reserved":
            card = self._take_card(kind, step.card)
        elif self.reserved and self.reserved.kind == kind:
            card, self.reserved = self.reserved, None
        else:
            raise Foul("card", f"no {kind} is reserved")
        self._pay(card.cost)
        self.purchases.append({"kind": kind, "points": card.points})
        bought = _named(card, step.card == "reserved")
        self._story.append(f"Buy {bought} on {tile_in_words(step.tile)}.")
        if kind == "toy":
            self._place("house")
            self.tiles[step.tile][_side_towards(step.tile, self.cat)] = "petshop:closed"
            self._story.append("A house closes that shop.")

    def _visit_park(self, step: Park) -> None:
        site, _, colour = self._faces(self.cat).get(step.tile, "").partition(":")
        if site != "park" or colour == "closed":
            raise Foul("site", f"no open park of {tile_in_words(step.tile)} faces the cat")
        self._pay([colour, colour])
        self._place("statue")
        sides = self.tiles[step.tile]
        sides[:] = ["park:closed" if side.startswith("park:") else side for side in sides]
        self.purchases.append({"kind": "park", "points": self.position.park_points})
        points = plural(self.position.park_points, "point")
        park = f"the park on {tile_in_words(step.tile)}"
        self._story.append(f"Pay 2 {colour} for {points}, at {park}.")
        self._story.append("A statue closes it.")

    def _take_card(self, kind: Kind, index: int) -> Card:
        if index not in self.open_cards[kind]:
            raise Foul("card", f"{kind} {index} is not among the open cards that are known")
        return self.open_cards[kind].pop(index)

    def _pay(self, resources: Sequence[str]) -> None:
        if lacking := Counter(resources) - self.held:
            raise Foul("resources", f"the cat is {in_kind(lacking.elements())} short")
        self.held -= Counter(resources)

    def _place(self, piece: str) -> None:
        if (left := self.pieces[piece]) == 0:
            raise Foul("pieces", f"no {piece} is left to place")
        self.pieces[piece] = None if left is None else left - 1

    def _tile(self, tile: Square) -> list[str]:
        if tile not in self.tiles:
            counting = f"a step counts tiles alone, from [0, 0] to {list(max(self.tiles))}"
            raise Foul("tile", f"there is no tile {list(tile)}: {counting}")
        return self.tiles[tile]

    def _faces(self, space: Square) -> dict[Square, str]:
        """The side that each tile next to the space turns to it."""
        centres = ((space[0] - down, space[1] - right) for down, right in _COMPASS)
        tiles = ((row // 2, column // 2) for row, column in centres if row % 2 and column % 2)
        return {it: self.tiles[it][_side_towards(it, space)] for it in tiles if it in self.tiles}


def in_kind(resources: Iterable[str]) -> str:
    """Such as "2 green and 1 purple"."""
    amounts = [f"{number} {colour}" for colour, number in sorted(Counter(resources).items())]
    return listed(amounts) if amounts else "nothing"


def tile_in_words(tile: Square) -> str:
    """A tile named by its centre, since the picture's rulers count the streets too."""
    return f"the tile at {place_in_words((2 * tile[0] + 1, 2 * tile[1] + 1))}"


def _side_towards(tile: Square, space: Square) -> int:
    return _COMPASS.index((space[0] - 2 * tile[0] - 1, space[1] - 2 * tile[1] - 1))


def _bounce(coordinate: int, tiles: int) -> int:
    """A rebound is a straight line, folded at the borders."""
    return min(coordinate % (4 * tiles), -coordinate % (4 * tiles))


def _named(card: Card, is_reserved: bool = False) -> str:
    return f"the {'reserved ' * is_reserved}{card.points}-point {card.kind} ({in_kind(card.cost)})"
