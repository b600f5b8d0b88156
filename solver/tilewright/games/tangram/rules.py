"""The rule checker for tangrams. It knows nothing of how layouts are found.

Pieces *fit* if they have their true shapes, keep to the limits on area, and have an error within
the tolerance. The *error* is the least that must be pared from every edge of a piece for it to lie
within the figure, or from one of two pieces for them to lie apart.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import shapely

from ...answers import Answer, Foul, Json, Reason, Status, counted, listed
from ...input import InputError
from ...protocol import Question
from .file import read_layout
from .position import (
    EXACT,
    LEAST_COVERED,
    MOST_OVERLAP,
    SEAM,
    SET_AREA,
    Placement,
    Position,
    Ring,
    centre_of,
    mirrored,
    pairs,
    positive,
    sides,
    signed_area,
)
from .regions import region_of

_SHAPE_SLACK = 0.02
"""How far a corner may be from where the true shape has it, in units: enough for typed numbers."""
_VALUE_SLACK = 2e-4
_ERROR_STEPS = 10_000
"""The error is measured in this many steps to a unit."""


def check_start(position: Position, question: Question) -> None:
    """Pieces that are only a little off may stay, so that the answer can name them to take back."""
    _check_areas(position, position.laid, may_stick_out=question.verb == "best")


def score(position: Position, answer: Json | None) -> Answer:
    is_closest = bool(answer and answer.get("goal"))
    if answer is None:
        layout = position.laid
        covered = _check_areas(position, layout, may_stick_out=False)
    else:
        if "placements" not in answer:
            raise InputError("the answer has no placements", "Give one from solve or best.")
        layout = read_layout(position, answer["placements"])
        covered = _check_completion(position, layout, is_closest)
    paring = _Paring(position, layout)
    if (foul := paring.foul()) and not is_closest:
        raise foul
    is_complete = not foul and not _missing(position, layout) and covered >= LEAST_COVERED
    return Answer(
        Status.LEGAL,
        value=round(covered, 4),
        placements=[placement.to_json() for placement in layout],
        details={"complete": is_complete, **paring.accuracy()},
    )


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    """The answer, with the `error` of its layout and whether that is `exact`."""
    if "closest" in answer.details:
        nearest = read_layout(position, answer.placements)
        _check_value(answer.closest, _check_completion(position, nearest, is_closest=True))
    if not answer.status.has_layout:
        return _doubted(position, answer) if position.doubt else answer
    layout = read_layout(position, answer.placements)
    if question.verb == "hint":
        shown, layout = layout, read_layout(position, answer._witness)
        move = read_layout(position, [answer.move] if answer.move else [])
        if not {*shown, *move} <= set(layout) or set(move) & set(position.laid):
            raise Foul("hint", "the move is not a new piece of the completion")
        if not move and _missing(position, position.laid):
            raise Foul("hint", "there is no move, but the layout is not complete")
    covered = _check_completion(position, layout, is_closest=question.verb == "best")
    paring = _Paring(position, layout)
    if question.verb == "best":
        _check_value(answer.value, covered)
        if answer.bound is None or answer.bound < covered - _VALUE_SLACK:
            raise Foul("bound", f"the layout covers {covered:.2%}, past its bound")
    elif foul := paring.foul():
        raise foul
    return answer.with_details(**paring.accuracy())


def _doubted(position: Position, answer: Answer) -> Answer:
    """That a doubtful reading has no layout proves nothing about the picture's own figure."""
    is_refused = answer.status is Status.INFEASIBLE and "remove" not in answer.details
    if not is_refused and answer.count != 0:
        return answer
    reason = Reason("reading", f"no layout fits the figure as it was read, but {position.doubt}")
    return replace(answer, status=Status.UNKNOWN, reason=reason, count=None, distinct=None)


