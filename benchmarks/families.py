"""Whole families, warm and on every core: the calendar's dates, and the rolls of `roadworks`.

With the argument `short`, each family is a tenth of the size.
"""

import time
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import tilewright

from .harness import duration, print_table, timed

TENTH_OF_A_YEAR = "1 Jan..6 Feb"


def main(arguments: list[str]) -> None:
    with TemporaryDirectory() as out:
        for verb in (tilewright.solve, tilewright.count, partial(tilewright.report, out=out)):
            verb("calendar", date="1 Jan..2 Jan")
        print_table(
            "Families",
            ("job", "members", "wall time", "CPU time", "wall time for each"),
            _rows(out, "short" in arguments),
        )


def _rows(out: str, is_short: bool) -> Iterator[tuple[str, ...]]:
    years = ["1 Jan..4 Jan", TENTH_OF_A_YEAR] if is_short else [TENTH_OF_A_YEAR, "all"]
    for dates in years:
        yield _measured("count dates", partial(tilewright.count, "calendar", date=dates))
    for dates in years:
        work = partial(tilewright.report, "calendar", out, date=dates)
        yield _measured("grade dates, and write the report", work)
    for tenths in (2, 1) if is_short else (1, 0):
        yield _measured("solve rolls", partial(tilewright.solve, _roadworks(tenths), roll="all"))


def _roadworks(tenths: int) -> dict[str, Any]:
    """With faces left off its dice, so that each step leaves a tenth of the rolls."""
    file = tomllib.loads(tilewright.dumps(tilewright.load("roadworks")))
    dice = [list(dict.fromkeys(die)) for die in file["dice"]]
    for step in range(tenths):
        dice[step], dice[-1 - step] = dice[step][:1], dice[-1 - step][:2]
    return file | {"dice": dice}


def _measured(job: str, work: Callable[[], Any]) -> tuple[str, ...]:
    started = time.process_time()
    seconds, result = timed(work)
    cpu, records = time.process_time() - started, result.records
    assert all(record["status"] in ("solved", "counted") for record in records)
    assert all(record.get(key, 1) for record in records for key in ("count", "grade"))
    return job, f"{len(records):,}", *map(duration, (seconds, cpu, seconds / len(records)))
