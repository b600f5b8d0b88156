"""Tilings: counts, first tilings and proofs beside peers; then optima, threads and long strips."""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import tilewright
from tilewright import Puzzle
from tilewright.answers import Budget
from tilewright.geometry.sets import named_set
from tilewright.input.drawings import write_drawing

from .harness import duration, median_seconds, peak_memory, print_table, timed
from .polycube import Polycube

_RUNS = 3
_PEER_SECONDS = {"xcover": 20.0, "miniexact": 20.0, "CP-SAT": 10.0}
_SHORT_SECONDS = 5.0
_SEEDS = range(1, 8)
_FIRST_SECONDS = 10.0
_Y = "####\n.#.."
_SOLID_FLAGS = "-R -V -m10 -e7 -b4"


def _with_set(board: str, pieces: str, more: str = "", **options: Any) -> Puzzle:
    return tilewright.loads(f'board = "{board}"\npieces = "{pieces}"\n{more}', **options)


def _with_shapes(board: str, shapes: list[str], count: str = '"any"', **options: Any) -> Puzzle:
    pieces = [f'pieces.p{n}.shape = """\n{shape}"""' for n, shape in enumerate(shapes)]
    return tilewright.loads(
        "\n".join([f'board = "{board}"', f"count = {count}", *pieces]), **options
    )


def _six_counts() -> dict[str, Puzzle]:
    centre = [(3, 3), (3, 4), (4, 3), (4, 4)]
    boxes = ("6x10", "5x12", "4x15", "3x20")
    return {f"pentominoes, {box}": _with_set(box, "pentominoes") for box in boxes} | {
        "pentominoes, 8x8 less its centre": _with_set("8x8", "pentominoes", without=centre),
        "one-sided pentominoes, 3x30": _with_set("3x30", "one-sided pentominoes"),
    }


def _irregular_counts() -> dict[str, Puzzle]:
    members = [m for m in named_set("pentominoes") if m.name in "FLNPTUY"]
    members += named_set("hexominoes")[5::12]
    mixed = [write_drawing(member.shape) for member in members]
    return {
        "pentominoes, 7x9 less three cells": _with_set(
            "7x9", "pentominoes", without=[(1, 2), (3, 5), (6, 3)]
        ),
        "7 pentominoes and 3 hexominoes, 6x9 less one cell": _with_shapes(
            "6x9", mixed, "1", without=[(0, 2)]
        ),
    }


def _big_counts() -> dict[str, Puzzle]:
    return {
        "dominoes, 12x12": _with_shapes("12x12", ["##"]),
        "any tetrominoes, 8x8": _with_set("8x8", "tetrominoes", 'count = "any"'),
        "Y pentominoes, 15x15": _with_shapes("15x15", [_Y]),
    }


def _first_solutions() -> dict[str, Puzzle]:
    middle = [(row, column) for row in (6, 7, 8) for column in range(5, 10)]
    return {
        "35 hexominoes, 15x15 less 3x5": _with_set("15x15", "hexominoes", without=middle),
        "Y pentominoes, 15x15": _with_shapes("15x15", [_Y]),
        "L trominoes, 128x128 less one cell": _with_shapes(
            "128x128", ["##\n#."], without=[(40, 77)]
        ),
        "dominoes, 200x200": _with_shapes("200x200", ["##"]),
    }


def _first_tilings() -> dict[str, tuple[Puzzle, str]]:
    """Boards that are known to have a tiling, each with polycube's flags."""
    middle = [(row, column) for row in (6, 7, 8) for column in range(5, 10)]
    beside = [(row, 19) for row in range(11) if row != 5]
    centres = [(11, 5), (11, 16), (11, 27)]
    sets = {
        "18 one-sided pentominoes, 9x10": _with_set("9x10", "one-sided pentominoes"),
        "35 hexominoes, 15x15 less 3x5": _with_set("15x15", "hexominoes", without=middle),
        "35 hexominoes, 11x19 and a cell": _with_set("11x20", "hexominoes", without=beside),
        "60 one-sided hexominoes, 18x20": _with_set("18x20", "one-sided hexominoes"),
        "108 heptominoes, 23x33 less 3": _with_set("23x33", "heptominoes", without=centres),
    }
    copies = {
        f"Y pentominoes, {box}": _with_shapes(box, [_Y]) for box in ("15x15", "25x25", "12x50")
    }
    return {name: (puzzle, "-m10") for name, puzzle in sets.items()} | {
        name: (puzzle, "") for name, puzzle in copies.items()
    }


