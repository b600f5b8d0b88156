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

_PAIRS = 5
_README = Path(__file__).parents[1] / "README.md"


def _commands(words: list[str]) -> list[str]:
    readme = _README.read_text(encoding="utf-8")
    found = [line.strip() for line in re.findall(r"(?:^|`|/)tilewright ([^#`\n]+)", readme, re.M)]
    ending = [line for line in dict.fromkeys([*found, "--help"]) if line != "studio"]
    return [line for line in ending if not words or any(word in line for word in words)]


def _rows(words: list[str]) -> Iterator[list[str]]:
    for line in _commands(words):
        with tempfile.TemporaryDirectory() as folder:
            environment = os.environ | {"TILEWRIGHT_CACHE": str(Path(folder, "cache"))}
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            run = partial(subprocess.run, cwd=folder, env=environment, capture_output=True)
            ours = partial(run, [Path(sys.executable).with_name("tilewright"), *shlex.split(line)])
            unit = partial(run, [sys.executable, "-c", "import numba"])
            first, result = timed(ours)
            if result.returncode > 1:
                raise AssertionError(f"{line}: {result.stderr.decode()}")
            pairs = [(timed(ours)[0], timed(unit)[0]) for _ in range(_PAIRS)]
        later, bare = map(statistics.median, zip(*pairs, strict=True))
        times = (f"{duration(seconds)} ({seconds / bare:.2g}×)" for seconds in (first, later))
        yield [f"`{line}`", *times, duration(bare)]


def main(arguments: list[str]) -> None:
    print_table("Start-up", ["command", "first run", "later", "`import numba`"], _rows(arguments))
