"""Running Matt Busche's polycube, whose program the user provides, on Tilewright's puzzles."""

import os
import pty
import re
import select
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tilewright import Puzzle


@dataclass(frozen=True)
class Polycube:
    program: Path

    def count(self, puzzle: Puzzle, flags: str) -> tuple[float, int]:
        """Its own figure for the seconds spent solving, and its number of distinct tilings."""
        with self._running(puzzle, f"-i -q -u {flags}", subprocess.PIPE) as process:
            output = process.communicate()[0].decode()
        seconds = re.search(r"^ +solve +: +([\d.]+)", output, re.MULTILINE)
        counts = dict(re.findall(r"^(SOLUTIONS|UNIQUE)=(\d+)", output, re.MULTILINE))
        if not (seconds and counts):
            raise RuntimeError(f"polycube failed: {output[-200:]}")
        return float(seconds[1]), int(counts.get("UNIQUE", counts["SOLUTIONS"]))

    def first(self, puzzle: Puzzle, flags: str, limit: float, seed: int | None) -> float | None:
        """Seconds until it prints a tiling. A `seed` shuffles its placements."""
        pieces = sum(1 for _ in _pieces(puzzle))
        # A trial ends when its first piece is taken back, and the next is shuffled afresh.
        shuffling = "" if seed is None else f"-s1000,{pieces},{seed}"
        screen, terminal = pty.openpty()  # or it would hold its output back
        with (
            os.fdopen(screen, "rb", buffering=0) as output,
            os.fdopen(terminal, "wb"),
            self._running(puzzle, f"{flags} {shuffling}", terminal) as process,
        ):
            started = time.perf_counter()
            while select.select([output], [], [], limit)[0]:
                if b"SOLUTION" in output.read(4096):
                    return time.perf_counter() - started
            if process.poll() is not None:
                raise RuntimeError("polycube ended without a tiling")
        return None

    @contextmanager
    def _running(
        self, puzzle: Puzzle, flags: str, output: int
    ) -> Iterator[subprocess.Popen[bytes]]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "puzzle.def")
            path.write_text(_definition(puzzle))
            command = [self.program, *flags.split(), "--", path]
            with subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT) as process:
                try:
                    yield process
                finally:
                    process.kill()


def _definition(puzzle: Puzzle) -> str:
    """Its longest axis is x, along which polycube sweeps."""
    position = puzzle.position
    size = (*position.board.size, 1)[:3]
    axes = sorted(range(3), key=lambda axis: (size[axis], axis), reverse=True)

    def layout(places: Iterable[tuple[int, ...]]) -> str:
        return ", ".join(" ".join(str((*place, 0)[axis]) for axis in axes) for place in places)

    box = ":".join(f"{name}Dim={size[axis]}" for name, axis in zip("xyz", axes, strict=True))
    is_one_sided = size[2] == 1 and any(piece.turn == "rotate" for piece in position.pieces)
    lines = [f"D:{box}" + ":oneSide=1" * is_one_sided]
    lines += [f"C:name={name}:layout={layout(places)}" for name, places in _pieces(puzzle)]
    board = position.board.at_origin()
    if holes := sorted(set(product(*map(range, board.size))) - set(board.places)):
        lines.append(f"C:name=holes:type=S:layout={layout(holes)}")
    return "\n".join([*lines, "~D", ""])


def _pieces(puzzle: Puzzle) -> Iterator[tuple[str, tuple[tuple[int, ...], ...]]]:
    """Every copy. A piece without a limit has to be the only one."""
    position = puzzle.position
    for piece in position.pieces:
        copies = piece.most or int(position.board.area // piece.shape.area)
        name = piece.name.replace("'", "m")
        for copy in range(copies):
            yield f"{name}.{copy}" if copy else name, piece.shape.places