def check_pieces(position: Position, layout: Sequence[Placement]) -> float:
    """The share of the figure that is covered, if the pieces fit so far."""
    covered = _check_areas(position, layout, may_stick_out=False)
    if foul := _Paring(position, layout).foul():
        raise foul
    return covered


class _Paring:
    """Measures a layout's error, by paring its pieces until they clash with nothing."""

    def __init__(self, position: Position, layout: Sequence[Placement]) -> None:
        self._tolerance = position.tolerance
        self._picture_error = 0.0 if _missing(position, layout) else position.picture_error
        self._names = [placement.piece for placement in layout]
        self._pieces = [shapely.Polygon(pairs(_in_units(position, p.corners))) for p in layout]
        self._figure = region_of(_in_units(position, ring) for ring in position.figure).buffer(SEAM)
        shapely.prepare(self._figure)

    def accuracy(self) -> Json:
        """About the figure that the person has, which in a picture may be off the outline."""
        error = max(self.error, self._picture_error)
        return {"error": error, "exact": error < EXACT}

    @cached_property
    def error(self) -> float:
        def is_enough(steps: int) -> bool:
            return self._clash((steps + 1) / _ERROR_STEPS) is None

        most = 1
        while not is_enough(most - 1):
            most *= 4
        return bisect_left(range(most - 1), True, key=is_enough) / _ERROR_STEPS

    def foul(self) -> Foul | None:
        """What is wrong, if the error is past the tolerance."""
        if self.error < EXACT or not (names := self._clash(max(self._tolerance, EXACT))):
            return None
        off = f"an edge is {self.error:g} units off, past the tolerance of {self._tolerance:g}"
        if len(names) == 1:
            return Foul("outside", f"{names[0]} sticks out of the figure: {off}", piece=names[0])
        return Foul("overlap", f"{names[0]} overlaps {names[1]}: {off}", pieces=names)

    def _clash(self, depth: float) -> list[str] | None:
        """A piece that still sticks out when pared by this much, or two that still overlap."""
        names, pieces = self._names, self._pieces
        cores = [piece.buffer(-depth) for piece in pieces]
        for name, core in zip(names, cores, strict=True):
            if not core.is_empty and not self._figure.covers(core):
                return [name]
        for i, j in combinations(range(len(pieces)), 2):
            if cores[i].intersects(pieces[j]) and cores[j].intersects(pieces[i]):
                return [names[i], names[j]]
        return None


def _in_units(position: Position, ring: Ring) -> Ring:
    return tuple((corner - position.figure[0][0]) / position.unit for corner in ring)


def _check_areas(position: Position, layout: Sequence[Placement], may_stick_out: bool) -> float:
    """The share that is covered, if the pieces are the set's and keep to the limits on area."""
    used = Counter(placement.piece for placement in layout)
    for name, _, copies in position.pieces:
        if used[name] > copies:
            text = f"{name} is laid {counted(used[name], 'time')}, but the set has {copies}"
            raise Foul("supply", text, piece=name)
    figure = [_in_units(position, ring) for ring in position.figure]
    names = [placement.piece for placement in layout]
    pieces = [positive(_in_units(position, placement.corners)) for placement in layout]
    for name, corners in zip(names, pieces, strict=True):
        _check_shape(position, name, corners)
    overlap = _check_overlaps(names, pieces)
    within = [sum(_shared_area(ring, piece) for ring in figure) for piece in pieces]
    covered = (sum(within) - overlap) / SET_AREA
    beyond = [signed_area(piece) - area for piece, area in zip(pieces, within, strict=True)]
    if not may_stick_out and (lost := (sum(beyond) + overlap) / SET_AREA) > 1 - LEAST_COVERED:
        name = names[beyond.index(max(beyond))]
        text = f"{name} sticks out of the figure, so {lost:.1%} of it cannot be covered"
        raise Foul("outside", text, piece=name)
    return min(max(covered, 0.0), 1.0)


