"""Filling the kernel cache ahead of the studio's first questions.

Compiling holds Python's lock for seconds on end, so it is done by another process, which asks every
game's verbs of shipped puzzles.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ..api import verbs
from ..catalog import GAMES
from ..files import shipped_puzzles
from ..input import InputError

_SECONDS_FOR_A_QUESTION = 0.3
_HEARTBEAT_SECONDS = 0.25
_VERBS: dict[str, Callable[..., object]] = {
    "solve": verbs.solve,
    "count": verbs.count,
    "best": verbs.best,
    "hint": verbs.hint,
}


@contextmanager
def compiling_ahead(first_game: str) -> Iterator[None]:
    command, quiet = [sys.executable, "-m", __name__, first_game], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as process:
        try:
            yield
        finally:
            process.kill()


def ask_everything(game: str) -> None:
    """Run each verb on the game's shortest and longest shipped files, which use most kernels."""
    files = [path for path in shipped_puzzles().values() if path.parent.name == game]
    files.sort(key=lambda path: path.stat().st_size)
    for path in (files[0], files[-1]):
        for verb in GAMES[game].verbs:
            with suppress(InputError):
                _VERBS[verb](path, time_limit=_SECONDS_FOR_A_QUESTION, threads=1)


def _end_with_the_studio() -> None:
    """Write to the studio until that fails: however the studio ends, its end of the pipe closes.

    To wait on standard input would be simpler, but on Windows a pending read there can block the
    loading of libraries such as NumPy.
    """
    with suppress(OSError):
        while os.write(sys.stdout.fileno(), b"."):
            time.sleep(_HEARTBEAT_SECONDS)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_studio, daemon=True).start()
    for name in sorted(GAMES, key=lambda name: name != sys.argv[1]):
        ask_everything(name)
