"""The group of rotations, reflections and shifts that map a puzzle to itself."""

from collections.abc import Iterator
from math import prod

import numpy as np

from ....bitboard.symmetry import Automorphism
from ....compiled.bits import Indices
from ....geometry import Symmetry
from ....input import InputError
from ..position import Piece, Position
from .apart import board_with_joints
from .colours import coloured_forms, turned_forms
from .problem import Problem

Group = dict[str, Automorphism]
"""Every symmetry but the identity, by name. Checkpoints hold the names, which must never change."""

_MOST_SHIFTED_SQUARES = 250_000
_SMALLEST_NON_ABELIAN = 6
"""In a smaller group, each member is a class of its own."""


def symmetries(problem: Problem) -> Group:
    """The puzzle's symmetries, as permutations of cells and pieces, without repeats.

    A piece keeps its name, unless a reflection turns it into a twin. Two reflections make a
    rotation, which belongs to the group whatever names it changes.
    """
    position, cover = problem.position, problem.cover
    counterparts = _Counterparts(problem)
    actions: dict[bytes, tuple[str, Automorphism]] = {}
    generators = []
    for name, symmetry, cells in _keeping_the_board(problem):
        if (images := counterparts.under(symmetry, cells)) is None:
            continue
        action = Automorphism(cells, np.array(images, np.int32))
        actions.setdefault(_key(action), (name, action))
        if _renames_only_twins(position, symmetry, images):
            generators.append(action)
    members = {_key(action): action for action in generators}
    if len(members) < len(actions):
        for member in (queue := list(members.values())):
            for product in (_then(member, generator) for generator in generators):
                if members.setdefault(_key(product), product) is product:
                    queue.append(product)
    identity = (np.arange(size, dtype=np.int32) for size in (cover.grid.size, len(cover.least)))
    members.pop(_key(Automorphism(*identity)), None)
    return dict(named for key, named in actions.items() if key in members)


def conjugacy_classes(group: Group) -> Iterator[tuple[str, int]]:
    """A member's name and the size of each class. Conjugates fix equally many tilings."""
    if len(group) + 1 < _SMALLEST_NON_ABELIAN:
        yield from ((name, 1) for name in group)
        return
    inverses = [Automorphism(*map(_inverse, member)) for member in group.values()]
    seen: set[bytes] = set()
    for name, member in group.items():
        if _key(member) not in seen:
            pairs = zip(inverses, group.values(), strict=True)
            alike = {_key(member), *(_key(_then(_then(back, member), on)) for back, on in pairs)}
            seen |= alike
            yield name, len(alike)


def _inverse(permutation: Indices) -> Indices:
    return np.argsort(permutation).astype(np.int32)


def _then(first: Automorphism, second: Automorphism) -> Automorphism:
    return Automorphism(second.cells[first.cells], second.pieces[first.pieces])


def _key(action: Automorphism) -> bytes:
    return action.cells.tobytes() + action.pieces.tobytes()


def _keeping_the_board(problem: Problem) -> Iterator[tuple[str, Symmetry, Indices]]:
    """The motions that keep the free, optional and coloured cells, with each cell's image."""
    position, cover = problem.position, problem.cover
    grid, whole = cover.grid, cover.on_board
    shifts = prod(filter(None, position.periods))
    if shifts > 1 and shifts * prod(grid.extent) > _MOST_SHIFTED_SQUARES:
        cause = f"squares times shifts are past the limit of {_MOST_SHIFTED_SQUARES:,}"
        raise InputError(cause, "Leave out --distinct.")
    if position.laid:
        whole = problem.table.grid.flags(position.board)
        if position.apart:
            whole = board_with_joints(problem.table.grid, whole, position.apart)
    marks = cover.on_board + 2 * grid.flags(position.optional)
    for number, (_, patch) in enumerate(position.colours, 1):
        marks[grid.cells(patch)] += 4 * number
    for symmetry, shift, cells in grid.motions(whole):
        if not np.count_nonzero(marks.take(cells) != marks):
            name = ["symmetry", grid.lattice.symmetries.index(symmetry), *shift]
            yield "-".join(map(str, name)), symmetry, cells


def _renames_only_twins(position: Position, symmetry: Symmetry, images: list[int]) -> bool:
    pieces = position.pieces
    return all(
        symmetry.mirrors and _ways(pieces[old]) != _ways(pieces[new])
        for old, new in enumerate(images)
        if old != new
    )


class _Counterparts:
    """Finds the piece that a symmetry turns each piece into.

    Pieces that are alike in every way go to their counterparts in order, so that one symmetry
    after another moves the pieces as their product does. Any other order would only rename them.
    """

    def __init__(self, problem: Problem) -> None:
        position = self._position = problem.position
        self._laid: dict[str, list[Indices]] = {}
        for name, shape in position.laid:
            self._laid.setdefault(name, []).append(problem.cover.grid.cells(shape))
        self._turns = [position.lattice.turns(way) for way in {p.turn for p in position.pieces}]
        self._cells = np.arange(problem.cover.grid.size, dtype=np.int32)
        self._own: dict[object, list[int]] = {}

    def under(self, symmetry: Symmetry, cells: Indices) -> list[int] | None:
        """The number of each piece's image; None if one has no counterpart."""
        if not self._laid and all(symmetry in turns for turns in self._turns):
            return list(range(len(self._position.pieces)))
        own = self._own = self._own or self._kinds(None, self._cells)
        images = self._kinds(symmetry, cells)
        if images.keys() != own.keys() or any(len(images[k]) != len(own[k]) for k in own):
            return None
        pairs = (pair for kind in own for pair in zip(images[kind], own[kind], strict=True))
        return [image for _, image in sorted(pairs)]

    def _kinds(self, symmetry: Symmetry | None, cells: Indices) -> dict[object, list[int]]:
        """The turned pieces' numbers, by their forms, counts, binding costs and laid copies."""
        kinds: dict[object, list[int]] = {}
        for number, piece in enumerate(self._position.pieces):
            laid = frozenset(np.sort(cells[c]).tobytes() for c in self._laid.get(piece.name, ()))
            cost = None if self._position.budget is None else piece.cost
            kind = _ways(piece, symmetry), piece.least, piece.most, cost, laid
            kinds.setdefault(kind, []).append(number)
        return kinds


def _ways(piece: Piece, symmetry: Symmetry | None = None) -> frozenset[object]:
    """The ways that the piece's image may lie."""
    if piece.most == 0:
        return frozenset()
    faces, lattice = piece.faces, piece.lattice
    if symmetry and piece.turn != "fixed":
        # Whatever the reflection, the rotations make the same of it.
        is_new = symmetry.mirrors and len(lattice.turns(piece.turn)) < len(lattice.symmetries)
        symmetry = lattice.symmetries[-1] if is_new else None
    if symmetry:
        return turned_forms(faces, piece.turn, lattice, lattice.symmetries.index(symmetry))
    return coloured_forms(faces, piece.turn, lattice)
