"""Whole processes: the README's commands with an empty cache, and later, beside importing numba.

Arguments are words that pick commands.
"""

import os
import re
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
_README = Path(__file__).parents[1] / "README.md"


def _commands(words: list[str]) -> list[str]:
    readme = _README.read_text(encoding="utf-8")
    found = [line.strip() for line in re.findall(r"(?:^|`|/)tilewright ([^#`\n]+)", readme, re.M)]
    ending = [line for line in dict.fromkeys([*found, "--help"]) if "studio" not in line]
    return [line for line in ending if not words or any(word in line for word in words)]


def _rows(words: list[str]) -> Iterator[list[str]]:
    for line in _commands(words):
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
    run = partial(subprocess.run, cwd=cache.parent, env=environment, capture_output=True)
    unit = partial(run, [sys.executable, "-c", "import numba"])
    ours = partial(run, [Path(sys.executable).with_name("tilewright"), *shlex.split(line)])
    (before, _), (seconds, result), (after, _) = timed(unit), timed(ours), timed(unit)
    if result.returncode > 1:
        raise AssertionError(f"{line}: {result.stderr.decode()}")
    return seconds, 2 * seconds / (before + after)


def main(arguments: list[str]) -> None:
    headings = ["command", "first run", "later"]
    print_table("Start-up, and its ratio to `import numba`", headings, _rows(arguments))
