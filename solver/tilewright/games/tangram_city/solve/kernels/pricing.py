"""A bound from prices, which sees what area cannot: too few of the tiles that suit some place.

Give each part of each square any positive price, and let a placement be *worth* the product of its
parts' prices. However the board is built, the pieces laid are together worth at least the cheapest
way to build each square. Yet no piece is worth more than its best placement, or than 1 if it is
given up. The *margin* is the logarithm of the second total over the first. If it is negative the
state is dead, and a placement that falls short of its tile's best by more than it is in no plan.

That holds for all prices, so how they are found bears only on speed. Each tile is spread over its
placements in *shares* that follow their worth, and each square in turn is priced so that the shares
build it just once (iterative scaling). If not even fractions of tiles can build the board, the
prices drift until the margin shows it. If they can, the shares say which moves are likely.
"""

import math

from .....compiled.bits import Ints
from .....compiled.jit import inline
from .....geometry import WHOLE
from .board import FILLED, FOUNTAIN_KIND, FOUNTAINS, Placements, nibble
from .frames import NEVER, WORK, Goal, Market, Search

_HALVES = 0b0011, 0b0110, 0b1100, 0b1001
_WHOLE_AND_HALVES = WHOLE, *_HALVES
_ROUNDING = 1e-6
"""Added to the margin, and far more than floating point can lose of it."""
_TRACE = 1e-5
"""A share that every part is taken to have, so that no price leaps."""
_LEAST_SPREAD, _SPREAD = 10, 100
"""What a placement adds to the tally: even a hopeless one takes some work to refute."""
_LARGEST_EXPONENT = 300
"""Of a placement's worth, so that no worth and no ratio of two leaves the range of a float."""
_ROOT_PASSES, _ROOT_PATIENCE = 200, 5000
_PASSES, _PATIENCE = 4, 100
"""Below the root the prices start nearly right. Passes stop early once the margin falls so slowly
that it would outlast the patience."""


@inline
def narrow_by_prices(
    table: Placements, goal: Goal, search: Search, market: Market, depth: int
) -> bool:
    """Drop the live placements that prices rule out, and share out the rest. False if dead."""
    state, prices = search.states[depth], market.prices[depth]
    for part in range(len(prices)):
        prices[part] = market.earlier[part] = market.prices[depth - 1, part]
    entries = _list_by_part(table, search, market, depth)
    dearest = math.exp(_LARGEST_EXPONENT / max(table.parts.shape[1], 2))
    passes, patience = (_PASSES, _PATIENCE) if depth else (_ROOT_PASSES, _ROOT_PATIENCE)
    unrest = math.inf
    while True:
        search.counters[WORK] += entries // 3 + 8 * len(goal.deadline)
        margin = _ROUNDING + _share_tiles(table, search, market, depth)
        margin += _share_fountains(goal, state, market, depth)
        if margin < 0:
            return False
        if passes == 0 or unrest * patience < margin:
            break
        unrest, passes = 0.0, passes - 1
        for square in range(len(goal.deadline)):
            if nibble(state, FILLED, square) != WHOLE:
                unrest += _reprice(goal, state, market, depth, square, dearest)
    _keep_affordable(table, search, market, depth, margin)
    return True


@inline
def _list_by_part(table: Placements, search: Search, market: Market, depth: int) -> int:
    """List the tiles' live placements under each of their parts. Gives the entries."""
    entries, starts = 0, search.live_starts[depth]
    for part in range(len(search.tally)):
        market.firsts[part] = market.ends[part] = entries
        entries += search.tally[part]
    for placement in search.live[depth, starts[FOUNTAIN_KIND + 1] : starts[-1]]:
        for index in range(table.part_count[table.kind[placement]]):
            part = table.parts[placement, index]
            market.users[market.ends[part]] = placement
            market.ends[part] += 1
    return entries


@inline
def _share_tiles(table: Placements, search: Search, market: Market, depth: int) -> float:
    """Spread each tile over its placements. Gives the logarithm of the most that they are worth."""
    prices, shares, starts = market.prices[depth], market.shares, search.live_starts[depth]
    most = 0.0
    for kind in range(1, len(table.area)):
        live = search.live[depth, starts[kind] : starts[kind + 1]]
        part_count, best, total = table.part_count[kind], 1.0, 1.0
        for placement in live:
            worth = 1.0
            for index in range(part_count):
                worth *= prices[table.parts[placement, index]]
            shares[placement] = worth
            best, total = max(best, worth), total + worth
        scale = 1 / total
        for placement in live:
            shares[placement] *= scale
        market.best_share[kind] = best * scale
        most += math.log(best)
    return most


