from dataclasses import replace

import pytest

import tilewright
from tests.games.tangram_city.brute_force import exhaust, played_at_random, small_game, steps_with
from tests.games.tangram_city.examples import SAMPLE, puzzle_of
from tilewright import InputError
from tilewright.answers import Budget
from tilewright.games.tangram_city.analysis.simulation import played_out
from tilewright.games.tangram_city.file import read_steps
from tilewright.games.tangram_city.rules import City
from tilewright.games.tangram_city.solve.players import greedy_step
from tilewright.geometry import largest_rectangle


def test_a_hint_does_not_depend_on_hidden_cards():
    deal = tilewright.load("deal-classic").position
    orders = deal.order, (*deal.order[:2], *deal.order[:1:-1]), deal.order[:2]
    hints = [tilewright.hint(puzzle_of(replace(deal, order=order))).details for order in orders]
    assert hints[0] == hints[1] == hints[2]
    estimates = [hints[0]["estimate"], *(other["estimate"] for other in hints[0]["alternatives"])]
    assert len(estimates) > 1
    assert estimates == sorted(estimates, reverse=True)


def test_a_hint_needs_the_card():
    with pytest.raises(InputError, match="step 1"):
        tilewright.hint(tilewright.loads(SAMPLE), order="?,hut")


def test_there_is_no_move_after_the_end():
    assert tilewright.hint(puzzle_of(played_at_random(small_game(0), 99, 0))).move is None


@pytest.mark.parametrize("seed", range(12))
def test_with_nothing_hidden_the_hint_is_optimal(seed):
    position = small_game(seed, rounds=((2,), (1, 2)))
    position = played_at_random(position, len(position.turns) - 3, seed)
    hint = tilewright.hint(puzzle_of(position))
    after = position.after(*read_steps(position, [hint.move]))
    assert hint.estimate == exhaust(position)[0] == tilewright.best(puzzle_of(after)).value


@pytest.mark.parametrize("seed", range(8))
def test_greedy_takes_the_largest_rectangle_now(seed):
    position = played_at_random(small_game(seed, ((4, 4),), ((3, 1),)), 2, seed)
    built = City.of(position).built

    def size(step):
        return largest_rectangle(set((built | step.shape).squares)).area

    steps = [s for s in steps_with(position, position.order[2]) if not s.shape.overlaps(built)]
    assert size(greedy_step(position)) == max(map(size, steps))


def test_the_planner_fills_and_balances_the_board_and_beats_greedy():
    deal = tilewright.load("deal-classic").position
    planner, greedy = (
        City.of(played_out(deal, policy, Budget())) for policy in ("planner", "greedy")
    )
    assert (planner.parts["planning"], planner.parts["balance"]) == (15, 20)
    assert planner.total > greedy.total


@pytest.mark.parametrize("steps", [0, 6, 25])
def test_a_hint_that_is_out_of_time_still_lays_a_piece_that_fits(steps):
    puzzle = tilewright.load("deal-classic")
    for _ in range(steps):
        puzzle = tilewright.play(
            puzzle, {"piece": tilewright.score(puzzle).next["cards"][0], "skip": True}
        )
    assert "skip" not in tilewright.hint(puzzle, time_limit=0).move
