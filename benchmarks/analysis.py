"""Reports, simulation and generation, on one thread and warm, with every file written.

With the argument `long`, the report on challenges is also made on ten times as many rows.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tilewright

from .harness import duration, print_table, timed

BOX = "pentominoes-6x10"
DECK = "town"


def main(arguments: list[str]) -> None:
    with TemporaryDirectory() as folder:
        _warm_up(Path(folder, "warm"))
        print_table(
            "Reports, simulation and generation, on one thread",
            ("job", "wall time", "CPU time", "for each"),
            _rows(Path(folder), "long" in arguments),
        )


def _warm_up(out: Path) -> None:
    tilewright.generate(BOX, 2, out, threads=1)
    tilewright.report([out, DECK], out, threads=1, time_limit=0.2)
    tilewright.simulate(DECK, 2, threads=1)


def _rows(out: Path, is_long: bool) -> Iterator[tuple[str, ...]]:
    from tilewright.grading import GRADES

    files = []
    for grade in GRADES:
        work = partial(tilewright.generate, BOX, 20, out / grade, grade=grade)
        yield _measured(f"generate 20 {grade} challenges on 6x10", 20, work)
        files += sorted((out / grade).glob("*.toml"))
    puzzles = [tilewright.load(file) for file in files]
    assert len(puzzles) == 100
    for chosen in (puzzles[::10], puzzles, puzzles * 10)[: 3 if is_long else 2]:
        work = partial(tilewright.report, chosen, out / "report")
        yield _measured(f"report on {len(chosen):,} of those challenges", len(chosen), work)
    yield _measured(
        "report on the 36-card deck", 36, partial(tilewright.report, DECK, out / "deck")
    )
    for policy in ("random", "greedy", "planner"):
        work = partial(tilewright.simulate, DECK, 1000, players=4, policy=policy)
        yield _measured(f"simulate 1,000 City Blox games of four {policy} players", 1000, work)


def _measured(job: str, items: int, work: Callable[..., object]) -> tuple[str, ...]:
    started = time.process_time()
    seconds, result = timed(partial(work, threads=1))
    assert getattr(result, "status", "solved") == "solved" and not getattr(result, "exit_code", 0)
    return (
        job,
        duration(seconds),
        duration(time.process_time() - started),
        duration(seconds / items),
    )