def _check_completion(position: Position, layout: Sequence[Placement], is_closest: bool) -> float:
    covered = _check_areas(position, layout, may_stick_out=is_closest)
    kept = {(name, frozenset(corners)) for name, corners, _ in layout}
    for name, corners, _ in position.laid:
        if (name, frozenset(corners)) not in kept:
            raise Foul("moved", f"{name} is not where the position has it", piece=name)
    if missing := _missing(position, layout):
        raise Foul("incomplete", f"the layout lacks {listed(missing)}", pieces=missing)
    if not is_closest and covered < LEAST_COVERED:
        raise Foul("uncovered", f"only {covered:.1%} of the figure is covered")
    return covered


def _check_value(claimed: float | None, covered: float) -> None:
    if claimed is None or abs(claimed - covered) > _VALUE_SLACK:
        raise Foul("value", f"the layout covers {covered:.4f} of the figure, not {claimed}")


def _missing(position: Position, layout: Sequence[Placement]) -> list[str]:
    used = Counter(placement.piece for placement in layout)
    return [name for name, _, copies in position.pieces for _ in range(copies - used[name])]


def _check_shape(position: Position, name: str, corners: Ring) -> None:
    shape = position.shapes[name]
    if _is_turned(shape, corners):
        return
    if not _is_turned(mirrored(shape), corners):
        raise Foul("shape", f"{name} does not have its true shape and size", piece=name)
    if position.turn == "rotate":
        raise Foul("flipped", f"{name} is flipped, but pieces may only be rotated", piece=name)


def _is_turned(shape: Ring, corners: Ring) -> bool:
    """Whether some rotation and shift takes the shape, which lies about 0, to these corners."""
    if len(shape) != len(corners):
        return False
    spokes = [corner - centre_of(corners) for corner in corners]
    for first in range(len(spokes)):
        matched = list(zip(shape, spokes[first:] + spokes[:first], strict=True))
        turn = sum(there * here.conjugate() for here, there in matched)
        if turn and all(abs(a * turn / abs(turn) - b) <= _SHAPE_SLACK for a, b in matched):
            return True
    return False


def _check_overlaps(names: Sequence[str], pieces: Sequence[Ring]) -> float:
    overlaps = [
        (_shared_area(pieces[i], pieces[j]), names[i], names[j])
        for i, j in combinations(range(len(pieces)), 2)
    ]
    total = sum(area for area, _, _ in overlaps)
    if total >= MOST_OVERLAP * SET_AREA:
        _, one, other = max(overlaps)
        raise Foul("overlap", f"{one} overlaps {other}", pieces=[one, other])
    return total


def _shared_area(ring: Ring, piece: Ring) -> float:
    """Signed as the ring's area is. A concave piece is a fan of triangles, some taken away."""
    if len(piece) == 3 or _is_convex(piece):
        return _clipped_area(ring, piece)
    area = 0.0
    for start, end in sides(piece)[1:-1]:
        triangle = (piece[0], start, end)
        if size := signed_area(triangle):
            area += (1 if size > 0 else -1) * _clipped_area(ring, positive(triangle))
    return area


def _is_convex(ring: Ring) -> bool:
    steps = [ring[index] - ring[index - 1] for index in range(len(ring))]
    return all((step * steps[index - 1].conjugate()).imag >= 0 for index, step in enumerate(steps))


def _clipped_area(ring: Ring, convex: Ring) -> float:
    """The ring's area within a convex polygon, by Sutherland and Hodgman's clipping."""
    for start, end in sides(convex):
        across = (end - start).conjugate()
        clipped = []
        for here, there in sides(ring):
            height, next_height = ((here - start) * across).imag, ((there - start) * across).imag
            if height >= 0:
                clipped.append(here)
            if height * next_height < 0:
                clipped.append(here + (there - here) * height / (height - next_height))
        if not clipped:
            return 0.0
        ring = tuple(clipped)
    return signed_area(ring)
