"""New deals of a file's tiles, on its board."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ....answers import Budget
from ....grading import Grade
from ....protocol.analysis import Made
from ..dealing import dealt, require_whole_deck
from ..position import Position
from ..scene import draw_deal
from .measures import QUESTION, SCALE, best_plan, difficulty_of, identity, share_missed

NOUN = "deal"


def prepare(position: Position, options: Mapping[str, Any]) -> Position:
    require_whole_deck(position)
    return replace(position, order=(), steps=())


def make(plan: Position, grade: Grade | None, budget: Budget) -> Made[Position] | None:
    deal, as_in_a_report = dealt(plan, budget.seed), replace(budget, seed=0)
    difficulty = difficulty_of(share_missed(deal, as_in_a_report))
    if grade not in (None, SCALE.grade(difficulty)):
        return None
    _, answer = best_plan(deal, as_in_a_report)
    if budget.expired:
        return None
    return Made(deal, identity(deal), difficulty, answer, QUESTION, front=draw_deal(deal))
