import threading

import pytest

from tilewright.answers import Budget
from tilewright.bitboard import OutOfTimeError
from tilewright.cpsat.solver import stoppably


def test_a_solver_that_heeds_the_stop_gives_its_result():
    stop = threading.Event()
    assert stoppably(lambda: stop.wait() and "best so far", stop.set, Budget(0)) == "best so far"


def test_a_stop_that_comes_too_early_is_repeated():
    stops = threading.Semaphore(0)
    assert stoppably(lambda: all(stops.acquire() for _ in range(3)), stops.release, Budget(0))


def test_a_solver_that_heeds_no_stop_is_left_behind():
    loaded = threading.Event()
    try:
        with pytest.raises(OutOfTimeError):
            stoppably(loaded.wait, lambda: None, Budget(0), patience=0.01)
    finally:
        loaded.set()