def _impossible() -> dict[str, Puzzle]:
    return {
        "35 hexominoes, 14x15": _with_set("14x15", "hexominoes"),
        "dominoes, 20x20 less two corners": _with_shapes(
            "20x20", ["##"], without=[(0, 0), (19, 19)]
        ),
        "1x4 bars, 30x30": _with_shapes("30x30", ["####"]),
        "T tetrominoes, 18x18": _with_shapes("18x18", ["###\n.#."]),
    }


def _compare(puzzle: Puzzle, only_first: bool, limit: float) -> tuple[list[float | None], str, str]:
    """Tilewright's seconds and each peer's, Tilewright's answer, and its memory."""
    from .peers import PEERS, ExactCover, timed_within

    ours = partial(tilewright.solve if only_first else tilewright.count, puzzle, threads=1)
    seconds: list[float | None] = [median_seconds(ours)]
    memory, answer = peak_memory(ours)
    expected = int(answer.status == "solved") if only_first else answer.count
    problem = ExactCover.of(puzzle)
    for name, peer in PEERS.items():
        runs: list[float] = []
        while len(runs) < _RUNS:
            run = timed_within(min(limit, _PEER_SECONDS[name]), partial(peer, problem, only_first))
            if run is None:
                break
            if run[1] != expected:
                raise AssertionError(f"{name} finds {run[1]}, and Tilewright {expected}")
            runs.append(run[0])
        seconds.append(statistics.median(runs) if len(runs) == _RUNS else None)
    return seconds, answer.method if only_first else f"{answer.count:,}", memory


def _cells(seconds: list[float | None], limit: float) -> list[str]:
    ours, *others = seconds
    assert ours is not None
    return [duration(ours)] + [
        f"over {min(limit, allowed):g} s"
        if peer is None
        else f"{duration(peer)} ({peer / ours:.3g}×)"
        for peer, allowed in zip(others, _PEER_SECONDS.values(), strict=True)
    ]


def _beside_peers(
    title: str,
    puzzles: dict[str, Puzzle],
    *,
    only_first: bool = False,
    limit: float = 60,
    summed: bool = False,
) -> None:
    def rows() -> Iterator[list[str]]:
        measured = []
        for name, puzzle in puzzles.items():
            seconds, result, memory = _compare(puzzle, only_first, limit)
            measured.append(seconds)
            yield [name, result, *_cells(seconds, limit), memory]
        if summed:
            sums = [
                None if None in column else sum(column) for column in zip(*measured, strict=True)
            ]
            yield ["sum", "", *_cells(sums, limit), ""]

    result = "method" if only_first else "tilings"
    print_table(title, ["puzzle", result, "Tilewright", *_PEER_SECONDS, "peak memory"], rows())


def peers() -> None:
    from .peers import PEERS, ExactCover

    for peer in PEERS.values():
        peer(ExactCover.of(_with_shapes("2x2", ["##"])), False)
    _beside_peers("Six counts", _six_counts(), summed=True)
    _beside_peers("Counts with no symmetry", _irregular_counts())
    _beside_peers("Big counts", _big_counts(), limit=_SHORT_SECONDS)
    _beside_peers("First solutions", _first_solutions(), only_first=True, limit=_SHORT_SECONDS)
    _beside_peers("Impossible boards", _impossible(), only_first=True, limit=_SHORT_SECONDS)


