import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import tilewright
from tilewright.compiled import cache, toolchain
from tilewright.compiled.jit import tight_kernel

accelerated = pytest.mark.skipif(not toolchain.is_accelerated(), reason="tests the accelerator")

KERNELS = """
import numpy as np
from typing import NamedTuple
from tilewright.compiled.bits import Word, popcount
from tilewright.compiled.jit import kernel

class Pair(NamedTuple):
    values: np.ndarray
    factor: int

@kernel
def scaled(pair):
    if pair.factor < 0:
        raise ValueError("negative")
    result = np.empty(len(pair.values), np.float64)
    for index in range(len(result)):
        result[index] = pair.values[index] * pair.factor + popcount(Word(7))
    return result
"""
USERS_OWN = "import numba; assert numba.njit(lambda n: np.zeros(n))(2).tolist() == [0, 0]"
CALL = "assert scaled(Pair(np.arange(3), 2)).tolist() == [3, 5, 7]"


def run(folder, *lines, **settings):
    script = "\n".join(["import sys", "from kernels import *", *map(textwrap.dedent, lines)])
    environment = os.environ | {"TILEWRIGHT_CACHE": str(folder / "cache")} | settings
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    (folder / "kernels.py").write_text(KERNELS)
    run(folder, CALL, USERS_OWN)
    return folder


@accelerated
def test_a_later_run_needs_no_numba_even_to_raise_an_error(folder):
    raising = """
        try:
            scaled(Pair(np.arange(3), -1))
        except ValueError as error:
            assert str(error) == "negative"
        else:
            assert False
    """
    run(folder, CALL, raising, "assert 'numba' not in sys.modules", USERS_OWN, CALL)


def test_a_users_own_numba_may_come_first_and_does_not_stop_the_clock(folder):
    timing = f"""
        import time, numba
        from tilewright.answers import Budget
        budget, started = Budget(), time.perf_counter()
        {USERS_OWN}
        assert time.perf_counter() - started <= budget.elapsed
    """
    run(folder, timing, CALL)


def test_a_users_own_numba_may_share_helpers_that_a_kernel_had_compiled(folder):
    # Numba keeps each helper for all callers with the same options, so this one copies a kernel's.
    shared = """
        import numba
        options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        empty = numba.njit(**options)(lambda size: np.empty(size, np.float64))
        assert numba.njit(error_model="numpy")(lambda size: len(empty(size)))(2) == 2
    """
    run(folder, "scaled(Pair(np.arange(3, dtype=np.int16), 2))", shared)


def test_other_kinds_of_array_get_code_of_their_own(folder):
    run(
        folder,
        CALL,
        "assert scaled(Pair(np.arange(6)[::2], 1)).tolist() == [3, 5, 7]",
        "assert scaled(Pair(np.array([0.5]), 1)).tolist() == [3.5]",
    )


@accelerated
def test_damaged_code_is_made_again(folder):
    for path in (folder / "cache").glob("*.kernel"):
        path.write_bytes(path.read_bytes()[:-9])
    run(folder, CALL)


