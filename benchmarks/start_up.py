"""Whole processes: commands with an empty cache, and later, beside importing numba.

Arguments are words that pick commands.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .harness import duration, print_table, timed

_FIRST_RUNS, _LATER_RUNS = 3, 7
_COMMANDS = (
    "best town --card bakery",
    "best town --card arcade --level 2B",
    "best tight-table",
    "play trio --out game.toml",
    "solve swan",
    "best deal-classic",
    "hint deal-midgame",
    "best cities-hamlet",
    "hint moonrise",
    "best alley-cat",
    "count 6x10 --pieces pentominoes --distinct",
    "count soma --distinct",
    'solve calendar --date "29 Feb"',
    "solve soma --picture soma.png",
    "solve hexominoes-15x15",
    "solve mutilated-chessboard",
    "hint pentominoes-6x10",
    "best backpack --goal most-value",
    "best toadstool --goal least-cost",
    "review stuck-lot",
    "report town --out report",
    "list",
    "--help",
)


def _rows(words: list[str]) -> Iterator[list[str]]:
    for line in _COMMANDS:
        if words and not any(word in line for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            caches = [Path(folder, f"cache-{number}") for number in range(_FIRST_RUNS)]
            first = [_beside_numba(line, cache) for cache in caches]
            later = [_beside_numba(line, caches[0]) for _ in range(_LATER_RUNS)]
        medians = (map(statistics.median, zip(*runs, strict=True)) for runs in (first, later))
        yield [f"`{line}`", *(f"{duration(seconds)} ({ratio:.2g}×)" for seconds, ratio in medians)]


def _beside_numba(line: str, cache: Path) -> tuple[float, float]:
    """Its seconds, and its ratio to importing numba just before and after it."""
    environment = os.environ | {"TILEWRIGHT_CACHE": str(cache)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    run = partial(
        subprocess.run, cwd=tempfile.mkdtemp(dir=cache.parent), env=environment, capture_output=True
    )
    unit = partial(run, [sys.executable, "-c", "import numba"])
    ours = partial(run, [Path(sys.executable).with_name("tilewright"), *shlex.split(line)])
    (before, _), (seconds, result), (after, _) = timed(unit), timed(ours), timed(unit)
    if result.returncode > 1:
        raise AssertionError(f"{line}: {result.stderr.decode()}")
    return seconds, 2 * seconds / (before + after)


def main(arguments: list[str]) -> None:
    headings = ["command", "first run", "later"]
    print_table("Start-up, and its ratio to `import numba`", headings, _rows(arguments))
