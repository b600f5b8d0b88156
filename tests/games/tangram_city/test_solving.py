import threading

import pytest

import tilewright
from tests.games.tangram_city.brute_force import exhaust, played_at_random, small_game
from tests.games.tangram_city.examples import SAMPLE, game, puzzle_of
from tilewright import InputError
from tilewright.games.tangram_city.file import sample_tiles
from tilewright.games.tangram_city.solve.searcher import Searcher

ENGINES = ["bitboard", "cp-sat"]
TIGHT_DEAL = 6
"""Its best chains are refuted only by long searches."""


@pytest.mark.parametrize("seed", range(10, 40))
def test_both_engines_agree_with_brute_force(seed):
    position = played_at_random(small_game(seed), seed % 3, seed)
    total, rectangle, fills = exhaust(position)
    for engine in ENGINES if seed % 2 else ENGINES[:1]:
        asked = {"puzzle": puzzle_of(position), "engine": engine, "threads": 1}
        best = tilewright.best(**asked)
        assert (best.status, best.value, best.engine) == ("optimal", total, engine)
        largest = tilewright.best(goal="largest-rectangle", **asked)
        assert (largest.status, largest.value) == ("optimal", rectangle)
        assert tilewright.solve(**asked).status == ("solved" if fills else "infeasible")


@pytest.mark.parametrize("seed", range(6))
def test_the_engines_agree_on_boards_too_large_for_brute_force(seed):
    position = small_game(seed, ((3, 4), (4, 4)), ((2, 2), (2, 2, 2)))
    puzzle = puzzle_of(played_at_random(position, 2, seed))
    search, model = (tilewright.best(puzzle, engine=engine, threads=1) for engine in ENGINES)
    assert (search.status, search.value) == (model.status, model.value) == ("optimal", model.bound)


@pytest.mark.parametrize("engine", ENGINES)
def test_giving_up_a_tile_that_fits_can_pay(engine):
    puzzle = game(
        'board = "2x2"\nrounds = [1, 1]\norder = ["plot", "block"]', plot="#", block="2x2"
    )
    best = tilewright.best(puzzle, engine=engine, threads=1)
    # The whole block gives 0 + 4 + 15 + 5; the plot and a fountain's square give 1 + 2 + 10.
    assert (best.value, best.placements[0]) == (24, {"piece": "plot", "skip": True})


def test_a_full_deal_is_proved():
    best = tilewright.best("deal-classic")
    assert (best.status, best.value, best.planning, best.balance) == ("optimal", 215, 15, 20)
    assert tilewright.score("deal-classic", answer=best).value == 215


def watch_attempts(monkeypatch, watcher):
    attempt = Searcher.attempt
    monkeypatch.setattr(Searcher, "attempt", lambda *given: watcher() or attempt(*given))


def test_threads_share_the_subproblems_and_prove_the_same_plan(monkeypatch):
    puzzle, threads = tilewright.loads(SAMPLE, deal=TIGHT_DEAL), set()
    alone = tilewright.best(puzzle, threads=1)
    watch_attempts(monkeypatch, lambda: threads.add(threading.current_thread()))
    shared = tilewright.best(puzzle, threads=3)
    assert (shared.status, shared.placements) == ("optimal", alone.placements)
    threads.remove(threading.current_thread())
    assert len(threads) > 1
    assert not any(thread.is_alive() for thread in threads)


def test_a_stop_during_the_trials_leaves_an_honest_bound(monkeypatch):
    puzzle, stop = tilewright.loads(SAMPLE, deal=TIGHT_DEAL), threading.Event()
    optimum, caller = tilewright.best(puzzle, threads=1).value, threading.current_thread()
    watch_attempts(monkeypatch, lambda: threading.current_thread() is not caller and stop.set())
    stopped = tilewright.best(puzzle, threads=2, stop=stop)
    assert stopped.status == "solved"
    assert stopped.value <= optimum <= stopped.bound


def test_without_time_there_is_still_a_plan_and_an_honest_bound():
    best = tilewright.best("deal-classic", time_limit=0)
    assert best.status == "solved"
    assert best.value < 215 <= best.bound
    assert tilewright.solve("deal-classic", time_limit=0).status == "unknown"


def test_a_finished_game_is_its_own_optimum():
    position = played_at_random(small_game(3), 99, 0)
    best = tilewright.best(puzzle_of(position))
    assert (best.status, best.value) == ("optimal", tilewright.score(puzzle_of(position)).value)


def test_a_board_of_several_words():
    puzzle = tilewright.loads(f'{SAMPLE}board = "9x12"\nrounds = [3, 3]', deal=1)
    assert tilewright.best(puzzle).status == "optimal"


def test_best_names_the_cards_that_the_order_lacks():
    order = [tile.name for tile in sample_tiles() if tile.name != "hook"]
    with pytest.raises(InputError, match="missing hook"):
        tilewright.best(tilewright.loads(SAMPLE), order=order)


def test_too_few_tiles_are_refused_where_the_deck_matters():
    with pytest.raises(InputError, match="22 tiles are missing"):
        tilewright.solve(game("", plot="#"))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("cards", "status"), [(2, "infeasible"), (3, "solved")])
def test_solve_draws_no_more_unseen_tiles_than_the_rounds_have_cards(engine, cards, status):
    puzzle = game(f'board = "1x5"\nrounds = [{cards}]', a="##", b="##", c="#", d="####\n#")
    assert tilewright.solve(puzzle, engine=engine, threads=1).status == status


def test_solve_says_why_not():
    short = tilewright.solve(game('board = "2x2"\nrounds = [1]', plot="#"))
    assert (short.reason.kind, short.reason.data) == ("area", {"empty": 4, "left": 1.5})
    walled = game('board = "1x4"\nrounds = [1]\nstart.red = ".#"', row="###")
    assert tilewright.solve(walled).reason.kind == "search"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("order", "size"), [("a", 1), ("a,?", 1), ("?,b", 2), ("a,b", 3)])
def test_the_largest_rectangle_has_only_known_cards_and_earned_fountains(engine, order, size):
    puzzle = game('board = "1x5"\nrounds = [2, 1]', a="#", b="##", c="#####")
    answer = tilewright.best(puzzle, goal="largest-rectangle", order=order, engine=engine)
    assert (answer.status, answer.value) == ("optimal", size)
    assert tilewright.score(puzzle, answer=answer, order=order).status == "legal"
