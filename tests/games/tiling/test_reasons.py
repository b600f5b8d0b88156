from dataclasses import replace

import pytest

import tilewright
from tests.games.tiling import brute_force
from tests.games.tiling.puzzles import with_any, with_set
from tilewright.answers import Foul, Reason
from tilewright.games.tiling.rules.certificates import check_certificate

IMPOSSIBLE = {
    "area": lambda: with_set("7x9", "pentominoes"),
    "no-place": lambda: with_set("2x30", "pentominoes"),
    "unreachable": lambda: with_any("#.###/..###/...#.", "##"),
    "region": lambda: with_any("###.###", "##"),
    "colouring": lambda: with_any("20x20", "##", without=[(0, 0), (19, 19)]),
    "parity": lambda: with_any("18x18", "###/.#."),
}


@pytest.mark.parametrize("kind", IMPOSSIBLE)
def test_each_kind_of_argument_is_found(kind):
    answer = tilewright.solve(IMPOSSIBLE[kind]())
    assert (answer.status, answer.reason.kind) == ("infeasible", kind)
    assert tilewright.count(IMPOSSIBLE[kind]()).count == 0


@pytest.mark.parametrize(
    "puzzle",
    [
        lambda: with_set("14x15", "hexominoes"),
        lambda: with_set("4x5", "tetrominoes", 'use = "some"'),
        lambda: with_any("30x30", "####"),
        lambda: with_any("18x22", "###/#.."),
        lambda: with_any("25x25", "2x2", "3x3"),
        lambda: with_any("#..#/####/#..#", "##"),
    ],
)
def test_classic_impossibilities_need_no_search(puzzle):
    assert tilewright.solve(puzzle()).reason.kind in ("colouring", "parity")


@pytest.mark.parametrize("kind", IMPOSSIBLE)
def test_the_checker_rejects_evidence_about_a_puzzle_that_has_a_tiling(kind):
    reason = tilewright.solve(IMPOSSIBLE[kind]()).reason
    possible = (
        with_set("6x10", "pentominoes")
        if kind == "no-place"
        else with_any("20x20", "##", "###/.#.")
    )
    with pytest.raises(Foul):
        check_certificate(possible.position, reason)


@pytest.mark.parametrize("kind", ["colouring", "parity"])
def test_the_checker_rejects_a_changed_weight(kind):
    puzzle = IMPOSSIBLE[kind]()
    reason = tilewright.solve(puzzle).reason
    (row, column, weight), *others = reason.data["weights"]
    data = reason.data | {"weights": [[row, column, weight + 1], *others]}
    with pytest.raises(Foul):
        check_certificate(puzzle.position, replace(reason, data=data))


@pytest.mark.parametrize("seed", range(40))
def test_no_weighting_passes_where_there_is_a_tiling(seed):
    tables = brute_force.random_tables(seed)
    if not brute_force.layouts(tables):
        tables["pieces"] = {"p": {"shape": "#", "count": "any"}}
    position = brute_force.puzzle_of(tables).position
    for step in (-1, 1, 2):
        weights = [[r, c, (r + step * c + seed) % 3 - 1] for r, c in position.board.squares]
        for kind in ("colouring", "parity"):
            with pytest.raises(Foul):
                check_certificate(position, Reason(kind, "", {"weights": weights, "modulus": 3}))
