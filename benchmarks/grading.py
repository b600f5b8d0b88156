"""How well the `difficulty` of tilings and tangrams agrees with people, beside simple baselines.

Give it any of these:

- folders of puzzles, each with a `levels.csv` whose columns include `file` and `level`;
- a CSV of the times that people took over tromino silhouettes, with `board` and `log_time`.

It also chooses each formula's weights, and cross-validates that choice.
"""

import csv
from collections.abc import Iterator, Sequence
from itertools import product, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import tilewright
from tilewright.answers import Budget
from tilewright.bitboard.deduce import Ladder, attempts
from tilewright.games.tangram.analysis import difficulty as tangram
from tilewright.games.tangram.solve.problem import Problem as Figure
from tilewright.games.tiling.analysis import difficulty as tiling
from tilewright.games.tiling.solve.problem import Problem
from tilewright.grading import GRADES

from .harness import print_table

Numbers = NDArray[np.float64]
Measured = tuple[dict[str, float], list[float]]
"""A puzzle's predictors, and its difficulty by each candidate."""

IN_USE = {"tiling": tiling.WEIGHTS, "tangram": tangram.WEIGHTS}
CANDIDATES = {
    "tiling": list(starmap(tiling.Weights, product((1, 2), (1 / 8, 1 / 4), (1 / 8, 1 / 4, 1 / 2)))),
    "tangram": list(starmap(tangram.Weights, product([2], (1, 2, 4), (1 / 16, 1 / 8, 1 / 4)))),
}
SPLITS = 100
TROMINOES = r"""
use = "some"
turn = "fixed"
pieces.r.shape = "##\n#."
pieces.j.shape = ".#\n##"
pieces.upright.shape = "3x1"
pieces.flat.shape = "1x3"
"""


class Sample(NamedTuple):
    """Each array has an entry for each puzzle."""

    name: str
    game: str
    truth: Numbers
    sizes: Numbers
    """Pieces left."""
    predictors: dict[str, Numbers]
    candidates: Numbers
    """A row of difficulties for each of the game's `CANDIDATES`."""
    grades: list[str]


def main(arguments: list[str]) -> None:
    if not arguments:
        print("\nGrading needs people's times or graded challenges, and none is shipped.")
        return
    samples = [_sample(Path(path)) for path in arguments]
    for game in dict.fromkeys(sample.game for sample in samples):
        _compare(game, [sample for sample in samples if sample.game == game])
    print_table("Grades by level", ("set", "level", *GRADES), _spread(samples))


def _compare(game: str, samples: Sequence[Sample]) -> None:
    print_table(
        f"{game}: Spearman correlation with people's times, or with the makers' level",
        ("set", "puzzles", *samples[0].predictors, "equal-sized pairs in order"),
        map(_agreement, samples),
    )
    best = CANDIDATES[game][_best(samples, [np.arange(len(each.truth)) for each in samples])]
    print_table(
        "Weights",
        ("", *best._fields),
        [
            ("in use", *(f"{weight:g}" for weight in IN_USE[game])),
            ("best here", *(f"{weight:g}" for weight in best)),
        ],
    )
    print_table(
        f"Weights chosen on half of every set and tried on the other half, {2 * SPLITS} times",
        ("set", "mean Spearman", "5th to 95th percentile", "equal-sized pairs in order"),
        _cross_validated(samples),
    )


def _spread(samples: Sequence[Sample]) -> Iterator[tuple[object, ...]]:
    for sample in samples:
        levels = np.unique(sample.truth)
        if len(levels) <= len(GRADES):  # times are no levels
            for level in levels:
                grades = np.array(sample.grades)[sample.truth == level].tolist()
                yield sample.name, int(level), *map(grades.count, GRADES)


def spearman(scores: Numbers, truth: Numbers) -> Numbers:
    """Along the last axis. Ties share their mean rank, and a side that never varies gives 0."""
    first, second = _centred_ranks(scores), _centred_ranks(truth)
    spread = np.linalg.norm(first, axis=-1) * np.linalg.norm(second)
    return np.asarray(first @ second / np.maximum(spread, 1))


def _centred_ranks(values: Numbers) -> Numbers:
    return np.asarray(np.sign(values[..., np.newaxis] - values[..., np.newaxis, :]).sum(axis=-1))


def _pairs_in_order(scores: Numbers, truth: Numbers, sizes: Numbers) -> tuple[int, int]:
    """Of those with as many pieces left that truly differ; and how many do. A tie is wrong."""
    pairs = np.equal.outer(sizes, sizes) & np.greater.outer(truth, truth)
    return int(np.greater.outer(scores, scores)[pairs].sum()), int(pairs.sum())


