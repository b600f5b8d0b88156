"""How hard a card is, and why."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ....answers import Answer, Budget, Status, plural
from ....bitboard import Cover, OutOfTimeError
from ....estimates import Estimate
from ....gamekit.deduction import GAVE_UP, NO_FLOOR, cover_row
from ....geometry import Shape, Square
from ....grading import Scale
from ....protocol import Question
from ....protocol.analysis import HeatMap, Measure, Row, Subject, Unfinished, Value
from ..asking import ask
from ..file import read_layout
from ..position import Placement, Position
from ..rules import foul_in
from ..solve.builds import Boards
from ..solve.engines import can_complete, studs_needed
from ..solve.lots import Lot, lots_of
from .players.solo import turns_to_finish
from .race import MANY_STUDS, race_turns
from .safety import safety_of
from .soundness import identity_of, likenesses_of, review

SCALE = Scale(
    "Difficulty is how much a card slows its holder: the turns that it costs a planner in the "
    "race for blocks, and two more for each block that a less careful player must take back. Four "
    "turns score 4, and each doubling adds 2.",
    cuts=(3, 4, 5, 6),
)
FEWEST_BLOCKS = Question("best", "fewest-blocks")

_TRIES, _TRIES_IF_LARGE = 400, 100
_FEW_STUDS = 20
_MANY_BUILDS = 100_000
"""Stacked builds are counted only this far, except on a small card with exact notches."""
_FLAT_LABELS = {
    "solutions": "Flat solutions",
    "moves": "Flat moves that fit now",
    "safe_moves": "Moves that lie in a flat solution",
}
_FLAT_ONLY = Measure("flat_only", "Only flat builds are counted", True)


def subjects(position: Position) -> Sequence[Subject[Position]]:
    alone = [Subject(card.name, position.only(card)) for card in position.cards]
    return alone if position.each or len(alone) == 1 else [*alone, Subject("", position)]


class _Pace(NamedTuple):
    turns: Estimate | None
    """Of the planner alone. Both are None if it cannot finish."""
    raced: float | None


class Effort(NamedTuple):
    turns: Estimate | None
    """None if the planner cannot finish."""
    difficulty: float | None
    """None if it is only a lower bound, and too low to settle the grade."""
    is_floor: bool
    """The difficulty is only a lower bound, since a simulated player gave up."""


def measure(position: Position, budget: Budget) -> Row:
    answer = ask(position, FEWEST_BLOCKS, budget)
    pace = _pace(position, budget) if answer.status.has_layout else None
    measures, flags = review(position, answer, budget)
    cover = _ground_cover(position, answer)
    row = cover_row(cover, answer, budget, "block")
    effort = _effort(pace, row, budget)
    if answer.value and not cover.placements:
        row = replace(row, why="All that is left goes on top of what is built.")
    elif row.why and _is_stacked(answer):
        row = replace(row, why=f"On the bottom level, {row.why[0].lower()}{row.why[1:]}")
    row = _regraded(row, effort)
    if position.stacks_freely or position.levels == 1:
        row = _with_flat_builds(position, row, budget)
    else:
        row = _with_stacked_builds(position, row, budget)
    is_one_card = len(position.cards) == 1
    return replace(
        row,
        question=FEWEST_BLOCKS,
        measures=[*row.measures, *measures],
        flags=[*flags, *row.flags],
        heat_map=row.heat_map if is_one_card else None,
        group=(position.cards[0].kind or "") if is_one_card else "",
        identity=identity_of(position),
        likenesses=likenesses_of(position),
    )


def difficulty_of(position: Position, answer: Answer, budget: Budget) -> float | None:
    """The difficulty that `measure` gives, from the position's optimal answer."""
    pace = _pace(position, budget)
    row = cover_row(_ground_cover(position, answer), answer, budget, "block")
    effort = _effort(pace, row, budget)
    return effort.difficulty if effort else None


def _pace(position: Position, budget: Budget) -> _Pace | None:
    """None if the time ran out."""
    tries = _TRIES_IF_LARGE if studs_needed(position) > MANY_STUDS else _TRIES
    with suppress(OutOfTimeError):
        if (sample := turns_to_finish(position, tries, budget)) is None:
            return _Pace(None, None)
        return _Pace(Estimate.of(sample.tolist()), race_turns(position, budget))
    return None


def _effort(pace: _Pace | None, ladder: Row, budget: Budget) -> Effort | None:
    """The planner's pace, and the mistakes in the deduction ladder's row. None if time ran out."""
    mistakes = next((each.value for each in ladder.measures if each.key == "taken_back"), None)
    if pace is None or (mistakes is None and budget.expired):
        return None
    turns, raced = pace
    effort = raced or ladder.answer.bound or 0  # each block takes a turn at least
    is_floor = raced is None
    match mistakes:
        case int(taken_back) | Estimate(mean=taken_back):
            effort += 2 * taken_back
        case Unfinished(at_least):
            effort, is_floor = effort + 2 * (at_least or 0), True
        case _:
            is_floor = True
    difficulty = round(2 * math.log2(max(effort, 1)), 2)
    return Effort(turns, None if is_floor and difficulty < SCALE.cuts[-1] else difficulty, is_floor)


