"""A Lagrangian bound, which sees what area cannot: too few of the tiles that suit some place.

It relaxes the rule that each square is built once. The multipliers are held as their exponentials,
called *prices*, one for each part of a square. A placement is *worth* the product of its parts'
prices. However the board is built, the pieces laid are together worth at least the cheapest way to
build each square. Yet no piece is worth more than its best placement, or than 1 if it is given up.
The *margin* is the logarithm of the second total over the first. If it is negative, the state is
dead. A placement that falls short of its tile's best by more than the margin is dropped, which is
reduced-cost fixing.

That holds for any prices, so how they are found affects only speed. Each tile is spread over its
placements in *shares* that follow their worth, and each square in turn is repriced so that the
shares build it just once. This is iterative scaling: see Darroch and Ratcliff, "Generalized
iterative scaling for log-linear models", Annals of Mathematical Statistics 43 (1972). If the linear
relaxation is infeasible, the prices drift until the margin shows it. Otherwise the shares say which
moves are likely. The bound is no stronger than that relaxation, and it ignores colours.
"""

import math

from .....compiled.bits import Ints
from .....compiled.jit import inline
from .....geometry import WHOLE
from .board import FILLED, FOUNTAIN_KIND, FOUNTAINS, Placements, nibble
from .frames import NEVER, Duals, Goal, Tree

_HALVES = 0b0011, 0b0110, 0b1100, 0b1001
_WHOLE_AND_HALVES = WHOLE, *_HALVES
_ROUNDING = 1e-6
"""A safety term for the margin, far larger than any floating-point error in it."""
_TRACE = 1e-5
"""A small share that is added to every part, so that no price changes without bound."""
_LEAST_SPREAD, _SPREAD = 10, 100
"""What a placement adds to the tally: even a hopeless one takes some work to refute."""
_LARGEST_EXPONENT = 300
"""A cap on the logarithm of a worth, so that no worth or ratio of two overflows a float."""
_ROOT_PASSES, _ROOT_PATIENCE = 200, 5000
_PASSES, _PATIENCE = 4, 100
"""Below the root the prices start nearly right. Passes stop early once the margin falls so slowly
that it would outlast the patience."""


@inline
def fix_by_reduced_cost(
    table: Placements, goal: Goal, tree: Tree, duals: Duals, depth: int
) -> bool:
    """Drop the live placements that prices rule out, and share out the rest. False if dead."""
    state, prices = tree.states[depth], duals.prices[depth]
    for part in range(len(prices)):
        prices[part] = duals.earlier[part] = duals.prices[depth - 1, part]
    entries = _list_by_part(table, tree, duals, depth)
    dearest = math.exp(_LARGEST_EXPONENT / max(table.parts.shape[1], 2))
    passes, patience = (_PASSES, _PATIENCE) if depth else (_ROOT_PASSES, _ROOT_PATIENCE)
    residual = math.inf
    while True:
        tree.progress.work += entries // 3 + 8 * len(goal.deadline)
        margin = _ROUNDING + _share_tiles(table, tree, duals, depth)
        margin += _share_fountains(goal, state, duals, depth)
        if margin < 0:
            return False
        if passes == 0 or residual * patience < margin:
            break
        residual, passes = 0.0, passes - 1
        for square in range(len(goal.deadline)):
            if nibble(state, FILLED, square) != WHOLE:
                residual += _reprice(goal, state, duals, depth, square, dearest)
    _keep_affordable(table, tree, duals, depth, margin)
    return True


@inline
def _list_by_part(table: Placements, tree: Tree, duals: Duals, depth: int) -> int:
    """List the tiles' live placements under each of their parts. Gives the entries."""
    entries, starts = 0, tree.live_starts[depth]
    for part in range(len(tree.tally)):
        duals.firsts[part] = duals.ends[part] = entries
        entries += tree.tally[part]
    for placement in tree.live[depth, starts[FOUNTAIN_KIND + 1] : starts[-1]]:
        for index in range(table.part_count[table.kind[placement]]):
            part = table.parts[placement, index]
            duals.users[duals.ends[part]] = placement
            duals.ends[part] += 1
    return entries


