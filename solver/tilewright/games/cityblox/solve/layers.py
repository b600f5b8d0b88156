"""Counting the builds of one small card with exact notches, a level at a time.

Once the notches are chosen, the two levels share only the reserve. So each is counted by how many
it uses of the blocks that may run out, and the two generating functions are multiplied. Both are
path counts in one graph, whose nodes are the sets of studs already passed in a sweep. It is the
transfer-matrix method: see Stanley, Enumerative Combinatorics 1, section 4.7.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....compiled.bits import Ints
from ....compiled.jit import tight_kernel
from ....geometry import Square
from .lots import Lot
from .search.strip import Places, studs_in_order

_MOST_STUDS = 20
_MOST_USAGES = 1_000
_MOST_COUNTS = 4_000_000
"""Nodes times usages."""
_CHOICES_A_CALL = 32


class _Graph(NamedTuple):
    """Each node comes after those that it leads to, so the sweep starts at the last."""

    first_stud: Ints
    """For each node, the bit of the first stud that is not yet passed."""
    starts: Ints
    edges: Ints
    """A row for each: the node that it leads to, its studs, and its block or -1 for none."""


class Layers:
    def __init__(self, lot: Lot, stock: Sequence[int]) -> None:
        """`stock` has a number for each of the lot's blocks."""
        studs = studs_in_order(lot.room(2))
        self._bit = {stud: 1 << number for number, stud in enumerate(studs)}
        self._built = self._mask(stud for stud in studs if stud not in lot.bare.masks)
        self._graph, paths = _graph_of(Places(lot, 2, studs), len(studs))
        ground = len(lot.bare.parts) - max(lot.notches - len(lot.roofed), 0)
        sizes = [block.studs for block in lot.blocks]
        may_run_out = [
            ground // size + len(studs) // size > left
            for size, left in zip(sizes, stock, strict=True)
        ]
        self._limits = [left if may else 0 for left, may in zip(stock, may_run_out, strict=True)]
        self._usages = _usages(self._limits, sizes, len(studs))
        counts = len(self._usages) * len(self._graph.first_stud)
        self._is_small = (
            len(self._usages) <= _MOST_USAGES and counts <= _MOST_COUNTS and paths < 2**63
        )

    @classmethod
    def of(cls, lot: Lot, stock: Sequence[int]) -> "Layers | None":
        """None if the card is too large, or too many blocks may run out."""
        if not 0 < len(lot.room(2).parts) <= _MOST_STUDS:
            return None
        layers = cls(lot, stock)
        return layers if layers._is_small else None

    def builds(self, choices: Iterable[Iterable[Square]], budget: Budget) -> Iterator[int]:
        """The builds with each choice of new notches, summed in batches.

        Raises `OutOfTimeError`.
        """
        notches = np.array(sorted(map(self._mask, choices)), np.int64)
        usages, fewer = np.array(self._usages), self._one_fewer()
        fit_together = (usages[:, None] + usages <= self._limits).all(axis=2).astype(np.int64)
        counts = np.zeros((len(self._graph.first_stud), len(usages) + 1), np.int64)
        counts[0, 0] = 1
        for first in range(0, len(notches), _CHOICES_A_CALL):
            if budget.expired:
                raise OutOfTimeError
            batch = notches[first : first + _CHOICES_A_CALL]
            ground, upper = np.empty((2, len(batch), len(usages)), np.int64)
            _count_level(self._graph, fewer, batch | self._built, True, counts, ground)
            _count_level(self._graph, fewer, batch, False, counts, upper)
            yield int(((ground @ fit_together).astype(object) * upper).sum())

    def _mask(self, studs: Iterable[Square]) -> int:
        return sum(self._bit[stud] for stud in studs)

    def _one_fewer(self) -> Ints:
        """For each block, and last for none, the number of each usage without one of that block.

        It is past the end if there is no such usage.
        """
        numbers = {usage: number for number, usage in enumerate(self._usages)}
        rows = [
            [numbers.get((*it[:n], it[n] - 1, *it[n + 1 :]), len(numbers)) for it in numbers]
            if limit
            else range(len(numbers))
            for n, limit in enumerate([*self._limits, 0])
        ]
        return np.array(rows, np.int64)


def _usages(limits: Sequence[int], sizes: Sequence[int], studs: int) -> list[tuple[int, ...]]:
    """The numbers of each block that fit on so many studs, none first. It stops at too many."""
    found: list[tuple[tuple[int, ...], int]] = [((), studs)]
    for limit, size in zip(limits, sizes, strict=True):
        found = [
            ((*usage, number), room - number * size)
            for usage, room in found[: _MOST_USAGES + 1]
            for number in range(min(limit, room // size) + 1)
        ]
    return [usage for usage, _ in found]


def _graph_of(places: Places, studs: int) -> tuple[_Graph, int]:
    """The graph, and the number of its paths, which no count of one level can exceed."""
    options = {1 << stud: [(1 << stud, -1)] for stud in range(studs)}
    for mask, block in zip(places.masks(places.studs).tolist(), places.piece.tolist(), strict=True):
        options[mask & -mask].append((mask, block))
    nodes, paths = {(1 << studs) - 1: 0}, [1]
    first_studs, starts, edges = [0], [0, 0], []

    def node_of(passed: int) -> int:
        if passed not in nodes:
            first = ~passed & (passed + 1)
            fitting = (option for option in options[first] if not option[0] & passed)
            own = [(node_of(passed | mask), mask, block) for mask, block in fitting]
            nodes[passed] = len(nodes)
            paths.append(sum(paths[onward] for onward, _, _ in own))
            first_studs.append(first)
            edges.extend(own)
            starts.append(len(edges))
        return nodes[passed]

    node_of(0)
    return _Graph(*(np.array(each, np.int64) for each in (first_studs, starts, edges))), paths[-1]


@tight_kernel
def _count_level(
    graph: _Graph, fewer: Ints, choices: Ints, is_ground: bool, counts: Ints, totals: Ints
) -> None:
    """Fill in `totals`: for each choice of studs, the level's layouts by their usage.

    The ground leaves just those studs empty. The upper level covers them, and has no block wholly
    over them. `counts` has a row for each node, and a last column that stays zero.
    """
    for choice in range(len(choices)):
        chosen = choices[choice]
        changed = chosen ^ choices[choice - 1] if choice else 1 << 62
        for node in range(1, len(counts)):
            if graph.first_stud[node] > changed:  # nothing ahead of it differs
                continue
            for usage in range(totals.shape[1]):
                counts[node, usage] = 0
            for edge in range(graph.starts[node], graph.starts[node + 1]):
                onward, mask = graph.edges[edge, 0], graph.edges[edge, 1]
                block = graph.edges[edge, 2]
                if is_ground:
                    is_allowed = (mask & chosen == 0) == (block >= 0)
                else:
                    is_allowed = mask & ~chosen != 0
                row = block if block >= 0 else len(fewer) - 1
                for usage in range(totals.shape[1] if is_allowed else 0):
                    counts[node, usage] += counts[onward, fewer[row, usage]]
        for usage in range(totals.shape[1]):
            totals[choice, usage] = counts[len(counts) - 1, usage]
