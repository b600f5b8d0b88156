"""A figure, the pieces that are to make it, and those already laid."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from ...answers import Json

Ring = tuple[complex, ...]
"""Corners as `x + yj`, with y downwards. Multiplying by a number of length 1 turns them."""

Turn = Literal["free", "rotate"]

SET_AREA = 8
"""The area of any set of pieces. So the unit is the side of the classic square piece."""
DEFAULT_TOLERANCE = 0.03
LEAST_COVERED = 0.98
MOST_OVERLAP = 0.01
EXACT = 0.001
"""A layout is exact if its error is less than this, in units. No tolerance is finer."""
SEAM = 2e-5
"""The figure counts as this much wider all round, which closes the cracks that rounding leaves."""


class Piece(NamedTuple):
    name: str
    corners: Ring
    """A simple ring with a positive area, at any scale that the whole set shares."""
    copies: int = 1


class Placement(NamedTuple):
    piece: str
    corners: Ring
    is_given: bool = False
    """It is part of the challenge, and is never taken back."""

    def to_json(self) -> Json:
        entry: Json = {"piece": self.piece, "vertices": pairs(self.corners)}
        return entry | {"given": True} if self.is_given else entry


_ROOT = math.sqrt(2)
CLASSIC = (
    Piece("large", (0, 2, 2j), 2),
    Piece("medium", (0, _ROOT, _ROOT * 1j)),
    Piece("small", (0, 1, 1j), 2),
    Piece("square", (0, 1, 1 + 1j, 1j)),
    Piece("slant", (1, 2, 1 + 1j, 1j)),
)


@dataclass(frozen=True)
class Position:
    outline: tuple[Ring, ...]
    """As the file gives it."""
    figure: tuple[Ring, ...] = field(compare=False)
    """The same region as simple rings: a part's has a positive area, and a hole's a negative."""
    pieces: tuple[Piece, ...] = CLASSIC
    turn: Turn = "free"
    laid: tuple[Placement, ...] = ()
    tolerance: float = DEFAULT_TOLERANCE
    name: str = ""
    about: str = ""
    doubt: str = ""
    """Why the outline may not be the figure of the picture that it was read from."""
    picture_error: float = field(default=0.0, compare=False)
    """How far that picture's own figure is off the outline, in units. It is not saved."""

    @cached_property
    def unit(self) -> float:
        """The length of one unit, in the outline's coordinates."""
        return math.sqrt(sum(map(signed_area, self.figure)) / SET_AREA)

    @cached_property
    def shapes(self) -> dict[str, Ring]:
        """Each piece about its centre, in units."""
        area = sum(signed_area(piece.corners) * piece.copies for piece in self.pieces)
        scale = math.sqrt(SET_AREA / area)
        return {
            name: tuple((corner - centre_of(corners)) * scale for corner in corners)
            for name, corners, _ in self.pieces
        }


def sides(ring: Ring) -> list[tuple[complex, complex]]:
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def signed_area(ring: Ring) -> float:
    return sum(((a - ring[0]).conjugate() * (b - ring[0])).imag for a, b in sides(ring)) / 2


def centre_of(ring: Ring) -> complex:
    """The mean of its corners."""
    return sum(ring) / len(ring)


def positive(ring: Ring) -> Ring:
    """The ring in the direction that gives it a positive area."""
    return ring if signed_area(ring) >= 0 else ring[::-1]


def mirrored(ring: Ring) -> Ring:
    """Flipped over, with the sign of its area kept."""
    return tuple(corner.conjugate() for corner in reversed(ring))


def pairs(ring: Ring) -> list[list[float]]:
    return [[corner.real, corner.imag] for corner in ring]


def rounded(ring: Ring, unit: float) -> Ring:
    """The ring rounded to a millionth of the unit or better, so that files stay readable."""
    digits = 6 - math.floor(math.log10(unit))
    return tuple(complex(round(z.real, digits) + 0.0, round(z.imag, digits) + 0.0) for z in ring)