@inline
def _share_tiles(table: Placements, tree: Tree, duals: Duals, depth: int) -> float:
    """Spread each tile over its placements. Gives the logarithm of the most that they are worth."""
    prices, shares, starts = duals.prices[depth], duals.shares, tree.live_starts[depth]
    most = 0.0
    for kind in range(1, len(table.area)):
        live = tree.live[depth, starts[kind] : starts[kind + 1]]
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
        duals.best_share[kind] = best * scale
        most += math.log(best)
    return most


@inline
def _share_fountains(goal: Goal, state: Ints, duals: Duals, depth: int) -> float:
    """Spread each fountain over the halves that are not due before it comes.

    Gives the logarithm of the most that they are worth, over the least that the squares cost.
    """
    prices, rounds = duals.prices[depth], len(duals.water)
    totals, bests, margin = duals.water, duals.dearest_half, 0.0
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
        duals.water[round_] = is_left / total
        margin += is_left * math.log(best)
    for round_ in range(1, rounds):
        duals.water[round_] += duals.water[round_ - 1]
    return margin


@inline
def _reprice(
    goal: Goal, state: Ints, duals: Duals, depth: int, square: int, dearest: float
) -> float:
    """Scale a square's prices so that it is built just once. Gives how far from that it was."""
    prices, first, sums = duals.prices[depth], 16 * square, duals.sums
    empty, due = WHOLE ^ nibble(state, FILLED, square), goal.deadline[square]
    # Besides a tile, a half may get a fountain, or stay empty if it is never due.
    filler = duals.water[min(due, len(duals.water) - 1)] + (due == NEVER)
    for quarters in _WHOLE_AND_HALVES:
        part = first + quarters
        total = _TRACE + (filler * prices[part] if quarters != WHOLE else 0.0)
        for placement in duals.users[duals.firsts[part] : duals.ends[part]]:
            total += duals.shares[placement]
        sums[quarters] = total
    # Opposite halves must have equal shares, and the whole's factor is the product of theirs.
    falling = math.sqrt(sums[0b0011] * sums[0b1100])
    rising = math.sqrt(sums[0b0110] * sums[0b1001])
    split = falling + rising
    root = 2 / (split + math.sqrt(split * split + 4 * sums[WHOLE]))
    residual = 0.0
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
        for placement in duals.users[duals.firsts[part] : duals.ends[part]]:
            duals.shares[placement] *= factor
        residual += sums[quarters] * ((factor - 1) * (factor - 1))
        # Momentum: prices drift steadily, so each goes on by seven eighths of its last change.
        price = prices[part] * factor
        change, duals.earlier[part] = price / duals.earlier[part], price
        price *= change / math.sqrt(math.sqrt(math.sqrt(change)))
        prices[part] = min(max(price, 1 / dearest), dearest)
    return residual


@inline
def _keep_affordable(
    table: Placements, tree: Tree, duals: Duals, depth: int, margin: float
) -> None:
    """Drop the placements whose reduced cost exceeds the margin, and tally the rest again.

    Each counts by the square root of its share, so that many unlikely ones add up.
    """
    live, starts, allowance = tree.live[depth], tree.live_starts[depth], math.exp(-margin)
    for part in range(len(tree.tally)):
        tree.tally[part] = 0
    kept = first = 0
    for kind in range(len(table.area)):
        for index in range(first, starts[kind + 1]):
            placement = live[index]
            if kind == FOUNTAIN_KIND:
                water = duals.water[min(tree.due[placement], len(duals.water) - 1)]
                duals.shares[placement] = water * duals.prices[depth, table.parts[placement, 0]]
            elif duals.shares[placement] < allowance * duals.best_share[kind]:
                continue
            live[kept] = placement
            kept += 1
            spread = _LEAST_SPREAD + int(_SPREAD * math.sqrt(min(duals.shares[placement], 1.0)))
            for part in table.parts[placement, : table.part_count[kind]]:
                tree.tally[part] += spread
        first, starts[kind + 1] = starts[kind + 1], kept
