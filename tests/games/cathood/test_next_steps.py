"""Whatever the solver advises can also be made by hand, step by step."""

import pytest

import tilewright
from tilewright.games.cathood.next_steps import next_steps
from tilewright.protocol import Picked

CAFE = """
game = "cathood"
tiles = [["- purple - -", "- - - coffee"]]
cat = [0, 1]
discs = 1
resources = { green = %d }
"""


def after(puzzle, steps):
    return tilewright.play(puzzle, steps).position


@pytest.mark.parametrize("name", ["alley-cat", "market-day"])
def test_each_advised_step_is_listed(name):
    puzzle = tilewright.load(name)
    best = tilewright.best(puzzle, threads=1)
    for steps in (best.steps, best.alternatives[-1]["steps"]):
        for done in range(len(steps)):
            so_far, wanted = steps[:done], after(puzzle, steps[: done + 1])
            options = (
                step
                for place in next_steps(puzzle.position, so_far, Picked()).places
                for step in next_steps(puzzle.position, so_far, Picked(place)).steps
            )
            assert any(after(puzzle, [*so_far, step]) == wanted for step in options)


@pytest.mark.parametrize(("held", "outcomes"), [(0, 1), (1, 3), (2, 6), (12, 9)])
def test_coffee_and_a_full_purse_give_each_outcome_once(held, outcomes):
    """Two trades leave up to 2 of purple and orange. With 12, a purple comes and one goes back."""
    puzzle = tilewright.loads(CAFE % held)
    steps = next_steps(puzzle.position, [], Picked([1, 2])).steps
    direct = [step for step in steps if step["route"] == [[1, 2]]]
    assert len({after(puzzle, [step]).resources for step in direct}) == len(direct) == outcomes
