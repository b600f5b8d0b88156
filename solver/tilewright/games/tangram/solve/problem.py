"""A position in the solvers' terms: in units, about the figure's centre."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from ....answers import Json
from ..position import (
    EXACT,
    LEAST_COVERED,
    MOST_OVERLAP,
    SEAM,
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
from ..regions import region_of, rings_of

Layout = tuple[Placement, ...]
"""The pieces that were still to lay, in units."""

ROUNDING = 1e-5
"""An error that rounding alone may cause, in units."""
_MOST_UNCOMPILED = 7
"""With no more pieces to lay than this, plain Python is done before compiled code could load."""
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
        self.tolerance = max(position.tolerance, EXACT)
        self._centre = complex(*region_of(position.figure).centroid.coords[0])
        self.region = region_of(map(self._in_units, position.figure))
        self.laid = tuple(
            Placement(name, positive(self._in_units(corners))) for name, corners, _ in position.laid
        )
        self.left = Counter({name: copies for name, _, copies in position.pieces})
        self.left -= Counter(placement.piece for placement in position.laid)

    @property
    def is_large(self) -> bool:
        """Whether there are so many pieces to lay that the compiled search goes first."""
        return self.left.total() > _MOST_UNCOMPILED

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

    def is_within(self, pieces: Sequence[Placement], error: float) -> bool:
        """Whether nothing reaches deeper than `error` into a piece, from outside the figure or from
        another piece. Of two pieces, the one that is reached into less is the one that counts."""
        if not pieces:
            return True
        whole = _polygons(pieces)
        cores = shapely.buffer(whole, -error, quad_segs=16)
        if not (shapely.covers(self._seamless, cores) | shapely.is_empty(cores)).all():
            return False
        reached = shapely.intersects(cores[:, np.newaxis], whole)
        return not np.triu(reached & reached.T, 1).any()

    @cached_property
    def _seamless(self) -> shapely.Geometry:
        region = self.region.buffer(SEAM)
        shapely.prepare(region)
        return region

    def fits(self, layout: Layout) -> bool:
        """The solvers' one test of a whole layout."""
        error = self.tolerance - (ROUNDING if layout else 0)
        return self.is_within((*self.laid, *layout), error) and self.fit(layout).is_full

    def fit(self, layout: Layout) -> Fit:
        pieces = _polygons((*self.laid, *layout))
        ones, others = np.nonzero(np.triu(shapely.intersects(pieces[:, np.newaxis], pieces), 1))
        overlap = _shared_area(pieces[ones], pieces[others])
        within = _shared_area(pieces, self.region)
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


def _polygons(pieces: Sequence[Placement]) -> NDArray[np.object_]:
    return np.array([shapely.Polygon(pairs(corners)) for _, corners, _ in pieces], object)


def _shared_area(
    ones: NDArray[np.object_], others: NDArray[np.object_] | shapely.Geometry
) -> float:
    # Without a grid, GEOS may take two polygons whose sides all but coincide to overlap wholly.
    return float(shapely.area(shapely.intersection(ones, others, grid_size=1e-9)).sum())
