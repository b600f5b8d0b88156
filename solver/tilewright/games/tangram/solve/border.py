"""The border of what is still empty, as loose edges, and the corners that they make.

Nothing here needs edges to join up. So a part that only touches another needs no care, and slivers
thinner than the `slack` vanish as they arise, where a polygon would collect them.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely

from ..position import Ring, pairs, sides

_ALONGSIDE = math.cos(math.radians(12))
_LEAST_BEND = math.sin(math.radians(4))


class Edge(NamedTuple):
    """The empty side is that of `direction * 1j`."""

    start: complex
    direction: complex
    length: float

    def part(self, low: float, high: float) -> "Edge":
        return Edge(self.start + low * self.direction, self.direction, high - low)

    def reversed(self) -> "Edge":
        return Edge(self.start + self.length * self.direction, -self.direction, self.length)


class Corner(NamedTuple):
    """An empty wedge of less than a half turn, between an edge that arrives and one that leaves."""

    angle: float
    apex: complex
    arriving: complex
    leaving: complex
    arriving_length: float
    leaving_length: float


def edges_of(rings: Iterable[Ring]) -> list[Edge]:
    return [
        Edge(start, (end - start) / abs(end - start), abs(end - start))
        for ring in rings
        for start, end in sides(ring)
        if start != end
    ]


def contact(edge: Edge, other: Edge, slack: float) -> tuple[float, float] | None:
    """The stretch of `edge` along which `other` runs the same way, within the slack."""
    start, direction, length = edge
    heading = other.direction / direction
    if heading.real < _ALONGSIDE:
        return None
    offset = (other.start - start) / direction
    low = max(offset.real, 0.0)
    high = min(offset.real + other.length * heading.real, length)
    slope = heading.imag / heading.real
    if (
        high <= low
        or abs(offset.imag + (low - offset.real) * slope) > slack
        or abs(offset.imag + (high - offset.real) * slope) > slack
    ):
        return None
    return low, high


def without(border: list[Edge], piece: Ring, slack: float) -> list[Edge]:
    """The border once the piece is laid: where its sides run along edges, both are gone."""
    exposed = []
    for side in edges_of([piece]):
        kept, hidden = [], []
        for edge in border:
            # Most edges run another way, and this test of that saves a call.
            is_alongside = (side.direction / edge.direction).real >= _ALONGSIDE
            if not is_alongside or (stretch := contact(edge, side, slack)) is None:
                kept.append(edge)
                continue
            shift = ((edge.start - side.start) / side.direction).real
            hidden.append((stretch[0] + shift, stretch[1] + shift))
            kept += _rest(edge, [stretch], slack)
        border = kept
        exposed += [part.reversed() for part in _rest(side, sorted(hidden), slack)]
    return border + exposed


def _rest(edge: Edge, stretches: list[tuple[float, float]], slack: float) -> Iterator[Edge]:
    reached = 0.0
    for low, high in (*stretches, (edge.length, edge.length)):
        if low - reached > slack:
            yield edge.part(reached, low)
        reached = max(reached, high)


def is_clear(piece: Ring, border: list[Edge], slack: float) -> bool:
    """Whether no edge reaches further into the piece than the slack."""
    walls = [(start, abs(end - start) / (end - start)) for start, end in sides(piece)]
    if len(piece) > 3 and any((walls[i - 1][1] / walls[i][1]).imag < 0 for i in range(len(walls))):
        return _is_concave_clear(piece, border, slack)
    for start, direction, length in border:
        low, high = 0.0, length
        for corner, unturn in walls:
            depth = ((start - corner) * unturn).imag - slack
            rate = (direction * unturn).imag
            if depth < 0:
                if depth + rate * high <= 0:
                    break
                low = max(low, -depth / rate)
            elif depth + rate * high < 0:
                high = -depth / rate
            if low >= high:
                break
        else:
            return False
    return True


def _is_concave_clear(piece: Ring, border: list[Edge], slack: float) -> bool:
    core = shapely.Polygon(pairs(piece)).buffer(-slack)
    ends = [pairs((start, start + length * direction)) for start, direction, length in border]
    return not ends or not shapely.intersects(core, shapely.linestrings(ends)).any()


def corners_of(border: list[Edge], slack: float) -> list[Corner]:
    """Those that are too wide to be a sliver, the sharpest first.

    An edge may stop short of the apex, as at a blunted tip, or run on past it, as where a piece's
    point rests on it.
    """
    corners = []
    gap = 3 * slack
    for start, arriving, length in border:
        for other, leaving, other_length in border:
            bend = leaving / arriving
            if bend.imag < (_LEAST_BEND if bend.real > 0 else 1e-9):
                continue
            offset = (other - start) / arriving
            along_other = -offset.imag / bend.imag
            if not -gap < along_other < other_length:
                continue
            along = offset.real + along_other * bend.real
            if not 0 < along < length + gap:
                continue
            behind, ahead = min(along, length), other_length - max(along_other, 0.0)
            if min(behind, ahead) * (bend.imag if bend.real < 0 else 1) > 2 * slack:
                angle, apex = math.pi - cmath.phase(bend), start + along * arriving
                corners.append(Corner(angle, apex, arriving, leaving, behind, ahead))
    return sorted(corners, key=lambda corner: corner.angle)
