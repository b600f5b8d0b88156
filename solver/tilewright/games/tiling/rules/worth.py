"""What a layout costs and earns, and its list of parts."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ....answers import Json
from ....geometry import Shape
from ..amounts import Amount, as_number
from ..position import Placement, Position


def cost_of(position: Position, layout: Sequence[Placement]) -> Amount:
    return sum(position.piece_of(placement).cost for placement in layout)


def value_of(position: Position, layout: Sequence[Placement], covered: Shape) -> Amount:
    """A square that is half covered earns half its value."""
    total: Amount = sum(position.piece_named[name].value for name, _ in layout)
    for place, value in position.values:
        if mask := covered.masks.get(place):
            total += value * Fraction(mask.bit_count(), position.board.masks[place].bit_count())
    return total


def parts_of(position: Position, layout: Sequence[Placement], goal: object = None) -> list[Json]:
    """A row for each piece that is used, in the order of the file, colour by colour."""
    used, pieces = Counter(map(position.kind_of, layout)), position.by_colour.pieces
    is_priced = goal == "least-cost" or position.budget is not None
    is_priced = is_priced or any(piece.cost != 1 for piece in pieces)
    parts = []
    for piece in pieces:
        if number := used[piece.kind]:
            part: Json = {"piece": piece.name}
            if piece.colour:
                part["colour"] = piece.colour
                if (name := position.colour_name(piece.colour)) != piece.colour:
                    part["colour_name"] = name
            part["number"] = number
            if is_priced:
                part |= {"cost": as_number(piece.cost), "total": as_number(number * piece.cost)}
            parts.append(part)
    return parts
