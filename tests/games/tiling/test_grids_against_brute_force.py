import os
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import tilewright
from tests.games.tiling.real_space import MOST_LAYOUTS, matrices, random_puzzle
from tilewright.answers import Budget, Foul
from tilewright.games.tiling.rules.certificates import check_certificate
from tilewright.games.tiling.rules.placements import every_placement
from tilewright.games.tiling.solve.problem import Problem
from tilewright.games.tiling.solve.reasons import plain_reason, weighed_reason

SEEDS = range(int(os.environ.get("TILEWRIGHT_TEST_SEEDS", "49")))
SOME_SEEDS = SEEDS[: len(SEEDS) * 2 // 5]
ENGINES = ("bitboard", "cp-sat")


def loaded(puzzle):
    return tilewright.loads(puzzle.text())


def layout_of(placements):
    return frozenset((each["piece"], frozenset(map(tuple, each["cells"]))) for each in placements)


def test_the_random_puzzles_meet_every_rule_and_have_symmetries():
    cases = [random_puzzle(seed) for seed in range(70)]
    solved = [(puzzle, tilings) for puzzle, tilings in cases if tilings]
    assert 45 <= len(solved) <= 65
    assert {puzzle.wrap for puzzle, _ in solved} == {"", "rows", "columns", "both"}
    assert {puzzle.apart for puzzle, _ in solved if puzzle.wrap} == {"", "edges", "corners"}
    assert len({p.grid for p, tilings in solved if len(p.classes(tilings)) < len(tilings)}) == 5


@pytest.mark.parametrize("seed", SEEDS)
def test_counts(seed):
    puzzle, tilings = random_puzzle(seed)
    choices = Counter(tuple(sorted(name for name, _ in tiling)) for tiling in tilings)
    for engine in ENGINES:
        answer = tilewright.count(
            loaded(puzzle), distinct=True, by_pieces=True, engine=engine, threads=1
        )
        assert (answer.count, answer.distinct) == (len(tilings), len(puzzle.classes(tilings)))
        assert {tuple(sorted(row["pieces"])): row["count"] for row in answer.by_pieces} == choices


@pytest.mark.parametrize("seed", SEEDS)
def test_one_tiling_is_listed_of_each_class(seed):
    puzzle, tilings = random_puzzle(seed)
    answers = tilewright.solutions(loaded(puzzle), distinct=True, threads=1)
    listed = [layout_of(answer.placements) for answer in answers]
    classes = puzzle.classes(tilings)
    assert len(listed) == len(classes)
    assert all(len(set(listed).intersection(alike)) == 1 for alike in classes)


@pytest.mark.parametrize("seed", SEEDS)
def test_hints_lead_to_a_tiling_through_files_that_read_back(seed):
    puzzle, tilings = random_puzzle(seed)
    playing = loaded(puzzle)
    while (hint := tilewright.hint(playing, threads=1)).details.get("move"):
        holds_it = [layout_of([hint.move]) <= tiling for tiling in tilings]
        assert any(holds_it) if hint.rung == "guess" else all(holds_it)
        tilings = [tiling for tiling in tilings if layout_of([hint.move]) <= tiling]
        playing = tilewright.play(playing, hint)
        assert tilewright.loads(tilewright.dumps(playing)).position == playing.position
    assert tilewright.score(playing).complete == bool(tilings)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_checker_and_the_table_have_just_the_naive_placements(seed):
    puzzle = replace(random_puzzle(seed)[0], laid=())
    position = loaded(puzzle).position
    problem = Problem.of(position)
    tabled = problem.placements(range(len(problem.table)))
    checked = [(p.name, shape) for p in position.pieces for shape in every_placement(position, p)]
    for moves in (tabled, checked):
        assert Counter((name, frozenset(s.places)) for name, s in moves) == Counter(puzzle.moves)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reason_is_certified_and_is_never_found_for_a_puzzle_with_a_tiling(seed):
    puzzle, tilings = random_puzzle(seed)
    problem = Problem.of(loaded(puzzle).position)
    for reason in filter(
        None, (plain_reason(problem), weighed_reason(problem, Budget(), finest=True))
    ):
        assert not tilings
        check_certificate(problem.position, reason)
        freed = replace(problem.position, optional=problem.position.board)
        freed = replace(freed, pieces=tuple(replace(piece, least=0) for piece in freed.pieces))
        with pytest.raises(Foul):
            check_certificate(freed, reason)


@pytest.mark.parametrize("seed", SOME_SEEDS)
def test_turning_a_whole_puzzle_changes_no_count(seed):
    puzzle = replace(random_puzzle(seed)[0], wrap="", laid=())
    images = [puzzle.turned(m) for m in random.Random(seed).sample(matrices(puzzle.grid), 3)]
    answers = [tilewright.count(loaded(p), distinct=True, threads=1) for p in (puzzle, *images)]
    assert len({(answer.count, answer.distinct) for answer in answers}) == 1


@pytest.mark.parametrize("seed", SOME_SEEDS)
def test_optima(seed):
    puzzle, _ = random_puzzle(seed)
    for goal in ("fewest-pieces", "least-cost", "most-cells", "most-pieces"):
        layouts, optimum = puzzle.optimum(goal)
        answers = [
            tilewright.best(loaded(puzzle), goal=goal, engine=e, threads=1)
            for e in ("auto", "cp-sat")
        ]
        [(status, value)] = {(answer.status, answer.value) for answer in answers}
        assert status == ("optimal" if layouts else "infeasible")
        assert value == optimum or layouts == MOST_LAYOUTS


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fewest_pieces_are_taken_back(seed):
    puzzle, chance = replace(random_puzzle(seed)[0], laid=()), random.Random(seed)
    for name, cells in chance.sample(puzzle.moves, len(puzzle.moves)):
        has_copy = sum(own == name for own, _ in puzzle.laid) < puzzle.pieces[name].range()[1]
        if has_copy and not any(puzzle.reach(cells) & other for _, other in puzzle.laid):
            puzzle = replace(puzzle, laid=(*puzzle.laid, (name, cells))[:4])
    fewest = (
        len(puzzle.laid) - size
        for size in range(len(puzzle.laid), -1, -1)
        for kept in combinations(puzzle.laid, size)
        if replace(puzzle, laid=kept).layouts()
    )
    expected = next(fewest, 0)
    for engine in ENGINES:
        answer = tilewright.solve(loaded(puzzle), engine=engine, threads=1)
        assert len(answer.details.get("remove", ())) == expected
