"""Printing what is to be built, such as a mosaic, rather than solved."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..analysis.printing import Bound, Design, Printed, as_title
from ..answers import Budget, Json, Status, describe, off_the_clock
from ..families.gathering import Unreadable
from ..files import Puzzle
from ..scene import Scene
from .verbs import best

_AMONG_PUZZLES = "this is printed as pages to build from, and not among puzzles. Print it alone."


def goal_for_building(item: Puzzle | Unreadable) -> str | None:
    """None if it is a puzzle to solve."""
    if isinstance(item, Puzzle) and (building := item.definition.analysis.printing.building):
        return building.goal(item.position)
    return None


def left_out(puzzle: Puzzle) -> str:
    return f"{puzzle.document.name or puzzle.name}: {_AMONG_PUZZLES}"


def bind_instructions(
    puzzles: Sequence[Puzzle], design: Design, settings: Json, budget: Budget
) -> tuple[Bound | None, list[str]]:
    """The pages for the best layout of each, and an error for each that has no layout."""
    scenes: list[tuple[str, Scene]] = []
    printed: list[Printed] = []
    errors: list[str] = []
    for puzzle in puzzles:
        file, building = puzzle.document.name, puzzle.definition.analysis.printing.building
        assert building
        limits: Json = settings | {"time_limit": budget.time_limit}
        answer = best(puzzle, goal=building.goal(puzzle.position), **limits)
        if budget.is_stopped:
            return None, errors
        if answer.status in (Status.INFEASIBLE, Status.UNKNOWN):
            errors.append(f"{file or puzzle.name}: {describe(answer, 'layout')}")
            continue
        head = design.title or as_title(puzzle.name)
        scenes += [(head, scene) for scene in building.pages(puzzle.position, answer)]
        printed.append(Printed(len(printed) + 1, file, puzzle.name, None, None))
    if not scenes:
        return None, errors
    with off_the_clock():
        from ..render.booklet import PAPERS
        from ..render.booklet.manual import manual_bytes
    result = manual_bytes(scenes, PAPERS[design.paper], design.pitch, budget.restarted(math.inf))
    return result and Bound(*result, printed, is_instructions=True), errors
