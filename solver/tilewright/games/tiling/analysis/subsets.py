"""Cards as in Ubongo: a shape, with several choices of pieces that each fill it.

A card's file holds the pieces of its choices, each optional. No other choice of them fills the
shape, so the choices need not be stored: they are what `count --by-pieces` finds.

Cards are made by generate and test, so one attempt may give none.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

from ....answers import Budget
from ....geometry import Shape, canonical, neighbours, regions
from ....input import InputError
from ....protocol import Question
from ....protocol.analysis import Made
from ..position import Position
from ..scene.looks import paints
from ..solve.counting import count
from ..solve.problem import Problem
from .measures import measure

Choice = tuple[str, ...]
"""The name of each copy."""

MOST_CHOICES, MOST_IN_A_CHOICE = 12, 8
_MOST_TILINGS = 5_000
_PLACES_TRIED = 300
"""Each piece of a new shape takes the snuggest of so many."""
_THINNINGS = 40


class Brief(NamedTuple):
    problem: Problem
    """The source's board, empty, with every piece optional."""
    choices: int
    pieces_each: int


def brief_for(position: Position, choices: int, pieces_each: int) -> Brief:
    if choices > MOST_CHOICES:
        raise InputError(
            f"{choices} subsets are past the limit of {MOST_CHOICES}", "Ask for fewer."
        )
    if not 2 <= pieces_each <= MOST_IN_A_CHOICE:
        raise InputError(f"pieces_each is {pieces_each}", f"Give from 2 to {MOST_IN_A_CHOICE}.")
    if position.wrap or position.apart:
        raise InputError("cards have neither 'wrap' nor 'apart'", "Take that key out of the file.")
    if position.is_mosaic or position.budget is not None:
        raise InputError(
            "cards have neither 'mosaic' nor 'budget'", "Take that key out of the file."
        )
    paint = paints(position)
    pieces = tuple(
        replace(
            piece,
            least=0,
            most=pieces_each if piece.most is None else min(piece.most, pieces_each),
            is_supply=False,
            paint=str(paint[piece.name]),
        )
        for piece in position.pieces
    )
    if sum(piece.most or 0 for piece in pieces) < pieces_each + (choices > 1):
        cause = f"the file has too few pieces for {choices} choices of {pieces_each}"
        raise InputError(cause, "Give it more, or ask for fewer.")
    blank = Position(position.board, Shape(), pieces, lattice=position.lattice)
    return Brief(Problem.of(blank), choices, pieces_each)


def make_card(brief: Brief, budget: Budget) -> Made[Position] | None:
    chance, blank = Random(budget.seed), brief.problem.position
    if (shape := _compact_shape(brief, chance)) is None:
        return None
    position = replace(blank, board=shape.at_origin())
    if not (choices := _thinned(_choices(position, budget), brief, chance)):
        return None
    position = _with_only(position, choices)
    row = measure(position, replace(budget, seed=0))
    if row.difficulty is None:
        return None
    outline = canonical([shape], lattice=blank.lattice)
    return Made(position, outline, row.difficulty, row.answer, likenesses=[row.identity])


def card_choices(position: Position, budget: Budget) -> list[Choice]:
    """A card's choices of pieces; empty for a position that is not a card."""
    if position.is_mosaic:
        return []
    if position.laid or position.optional or any(p.least or not p.most for p in position.pieces):
        return []
    choices = _choices(position, budget)
    sizes = set(map(len, choices))
    is_card = 2 <= len(choices) <= MOST_CHOICES and len(sizes) == 1
    return choices if is_card and sizes.pop() <= MOST_IN_A_CHOICE else []


def with_choice(position: Position, choice: Choice) -> Position:
    copies = Counter(choice)
    pieces = (replace(p, least=copies[p.name], most=copies[p.name]) for p in position.pieces)
    return replace(position, pieces=tuple(piece for piece in pieces if piece.most))


def _choices(position: Position, budget: Budget) -> list[Choice]:
    """The choices of pieces that fill the board; empty if there are too many tilings to sort."""
    answer = count(position, Question("count", by_pieces=True, at_most=_MOST_TILINGS), budget)
    return [tuple(each["pieces"]) for each in answer.details.get("by_pieces") or ()]


def _compact_shape(brief: Brief, chance: Random) -> Shape | None:
    """A few pieces laid snugly on the board: the smoother a shape, the more choices fill it."""
    problem, lattice = brief.problem, brief.problem.position.lattice
    names = [piece.name for piece in problem.position.pieces for _ in range(piece.most or 0)]
    number_of = {piece.name: number for number, piece in enumerate(problem.position.pieces)}
    shape = Shape()
    for name in chance.sample(names, brief.pieces_each):
        moves = (problem.table.piece == number_of[name]).nonzero()[0].tolist()
        places = problem.table.shapes(chance.sample(moves, min(len(moves), _PLACES_TRIED)))
        rim = Counter(near for place in shape.masks for _, near, _ in neighbours(place, lattice))
        if not (free := [place for place in places if not place.overlaps(shape)]):
            return None
        shape |= max(free, key=lambda place: sum(rim[at] for at in place.masks))
    return shape if len(regions(shape, lattice)) == 1 else None


def _thinned(choices: Sequence[Choice], brief: Brief, chance: Random) -> list[Choice]:
    """Remove copies of pieces at random until just the choices asked for are left, or give up."""
    for _ in range(_THINNINGS if len(choices) >= brief.choices else 0):
        left = list(choices)
        while wrong := [choice for choice in left if len(choice) != brief.pieces_each] or (
            left if len(left) > brief.choices else []
        ):
            name, copies = chance.choice(list(Counter(chance.choice(wrong)).items()))
            left = [choice for choice in left if choice.count(name) < copies]
        if len(left) == brief.choices:
            return left
    return []


def _with_only(position: Position, choices: Sequence[Choice]) -> Position:
    if len(choices) == 1:
        return with_choice(position, choices[0])
    used = dict.fromkeys(chain.from_iterable(choices))
    pieces = (
        replace(piece, most=max(choice.count(piece.name) for choice in choices))
        for piece in position.pieces
        if piece.name in used
    )
    return replace(position, pieces=tuple(pieces))
