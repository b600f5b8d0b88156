"""The rotations and reflections that map a puzzle to itself."""

from ....bitboard.symmetry import Automorphism, automorphism
from ....geometry import SQUARES, Shape, Symmetry, orientations
from ..position import Piece, Placement, Position
from .problem import Problem


def symmetries(problem: Problem) -> dict[Symmetry, Automorphism]:
    """All but the identity, each with what it does to the cover."""
    position, found = problem.position, {}
    twins = _mirror_twins(position.pieces)
    for symmetry in position.lattice.symmetries[1:]:
        images = twins if symmetry.mirrors else list(range(len(twins)))
        if not (action := automorphism(problem.cover, symmetry, images)):
            continue
        pairs = [
            (piece, position.pieces[image])
            for piece, image in zip(position.pieces, images, strict=True)
        ]
        keeps_pieces = all(_turns_into(symmetry, piece, image) for piece, image in pairs)
        if keeps_pieces and _keeps_what_is_laid(position, symmetry, pairs):
            found[symmetry] = action
    return found


def _mirror_twins(pieces: tuple[Piece, ...]) -> list[int]:
    """The number of each piece's one-sided twin with the same count, or else its own."""
    twins = list(range(len(pieces)))
    single: dict[object, list[int]] = {}
    for number, piece in enumerate(pieces):
        if piece.turn == "free" or orientations(piece.shape) == orientations(piece.shape, "rotate"):
            continue
        for reflection in SQUARES.symmetries[4:]:
            image = orientations(reflection(piece.shape).at_origin(), piece.turn)
            if waiting := single.get((image, piece.least, piece.most)):
                twin = waiting.pop(0)
                twins[number], twins[twin] = twin, number
                break
        else:
            single.setdefault((piece.forms, piece.least, piece.most), []).append(number)
    return twins


def _turns_into(symmetry: Symmetry, piece: Piece, image: Piece) -> bool:
    if piece.turn == "free" or piece.most == 0:
        return True
    return symmetry(piece.shape).at_origin() in image.forms


def _keeps_what_is_laid(
    position: Position, symmetry: Symmetry, pairs: list[tuple[Piece, Piece]]
) -> bool:
    if not position.laid:
        return True
    turned = symmetry(position.board)
    down, right = (position.board.bounds[axis] - turned.bounds[axis] for axis in (0, 1))

    def image_of(shape: Shape) -> Shape:
        return symmetry(shape).moved(down, right)

    names = {piece.name: image.name for piece, image in pairs}
    laid = {Placement(names[name], image_of(shape)) for name, shape in position.laid}
    regions = position.board, position.optional
    return laid == set(position.laid) and all(image_of(region) == region for region in regions)