def _agreement(sample: Sample) -> tuple[object, ...]:
    correlations = (
        f"{spearman(scores, sample.truth):.3f}" if np.ptp(scores) else "all equal"
        for scores in sample.predictors.values()
    )
    right, pairs = _pairs_in_order(sample.predictors["difficulty"], sample.truth, sample.sizes)
    return sample.name, len(sample.truth), *correlations, f"{right:,} of {pairs:,}"


def _best(samples: Sequence[Sample], chosen: Sequence[NDArray[np.int64]]) -> int:
    """The candidate with the highest mean correlation, on these puzzles of each sample."""
    correlations = [
        spearman(sample.candidates[:, puzzles], sample.truth[puzzles])
        for sample, puzzles in zip(samples, chosen, strict=True)
    ]
    return int(np.mean(correlations, axis=0).argmax())


def _cross_validated(samples: Sequence[Sample]) -> Iterator[tuple[str, ...]]:
    chance, folds = np.random.default_rng(0), []
    for _ in range(SPLITS):
        orders = [chance.permutation(len(sample.truth)) for sample in samples]
        first, second = ([order[start::2] for order in orders] for start in range(2))
        folds += [(_best(samples, first), second), (_best(samples, second), first)]
    for index, sample in enumerate(samples):
        correlations, counts = [], []
        for best, unseen in folds:
            puzzles = unseen[index]
            scores, truth = sample.candidates[best, puzzles], sample.truth[puzzles]
            correlations.append(spearman(scores, truth))
            counts.append(_pairs_in_order(scores, truth, sample.sizes[puzzles]))
        right, pairs = np.sum(counts, axis=0)
        yield (
            sample.name,
            f"{np.mean(correlations):.3f}",
            "{:.2f} to {:.2f}".format(*np.percentile(correlations, (5, 95))),
            f"{right / pairs:.0%}" if pairs else "no such pair",
        )


def _sample(path: Path) -> Sample:
    puzzles, truth = zip(*(_levels(path) if path.is_dir() else _times(path)), strict=True)
    rows = list(map(_row, puzzles))
    game = puzzles[0].game
    lines, scores = zip(*map(_figure if game == "tangram" else _tiling, puzzles, rows), strict=True)
    predictors = {name: np.array([line[name] for line in lines], float) for name in lines[0]}
    candidates = np.transpose(scores).round(2)
    sizes, grades = predictors["pieces left"], [row.grade for row in rows]
    return Sample(path.stem, game, np.array(truth), sizes, predictors, candidates, grades)


def _levels(folder: Path) -> Iterator[tuple[tilewright.Puzzle, float]]:
    for line in _lines(folder / "levels.csv"):
        yield tilewright.load(folder / line["file"]), float(line["level"])


def _times(file: Path) -> Iterator[tuple[tilewright.Puzzle, float]]:
    for line in _lines(file):
        board = line["board"].replace("/", r"\n")
        yield tilewright.loads(f'board = "{board}"{TROMINOES}'), float(line["log_time"])


def _lines(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def _row(puzzle: tilewright.Puzzle) -> tilewright.ReportRow:
    [row] = tilewright.difficulty(puzzle, threads=1).puzzles
    if row.difficulty is None:
        raise SystemExit(f"{row.file} has no difficulty: {row.error or row.status}")
    return row


def _figure(puzzle: tilewright.Puzzle, row: tilewright.ReportRow) -> Measured:
    figure, tries = Figure(puzzle.position), row.measures["tries"]
    glance, pieces = tangram.glance_at(figure), figure.left.total()
    predictors = {
        "difficulty": row.difficulty,
        "pieces left": pieces,
        "shortness of perimeter": -figure.region.length,
        "tries": tries,
    }
    points = (tangram.points_of(glance, pieces, tries, each) for each in CANDIDATES["tangram"])
    return predictors, list(map(sum, points))


def _tiling(puzzle: tilewright.Puzzle, row: tilewright.ReportRow) -> Measured:
    cover = Problem.of(puzzle.position).cover
    cover, _ = cover.within(cover.on_board)
    ladder = Ladder(cover)
    sample = attempts(ladder, Budget())
    is_inside = np.append(cover.on_board, False)[cover.grid.neighbours[cover.on_board]]
    predictors = {
        "difficulty": row.difficulty,
        "pieces left": len(sample[0].solution or ()),
        "legal moves": cover.placements,
        "shortness of perimeter": -int((~is_inside).sum()),
        "taken back": np.mean([attempt.taken_back for attempt in sample]),
    }
    glance = ladder.glance(Budget())
    points = (tiling.points_of(glance, sample, each) for each in CANDIDATES["tiling"])
    return predictors, list(map(sum, points))
