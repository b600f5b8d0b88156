"""A report's row: the optimum, what greedy play gets, and how much laying the tiles matters."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import fmean

from ....answers import Answer, Budget
from ....estimates import Estimate
from ....geometry import Shape
from ....grading import Scale
from ....protocol import Question
from ....protocol.analysis import Chart, Measure, Row, Unfinished
from ..position import LaidTile, Position
from ..rules import score
from ..solve.annealing import AnnealingRun, run_once
from ..solve.problem import Frame, Problem, different_turns
from ..solve.verbs import best_within
from .greedy import greedy_score

SCALE = Scale(
    "Ten times the share of the best score that greedy play misses, plus twenty times the share "
    "that is lost by laying the tiles at random and then building as well as possible."
)

_QUESTION = Question("best", "score")
_GREEDY_GAMES = 40
_ARRANGEMENTS = 100
_STEPS_TO_FURNISH = 20_000
_NEAR = 0.95


def measure(position: Position, budget: Budget) -> Row:
    budget = budget.share(threads=1).quiet()
    answer = best_within(position, "auto", budget, phases=1)
    if answer.value is None or answer.bound is None:
        return Row(answer, _QUESTION)
    problem, random = Problem(position), Random(budget.seed)
    frames = _footprints(problem, budget)
    greedy = _sample(
        _GREEDY_GAMES, budget, lambda: greedy_score(problem, random.choice(frames), random)
    )
    furnished = _sample(
        _ARRANGEMENTS,
        budget,
        lambda: _furnish_at_random(position, random.choice(frames), random, budget),
    )

    best = max([answer.value, *greedy, *furnished])
    near = sum(total >= _NEAR * best for total in furnished)
    optimum = best if best == answer.bound else Unfinished(best, answer.bound)
    near_best = Estimate.of_share(near, len(furnished)) if furnished else Unfinished()
    measures = [
        Measure("optimum", "Best score", optimum, is_headline=True),
        Measure("greedy", "Greedy play", _mean(greedy), is_headline=True),
        Measure("options", "Ways to lay the tiles", _options(position, frames)),
        Measure("near_best", "Of those, within 5% of the best", near_best),
        Measure("random_tiles", "Best score on tiles laid at random", _mean(furnished)),
    ]
    row = Row(answer, _QUESTION, measures=measures, charts=[_sources(position, answer)])
    if budget.expired:
        return row
    missed, lost = (1 - fmean(totals) / best if best else 0 for totals in (greedy, furnished))
    why = (
        f"Greedy play misses {missed:.0%} of the best score, "
        f"and laying the tiles at random costs {lost:.0%}."
    )
    return replace(row, difficulty=round(10 * missed + 20 * lost, 2), why=why)


def _sample(number: int, budget: Budget, play: Callable[[], int]) -> list[int]:
    return [play() for _ in range(number) if not budget.expired]


def _footprints(problem: Problem, budget: Budget) -> list[Frame]:
    """Each set of places that the loose tiles can take, in a frame. Empty if the time runs out."""
    found: dict[Shape, Frame] = {}
    for frame in problem.frames:
        for footprint in problem.footprints(frame):
            if budget.expired:
                return []
            shape = Shape.from_squares(footprint)
            is_adrift = footprint and not problem.position.laid
            key = shape.at_origin() if is_adrift else shape
            found.setdefault(key, replace(frame, footprint=footprint))
    return list(found.values())


def _options(position: Position, footprints: list[Frame]) -> int | Unfinished:
    turns = [len(different_turns(position.tiles[name])) for name in position.loose]
    return len(footprints) * math.factorial(len(turns)) * math.prod(turns) or Unfinished()


def _furnish_at_random(position: Position, frame: Frame, random: Random, budget: Budget) -> int:
    """Lay the tiles at random, and then find the best stacks and features for them."""
    names = random.sample(position.loose, len(position.loose))
    tiles = [
        LaidTile(n, at, random.randrange(4)) for n, at in zip(names, frame.footprint, strict=True)
    ]
    problem = Problem(replace(position, placed=(*position.placed, *tiles)))
    run = AnnealingRun(problem.frames[0], _STEPS_TO_FURNISH, random.getrandbits(63))
    return run_once(problem, run, budget).rank // problem.scale


def _mean(totals: list[int]) -> Estimate | Unfinished:
    return Estimate.of(totals) if totals else Unfinished()


def _sources(position: Position, answer: Answer) -> Chart:
    points: Counter[str] = Counter()
    for line in score(position, answer.to_json()).lines:
        points["features in areas" if line["kind"] == "area" else line["text"]] += line["points"]
    return Chart("Where the best layout scores", list(points), {"Points": list(points.values())})
