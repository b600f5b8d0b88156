import threading

import pytest

import tilewright
from tilewright.answers import Budget, describe, off_the_clock


@pytest.mark.parametrize(
    ("verb", "options", "words"),
    [
        (tilewright.best, {"goal": "fewest"}, "fewest-pieces"),
        (tilewright.best, {"engine": "bitboard"}, "auto or cp-sat"),
        (tilewright.solve, {"level": "2B"}, "level"),
        (tilewright.count, {"at_most": 0}, "1 or more"),
        (tilewright.count, {"engine": "cp-sat", "cluster": "local"}, "bitboard"),
    ],
)
def test_bad_usage_names_the_cure(verb, options, words):
    with pytest.raises(tilewright.InputError, match=words):
        verb("pentominoes-3x20", **options)


def test_a_verb_that_a_game_lacks_lists_those_that_it_has():
    with pytest.raises(tilewright.InputError, match="solve, best, hint and score"):
        tilewright.count("alley-cat")


def test_an_answers_keys_are_its_attributes():
    answer = tilewright.hint("tangram-house")
    assert all(getattr(answer, key) == value for key, value in answer.to_json().items())
    assert answer.count is None
    assert not hasattr(answer, "rounds")


def test_a_stop_ends_the_work_as_a_time_limit_would():
    stop = threading.Event()
    answer = tilewright.count("hexominoes-15x15", stop=stop, progress=lambda _: stop.set())
    assert (answer.status, answer.count) == ("unknown", None)


PRICED = """
board = "15x15"
budget = 900
count = "any"
pieces.U = { shape = ["#.#", "###"], cost = 2 }
pieces.Z = { shape = ["##.", ".#.", ".##"], cost = 3 }
pieces.dot = { shape = "#", cost = 4 }
"""


@pytest.mark.parametrize(
    ("puzzle", "options", "better"),
    [
        ("alley-cat", {}, max),
        ("moonrise", {}, max),
        ("trio", {}, min),
        (tilewright.loads('game = "cityblox"\nlot = "14x14"\ncards.a.cutout = "13x13"'), {}, min),
        (tilewright.loads(PRICED), {"goal": "least-cost"}, min),
    ],
)
def test_best_tells_its_best_so_far_and_stops_with_no_worse(puzzle, options, better):
    stop, told = threading.Event(), []

    def note(progress):
        if value := progress.text.partition("Best so far: ")[2]:
            told.append(int(value))
            stop.set()

    answer = tilewright.best(puzzle, threads=1, stop=stop, progress=note, **options)
    assert told and better(answer.value, *told) == answer.value


def test_a_list_of_solutions_that_is_cut_short_says_so():
    stop = threading.Event()
    listed = tilewright.solutions("pentominoes-6x10", stop=stop)
    assert next(listed).status == "solved"
    stop.set()
    assert [answer.status for answer in listed][-1] == "unknown"


def test_the_clock_stands_still_during_imports():
    with off_the_clock():
        budget = Budget(time_limit=0.001)
        threading.Event().wait(0.01)
        assert (budget.elapsed, budget.expired) == (0, False)


def test_a_count_of_any_length_can_be_worded():
    answer = tilewright.Answer(tilewright.Status.COUNTED, count=10**6000)
    assert describe(answer, "tiling") == "1" + ",000" * 2000 + " tilings."