def _regraded(row: Row, effort: Effort | None) -> Row:
    """The deduction ladder's row, with its difficulty replaced by this game's."""
    answer = row.answer
    if not answer.status.has_layout:
        return row
    is_proved = answer.status is Status.OPTIMAL
    blocks = answer.value if is_proved else Unfinished(answer.bound, answer.value)
    measures = [
        Measure("blocks", "Fewest blocks", blocks, is_headline=True),
        Measure("turns", "Turns", effort.turns if effort else Unfinished(), is_headline=True),
        *(each._replace(is_headline=False) for each in row.measures),
    ]
    if effort is None:
        return replace(row, measures=measures, difficulty=None, why="")
    if effort.difficulty is None:
        return replace(row, measures=measures, difficulty=None, why=NO_FLOOR)
    pace = f"It takes {plural(answer.value or 0, 'block')}"
    if effort.turns:
        pace += f", and about {effort.turns.mean:.1f} turns under random piles"
    return replace(
        row,
        difficulty=effort.difficulty,
        why=f"{pace}. {row.why}" if answer.value else row.why,
        measures=measures,
        flags=[*row.flags, GAVE_UP] if effort.is_floor else row.flags,
    )


def _ground_cover(position: Position, answer: Answer) -> Cover:
    """What is left of level 1, once the answer's upper blocks and notches are set aside."""
    layout = read_layout(position, answer.placements or [])
    added = Counter(layout) - Counter(position.built)
    if answer.details.get("in_turn") and layout:
        position = position.given(block.piece for block in added)  # as if lots had returned them
    uppers = [block for block in added if block.level > 1]
    if uppers:
        cards = (
            replace(card, cutout=Shape.union(b.shape for b in layout if b[:2] == (card.name, 1)))
            for card in position.cards
        )
        left = Counter(position.stock)
        left.subtract(block.piece for block in uppers)
        position = replace(position.with_stock(left), cards=tuple(cards))
    position = replace(position, level="1", height=1)
    if len(position.cards) > 1:
        return Boards(position).whole
    # A single card keeps its place on the lot, for the heat map.
    lot = Lot.of(position, position.cards[0])
    return Cover.of(lot.table(1), [(0, position.stock[block.name]) for block in lot.blocks])


def _is_stacked(answer: Answer) -> bool:
    return any(block["level"] > 1 for block in answer.placements or ())


def _with_flat_builds(position: Position, row: Row, budget: Budget) -> Row:
    """The row with its counts taken over flat builds, if the ladder was given a stacked one."""
    answer, flat = row.answer, replace(position, height=1)
    if answer.status.has_layout and (_is_stacked(answer) or answer.details.get("in_turn")):
        cover = _ground_cover(flat, Answer(Status.UNKNOWN))
        counts: dict[str, Value] = {"moves": cover.placements}
        counts |= dict.fromkeys(("solutions", "safe_moves"), Unfinished())
        heat_map = None
        with suppress(OutOfTimeError):
            if position.is_built_flat and can_complete(flat, budget):
                own = cover_row(cover, answer, budget, "block")
                counts = {each.key: each.value for each in own.measures if each.key in counts}
                heat_map = own.heat_map
            else:
                counts |= {"solutions": 0, "safe_moves": 0}
        measures = [each._replace(value=counts.get(each.key, each.value)) for each in row.measures]
        row = replace(row, measures=measures, heat_map=heat_map)
    if not position.stacks_freely:
        return row
    measures = [
        each._replace(label=_FLAT_LABELS.get(each.key, each.label)) for each in row.measures
    ]
    return replace(row, measures=[*measures, _FLAT_ONLY])


def _with_stacked_builds(position: Position, row: Row, budget: Budget) -> Row:
    """The row with its counts taken over all builds, since the ladder sees one build's level 1."""
    moves = [
        move
        for lot in lots_of(position)
        for move in lot.moves(useful_only=False)
        if foul_in(position.after(move)) is None
    ]
    values: dict[str, int | Unfinished] = {"moves": len(moves)}
    heat_map = None
    if row.answer.status.has_layout:
        safe = safety_of(position, moves, budget.share(budget.remaining / 2))
        known, unsettled = sum(safe.values()), len(moves) - len(safe)
        values["safe_moves"] = Unfinished(known, known + unsettled) if unsettled else known
        values["solutions"] = _stacked_builds(position, budget)
        heat_map = None if unsettled else _traps(safe)
    measures = [each._replace(value=values.get(each.key, each.value)) for each in row.measures]
    return replace(row, measures=measures, heat_map=heat_map)


def _stacked_builds(position: Position, budget: Budget) -> int | Unfinished:
    is_small = len(position.cards) == 1 and studs_needed(position) <= _FEW_STUDS
    is_quick = is_small and not position.has_free_notches
    answer = ask(position, Question("count", at_most=None if is_quick else _MANY_BUILDS), budget)
    return Unfinished(max(answer.at_least or 0, 1)) if answer.count is None else answer.count


def _traps(safe: dict[Placement, bool]) -> HeatMap:
    moves: Counter[Square] = Counter()
    traps: Counter[Square] = Counter()
    for move, is_safe in safe.items():
        moves.update(move.shape.squares)
        traps.update(() if is_safe else move.shape.squares)
    return HeatMap({stud: traps[stud] / tried for stud, tried in moves.items()})
