"""Generating challenges by "digging holes", as Sudoku generators do.

It starts from a random tiling, and takes pieces off while the completion stays unique and the grade
is not passed. This is greedy: each piece is tried once, so the grade aimed at may not be reached.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ....answers import Answer, Budget, Foul, Status
from ....bitboard import OutOfTimeError
from ....bitboard.count.counting import count_covers
from ....bitboard.deduce import MOST_PLACEMENTS, Ladder, attempts, one_attempt
from ....bitboard.purse import find_affordable
from ....geometry import Place, neighbours
from ....grading import GRADES, Grade
from ....input import InputError
from ....input.settings import read_positive
from ....protocol import Question
from ....protocol.analysis import Made
from .. import rules
from ..position import Position
from ..solve.problem import Problem
from . import difficulty
from .measures import SCALE, solution_identity
from .subsets import Brief, brief_for, make_card

NOUN = "challenge"
_CARD = {"subsets": 6, "pieces_each": 3}


class _Challenge(NamedTuple):
    laid: list[int]
    difficulty: float
    fingerprint: int


def prepare(position: Position, options: Mapping[str, Any]) -> Problem | Brief:
    if options:
        sizes = (read_positive(options.get(name), name) or usual for name, usual in _CARD.items())
        return brief_for(position, *sizes)
    try:
        rules.check_start(position, Question("solve"))
    except Foul as foul:
        raise InputError(str(foul), "Mend the placements.") from None
    problem = Problem.of(position)
    if problem.cover.placements > MOST_PLACEMENTS:
        cause = f"the board is past the limit of {MOST_PLACEMENTS:,} moves for grading"
        raise InputError(cause, "Use a smaller one.")
    return problem


def make(problem: Problem | Brief, grade: Grade | None, budget: Budget) -> Made[Position] | None:
    if isinstance(problem, Brief):
        return make_card(problem, budget)
    chance = random.Random(budget.seed)
    aim = GRADES.index(grade or chance.choice(GRADES))
    with suppress(OutOfTimeError):
        tiling, nearest = _random_tiling(problem, budget), None
        for challenge in _ever_emptier(problem, tiling, chance, budget):
            if GRADES.index(SCALE.grade(challenge.difficulty)) > aim:
                break
            nearest = challenge
        if nearest is not None:
            return _made(problem, tiling, nearest)
    return None


def _random_tiling(problem: Problem, budget: Budget) -> list[int]:
    """The model player's tiling, or the engine's if the player gives up or overspends."""
    cover, purse = problem.cover, problem.purse
    attempt = one_attempt(Ladder(cover), budget)
    tiling: list[int] | None = list(attempt.solution or ())
    if not tiling or (purse and not purse.affords(cover, tiling)):
        tiling = find_affordable(cover, purse, budget)
    if tiling is None:
        raise InputError("this board has no tiling to make challenges of", "`solve` says why.")
    if len(tiling) < 2:
        raise InputError("a challenge needs two or more pieces to lay", "Take some off the board.")
    return tiling


def _ever_emptier(
    problem: Problem, tiling: list[int], chance: random.Random, budget: Budget
) -> Iterator[_Challenge]:
    """Challenges with ever fewer pieces laid. The gap grows in one patch, as far as it can."""
    squares = {move: set(problem.table.shape(move).masks) for move in tiling}
    laid, untried = list(tiling), chance.sample(tiling, len(tiling))
    rim: set[Place] = set()
    while untried and len(laid) > 1:
        move = next((move for move in untried if squares[move] & rim), untried[0])
        untried.remove(move)
        fewer = [other for other in laid if other != move]
        rest, _ = problem.cover.after(fewer)
        tally = count_covers(rest, budget, at_most=2)
        if tally.found < 2 and not tally.is_complete:
            raise OutOfTimeError
        if tally.found == 1:
            laid, ladder = fewer, Ladder(rest)
            lattice = problem.position.lattice
            rim |= {near for place in squares[move] for _, near, _ in neighbours(place, lattice)}
            sample = attempts(ladder, replace(budget, seed=0))
            if (score := difficulty.grade(ladder, sample, budget).difficulty) is not None:
                yield _Challenge(laid, score, ladder.fingerprint)


def _made(problem: Problem, tiling: list[int], challenge: _Challenge) -> Made[Position]:
    laid = (*problem.position.laid, *problem.placements(challenge.laid))
    position = replace(problem.source, laid=laid, given=frozenset(laid))
    answer = Answer(Status.SOLVED, placements=problem.layout(tiling))
    alike = [solution_identity(position, answer)]
    return Made(position, challenge.fingerprint, challenge.difficulty, answer, likenesses=alike)
