"""The planner's playouts: their geometry, and what they are allowed to see."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import tilewright
from tests.games.tangram_city.brute_force import played_at_random, small_game, steps_with
from tests.games.tangram_city.examples import game
from tilewright.games.tangram_city.dealing import in_view
from tilewright.games.tangram_city.position import HIDDEN, Step
from tilewright.games.tangram_city.rules import City
from tilewright.games.tangram_city.solve.kernels.policy import appraise, new_pad
from tilewright.games.tangram_city.solve.players import PlayerView, by_rule_of_thumb
from tilewright.games.tangram_city.solve.playouts import Playouts, _draws, seen_from
from tilewright.games.tangram_city.solve.terrain import (
    CORNERS,
    corner_counts,
    fitted_weights,
    terrain_of,
)


@pytest.mark.parametrize(
    "board, corners",
    [
        ("#", {(90, False): 4}),
        ("◣", {(45, False): 2, (90, False): 1}),
        ("◢◣", {(45, False): 2, (90, True): 1, (180, False): 1}),
        ("◢#◤", {(45, False): 2, (135, False): 2, (180, False): 2}),
        ("##\\n#.", {(90, False): 5, (180, False): 2, (270, False): 1}),
    ],
)
def test_the_corners_of_an_empty_board_are_those_of_its_outline(board, corners):
    view = PlayerView(game(f'board = "{board}"\nrounds = [1]\norder = ["a"]', a="◣").position)
    terrain, state = terrain_of(view.problem.kit), view.problem.state
    pad, kinds = new_pad(view.table, terrain, state), np.array(view.ahead)
    appraise(view.table, terrain, fitted_weights(), pad, state, kinds, 0 * kinds)
    counts = corner_counts()[pad.built].sum(axis=0)
    assert {corner: n for corner, n in zip(CORNERS, counts, strict=True) if n} == corners


@pytest.mark.parametrize("seed", range(6))
def test_on_a_small_board_the_options_are_the_legal_moves(seed):
    position = played_at_random(small_game(seed, ((2, 4),), ((2, 1),)), 1, seed)
    view, built = PlayerView(position), City.of(position).built
    kind = view.ahead[0]
    options = Playouts(view, 0).options(view.problem.state, kind)
    legal = {step.shape for step in steps_with(position, position.order[1])}
    listed = {view.step(view.move(kind, placement)).shape for _, placement in options}
    assert listed == {shape for shape in legal if not shape.overlaps(built)}


def test_playouts_see_a_card_when_a_lone_player_does():
    deal = tilewright.load("deal-classic").position
    first_seen = {}
    for step in range(len(deal.turns)):
        order = in_view(replace(deal, steps=given_up(deal, step))).order
        first_seen = {
            place: step for place, card in enumerate(order) if card != HIDDEN
        } | first_seen
    assert seen_from(deal).tolist() == [first_seen.get(place, 0) for _, place in deal.turns]


def given_up(deal, steps):
    return tuple(Step("fountain" if at is None else deal.order[at]) for _, at in deal.turns[:steps])


def test_each_block_of_shuffles_has_every_tile_once_in_every_place():
    unseen = np.array([2, 3, 5, 8, 9])
    draws = _draws(unseen, 4, seed=1)
    assert all(len(set(row)) == 4 for row in draws.tolist())
    assert all(Counter(column) == Counter(unseen.tolist()) for column in draws[5:10].T.tolist())
    assert len({tuple(row) for row in draws.tolist()}) == 5 * 4 * 3 * 2


def test_the_fitted_policy_far_outplays_the_rule_of_thumb():
    deal = tilewright.load("deal-classic").position
    view = PlayerView(in_view(deal))
    playouts, kind = Playouts(view, 0), view.ahead[0]
    _, placement = max(playouts.options(view.problem.state, kind))
    early, last, _ = playouts.outcome(view.move(kind, placement).state, kind, range(100))
    assert (early + last) / 100 > by_rule_of_thumb(deal, 0, 1, 100)[0] + 10
