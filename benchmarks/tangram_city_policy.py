"""Fit the weights of the Tangram City planner's playouts, and print them as `weights.toml`.

    python -m benchmarks.tangram_city_policy [BATCHES]

The method is the policy gradient REINFORCE, with Adam's steps: see Williams, "Simple statistical
gradient-following algorithms for connectionist reinforcement learning", Machine Learning 8 (1992).
The policy plays shuffles of the sample tiles, choosing by a softmax of its merits. Each shuffle is
played several times, and a move is credited with how far its game's later rounds beat the others'.
None of the deals is among those that `tangram_city` measures the planner on.
"""

import sys

import numpy as np

from tilewright.compiled.bits import random_below
from tilewright.compiled.jit import inline, large_kernel
from tilewright.games.tangram_city.solve.kernels import policy
from tilewright.games.tangram_city.solve.kernels.board import FILLED, largest_rectangle, ones
from tilewright.games.tangram_city.solve.playouts import EMPTY_HALF, LAST_ROUND, seen_from
from tilewright.games.tangram_city.solve.problem import Problem
from tilewright.games.tangram_city.solve.terrain import CORNERS, corner_counts, expanded, terrain_of

from .tangram_city import deal

BATCHES, SHUFFLES, REPEATS = 1000, 24, 6
FIRST_SEED, STARTS = 10_000, 64
RATE = 8.0

SPACE = [
    -200,
    -200,
    -400,
    -200,
    -20,
    -250,
    -150,
    0,
    -200,
    -100,
    200,
    100,
    *[-600] * policy.SPARE_LEVELS,
]
AIM = [-50, -50, -200, -100, 0, -50, -50, 0, -50, -50, 0, 220, -100, 100, -100]
AIM += [-700, -600, -500, *range(-160, 20, 20)]
"""Rough first guesses at each row."""


@inline
def tally(table, terrain, pad, option, outlook, horizon, share, space, aim):
    """Add a share of an option's features: the gradient of its merit."""
    placement, target = pad.options[option, policy.PLACEMENT], pad.options[option, policy.TARGET]
    quarters = 0
    for word in range(table.masks.shape[1]):
        quarters += ones(terrain.rectangles[target, word] & ~pad.state[FILLED + word])
    missing = quarters // 2
    for point in range(len(pad.built)):
        aim[pad.built[point] | terrain.outside[target, point]] += share
    if placement < 0:
        space[policy.GIVING_UP + outlook.spare_level] += share
    else:
        missing -= policy.halves_inside(table, terrain, placement, target)
        space[policy.IN_HORIZON] += share * policy.halves_inside(table, terrain, placement, horizon)
        for index in range(terrain.touch_count[table.kind[placement]]):
            point, octants = divmod(np.int64(terrain.touches[placement, index]), 256)
            before = np.int64(pad.built[point])
            space[before | octants] += share
            space[before] -= share
            before |= terrain.outside[target, point]
            aim[before | octants] += share
            aim[before] -= share
    aim[policy.SIZE] += share * terrain.sizes[target]
    aim[policy.EDGES] += share * terrain.edges[target]
    aim[policy.MISSING] += share * missing
    aim[policy.FINISHED] += share * (missing == 0)
    aim[policy.SLACK + policy.slack_level(missing, outlook)] += share