def _beside_polycube(
    title: str, puzzles: dict[str, tuple[Puzzle, str]], polycube: Polycube | None, runs: int
) -> None:
    """The two take turns, so that a busy moment slows both."""

    def rows() -> Iterator[list[str]]:
        measured = []
        for name, (puzzle, flags) in puzzles.items():
            count = partial(tilewright.count, puzzle, distinct=True, threads=1)
            count(time_limit=1)
            ours, theirs, is_solid = [], [], puzzle.position.lattice.axes == 3
            for _ in range(runs):
                seconds, answer = timed(count)
                ours.append(seconds)
                if polycube:
                    seconds, distinct = polycube.count(puzzle, flags)
                    theirs.append(seconds)
                    # It tells a solid from its mirror image, which no rotation reaches.
                    if distinct not in (answer.distinct, answer.distinct * (1 + is_solid)):
                        raise AssertionError(f"polycube finds {distinct}, not {answer.distinct}")
            measured.append([statistics.median(times) for times in (ours, theirs) if times])
            yield [name, f"{answer.distinct:,}", answer.method, *_with_ratio(*measured[-1])]
        yield ["sum", "", "", *_with_ratio(*map(sum, zip(*measured, strict=True)))]

    headings = ["puzzle", "distinct", "method", "Tilewright", *["polycube"] * bool(polycube)]
    print_table(title, headings, rows())


def _with_ratio(ours: float, *theirs: float) -> list[str]:
    return [duration(ours), *(f"{duration(peer)} ({peer / ours:.3g}×)" for peer in theirs)]


def flat(polycube: Polycube | None) -> None:
    puzzles = {
        name: (puzzle, "-r -V -b12" if "one-sided" in name else "-rX -R -V -b11")
        for name, puzzle in _six_counts().items()
    }
    _beside_polycube("Flat counts", puzzles, polycube, runs=15)


def solids(polycube: Polycube | None, files: list[Path]) -> None:
    puzzles = {
        f"pentominoes, {box}": (_with_set(box, "pentominoes"), f"-rX {_SOLID_FLAGS}")
        for box in ("2x5x6", "3x4x5")
    }
    puzzles |= {path.stem: (tilewright.load(path), f"-r {_SOLID_FLAGS}") for path in files}
    _beside_polycube("Solids", puzzles, polycube, runs=1)


def first(polycube: Polycube | None) -> None:
    """A run of polycube's that finds nothing counts as if it had succeeded at the limit."""

    def rows() -> Iterator[list[str]]:
        ratios = []
        for name, (puzzle, flags) in _first_tilings().items():
            solve = partial(tilewright.solve, puzzle, threads=1, time_limit=6 * _FIRST_SECONDS)
            solve(time_limit=1)
            runs = [timed(partial(solve, seed=seed)) for seed in _SEEDS]
            found = sum(answer.status == "solved" for _, answer in runs)
            ours = statistics.median(seconds for seconds, _ in runs)
            row = [name, f"{found} of {len(runs)}", duration(ours)]
            if polycube:
                limit = max(_FIRST_SECONDS, round(2 * ours))
                median = partial(_median_first, polycube, puzzle, flags, limit)
                theirs = [median([None]), median(_SEEDS)]
                row += ["over " * (peer == limit) + _with_ratio(ours, peer)[1] for peer in theirs]
                ratios.append([peer / ours for peer in theirs])
            yield row
        if polycube:
            means = map(statistics.geometric_mean, zip(*ratios, strict=True))
            yield ["geometric mean", "", "", *(f"over {mean:.3g}×" for mean in means)]

    peers = ["polycube, in its own order", "polycube, shuffled"] * bool(polycube)
    print_table("First tilings", ["puzzle", "found", "Tilewright", *peers], rows())


def _median_first(
    polycube: Polycube, puzzle: Puzzle, flags: str, limit: float, seeds: Sequence[int | None]
) -> float:
    runs: list[float] = []
    for seed in seeds:
        runs.append(polycube.first(puzzle, flags, limit, seed) or limit)
        if runs.count(limit) > len(seeds) / 2:
            return limit
    return statistics.median(runs)


