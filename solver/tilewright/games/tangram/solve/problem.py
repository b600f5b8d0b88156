"""A position in the solvers' terms: in units, about the figure's centre."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import shapely

from ....answers import Json
from ..position import (
    LEAST_COVERED,
    MOST_OVERLAP,
    SET_AREA,
    Placement,
    Position,
    Ring,
    mirrored,
    pairs,
    positive,
    rounded,
    signed_area,
)
from ..regions import region_of, rings_of, shared_area

Layout = tuple[Placement, ...]
"""The pieces that were still to lay, in units."""

_FINEST = 1e-4
"""The tolerance that stands for none, since outlines have rounded numbers."""
_MARGIN = 1e-4
"""Keeps a layout clear of the rules' limits, which rounding could take it past."""


class Fit(NamedTuple):
    """Shares of the figure's area."""

    covered: float
    overlap: float

    @property
    def is_apart(self) -> bool:
        return self.overlap < MOST_OVERLAP - _MARGIN

    @property
    def is_full(self) -> bool:
        return self.is_apart and self.covered > LEAST_COVERED + _MARGIN


class Problem:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.tolerance = max(position.tolerance, _FINEST)
        self._centre = complex(*region_of(position.figure).centroid.coords[0])
        self.region = region_of(map(self._in_units, position.figure))
        self.laid = tuple(
            Placement(name, positive(self._in_units(corners))) for name, corners, _ in position.laid
        )
        self.left = Counter({name: copies for name, _, copies in position.pieces})
        self.left -= Counter(placement.piece for placement in position.laid)

    @cached_property
    def faces(self) -> dict[str, tuple[Ring, ...]]:
        """Each piece with either face up, if it may be flipped. The largest comes first."""
        shapes = sorted(
            self.position.shapes.items(), key=lambda item: -round(signed_area(item[1]), 9)
        )
        may_flip = self.position.turn == "free"
        return {name: (shape, mirrored(shape)) if may_flip else (shape,) for name, shape in shapes}

    def rings(self, slack: float) -> tuple[Ring, ...]:
        """The figure, without detail much finer than the slack."""
        return rings_of(self.region.simplify(slack / 3), speck=slack**2)

    def fit(self, layout: Layout) -> Fit:
        pieces = [shapely.Polygon(pairs(corners)) for _, corners, _ in (*self.laid, *layout)]
        overlap = sum(shared_area(one, other) for one, other in combinations(pieces, 2))
        within = sum(shared_area(piece, self.region) for piece in pieces)
        return Fit(min(max((within - overlap) / SET_AREA, 0.0), 1.0), overlap / SET_AREA)

    def entry(self, placement: Placement) -> Json:
        """A placement as it stands in files and answers."""
        unit = self.position.unit
        corners = tuple(corner * unit + self._centre for corner in placement.corners)
        return Placement(placement.piece, rounded(corners, unit)).to_json()

    def entries(self, layout: Iterable[Placement]) -> list[Json]:
        """An answer's placements: the pieces that were laid already, and then the layout."""
        return [*(laid.to_json() for laid in self.position.laid), *map(self.entry, layout)]

    def _in_units(self, ring: Sequence[complex]) -> Ring:
        return tuple((corner - self._centre) / self.position.unit for corner in ring)
