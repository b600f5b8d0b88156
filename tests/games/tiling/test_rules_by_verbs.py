"""Every rule of tilings, on every grid, through every verb, against a brute force.

`crossed` says how to add a rule. For a longer run, set `TILEWRIGHT_TEST_SEEDS`.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import tilewright
from tests.games.tiling.crossed import BOXES, RULES, crossed_puzzle, plan, rules_on
from tests.games.tiling.real_space import matrices, random_puzzle
from tilewright.answers import Budget, Foul
from tilewright.bitboard.deduce import Ladder
from tilewright.games.tiling.analysis import generation
from tilewright.games.tiling.analysis.printing import PRINTING
from tilewright.games.tiling.position import Placement
from tilewright.games.tiling.rules.certificates import check_certificate
from tilewright.games.tiling.rules.placements import every_placement
from tilewright.games.tiling.solve.problem import Problem
from tilewright.games.tiling.solve.reasons import plain_reason, weighed_reason

SEEDS = range(int(os.environ.get("TILEWRIGHT_TEST_SEEDS", "49")))
MAKERS = {"crossed": crossed_puzzle, "random": random_puzzle}
"""The first are like toys. The second have more symmetries, mirror twins and scattered pieces."""
ENGINES = ("bitboard", "cp-sat")


def cases(seeds):
    return pytest.mark.parametrize(
        ("maker", "seed"), [(maker, seed) for maker in MAKERS for seed in seeds]
    )


every_case = cases(SEEDS)
some_cases = cases(SEEDS[: len(SEEDS) * 2 // 5])


def loaded(puzzle):
    return tilewright.loads(puzzle.text())


def laid_in(puzzle, playing):
    return puzzle.layout_of(move.to_json() for move in playing.position.laid)


def test_every_rule_meets_every_grid_and_every_other_rule_in_a_puzzle_with_a_tiling():
    plans = [plan(seed) for seed in range(48) if crossed_puzzle(seed)[1]]
    on_grids = {(grid, rule) for grid, rules in plans for rule in rules}
    assert on_grids == {(grid, rule) for grid in BOXES for rule in rules_on(grid)}
    pairs = {pair for _, rules in plans for pair in combinations(rules, 2)}
    assert pairs == set(combinations(RULES, 2))


def test_the_random_puzzles_meet_every_rule_and_have_symmetries():
    cases = [random_puzzle(seed) for seed in range(70)]
    solved = [(puzzle, tilings) for puzzle, tilings in cases if tilings]
    assert 45 <= len(solved) <= 65
    assert {puzzle.wrap for puzzle, _ in solved} == {"", "rows", "columns", "both"}
    assert {puzzle.apart for puzzle, _ in solved if puzzle.wrap} == {"", "edges", "corners"}
    assert len({p.grid for p, tilings in solved if len(p.classes(tilings)) < len(tilings)}) == 5


@every_case
def test_counts(maker, seed, monkeypatch):
    if seed % 3 == 1:  # the rows are then found by counting, as in a large puzzle
        monkeypatch.setattr("tilewright.games.tiling.solve.choices._MOST_TO_LIST", 1)
    puzzle, tilings = MAKERS[maker](seed)

    def choice(tiling):
        return tuple(sorted(" in ".join(filter(None, puzzle.kind(move))) for move in tiling))

    classes = puzzle.classes(tilings)
    distinct = Counter(each for alike in classes for each in set(map(choice, alike)))
    rows = {each: (count, distinct[each]) for each, count in Counter(map(choice, tilings)).items()}
    for engine in ENGINES:
        answer = tilewright.count(
            loaded(puzzle), distinct=True, by_pieces=True, engine=engine, threads=1
        )
        assert (answer.count, answer.distinct) == (len(tilings), len(classes))
        assert rows == {
            tuple(sorted(row["pieces"])): (row["count"], row["distinct"])
            for row in answer.by_pieces
        }


@every_case
def test_a_solution_is_a_tiling_and_scores_as_complete(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    answer = tilewright.solve(loaded(puzzle), engine=ENGINES[seed % 2], threads=1)
    assert answer.status == ("solved" if tilings else "infeasible")
    if tilings:
        assert puzzle.layout_of(answer.placements) in tilings
        assert tilewright.score(loaded(puzzle), answer=answer).complete


@every_case
def test_one_tiling_is_listed_of_each_class(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    answers = tilewright.solutions(loaded(puzzle), distinct=True, threads=1)
    listed = [puzzle.layout_of(answer.placements) for answer in answers]
    classes = puzzle.classes(tilings)
    assert len(listed) == len(classes)
    assert all(len(set(listed).intersection(alike)) == 1 for alike in classes)


@every_case
def test_hints_lead_to_a_tiling_through_files_that_read_back(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    playing = loaded(puzzle)
    while (hint := tilewright.hint(playing, threads=1)).details.get("move"):
        holds_it = [puzzle.layout_of([hint.move]) <= tiling for tiling in tilings]
        assert any(holds_it) if hint.rung == "guess" else all(holds_it)
        tilings = [tiling for tiling in tilings if puzzle.layout_of([hint.move]) <= tiling]
        before, playing = playing, tilewright.play(playing, threads=1)
        assert puzzle.layout_of(hint.placements) == laid_in(puzzle, playing)
        assert tilewright.play(playing, undo=True).position == before.position
        assert tilewright.loads(tilewright.dumps(playing)).position == playing.position
    assert tilewright.score(playing).complete == bool(tilings)


@every_case
def test_no_deduction_rules_out_a_tiling_after_any_first_move(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    problem = Problem.of(loaded(puzzle).position)
    ladder, numbers = Ladder(problem.cover), range(problem.cover.placements)
    moves = [min(puzzle.layout_of([move.to_json()])) for move in problem.placements(numbers)]
    plausible = {moves[number] for number in ladder.plausible_moves(Budget()).nonzero()[0]}
    assert set().union(*tilings) <= plausible | set(puzzle.laid)
    for start in [[], *([number] for number in numbers)]:
        left = [tiling for tiling in tilings if all(moves[number] in tiling for number in start)]
        steps, halt = ladder.run(start, Budget())
        for step in [*steps, halt] if halt else steps:
            assert all(tiling & {moves[number] for number in step.options} for tiling in left)
        assert halt or left or puzzle.budget is not None  # the ladder knows no prices


@every_case
def test_a_report_counts_as_the_brute_force_does_and_grades_all_that_has_a_tiling(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    [row] = tilewright.report(loaded(puzzle), threads=1).puzzles
    assert row.error is None
    safe = set().union(*tilings) - set(puzzle.laid)
    assert (row.measures["solutions"], row.measures["safe_moves"]) == (len(tilings), len(safe))
    if not (puzzle.laid and frozenset(puzzle.laid) in tilings):  # or else the game may be over
        assert (row.difficulty is not None) == bool(tilings)
    assert [flag.kind for flag in row.flags] == ([] if tilings else ["broken"])
    if tilings and min(map(len, tilings)) > len(puzzle.laid) + 1:
        assert row.difficulty > 0


@some_cases
def test_a_generated_challenge_has_one_completion(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
    if not tilings or min(map(len, tilings)) < len(puzzle.laid) + 2:
        return
    problem = generation.prepare(loaded(puzzle).position, {})
    if made := generation.make(problem, "expert", Budget(seed=seed)):
        given = puzzle.layout_of(move.to_json() for move in made.position.laid)
        [tiling] = [tiling for tiling in tilings if given <= tiling]
        assert tiling == puzzle.layout_of(made.answer.placements) != given


@some_cases
def test_a_printout_shows_each_face_of_the_pieces_left(maker, seed):
    puzzle, _ = MAKERS[maker](seed)
    playing = loaded(puzzle)
    printout = PRINTING.printout(playing.position, tilewright.solve(playing, threads=1), Budget())
    laid = Counter(name for name, _ in puzzle.laid)
    left = [piece for name, piece in puzzle.pieces.items() if piece.range()[1] > laid[name]]
    if len(printout.trays) == 1 and not puzzle.mosaic:  # a card has one for each choice of pieces
        for piece, panel in zip(left, printout.trays[0].panels, strict=True):
            areas = {len(face) for face in piece.faces}
            assert len(panel.patches) >= len(areas)
            assert "face" in panel.caption or len(areas) == 1


@every_case
def test_the_checker_and_the_table_have_just_the_naive_placements(maker, seed):
    puzzle = replace(MAKERS[maker](seed)[0], laid=())
    position = loaded(puzzle).position
    problem = Problem.of(position)
    tabled = problem.placements(range(len(problem.table)))
    stocked = [piece for piece in position.by_colour.pieces if piece.most != 0]
    checked = [(p.name, shape) for p in stocked for shape in every_placement(position, p)]
    naive = {move for move in puzzle.moves if puzzle.stock[puzzle.kind(move)].range()[1]}
    for moves in (tabled, checked):
        assert len(moves) == len(naive)
        assert puzzle.layout_of(Placement(*move).to_json() for move in moves) == naive


@every_case
def test_a_reason_is_certified_and_is_never_found_for_a_puzzle_with_a_tiling(maker, seed):
    puzzle, tilings = MAKERS[maker](seed)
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


@some_cases
def test_turning_a_whole_puzzle_changes_no_count(maker, seed):
    puzzle = replace(MAKERS[maker](seed)[0], wrap="", laid=())
    images = [puzzle.turned(m) for m in random.Random(seed).sample(matrices(puzzle.grid), 3)]
    answers = [tilewright.count(loaded(p), distinct=True, threads=1) for p in (puzzle, *images)]
    assert len({(answer.count, answer.distinct) for answer in answers}) == 1


@some_cases
def test_optima(maker, seed):
    puzzle, _ = MAKERS[maker](seed)
    for goal in ("fewest-pieces", "least-cost", "most-cells", "most-pieces", "most-value"):
        if goal == "most-value" and not puzzle.values:
            continue
        optimum = puzzle.optimum(goal)
        answers = [
            tilewright.best(loaded(puzzle), goal=goal, engine=e, threads=1)
            for e in ("auto", "cp-sat")
        ]
        [(status, value)] = {(answer.status, answer.value) for answer in answers}
        assert status == ("infeasible" if optimum is None else "optimal")
        assert value == optimum


@every_case
def test_the_fewest_pieces_are_taken_back(maker, seed):
    puzzle, chance = replace(MAKERS[maker](seed)[0], laid=()), random.Random(seed)
    for name, cells in chance.sample(puzzle.moves, len(puzzle.moves)):
        has_copy = puzzle.has_copy_for((name, cells), puzzle.laid)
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