def fewest() -> None:
    sizes = ((1, 1), (1, 2), (1, 3), (1, 4), (2, 2), (2, 3), (2, 4), (2, 6))
    supplies = {
        "rectangles of 1x1 to 2x6": ["\n".join(["#" * long] * short) for short, long in sizes],
        "pentominoes and a square": [
            "#",
            *(write_drawing(m.shape) for m in named_set("pentominoes")),
        ],
        "T tetromino and a square": ["#", "###\n.#."],
    }

    def rows() -> Iterator[list[object]]:
        for name, shapes in supplies.items():
            for board in ("21x23", "51x53", "101x103"):
                puzzle = _with_shapes(board, shapes)
                answer = tilewright.best(puzzle, threads=1, time_limit=_FIRST_SECONDS)
                gap = f"{answer.value / answer.bound - 1:.1%}"
                gap = "proved" if answer.status == "optimal" else gap
                yield [name, board, answer.value, answer.bound, gap, duration(answer.seconds)]

    headings = ["any number of", "board", "pieces", "bound", "gap", "ended after"]
    print_table(f"Fewest pieces within {_FIRST_SECONDS:g} s", headings, rows())


def threads() -> None:
    puzzles = {
        "one-sided pentominoes, 5x18": _with_set("5x18", "one-sided pentominoes"),
        "one-sided pentominoes, 6x15": _with_set("6x15", "one-sided pentominoes"),
    }
    tilewright.count("pentominoes-6x10", distinct=True)

    def rows() -> Iterator[list[str]]:
        for name, puzzle in puzzles.items():
            count = partial(tilewright.count, puzzle, distinct=True)
            pairs = [[timed(partial(count, threads=n)) for n in (1, 2)] for _ in range(_RUNS)]
            memory, answer = peak_memory(partial(count, threads=2))
            if any(run.count != answer.count for pair in pairs for _, run in pair):
                raise AssertionError("the count depends on the threads")
            alone, paired = ([pair[side][0] for pair in pairs] for side in (0, 1))
            speed_up = statistics.median(a / b for a, b in zip(alone, paired, strict=True))
            times = [duration(statistics.median(seconds)) for seconds in (alone, paired)]
            yield [name, f"{answer.distinct:,}", *times, f"{speed_up:.2f}×", memory]

    headings = ["puzzle", "distinct", "one thread", "two threads", "speed-up", "peak memory"]
    print_table("Threads", headings, rows())


def strips() -> None:
    from tilewright.bitboard.count.counting import count_covers
    from tilewright.bitboard.find.portfolio import find_cover
    from tilewright.games.tiling.solve.problem import Problem

    def rows() -> Iterator[list[str]]:
        methods: dict[str, Callable[..., Any]] = {"solve": find_cover, "count": count_covers}
        for verb, method in methods.items():
            for length in (1_000, 10_000):
                puzzle = _with_set(f"4x{length}", "tetrominoes", 'count = "any"')
                steps = method(Problem.of(puzzle.position).cover, Budget()).steps
                ask = partial(getattr(tilewright, verb), puzzle, threads=1)
                seconds, (memory, _) = median_seconds(ask, _RUNS), peak_memory(ask)
                yield [verb, f"4x{length:,}", f"{steps:,}", duration(seconds), memory]

    print_table(
        "Strips of any tetrominoes", ["verb", "board", "steps", "time", "peak memory"], rows()
    )


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks tiling", description=__doc__)
    names = ("flat", "solids", "first", "peers", "fewest", "threads", "strips")
    parser.add_argument("part", nargs="?", choices=names)
    parser.add_argument("files", nargs="*", type=Path, help="more solids, each piece used once")
    parser.add_argument("--polycube", type=Path, help="the path of polycube's program")
    options = parser.parse_args(arguments)
    polycube = options.polycube and Polycube(options.polycube)
    beside = (
        partial(flat, polycube),
        partial(solids, polycube, options.files),
        partial(first, polycube),
    )
    for name, part in zip(names, (*beside, peers, fewest, threads, strips), strict=True):
        if options.part in (None, name):
            part()
