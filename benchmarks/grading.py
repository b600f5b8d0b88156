"""How well `difficulty` agrees with a publisher's levels, beside two baselines.

Give it folders of challenges, each with a `levels.csv` whose columns include `file` and `level`.
"""

import csv
import statistics
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import tilewright

from .harness import print_table


class Challenge(NamedTuple):
    level: float
    difficulty: float
    pieces_left: int
    solutions: int


def main(arguments: list[str]) -> None:
    if not arguments:
        print("\nGrading needs folders of challenges with a levels.csv, and none is shipped.")
        return
    headings = ("set", "challenges", "difficulty", "pieces left", "solutions")
    print_table(
        "Spearman correlation with the publisher's level",
        (*headings, "pairs with equal pieces left that are ordered rightly"),
        (_row(Path(folder)) for folder in arguments),
    )


def spearman(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Ties share their mean rank. None if either side never varies."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    return statistics.correlation(_ranks(first), _ranks(second))


def _ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def _row(folder: Path) -> tuple[object, ...]:
    challenges = _graded(folder)
    levels, *scores = zip(*challenges, strict=True)
    correlations = [spearman(levels, score) for score in scores]
    pairs = [
        (one.level - other.level) * (one.difficulty - other.difficulty) > 0
        for one, other in combinations(challenges, 2)
        if one.pieces_left == other.pieces_left and one.level != other.level
    ]
    return (
        folder.name,
        len(challenges),
        *("all equal" if each is None else f"{each:.3f}" for each in correlations),
        f"{sum(pairs)} of {len(pairs)}",
    )


def _graded(folder: Path) -> list[Challenge]:
    with (folder / "levels.csv").open(encoding="utf-8-sig") as file:
        levels = {str(folder / line["file"]): float(line["level"]) for line in csv.DictReader(file)}
    challenges = []
    for row in tilewright.report(levels).puzzles:
        if row.difficulty is None:
            raise SystemExit(f"{row.file} has no difficulty: {row.error or row.status}")
        measures = row.measures
        challenges.append(
            Challenge(
                levels[row.file], row.difficulty, measures["pieces_left"], measures["solutions"]
            )
        )
    return challenges
