"""No cliffs: `solve` on a seeded suite of puzzles, beside plain CP-SAT and xcover.

A *cliff* is a puzzle that a peer solves within the time limit, and on which Tilewright takes over
0.2 s and over three times as long as that peer. So the peers run only where Tilewright is slow, and
only for as long as could show a cliff. Times are CPU times. Tilewright's include making the
placements and checking the answer; the peers are handed the placements, and do not check.
"""

import argparse
import math
import multiprocessing
import signal
import statistics
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

import tilewright
from tilewright.bitboard import Cover
from tilewright.games.tiling.position import Position
from tilewright.games.tiling.solve.problem import Problem

from .harness import duration, print_table
from .planted import Planted, planted

_QUICK_SECONDS, _MOST_TIMES_SLOWER = 0.2, 3
_MOST_XCOVER_ENTRIES = 20_000_000
"""A larger matrix would take gigabytes, and more than the time limit, to build."""
_DOMINO = 'board = "1x2"\npieces = "dominoes"'


@dataclass(frozen=True)
class Run:
    puzzle: Planted
    method: str
    seconds: float
    """Infinite if it found no tiling in time."""
    peers: dict[str, float]

    @property
    def is_cliff(self) -> bool:
        return any(self.seconds > _MOST_TIMES_SLOWER * peer for peer in self.peers.values())


def solved(position: Position, limit: float) -> tuple[float, tilewright.Answer]:
    puzzle = replace(tilewright.loads(_DOMINO), position=position)
    for _ in range(2):
        started = time.process_time()
        answer = tilewright.solve(puzzle, time_limit=limit, threads=1)
        seconds = time.process_time() - started
        if seconds < 1.1 * answer.seconds + _QUICK_SECONDS / 2:  # or it compiled or imported
            break
    return seconds, answer


def with_cp_sat(cover: Cover) -> bool:
    """Whether it reached a verdict."""
    from ortools.sat.python import cp_model

    from tilewright.answers import Budget
    from tilewright.cpsat import CoverModel

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(CoverModel(cover, Budget()).model) != cp_model.UNKNOWN


def with_xcover(cover: Cover) -> bool:
    """It has no multiplicities, so each copy of a piece is an item. Spare ones are secondary."""
    with warnings.catch_warnings(action="ignore"):
        import xcover

    is_counted = cover.most < cover.grid.size
    if (cover.sizes + 1) @ np.where(is_counted, cover.most, 1)[cover.piece] > _MOST_XCOVER_ENTRIES:
        return False
    primary = np.flatnonzero(cover.required).tolist()
    secondary = np.flatnonzero(cover.on_board & ~cover.required).tolist()
    options = []
    for piece, (least, most) in enumerate(zip(cover.least, cover.most, strict=True)):
        places = [cover.cells_of(p).tolist() for p in np.flatnonzero(cover.piece == piece)]
        for copy in range(most if is_counted[piece] else 0):
            item = cover.grid.size * (piece + 1) + copy
            (primary if copy < least else secondary).append(item)
            options += [[*cells, item] for cells in places]
        options += [] if is_counted[piece] else places
    next(xcover.covers(options, primary=primary, secondary=secondary), None)
    return True


PEERS = {"CP-SAT": with_cp_sat, "xcover": with_xcover}


def warm_peers() -> None:
    """So that the forks find them imported and compiled."""
    for peer in PEERS.values():
        peer(Problem.of(tilewright.loads(_DOMINO).position).cover)


def peer_seconds(work: Callable[[], bool], limit: float) -> float:
    """Peers cannot be interrupted, so each runs in a fork, which a CPU timer ends.

    The time is infinite if it was ended, and not a number if it could not take the puzzle.
    """
    context = multiprocessing.get_context("fork")
    seconds = context.Value("d", math.inf, lock=False)

    def run() -> None:
        signal.setitimer(signal.ITIMER_PROF, limit)
        started = time.process_time()
        seconds.value = time.process_time() - started if work() else math.nan

    process = context.Process(target=run)
    process.start()
    process.join()
    return float(seconds.value)


def peer_time(seconds: float, limit: float) -> str:
    if math.isnan(seconds):
        return "too large"
    return duration(seconds) if seconds < math.inf else f"over {duration(limit)}"


def _run(puzzle: Planted, limit: float) -> Run:
    seconds, answer = solved(puzzle.position, limit)
    if answer.status == "infeasible":
        raise AssertionError(f"{puzzle.name} has a tiling")
    seconds = seconds if answer.status == "solved" else math.inf
    if seconds <= _QUICK_SECONDS:
        return Run(puzzle, str(answer.method), seconds, {})
    cover, patience = Problem.of(puzzle.position).cover, min(seconds / _MOST_TIMES_SLOWER, limit)
    peers = {name: peer_seconds(partial(peer, cover), patience) for name, peer in PEERS.items()}
    return Run(puzzle, answer.method or "none", seconds, peers)


def _slow_rows(seeds: range, limit: float, runs: list[Run]) -> Iterator[list[str]]:
    for seed in seeds:
        runs.append(run := _run(planted(seed), limit))
        if run.peers:
            ours = duration(run.seconds) if run.seconds < math.inf else f"over {limit:g} s"
            patience = min(run.seconds / _MOST_TIMES_SLOWER, limit)
            peers = (peer_time(seconds, patience) for seconds in run.peers.values())
            yield [run.puzzle.name, run.method, ours, *peers, "cliff" if run.is_cliff else ""]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks cliffs", description=__doc__)
    parser.add_argument("--puzzles", type=int, default=240)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seconds", type=float, default=10.0, help="the time limit")
    options = parser.parse_args(arguments)
    warm_peers()
    runs: list[Run] = []
    rows = _slow_rows(range(options.first, options.first + options.puzzles), options.seconds, runs)
    print_table(
        "Puzzles that take over 0.2 s", ["puzzle", "method", "Tilewright", *PEERS, ""], rows
    )
    times = [run.seconds for run in runs]
    totals = (
        len(runs),
        sum(seconds < math.inf for seconds in times),
        sum(seconds <= _QUICK_SECONDS for seconds in times),
        duration(statistics.median(times)),
        sum(run.is_cliff for run in runs),
    )
    print_table("The suite", ["puzzles", "solved", "within 0.2 s", "median", "cliffs"], [totals])
    methods = Counter(run.method for run in runs if run.seconds < math.inf)
    print_table("The method that answered", ["method", "puzzles"], methods.most_common())
