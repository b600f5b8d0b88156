"""Tangram City: proofs, plans under a short limit, CP-SAT beside them, whole games and reviews.

    python -m benchmarks tangram_city [deals] [limit] [cp-sat] [games] [hindsight] [review] [NUMBER]

Without a part named, all run. NUMBER takes only that many seeds. Seed `n` is `--deal n` of
the sample tiles, on a 7x7 board whose printed start, a square and a half, the same seed places.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from functools import cache
from typing import Any

from .harness import duration, peak_memory, print_table

PROOF_SECONDS = 30
PLAN_SECONDS = 2
CP_SAT_SECONDS = 20


def main(arguments: list[str]) -> None:
    parts = {
        "deals": (deals, 50),
        "limit": (limit, 50),
        "cp-sat": (cp_sat, 3),
        "games": (games, 100),
        "hindsight": (hindsight, 100),
        "review": (review, 3),
    }
    numbers = [int(word) for word in arguments if word.isdigit()]
    names = [word for word in arguments if not word.isdigit()] or list(parts)
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    best(0, PLAN_SECONDS / 2)  # compiles
    for name in names:
        part, seeds = parts[name]
        part(range(numbers[0] if numbers else seeds))


def deal(seed: int) -> Any:
    import tilewright

    chance = random.Random(f"start {seed}")
    down, right, halves = chance.choice([(-1, 0, "bd"), (1, 0, "pq"), (0, -1, "qd"), (0, 1, "pb")])
    row = chance.choice([row for row in range(7) if 0 <= row + down < 7])
    column = chance.choice([column for column in range(7) if 0 <= column + right < 7])
    marks = [["."] * 7 for _ in range(7)]
    marks[row][column], marks[row + down][column + right] = "#", chance.choice(halves)
    start = f"start.{chance.choice(['red', 'green'])} = {[''.join(line) for line in marks]}"
    return tilewright.loads(f'game = "tangram-city"\ntiles = "sample"\n{start}', deal=seed)


@cache
def best(seed: int, seconds: float, engine: str = "bitboard", threads: int = 1) -> Any:
    import tilewright

    return tilewright.best(deal(seed), time_limit=seconds, engine=engine, threads=threads)


def deals(seeds: range) -> None:
    print_table(
        f"Tangram City: proving a 7x7 deal within {PROOF_SECONDS} s",
        ("threads", "proved", "median", "90% within", "slowest", "memory added", "unproved"),
        (_proofs_row(seeds, threads) for threads in (1, 2)),
    )


def _proofs_row(seeds: range, threads: int) -> tuple[object, ...]:
    memory, answers = peak_memory(
        lambda: [best(seed, PROOF_SECONDS, threads=threads) for seed in seeds]
    )
    times = sorted(answer.seconds for answer in answers)
    unproved = [
        f"seed {seed}: {answer.value} to {answer.bound}"
        for seed, answer in zip(seeds, answers, strict=True)
        if answer.status != "optimal"
    ]
    return (
        threads,
        f"{len(seeds) - len(unproved)} of {len(seeds)}",
        duration(statistics.median(times)),
        duration(times[len(times) * 9 // 10 - 1]),
        duration(times[-1]),
        memory,
        "; ".join(unproved) or "none",
    )


def limit(seeds: range) -> None:
    answers = [best(seed, PLAN_SECONDS) for seed in seeds]
    shares = [answer.value / answer.bound for answer in answers]
    proved = sum(answer.status == "optimal" for answer in answers)
    print_table(
        f"Tangram City: the plan after at most {PLAN_SECONDS} s",
        ("proved", "worst share of its bound", "mean share"),
        [(f"{proved} of {len(seeds)}", f"{min(shares):.1%}", f"{statistics.fmean(shares):.1%}")],
    )


def cp_sat(seeds: range) -> None:
    print_table(
        f"Tangram City: the search beside CP-SAT, which has {CP_SAT_SECONDS} s",
        ("seed", "engine", "value", "bound", "time"),
        (
            (seed, engine, answer.value, answer.bound, duration(answer.seconds))
            for seed in seeds
            for engine, seconds in (("bitboard", PROOF_SECONDS), ("cp-sat", CP_SAT_SECONDS))
            for answer in [best(seed, seconds, engine)]
        ),
    )


def hindsight(seeds: range) -> None:
    answers = [best(seed, PLAN_SECONDS) for seed in seeds]
    optimum = statistics.fmean(answer.value for answer in answers)
    bound = statistics.fmean(answer.bound for answer in answers)
    print_table(
        f"Tangram City: the best totals of {len(seeds)} deals, with hindsight",
        ("mean of the plans", "mean of the bounds"),
        [(f"{optimum:.1f}", f"{bound:.1f}")],
    )


def review(seeds: range) -> None:
    print_table(
        "Tangram City: reviewing the planner's games, on one thread",
        ("seed", "score", "the deal allows", "steps proved", "mistakes", "foreseeable", "time"),
        map(_review_row, seeds),
    )


def _review_row(seed: int) -> tuple[object, ...]:
    import tilewright

    *_, (_, end) = _moves("planner", seed)
    answer = tilewright.review(deal(seed).moved_to(end), threads=1)
    start, steps = answer.start, answer.steps
    return (
        seed,
        answer.value,
        " to ".join(str(start[key]) for key in ("reachable", "bound") if key in start),
        f"{sum('bound' not in step for step in steps)} of {len(steps)}",
        sum("better" in step for step in steps),
        sum(step["foreseeable"] is True for step in steps),
        duration(answer.seconds),
    )


def games(seeds: range) -> None:
    print_table(
        f"Tangram City: {len(seeds)} solo games, with each move's CPU time",
        ("player", "mean points", "standard error", "boards filled", "mean move", "slowest move"),
        (_player_row(policy, seeds) for policy in ("planner", "greedy")),
    )


def _player_row(policy: str, seeds: range) -> tuple[str, ...]:
    from tilewright.games.tangram_city.rules import City

    next(_moves(policy, 0))  # compiles
    played = [list(_moves(policy, seed)) for seed in seeds]
    cities = [City.of(moves[-1][1]) for moves in played]
    times = [seconds for moves in played for seconds, _ in moves]
    totals = [city.total for city in cities]
    error = statistics.pstdev(totals) / len(totals) ** 0.5
    filled = f"{sum(city.is_full for city in cities)} of {len(cities)}"
    speeds = duration(statistics.fmean(times)), duration(max(times))
    return policy, f"{statistics.fmean(totals):.1f}", f"{error:.1f}", filled, *speeds


def _moves(policy: str, seed: int) -> Iterator[tuple[float, Any]]:
    """The CPU time that each move took, and the position after it."""
    from tilewright.answers import Budget
    from tilewright.games.tangram_city.analysis.simulation import next_step

    position = deal(seed).position
    while position.turns_left:
        started = time.process_time()
        position = position.after(next_step(position, policy, Budget(seed=seed)))
        yield time.process_time() - started, position
