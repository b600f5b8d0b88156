"""Input far past each limit, put to the command under a cap of 500 MB: is it refused within 2 s?

python -m benchmarks refusals [PART OF A NAME]
"""

import gzip
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

from .harness import duration, print_table

MOST_SECONDS = 2
MOST_BYTES = 500 * 1000**2
FULL = 19_000_000


def _board(drawing: str) -> str:
    return f'pieces = "pentominoes"\nboard = {drawing}'


def _pieces(board: str, kinds: int, shape: Callable[[], str]) -> str:
    tables = (f'[pieces.p{number}]\nshape = """{shape()}"""\n' for number in range(kinds))
    return f'board = "{board}"\n' + "".join(tables)


def _blot(side: int) -> str:
    return "\n".join("#" + "".join(random.choices("###.", k=side - 1)) for _ in range(side))


def _burrtools(voxel: str) -> str:
    pieces = '<shapes><shape id="0" count="1"/></shapes>'
    problem = f'<problems><problem>{pieces}<result id="0"/></problem></problems>'
    shape = f'<shapes><voxel x="4000" y="4000" z="1">{voxel}</voxel></shapes>'
    return f'<puzzle version="2">{shape}{problem}</puzzle>'


FILES: dict[str, Callable[[], str | bytes]] = {
    "21-MB.toml": lambda: "#" * 21_000_000,
    "standard-input": lambda: "#" * 100_000_000,
    "gzip-of-2-GB.xmpuzzle": lambda: gzip.compress(b" " * 10**7) * 200,
    "19-MB-drawing.toml": lambda: _board('"""🟥' + ("#" * 3999 + "\n") * 4750 + '"""'),
    "19-MB-of-rows.toml": lambda: _board("[" + '"#",' * (FULL // 4) + "]"),
    "19-MB-drawing.txt": lambda: "#\n" * (FULL // 2),
    "19-MB-number.toml": lambda: "count = " + "9" * FULL,
    "700x700.csv": lambda: ("x," * 700 + "\n") * 700,
    "huge-size.toml": lambda: _board('"100000x100000"'),
    "deep-lists.toml": lambda: _board("[" * FULL),
    "deep-tables.toml": lambda: _board("{a=" * 300_000),
    "deep-keys.toml": lambda: "".join(f"b{n}." + "a." * 60 + "a=1\n" for n in range(7900)),
    "deep.xmpuzzle": lambda: "<a>" * 100_000,
    "95000-kinds.toml": lambda: _pieces("9x9", 95_000, lambda: "##"),
    "5000-huge-pieces.toml": lambda: _pieces("200x200", 5000, lambda: "200x200"),
    "5000-drawn-pieces.toml": lambda: _pieces("200x200", 5000, lambda: _blot(7)),
    "20-huge-pieces.toml": lambda: _pieces("200x200", 20, lambda: _blot(100)),
    "octominoes.toml": lambda: 'board = "200x200"\npieces = "octominoes"\ncount = "any"',
    "4000x4000.xmpuzzle": lambda: _burrtools("#" + "_" * 15_999_998 + "#"),
    "19-MB-of-elements.xmpuzzle": lambda: "<a/>" * (FULL // 4),
    "19-MB-of-lines.def": lambda: "#\n" * (FULL // 2),
    "490000-names.def": lambda: "\n".join(
        ["D:xDim=9:yDim=9:zDim=1", "L", *map(str, range(490_000)), "~L", "~D"]
    ),
}


def main(arguments: list[str]) -> None:
    names = [name for name in FILES if all(part in name for part in arguments)]
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            f"Refusals, as whole processes with at most {MOST_BYTES // 1000**2} MB",
            ("input", "time", "CPU", "peak memory", f"refused within {MOST_SECONDS} s"),
            (_try(Path(folder, name)) for name in names),
        )


def _try(path: Path) -> tuple[object, ...]:
    # A child starts with its parent's peak memory, so the large text is made elsewhere.
    writer = get_context("fork").Process(target=_write, args=(path,))
    writer.start()
    writer.join()
    call = [sys.executable, "-m", "tilewright", "solve", str(path) if path.suffix else "-"]
    started = time.perf_counter()
    with (
        path.open("rb") as piped,
        subprocess.Popen(call, stdin=piped, stderr=subprocess.PIPE, preexec_fn=_cap) as process,
    ):
        message = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    path.unlink()
    is_refused = os.waitstatus_to_exitcode(status) == 2 and b"past the limit" in message
    return (
        path.name,
        duration(seconds),
        duration(usage.ru_utime + usage.ru_stime),
        f"{usage.ru_maxrss * 1024 // 1000**2} MB",
        "yes" if is_refused and seconds <= MOST_SECONDS else "late" if is_refused else "NO",
    )


def _write(path: Path) -> None:
    random.seed(0)
    content = FILES[path.name]()
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (5 * MOST_SECONDS, 5 * MOST_SECONDS))
