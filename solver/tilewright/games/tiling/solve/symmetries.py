"""The group of rotations and reflections that map a puzzle to itself."""

import numpy as np

from ....bitboard.symmetry import Automorphism
from ....geometry import Shape, Symmetry, orientations, turned_together
from ..position import Position
from .problem import Problem


def symmetries(problem: Problem) -> dict[Symmetry, Automorphism]:
    """All but the identity, each with what it does to the cover.

    A piece keeps its name, unless a reflection turns it into a twin. Two reflections make a
    rotation, which belongs to the group whatever names it changes.
    """
    position, cover, actions = problem.position, problem.cover, {}
    for symmetry, cells in cover.grid.permutations(cover.on_board).items():
        keeps_cells = (cover.required[cells] == cover.required).all()
        if keeps_cells and (images := _piece_images(position, symmetry)):
            actions[symmetry] = Automorphism(cells, np.array(images, np.int32))
    generators = [s for s in actions if _renames_only_twins(position, s, actions[s])]
    if len(generators) == len(actions):
        return actions
    group = set(generators)
    while products := {first.then(second) for first in group for second in generators} - group:
        group |= products
    return {symmetry: action for symmetry, action in actions.items() if symmetry in group}


def _renames_only_twins(position: Position, symmetry: Symmetry, action: Automorphism) -> bool:
    pieces = position.pieces
    return all(
        old == new or (symmetry.mirrors and pieces[old].forms != pieces[new].forms)
        for old, new in enumerate(action.pieces.tolist())
    )


def _piece_images(position: Position, symmetry: Symmetry) -> list[int] | None:
    """The number of the piece that each turns into; None if one has no counterpart.

    Pieces that are alike in every way go to their counterparts in order, so that one symmetry
    after another moves the pieces as their product does. Any other order would only rename them.
    """
    lattice, ways = position.lattice, {piece.turn for piece in position.pieces}
    if not position.laid and all(symmetry in lattice.turns(way) for way in ways):
        return list(range(len(position.pieces)))
    own, turned = _kinds(position, lattice.symmetries[0]), _kinds(position, symmetry)
    if turned.keys() != own.keys() or any(len(turned[kind]) != len(own[kind]) for kind in own):
        return None
    pairs = (pair for kind in own for pair in zip(turned[kind], own[kind], strict=True))
    return [image for _, image in sorted(pairs)]


def _kinds(position: Position, symmetry: Symmetry) -> dict[object, list[int]]:
    """The turned pieces' numbers, by forms, counts and laid copies; empty if the board changes."""
    laid: dict[str, set[Shape]] = {piece.name: set() for piece in position.pieces}
    if position.laid:
        names, shapes = zip(*position.laid, strict=True)
        ground = [position.board, position.optional]
        turned = turned_together(symmetry, [*ground, *shapes], position.board.corner)
        if list(turned[:2]) != ground:
            return {}
        for name, shape in zip(names, turned[2:], strict=True):
            laid[name].add(shape)
    kinds: dict[object, list[int]] = {}
    for number, piece in enumerate(position.pieces):
        forms = piece.forms if piece.most != 0 else ()
        if forms and symmetry not in position.lattice.turns(piece.turn):
            forms = orientations(symmetry(piece.shape), piece.turn, position.lattice)
        kind = forms, piece.least, piece.most, frozenset(laid[piece.name])
        kinds.setdefault(kind, []).append(number)
    return kinds
