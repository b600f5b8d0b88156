"""How hard a card is, and why."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...answers import Answer, Budget, Status, plural
from ...bitboard import Cover, OutOfTimeError
from ...game import Question
from ...game.analysis import Estimate, Flag, HeatMap, Measure, Row, Scale, Subject, Unfinished
from ...game.deduction import cover_row
from ...geometry import Shape, Square
from .builds import Town
from .design import identity_of, likenesses_of, review, survey
from .engines import can_complete, studs_needed
from .parts import Placement, Position
from .players import turns_to_finish
from .position import read_layout
from .sites import Site, sites_of
from .solving import best, count
from .stuck import foul_in

__all__ = ["SCALE", "measure", "subjects", "survey"]

SCALE = Scale(
    "The turns that a planner takes under random piles, and two more for each block that a player "
    "who looks only a little ahead must take back. Four turns score 4, and each "
    "doubling adds 2.",
    cuts=(3, 4, 5, 6),
)
FEWEST_BLOCKS = Question("best", "fewest-blocks")

_TRIES = 400
_FEW_STUDS = 20
_MANY_BUILDS = 100_000
"""Stacked builds are counted no further, but on a card of few studs with exact notches."""
_UNMODELLED = Flag(
    "note", "The planner cannot finish it, so its fewest blocks stand for its turns."
)


def subjects(position: Position) -> Sequence[Subject]:
    alone = [Subject(card.name, position.only(card)) for card in position.cards]
    return alone if position.each or len(alone) == 1 else [*alone, Subject("", position)]


def measure(position: Position, budget: Budget) -> Row:
    answer = best(position, FEWEST_BLOCKS, budget)
    measures, flags = review(position, answer, budget)
    row = graded(position, answer, budget)
    if position.levels > 1:
        row = _with_stacked_builds(position, row, budget)
    return replace(
        row,
        measures=[*row.measures, *measures],
        flags=[*flags, *row.flags],
        group=(position.cards[0].kind or "") if len(position.cards) == 1 else "",
        identity=identity_of(position),
        likenesses=likenesses_of(position),
    )


def graded(position: Position, answer: Answer, budget: Budget) -> Row:
    """The row of a position and its fewest blocks, as far as its difficulty needs."""
    turns: Estimate | Unfinished | None = Unfinished()
    if answer.status.has_layout:
        with suppress(OutOfTimeError):
            sample = turns_to_finish(position, _TRIES, budget)
            turns = Estimate.of(sample) if sample else None
    row = cover_row(_ground_cover(position, answer), answer, budget, "block")
    row = replace(
        row, question=FEWEST_BLOCKS, heat_map=row.heat_map if len(position.cards) == 1 else None
    )
    if not answer.status.has_layout:
        return row
    blocks = (
        answer.value if answer.status is Status.OPTIMAL else Unfinished(answer.bound, answer.value)
    )
    measures = [
        Measure("blocks", "Fewest blocks", blocks, is_headline=True),
        Measure("turns", "Turns", turns, is_headline=True),
        *(
            each._replace(is_headline=each.key == "solutions")
            for each in row.measures
            if each.key != "log_effort"
        ),
    ]
    if row.difficulty is None or isinstance(turns, Unfinished):
        return replace(row, measures=measures, difficulty=None, why="")
    mean_turns = turns.mean if turns else answer.value or 0
    effort = mean_turns + 2 * _taken_back(row)
    return replace(
        row,
        difficulty=round(2 * math.log2(max(effort, 1)), 2),
        why=f"{_pace(answer, turns)} {row.why}" if answer.value else row.why,
        measures=measures,
        flags=row.flags if turns else [*row.flags, _UNMODELLED],
    )


def _taken_back(row: Row) -> float:
    match next(each.value for each in row.measures if each.key == "taken_back"):
        case Estimate(mean=blocks) | Unfinished(at_least=blocks) | int(blocks):
            return blocks or 0
    return 0


def _pace(answer: Answer, turns: Estimate | None) -> str:
    blocks = plural(answer.value or 0, "block")
    if turns is None:
        return f"It takes {blocks}."
    return f"It takes {blocks}, and about {turns.mean:.1f} turns for the piles to offer enough."


def _ground_cover(position: Position, answer: Answer) -> Cover:
    """What is left of level 1, once the answer's upper blocks and notches are set aside."""
    layout = read_layout(position, answer.placements or [])
    uppers = [block for block in Counter(layout) - Counter(position.built) if block.level > 1]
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
        return Town(position).whole
    # A single card keeps its place on the lot, for the heat map.
    site = Site.of(position, position.cards[0])
    return Cover.of(site.table(1), [(0, position.stock[block.name]) for block in site.blocks])


def _with_stacked_builds(position: Position, row: Row, budget: Budget) -> Row:
    """The ladder sees only level 1 of one build, so count builds and moves over all of them."""
    moves = [
        move
        for site in sites_of(position)
        for move in site.moves(useful_only=False)
        if foul_in(position.after(move)) is None
    ]
    values: dict[str, int | Unfinished] = {"moves": len(moves)}
    heat_map = None
    if row.answer.status.has_layout:
        safe: dict[Placement, bool] = {}
        with suppress(OutOfTimeError):
            share = budget.share(budget.remaining / 2)
            for move in moves:
                safe[move] = can_complete(position.after(move), share)
        known, unsettled = sum(safe.values()), len(moves) - len(safe)
        values["safe_moves"] = Unfinished(known, known + unsettled) if unsettled else known
        values["solutions"] = _stacked_builds(position, budget)
        heat_map = None if unsettled or len(position.cards) > 1 else _traps(safe)
    measures = [each._replace(value=values.get(each.key, each.value)) for each in row.measures]
    return replace(row, measures=measures, heat_map=heat_map)


def _stacked_builds(position: Position, budget: Budget) -> int | Unfinished:
    is_small = len(position.cards) == 1 and studs_needed(position) <= _FEW_STUDS
    is_quick = is_small and not position.has_free_notches
    answer = count(position, Question("count", at_most=None if is_quick else _MANY_BUILDS), budget)
    return Unfinished(max(answer.at_least or 0, 1)) if answer.count is None else answer.count


def _traps(safe: dict[Placement, bool]) -> HeatMap:
    moves: Counter[Square] = Counter()
    traps: Counter[Square] = Counter()
    for move, is_safe in safe.items():
        moves.update(move.shape.squares)
        traps.update(() if is_safe else move.shape.squares)
    return HeatMap({stud: traps[stud] / tried for stud, tried in moves.items()})
