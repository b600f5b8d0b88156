import os
import subprocess
import sys
import textwrap

import pytest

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


def run(folder, *lines):
    script = "\n".join(["import sys", "from kernels import *", *map(textwrap.dedent, lines)])
    environment = os.environ | {"TILEWRIGHT_CACHE": str(folder / "cache")}
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    (folder / "kernels.py").write_text(KERNELS)
    run(folder, CALL, USERS_OWN)
    return folder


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


def test_damaged_code_is_made_again_and_files_long_unused_are_removed(folder):
    for path in (folder / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    old, recent = folder / "cache/old.kernel", folder / "cache/recent.kernel"
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    run(folder, CALL)
    assert (old.exists(), recent.exists()) == (False, True)
