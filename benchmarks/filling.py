"""Mosaics and backpacks, beside a plain CP-SAT model and beside laying the largest plate first.

The arguments pick from `mosaic`, `large`, `broad` and `backpack`. A number among them is the time
limit of the plain model, in seconds.
"""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from ortools.sat.python import cp_model
from PIL import Image

import tilewright
from tilewright.answers import available_cores
from tilewright.geometry.sets import named_set

from .harness import duration, peak_memory, print_table, timed

COLOURS = "wyrkgb"
GOALS = ("fewest-pieces", "least-cost")
BACKPACKS = 3
Cells = frozenset[tuple[int, int]]


class Move(NamedTuple):
    piece: str
    cells: Cells
    cost: int


def plate_prices() -> dict[str, int]:
    """In cents. Larger plates are cheaper by the stud, but not evenly so."""
    dice = random.Random(0)
    areas = {plate.name: plate.shape.area for plate in named_set("plates")}
    return {
        name: round((3 + 1.7 * area**0.9) * dice.uniform(0.85, 1.15))
        for name, area in areas.items()
    }


def picture(side: int, patch_width: int) -> list[str]:
    """Patches of six colours: at each cell, the highest of six smooth random fields."""
    coarse = np.random.default_rng(side).random((len(COLOURS), *[side // patch_width + 1] * 2))
    fields = [Image.fromarray(each.astype(np.float32)).resize((side, side)) for each in coarse]
    return ["".join(COLOURS[n] for n in row) for row in np.argmax(fields, axis=0)]


def mosaic(rows: list[str]) -> tilewright.Puzzle:
    pieces = {name: {"shape": name, "cost": cents / 100} for name, cents in plate_prices().items()}
    return tilewright.tiling([len(rows)] * 2, pieces, colours=rows, mosaic=True, count="any")


def plate_moves(rows: list[str], goal: str) -> Iterator[Move]:
    """Every placement, from the largest plate to the smallest."""
    grid = np.array(list(map(list, rows)))
    sizes = {name: tuple(map(int, name.split("x"))) for name in plate_prices()}
    prices = plate_prices() if goal == "least-cost" else dict.fromkeys(sizes, 1)
    for name in sorted(sizes, key=lambda name: -np.prod(sizes[name])):
        for high, wide in sorted({sizes[name], sizes[name][::-1]}):
            boxes = np.lib.stride_tricks.sliding_window_view(grid, (high, wide))
            for top, left in np.argwhere((boxes == boxes[..., :1, :1]).all(axis=(2, 3))).tolist():
                cells = frozenset((top + r, left + c) for r in range(high) for c in range(wide))
                yield Move(name, cells, prices[name])


def largest_first(moves: Iterator[Move]) -> int:
    taken: set[tuple[int, int]] = set()
    total = 0
    for move in moves:
        if taken.isdisjoint(move.cells):
            taken |= move.cells
            total += move.cost
    return total


def plain_model(
    moves: Sequence[Move], is_backpack: bool, seconds: float
) -> tuple[int | None, bool]:
    """The least cost that CP-SAT finds as it comes, and whether that is proved."""
    model, users = cp_model.CpModel(), defaultdict(list)
    chosen = [model.new_bool_var("") for _ in moves]
    for move, variable in zip(moves, chosen, strict=True):
        for item in (*move.cells, *[move.piece] * is_backpack):
            users[item].append(variable)
    for variables in users.values():
        (model.add_at_most_one if is_backpack else model.add_exactly_one)(variables)
    model.minimize(cp_model.LinearExpr.weighted_sum(chosen, [move.cost for move in moves]))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = (
        seconds,
        available_cores(),
    )
    status = solver.solve(model)
    found = (
        round(solver.objective_value) if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
    )
    return found, status == cp_model.OPTIMAL


def clocked(work: Callable[[], Any]) -> tuple[str, float, Any]:
    """The wall clock and the CPU time in words, the CPU time, and the result."""
    started = time.process_time()
    seconds, result = timed(work)
    spent = time.process_time() - started
    return f"{duration(seconds)} ({duration(spent)})", spent, result


def _peer_says(value: float | None, is_proved: bool, took: str) -> str:
    return f"{value or 'nothing'}, {'proved' if is_proved else 'not proved'}, {took}"


def mosaic_rows(side: int, patch_width: int, peer_seconds: float) -> Iterator[Sequence[object]]:
    rows = picture(side, patch_width)
    for goal in GOALS:
        unit = 100 if goal == "least-cost" else 1
        solve = partial(tilewright.best, mosaic(rows), goal=goal, time_limit=30)
        memory, (ours, _, answer) = peak_memory(partial(clocked, solve))
        gap = "proved" if answer.status == "optimal" else f"{answer.value / answer.bound - 1:.2%}"
        peer = "not run"
        if side <= 48:
            moves = list(plate_moves(rows, goal))
            took, _, (found, is_proved) = clocked(partial(plain_model, moves, False, peer_seconds))
            peer = _peer_says(found and found / unit, is_proved, took)
        greedy = largest_first(plate_moves(rows, goal)) / unit
        yield f"{side}x{side}", goal, answer.value, gap, ours, memory, f"{greedy:g}", peer


def backpack(seed: int) -> tilewright.Puzzle:
    """16 items of four to seven squares for a 6x7 board, each worth 3 to 4 for a square."""
    dice = random.Random(seed)
    sets = ("tetrominoes", "pentominoes", "hexominoes", "heptominoes")
    counts = (2, 4, 6, 4)
    shapes = [
        m.shape
        for name, n in zip(sets, counts, strict=True)
        for m in dice.sample(named_set(name), n)
    ]
    pieces = {
        f"item-{number}": {
            "shape": set(shape.squares),
            "value": round(shape.area * dice.uniform(3, 4)),
        }
        for number, shape in enumerate(shapes)
    }
    return tilewright.tiling("6x7", pieces)


def backpack_rows(peer_seconds: float) -> Iterator[Sequence[object]]:
    ratios = []
    for seed in range(BACKPACKS):
        puzzle = backpack(seed)
        ours, spent, answer = clocked(partial(tilewright.best, puzzle, goal="most-value"))
        pieces = {piece.name: piece for piece in puzzle.position.pieces}
        moves = [
            Move(name, frozenset(form.moved(top, left).squares), -piece.value)
            for name, piece in pieces.items()
            for form in piece.forms
            for top, left in np.ndindex(max(7 - form.size[0], 0), max(8 - form.size[1], 0))
        ]
        peer, peer_spent, (found, is_proved) = clocked(
            partial(plain_model, moves, True, peer_seconds)
        )
        assert answer.status == "optimal"
        assert -found == answer.value if is_proved else -(found or 0) <= answer.value
        ratios.append(peer_spent / spent)
        ratio = f"{'' if is_proved else 'over '}{ratios[-1]:.3g}"
        yield (
            seed,
            answer.value,
            ours,
            _peer_says(found and -found, is_proved, peer),
            ratio,
        )
    yield "median", "", "", "", f"{statistics.median(ratios):.3g}"


def main(arguments: Sequence[str] = ()) -> None:
    peer_seconds = next((float(word) for word in arguments if word.isdigit()), 60)
    chosen = [word for word in arguments if not word.isdigit()]
    tilewright.best(mosaic(picture(24, 48)), time_limit=2)  # so that the kernels are compiled
    tilewright.best("backpack", goal="most-value")
    headings = (
        "board",
        "goal",
        "value",
        "gap",
        "time (CPU)",
        "memory",
        "largest first",
        "plain CP-SAT",
    )
    for name, side, patch_width in (("mosaic", 48, 12), ("large", 128, 12), ("broad", 128, 32)):
        if name in chosen or not chosen:
            title = (
                f"A mosaic of six colours and 25 plates, with patches {patch_width} cells across"
            )
            print_table(title, headings, mosaic_rows(side, patch_width, peer_seconds))
    if "backpack" in chosen or not chosen:
        headings = ("seed", "value", "time (CPU)", "plain CP-SAT", "ratio of CPU times")
        print_table("The most value on 6x7, of 16 items", headings, backpack_rows(peer_seconds))
