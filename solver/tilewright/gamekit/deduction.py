"""A report's row for a puzzle that is an exact cover, from the engine's ladder of deductions."""

import statistics
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..answers import Answer, Budget, plural
from ..bitboard import Cover, OutOfTimeError
from ..bitboard.count.counting import count_covers
from ..bitboard.deduce import (
    MOST_PLACEMENTS,
    Attempt,
    Ladder,
    Run,
    Rung,
    attempts,
    safe_moves,
    trap_shares,
)
from ..estimates import Estimate
from ..protocol.analysis import Flag, HeatMap, Measure, Row, Unfinished

_RUNGS_IN_WORDS = {
    Rung.CELL: "a cell that only one move covers",
    Rung.PIECE: "a {noun} with only one place",
    Rung.REGION: "ruling out moves that leave a gap nothing fills",
    Rung.LOOK_AHEAD: "looking a few moves ahead",
}
_HEAT = "The chance that a move on each square, though it looks right, lies in no solution."
GAVE_UP = Flag("note", "The model player gave up on it, so it is at least this hard.")
NO_FLOOR = "It has no score: the model player gave up too early to tell how hard it is."
_TOO_LARGE = f"It has no score: it is past the limit of {MOST_PLACEMENTS:,} moves for grading."


class Grading(NamedTuple):
    """What a game makes of the model player's attempts."""

    difficulty: float | None
    """None if the player gave up, and what it had done by then settles nothing."""
    why: str
    measures: Sequence[Measure]


Grader = Callable[[Ladder, Sequence[Attempt], Budget], Grading]


def cover_row(
    cover: Cover, answer: Answer, budget: Budget, noun: str, grade: Grader | None = None
) -> Row:
    """The row of a position that `answer` solves, or fails to, and that leaves this cover.

    Without `grade` it has the ladder's measures, and the score is left to the caller.
    """
    cover, _ = cover.within(cover.on_board)
    moves = Measure("moves", "Moves that fit now", cover.placements)
    if not answer.status.has_layout:
        nothing = 0 if answer.reason else Unfinished()
        return Row(answer, measures=(_solutions(nothing), moves, _safe_moves(nothing)))

    ladder = Ladder(cover) if cover.placements <= MOST_PLACEMENTS else None
    row = _graded(answer, ladder, budget, noun, grade)
    tally = count_covers(cover, budget.share(budget.remaining / 2))
    solutions = tally.found if tally.is_complete else Unfinished(at_least=max(tally.found, 1))
    safe, doomed = safe_moves(cover, tally.found if tally.is_complete else None, budget)
    fewest, most = int(safe.sum()), cover.placements - int(doomed.sum())
    if ladder and fewest == most:
        with suppress(OutOfTimeError):
            shares = trap_shares(cover, ladder.plausible_moves(budget), safe)
            row = replace(row, heat_map=HeatMap(shares, _HEAT, cover.grid.lattice))
    safety = _safe_moves(fewest if fewest == most else Unfinished(fewest, most))
    return replace(row, measures=(_solutions(solutions), moves, safety, *row.measures))


def _solutions(count: int | Unfinished) -> Measure:
    return Measure("solutions", "Solutions", count, is_headline=True)


def _safe_moves(count: int | Unfinished) -> Measure:
    return Measure("safe_moves", "Moves that lie in a solution", count)


def _graded(
    answer: Answer, ladder: Ladder | None, budget: Budget, noun: str, grade: Grader | None
) -> Row:
    ungraded = Row(answer, measures=[Measure("guesses", "Guesses", Unfinished())])
    if ladder is None:
        return replace(ungraded, why=_TOO_LARGE) if grade else ungraded
    try:
        opening, sample = ladder.run((), budget), attempts(ladder, budget)
        difficulty, why, graded = grade(ladder, sample, budget) if grade else (None, "", ())
    except OutOfTimeError:
        return ungraded
    highest = Rung.GUESS if opening.halt else _highest_rung(opening)
    measures = [
        Measure(
            "deduced", f"{noun.capitalize()}s laid by deduction, up to each rung", _reach(opening)
        ),
        Measure("rung", "Highest rung needed", highest.value),
        Measure("guesses", "Guesses", _mean([one.guesses for one in sample], sample), True),
        Measure(
            "taken_back",
            f"{noun.capitalize()}s taken back",
            _mean([one.taken_back for one in sample], sample),
        ),
    ]
    if grade and difficulty is None:
        return Row(answer, why=NO_FLOOR, measures=[*measures, *graded], identity=ladder.fingerprint)
    return Row(
        answer,
        difficulty=difficulty,
        why=f"{why} {_why(opening, sample, noun)}".lstrip(),
        measures=[*measures, *graded],
        flags=[GAVE_UP] if grade and not all(one.is_finished for one in sample) else (),
        identity=ladder.fingerprint,
    )


def _highest_rung(opening: Run) -> Rung:
    return max((step.rung for step in opening.steps), key=list(Rung).index, default=Rung.CELL)


def _reach(opening: Run) -> dict[str, int]:
    """For each rung, the moves made before a higher one is first needed."""
    heights = [list(Rung).index(step.rung) for step in opening.steps]
    return {
        rung.value: next((made for made, used in enumerate(heights) if used > height), len(heights))
        for height, rung in enumerate(_RUNGS_IN_WORDS)
    }


def _mean(counts: Sequence[int], sample: Sequence[Attempt]) -> int | Estimate | Unfinished:
    if not all(attempt.is_finished for attempt in sample):
        return Unfinished(at_least=round(statistics.fmean(counts)))
    if len(sample) == 1:
        return counts[0]
    estimate = Estimate.of(counts)
    return replace(estimate, low=max(estimate.low or 0.0, 0.0))


def _why(opening: Run, sample: Sequence[Attempt], noun: str) -> str:
    deduced = plural(len(opening.steps), noun)
    if opening.halt is None and not opening.steps:
        return "It is already complete."
    if opening.halt is None:
        hardest = _RUNGS_IN_WORDS[_highest_rung(opening)].format(noun=noun)
        every = f"the {noun}" if len(opening.steps) == 1 else f"all {deduced}"
        return f"Deduction lays {every} with no guess; the hardest step is {hardest}."
    start = f"Deduction stops after {deduced}" if opening.steps else "No first move is forced"
    taken_back = statistics.fmean(attempt.taken_back for attempt in sample)
    guesses = plural(round(statistics.fmean(one.guesses for one in sample)), "guess", "guesses")
    if not all(attempt.is_finished for attempt in sample):
        return f"{start}, and {guesses} are often not enough to finish."
    if taken_back < 0.5:
        return f"{start}, but a move that looks right seldom has to be taken back."
    lifted = plural(max(round(taken_back), 1), noun)
    return f"{start}; it then takes about {guesses}, with {lifted} taken back."
