"""Whole processes: the README's main command, cold and warm, and `--help`."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from .harness import duration, median_seconds, print_table, timed

MAIN_COMMAND = ["best", "town", "--card", "bakery"]


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"TILEWRIGHT_CACHE": cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        run = partial(subprocess.run, env=environment, check=True, capture_output=True)
        command = Path(sys.executable).with_name("tilewright")
        main_job = partial(run, [command, *MAIN_COMMAND])
        bare = median_seconds(partial(run, [sys.executable, "-c", "import numba"]))
        rows = {
            f"`{' '.join(MAIN_COMMAND)}`, first run": timed(main_job)[0],
            "the same, later": median_seconds(main_job),
            "`--help`": median_seconds(partial(run, [command, "--help"])),
            "for scale, `python -c 'import numba'`": bare,
        }
    print_table("Start-up", ["command", "time"], ([name, duration(s)] for name, s in rows.items()))
