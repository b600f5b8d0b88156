import threading
from functools import cache

import pytest

import tilewright
from tests.games.cities import brute_force
from tests.games.cities.towns import built, card, feature, random_tables, stack, tile, town
from tilewright.answers import Budget
from tilewright.games.cities.rules.checker import check_completion
from tilewright.games.cities.rules.scoring import score_sheet, totals
from tilewright.games.cities.solve.annealing import AnnealingRun, run_once
from tilewright.games.cities.solve.model.proving import bound_by_relaxation
from tilewright.games.cities.solve.problem import Problem
from tilewright.games.cities.solve.search import ceiling

SEEDS = range(30)


@cache
def truth(seed):
    return brute_force.outcomes(random_tables(seed))


def goal(count, at_least, points=5, **filters):
    return card(count, points, at_least=at_least, **filters)


@pytest.mark.parametrize("engine", ["auto", "bitboard", "cp-sat"])
@pytest.mark.parametrize("seed", SEEDS)
def test_best_agrees_with_the_brute_force(seed, engine):
    answer = tilewright.best(town(**random_tables(seed)), engine=engine, threads=1)
    assert (answer.value, answer.achievement_points) == max(truth(seed))[:2]
    assert answer.status == "optimal" or engine == "bitboard"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_completion_beats_a_bound(seed):
    problem = Problem(town(**random_tables(seed)).position)
    total, achieved, _ = max(truth(seed))
    assert bound_by_relaxation(problem, Budget()) >= total * problem.scale + achieved
    assert ceiling(problem) >= total * problem.scale + achieved


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
@pytest.mark.parametrize("seed", SEEDS)
def test_solve_agrees_with_the_brute_force(seed, engine):
    answer = tilewright.solve(town(**random_tables(seed)), engine=engine, threads=1)
    is_possible = any(all_met for *_, all_met in truth(seed))
    assert answer.status == ("solved" if is_possible else "infeasible")


@pytest.mark.parametrize("name", ["cities-lakeside", "cities-long-game", "cities-market-day"])
def test_the_kernels_score_as_the_checker_does(name):
    position = tilewright.load(name).position
    problem = Problem(position)
    for seed in range(20):
        frame = problem.frames[seed % len(problem.frames)]
        rank, layout = run_once(problem, AnnealingRun(frame, 200 * (seed + 1), seed), Budget())
        sheet = score_sheet(check_completion(position, layout))
        assert totals(sheet) == divmod(rank, problem.scale)


def test_a_whole_game_comes_near_its_bound():
    problem = Problem(tilewright.load("cities-lakeside").position)
    found = run_once(problem, AnnealingRun(problem.frames[0], 300_000, 0), Budget())
    assert found.rank <= bound_by_relaxation(problem, Budget()) <= 1.1 * found.rank


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
class TestEachEngine:
    def test_grows_a_neighbourhood_on_any_side(self, engine):
        tiles = {"a": "wr/wr", "b": "ww/ww"}
        cards = [card("largest-area", of="water")]
        puzzle = town(tiles=tiles, cards=cards, placements=[tile("a", 0, 0)], size="3x1")
        assert tilewright.best(puzzle, engine=engine, threads=1).value == 6

    def test_bridges_tiles_that_lie_apart(self, engine):
        tiles = dict.fromkeys("abc", "rr/rr")
        puzzle = town(tiles=tiles, placements=[tile("a", 0, -2), tile("b", 0, 0)])
        assert tile("c", 0, -1) in tilewright.best(puzzle, engine=engine, threads=1).placements

    def test_keeps_tiles_joined_where_parting_them_would_pay(self, engine):
        puzzle = town(tiles=dict.fromkeys("abc", "pp/pp"), cards=[card("areas", of="park")])
        assert tilewright.best(puzzle, engine=engine, threads=1).value == 1

    def test_grows_a_stack(self, engine):
        cards = [card("buildings", 7, height=4)]
        puzzle = built("rp/pp", stack("red", 0, 0, 3), buildings={"red": 1}, cards=cards)
        assert stack("red", 0, 0, 4) in tilewright.best(puzzle, engine=engine, threads=1).placements

    def test_puts_no_wild_under_a_stack(self, engine):
        cards = [card("largest-area", of="blue")]
        puzzle = built("br/pp rb/pp", stack("red", 0, 1), features=["wild"] * 2, cards=cards)
        assert tilewright.best(puzzle, engine=engine, threads=1).value == 3

    def test_parts_a_park_with_a_wild(self, engine):
        cards = [card("areas", 5, of="park")]
        puzzle = built("pp/pr", features=["wild"], cards=cards)
        answer = tilewright.best(puzzle, engine=engine, threads=1)
        assert (answer.value, feature("wild", 0, 0) in answer.placements) == (10, True)

    def test_ranks_equal_totals_by_achievement_points(self, engine):
        cards, goals = [card("buildings", 5, height=1)], [goal("buildings", 1, height=2)]
        puzzle = built("rp/pp", buildings={"red": 2}, cards=cards, achievements=goals)
        answer = tilewright.best(puzzle, engine=engine, threads=1)
        assert (answer.value, answer.achievement_points) == (5, 5)

    def test_fills_a_whole_word_of_spaces(self, engine):
        tiles = {f"t{index}": "ww/ww" for index in range(16)}
        laid = [tile(f"t{index}", *divmod(index, 4)) for index in range(15)]
        cards = [card("largest-area", of="water")]
        puzzle = town(size="4x4", tiles=tiles, placements=laid, cards=cards)
        assert tilewright.best(puzzle, engine=engine, threads=1).value == 64


def test_with_no_time_best_is_a_layout_with_an_honest_bound():
    answer = tilewright.best("cities-market-day", time_limit=0)
    assert answer.status == "solved"
    assert answer.value < tilewright.best("cities-market-day", threads=2).value <= answer.bound


def test_a_stopped_solve_is_unknown():
    stop = threading.Event()
    stop.set()
    assert tilewright.solve("cities-lakeside", stop=stop).status == "unknown"


def test_solve_meets_every_achievement_of_a_whole_game():
    answer = tilewright.solve("cities-lakeside", threads=1)
    assert answer.achievement_points == 14
    assert tilewright.score("cities-lakeside", answer=answer).value == answer.value


def test_solve_meets_an_achievement_that_is_worth_nothing():
    puzzle = built("rp/pp", buildings={"red": 4}, achievements=[goal("buildings", 1, 0, height=3)])
    assert stack("red", 0, 0, 3) in tilewright.solve(puzzle, threads=1).placements


def test_solve_names_an_achievement_out_of_reach():
    goals = [goal("areas", 1, of="park"), goal("largest-area", 3, of="water")]
    reason = tilewright.solve(built("ww/pr", achievements=goals), threads=1).reason
    assert reason.data == {"key": "achievements[1]", "at_least": 3, "at_most": 2}


def test_solve_says_when_achievements_rule_each_other_out():
    goals = [goal("buildings", 1, height=1), goal("buildings", 1, height=2)]
    puzzle = built("rp/pp", buildings={"red": 3}, achievements=goals)
    assert "at once" in tilewright.solve(puzzle, threads=1).reason.text


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.best, tilewright.hint])
def test_tiles_that_cannot_all_be_laid_are_infeasible(verb):
    tiles = dict.fromkeys("abc", "rr/rr")
    assert verb(town(size="1x2", tiles=tiles)).reason.kind == "size"
    far_apart = town(tiles=tiles, placements=[tile("a", 0, 0), tile("b", 2, 2)])
    assert verb(far_apart).reason.kind == "apart"