def test_the_plain_path_keeps_its_code_off_the_clock_and_survives_damage(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    calls = f"""
        import os, pathlib
        from tilewright.answers import Budget
        from tilewright.compiled import cache

        def is_loaded():
            scaled._entries.clear()
            {CALL}
            (entry,) = scaled._entries.values()
            return bool(entry.stats.cache_hits)

        budget, readings = Budget(), []
        cache._announce_compiling = lambda: readings.extend([budget.elapsed, budget.elapsed])
        assert not is_loaded()
        assert readings[0] == readings[1]
        assert is_loaded()
        for path in pathlib.Path("cache").rglob("*.nbc"):
            path.write_bytes(path.read_bytes()[:-9])
        assert not is_loaded()

        os.environ["TILEWRIGHT_CACHE"] = "kernels.py/nothing-can-be-made-here"
        assert not is_loaded()
        assert not list(pathlib.Path().rglob("*.nbc"))
    """
    run(tmp_path, calls, NUMBA_BOUNDSCHECK="1")


def test_bounds_are_checked_when_asked_though_the_cache_is_warm(tmp_path):
    (tmp_path / "kernels.py").write_text(
        "import numpy as np\n"
        "from tilewright.compiled.jit import inline, tight_kernel\n"
        "@inline\ndef at(values, index): return values[index]\n"
        "@tight_kernel\ndef third(values): return at(values, 2)\n"
    )
    run(tmp_path, "assert third(np.arange(3)) == 2")
    beyond = "import unittest; unittest.TestCase().assertRaises(IndexError, third, np.arange(2))"
    run(tmp_path, beyond, NUMBA_BOUNDSCHECK="1")


def test_a_change_anywhere_in_the_package_is_compiled_in(tmp_path):
    package = tmp_path / "tilewright"
    shutil.copytree(Path(tilewright.__file__).parent, package)
    (tmp_path / "kernels.py").write_text(
        "from tilewright import constants\n"
        "from tilewright.compiled.jit import kernel\n"
        "@kernel\ndef size(): return constants.SIZES[0]\n"
    )
    for size in (1, 2):
        (package / "constants.py").write_text(f"SIZES = ({size},)")
        run(tmp_path, f"assert size() == {size}", PYTHONDONTWRITEBYTECODE="1")


def test_nothing_is_stored_once_the_source_has_changed_under_the_process(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_source_digest", lambda: "edited")
    assert not cache.begin(tmp_path / "new.kernel")


def test_old_entries_and_those_beyond_the_limit_are_removed(tmp_path, monkeypatch):
    for name in ("old.kernel", "recent.kernel", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "old-folder.kernel/inner").mkdir(parents=True)
    for name in ("old.kernel", "old-folder.kernel", "notes.txt"):
        os.utime(tmp_path / name, (0, 0))
    cache.begin(tmp_path / "new.kernel")
    assert {path.name for path in tmp_path.iterdir()} == {"notes.txt", "recent.kernel"}

    monkeypatch.setattr(cache, "_MOST_ENTRIES", 2)
    (crowded := tmp_path / "crowded").mkdir()
    for age in range(4):
        (entry := crowded / f"{age}.kernel").touch()
        os.utime(entry, (entry.stat().st_mtime - 60 * age,) * 2)
    cache.begin(crowded / "new.kernel")
    assert {path.name for path in crowded.iterdir()} == {"0.kernel", "1.kernel"}


@pytest.mark.parametrize(
    ("system", "machine", "numba", "setting", "expected"),
    [
        ("linux", "x86_64", "0.68.1", "NUMBA_NUM_THREADS", True),
        ("linux", "x86_64", "0.68.1", "NUMBA_OPT", False),
        ("linux", "x86_64", "0.69.0", "OTHER", False),
        ("linux", "aarch64", "0.68.1", "OTHER", False),
        ("darwin", "x86_64", "0.68.1", "OTHER", False),
        ("win32", "AMD64", "0.68.1", "OTHER", False),
    ],
)
def test_the_accelerator_is_used_only_where_it_is_tested(
    monkeypatch, system, machine, numba, setting, expected
):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", {setting: "1"})
        patch.setattr("sys.platform", system)
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr(toolchain, "_numba_version", lambda: numba)
        assert toolchain.is_accelerated.__wrapped__() == expected


@tight_kernel
def shift_rows(grid, flags, row, times):
    """It reassigns one argument in a loop and not another, and indexes from both ends."""
    while times:
        for column in range(grid.shape[1]):
            grid[row, column] = grid[-1, np.uint32(column)] + grid[0][-1 - column] / 2
            flags[column] = not flags[column - 1]
        times -= 1
    return grid[np.int8(-2), 0]


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_kernel_indexes_arrays_as_numpy_does(order):
    ours, theirs = (
        (np.arange(12, dtype=np.int32).reshape(3, 4).copy(order), np.arange(4) > 1) for _ in "ab"
    )
    assert shift_rows(*ours, -2, 3) == shift_rows.__wrapped__(*theirs, -2, 3) == 9
    assert all(map(np.array_equal, ours, theirs))