@large_kernel
def play(table, terrain, weights, pad, state, kinds, seen, generator, chances, rewards, space, aim):
    """One game. Each round gets its reward, and the gradient of its moves' log-probability."""
    policy.begin(terrain, pad, state)
    round_, horizon = 0, -1
    for step in range(len(kinds)):
        outlook = policy.outlook_of(table, weights, pad, kinds, seen, step)
        if horizon < 0:
            horizon = policy.horizon_of(table, terrain, pad, kinds[step], outlook)
        count = policy.list_options(table, terrain, weights, pad, kinds[step], outlook, horizon)
        best, total = pad.options[0, policy.MERIT], 0.0
        for option in range(count):
            best = max(best, pad.options[option, policy.MERIT])
        for option in range(count):
            gap = (pad.options[option, policy.MERIT] - best) / policy.MERIT_UNIT
            chances[option] = np.exp(gap) if gap > -6 else 0.0
            total += chances[option]
        chosen, left = 0, total * random_below(generator, 1 << 30) / (1 << 30)
        for option in range(count):
            if chances[option] and left >= 0:
                chosen, left = option, left - chances[option]
        rows = space[round_, outlook.space_row], aim[round_, outlook.aim_row]
        for option in range(count):
            if chances[option]:
                share = (option == chosen) - chances[option] / total
                tally(table, terrain, pad, option, outlook, horizon, share, rows[0], rows[1])
        policy.fill(table, terrain, pad, pad.options[chosen, policy.PLACEMENT])
        if kinds[step] == 0:
            rewards[round_] = largest_rectangle(table, pad.state, pad.heights)
            round_, horizon = round_ + 1, -1
    rewards[-1] = LAST_ROUND * rewards[-1] + EMPTY_HALF * policy.empty_halves(table, pad)


def gradients(problem, weights, chance):
    """Of the mean reward on one shuffle, for each table of weights; and that mean by round."""
    table, terrain = problem.kit.placements, terrain_of(problem.kit)
    pad = policy.new_pad(table, terrain, problem.state)
    cards = chance.permutation(len(table.area) - 1) + 1
    kinds = np.insert(cards, np.cumsum(problem.position.rounds), 0)
    generator, chances = (
        chance.integers(1 << 62, size=1, dtype=np.uint64),
        np.zeros(len(table.kind)),
    )
    seen = seen_from(problem.position)
    rewards = np.zeros((REPEATS, problem.rounds))
    tallies = [np.zeros((*rewards.shape, *each.shape)) for each in weights]
    for outputs in zip(rewards, *tallies, strict=True):
        play(table, terrain, weights, pad, problem.state, kinds, seen, generator, chances, *outputs)
    later = rewards[:, ::-1].cumsum(axis=1)[:, ::-1]
    advantage = later - later.mean(axis=0)
    return *(np.tensordot(advantage, each) for each in tallies), rewards.mean(axis=0)


def fit(batches, space, aim):
    chance = np.random.default_rng(0)
    problems = [Problem.of(deal(FIRST_SEED + number).position) for number in range(STARTS)]
    tables = [np.array(space, float), np.array(aim, float)]
    means, squares = ([np.zeros_like(each) for each in tables] for _ in range(2))
    rewards = []
    for batch in range(batches):
        weights = policy.Weights(*(expanded(each.round().astype(np.int64)) for each in tables))
        picked = (problems[number] for number in chance.integers(STARTS, size=SHUFFLES))
        results = [gradients(problem, weights, chance) for problem in picked]
        *totals, reward = (np.mean(each, axis=0) for each in zip(*results, strict=True))
        rate = RATE * (1 - batch / batches)
        for own, total, mean, square in zip(tables, totals, means, squares, strict=True):
            patterns, others = np.split(total, [policy.PATTERNS], axis=1)
            gradient = np.hstack([patterns @ corner_counts(), others])
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (batch + 1)) * (gradient**2 - square)
            own += rate * mean / (np.sqrt(square) + 1e-3)
        rewards.append(reward)
        if len(rewards) % 100 == 0:
            print(batch + 1, np.mean(rewards[-100:], axis=0).round(1), file=sys.stderr)
    return [each.round().astype(int).tolist() for each in tables]


def as_toml(space, aim):
    angles = ", ".join(f"{angle}{'d' * is_diagonal}" for angle, is_diagonal in CORNERS)
    lines = [
        "# Made by `python -m benchmarks.tangram_city_policy`.",
        "# `kernels/policy.py` names the rows and the later columns.",
        "# The first columns are for corners of these angles (d: between diagonals):",
        f"# {angles}.",
    ]
    for name, rows in (("space", space), ("aim", aim)):
        lines += [f"{name} = [", *(f"  {row}," for row in rows), "]"]
    return "\n".join(lines)


if __name__ == "__main__":
    print(as_toml(*fit(int(sys.argv[1]) if sys.argv[1:] else BATCHES, [SPACE] * 4, [AIM] * 5)))
