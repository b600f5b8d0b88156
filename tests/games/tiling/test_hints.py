from dataclasses import replace

import tilewright
from tests.analysis.small_tilings import naive_solutions, random_position
from tilewright.games.tiling.file import read_layout


def test_hints_lead_to_a_solution_and_only_a_guess_can_be_avoided():
    blank, rungs = tilewright.load("pentominoes-3x20"), set()
    for seed in range(60):
        position = random_position(seed)
        while (answer := tilewright.hint(replace(blank, position=position), threads=1)).details.get(
            "move"
        ):
            [move] = read_layout(position, [answer.move])
            holds_it = [move in solution for solution in naive_solutions(position)]
            assert any(holds_it) if answer.rung == "guess" else holds_it and all(holds_it), seed
            position = replace(position, laid=(*position.laid, move))
            assert read_layout(position, answer.placements) == position.laid
            rungs.add(answer.rung)
        if answer.status == "solved":
            assert frozenset() in naive_solutions(position), seed
        else:
            assert answer.status == "infeasible" and not naive_solutions(random_position(seed))
    assert rungs == {"cell", "piece", "region", "look-ahead", "guess"}


def test_a_hint_says_where_to_look():
    puzzle = tilewright.loads('board = "###"\npieces.bar = { shape = "1x3" }')
    assert tilewright.hint(puzzle).why.startswith("There is no other way to cover row 0, column")


def test_a_large_board_gets_a_hint():
    puzzle = tilewright.loads('board = "80x80"\npieces.domino = { shape = "1x2", count = "any" }')
    answer = tilewright.hint(puzzle, threads=1)
    assert answer.rung == "guess"
    assert any(set(cell) <= {0, 79} for cell in answer.move["cells"])