@inline
def _share_fountains(goal: Goal, state: Ints, market: Market, depth: int) -> float:
    """Spread each fountain over the halves that are not due before it comes.

    Gives the logarithm of the most that they are worth, over the least that the squares cost.
    """
    prices, rounds = market.prices[depth], len(market.water)
    totals, bests, margin = market.water, market.dearest_half, 0.0
    for round_ in range(rounds):
        totals[round_], bests[round_] = 0.0, 1.0
    for square in range(len(goal.deadline)):
        empty = WHOLE ^ nibble(state, FILLED, square)
        if not empty:
            continue
        due, cost = min(goal.deadline[square], rounds - 1), prices[16 * square + empty]
        for half in _HALVES:
            if half & empty == half:
                price = prices[16 * square + half]
                totals[due], bests[due] = totals[due] + price, max(bests[due], price)
                # The price of no quarters is always 1.
                cost = min(cost, price * prices[16 * square + (empty ^ half)])
                if goal.deadline[square] == NEVER:
                    cost = min(cost, price, 1.0)
        margin -= math.log(cost)
    total = best = 1.0
    for round_ in range(rounds - 1, -1, -1):
        total, best = total + totals[round_], max(best, bests[round_])
        is_left = state[FOUNTAINS] >> round_ & 1
        market.water[round_] = is_left / total
        margin += is_left * math.log(best)
    for round_ in range(1, rounds):
        market.water[round_] += market.water[round_ - 1]
    return margin


@inline
def _reprice(
    goal: Goal, state: Ints, market: Market, depth: int, square: int, dearest: float
) -> float:
    """Scale a square's prices so that it is built just once. Gives how far from that it was."""
    prices, first, sums = market.prices[depth], 16 * square, market.sums
    empty, due = WHOLE ^ nibble(state, FILLED, square), goal.deadline[square]
    # Besides a tile, a half may get a fountain, or stay empty if it is never due.
    filler = market.water[min(due, len(market.water) - 1)] + (due == NEVER)
    for quarters in _WHOLE_AND_HALVES:
        part = first + quarters
        total = _TRACE + (filler * prices[part] if quarters != WHOLE else 0.0)
        for placement in market.users[market.firsts[part] : market.ends[part]]:
            total += market.shares[placement]
        sums[quarters] = total
    # Opposite halves must have equal shares, and the whole's factor is the product of theirs.
    falling = math.sqrt(sums[0b0011] * sums[0b1100])
    rising = math.sqrt(sums[0b0110] * sums[0b1001])
    split = falling + rising
    root = 2 / (split + math.sqrt(split * split + 4 * sums[WHOLE]))
    unrest = 0.0
    for quarters in _WHOLE_AND_HALVES:
        if quarters & empty != quarters:
            continue
        if empty != WHOLE:
            factor = 1 / sums[quarters]
        elif quarters == WHOLE:
            factor = root * root
        else:
            factor = root * math.sqrt(sums[WHOLE ^ quarters] / sums[quarters])
        part = first + quarters
        for placement in market.users[market.firsts[part] : market.ends[part]]:
            market.shares[placement] *= factor
        unrest += sums[quarters] * (factor - 1) ** 2
        # Prices drift slowly and steadily, so each goes on by seven eighths of its last change.
        price = prices[part] * factor
        change, market.earlier[part] = price / market.earlier[part], price
        price *= change / math.sqrt(math.sqrt(math.sqrt(change)))
        prices[part] = min(max(price, 1 / dearest), dearest)
    return unrest


@inline
def _keep_affordable(
    table: Placements, search: Search, market: Market, depth: int, margin: float
) -> None:
    """Also tallies them afresh by the roots of their shares, so that many small ones add up."""
    live, starts, allowance = search.live[depth], search.live_starts[depth], math.exp(-margin)
    for part in range(len(search.tally)):
        search.tally[part] = 0
    kept = first = 0
    for kind in range(len(table.area)):
        for index in range(first, starts[kind + 1]):
            placement = live[index]
            if kind == FOUNTAIN_KIND:
                water = market.water[min(search.due[placement], len(market.water) - 1)]
                market.shares[placement] = water * market.prices[depth, table.parts[placement, 0]]
            elif market.shares[placement] < allowance * market.best_share[kind]:
                continue
            live[kept] = placement
            kept += 1
            spread = _LEAST_SPREAD + int(_SPREAD * math.sqrt(min(market.shares[placement], 1.0)))
            for part in table.parts[placement, : table.part_count[kind]]:
                search.tally[part] += spread
        first, starts[kind + 1] = starts[kind + 1], kept
