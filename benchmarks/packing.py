"""Loose packings as the board grows, and the partridge puzzles, beside plain CP-SAT and xcover.

Times are CPU times. Arguments: the seconds that a peer may take (default 10).
"""

import math
from collections.abc import Iterator
from functools import partial

import tilewright
from tilewright.games.tiling.position import Position
from tilewright.games.tiling.solve.problem import Problem

from .cliffs import PEERS, peer_seconds, peer_time, solved, warm_peers
from .harness import duration, print_table

_SIDES = 45, 142
"""The second has ten times the area."""
_SECONDS = 60.0


def _pentominoes(side: int, cells_each: int, rule: str = "") -> Position:
    board = ("?" * side + "\\n") * side
    copies = side * side // (12 * cells_each)
    text = f'board = "{board}"\npieces = "pentominoes"\ncount = {copies}\n{rule}'
    return tilewright.loads(text).position


def _partridge(order: int) -> Position:
    side = order * (order + 1) // 2
    squares = (f'pieces.s{n} = {{shape = "{n}x{n}", count = {n}}}' for n in range(1, order + 1))
    return tilewright.loads("\n".join([f'board = "{side}x{side}"', *squares])).position


def _row(name: str, position: Position, peer_limit: float) -> tuple[float, list[str]]:
    seconds, answer = solved(position, _SECONDS)
    cells, cover = [name, f"{answer.status}, by {answer.method}"], Problem.of(position).cover
    cells.append(duration(seconds))
    for peer in PEERS.values():
        if not peer_limit:
            cells.append("not run")
            continue
        theirs = peer_seconds(partial(peer, cover), peer_limit)
        ratio = "" if math.isnan(theirs) else f" ({min(theirs, peer_limit) / seconds:.3g}×)"
        cells.append(peer_time(theirs, peer_limit) + ratio)
    return seconds, cells


def _rows(peer_limit: float) -> Iterator[list[str]]:
    small, large = _SIDES
    for cells_each, rule in ((9, ""), (16, 'apart = "corners"')):
        name = f"a pentomino to every {cells_each} cells{', apart' if rule else ''}"
        first, row = _row(
            f"{name}, {small}x{small}", _pentominoes(small, cells_each, rule), peer_limit
        )
        yield row
        second, row = _row(f"the same, {large}x{large}", _pentominoes(large, cells_each, rule), 0)
        row[2] += f" ({second / first:.2g} times as long)"
        yield row
    for order in (7, 8):
        yield _row(f"partridge, order {order}", _partridge(order), peer_limit)[1]


def main(arguments: list[str]) -> None:
    warm_peers()
    rows = _rows(float(arguments[0]) if arguments else 10.0)
    print_table("Packings", ["puzzle", "answer", "Tilewright", *PEERS], rows)
