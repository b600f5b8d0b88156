"""The first moves of a depth-first count, made so as to leave out what symmetries would repeat.

This is orbital branching (Ostrowski, Linderoth, Rossi and Smriglio, 2011). Take a cell or a single
piece, and the symmetries that keep it. Its placements fall into orbits, and one of each orbit
stands for the rest. Some symmetries may keep that placement too, and then the same is done again.
It runs in Python, so only the largest branches get that treatment.

Which piece goes first can change the work fourfold, and its number of placements is a poor guide.
So the first item is chosen by estimating the size of each one's tree.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, takewhile
from typing import NamedTuple

import numpy as np

from ...compiled.bits import Flags, Ints, Words
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.plan import LEAVE_EMPTY, Sweep
from ..symmetry import Automorphism, images_under
from .depth_first import part_of
from .moves import Moves
from .sizing import Sizer

_PLACEMENTS_PER_BRANCHING = 200
"""A larger cover takes longer to count, and so is worth more branchings."""
_MOST_BRANCHINGS = 40
_FEWEST_PLACEMENTS_TO_SIZE = 1000
_STATES_PER_SIZING_STEP = 15
"""This leaves sizing a few percent of the time."""
_MOST_SIZING_STEPS = 1 << 21
_HOPELESS = 6
"""Once an opening is so many times the smallest, the less likely ones are not tried."""


class _Branch(NamedTuple):
    share: float
    laid: tuple[int, ...]
    ways: int
    """The number of branches that it stands for."""
    group: Sequence[Automorphism]
    """The symmetries that are left, but for the identity."""


def opening(sweep: Sweep, group: Sequence[Automorphism]) -> list[Part]:
    """Parts whose tilings add up to the cover's. The sweep must have no weights of its own."""
    cover, moves = sweep.cover, Moves.of(sweep)
    states = partial(_states, sweep, moves)
    openings = _branchings(cover, _Branch(1.0, (), 1, group))
    if cover.placements < _FEWEST_PLACEMENTS_TO_SIZE:
        branches = next(openings)
    else:
        branches = _smallest(openings, states, Sizer(moves))
    for _ in range(min(cover.placements // _PLACEMENTS_PER_BRANCHING, _MOST_BRANCHINGS)):
        symmetric = [index for index, branch in enumerate(branches) if branch.group]
        if not symmetric:
            break
        largest = max(symmetric, key=lambda index: branches[index].share)
        branches[largest : largest + 1] = next(_branchings(cover, branches[largest]))
    return [part_of(sweep, *states(branches), share=1.0)] if branches else []


def _smallest(
    openings: Iterator[list[_Branch]],
    states: Callable[[list[_Branch]], tuple[Words, Ints]],
    sizer: Sizer,
) -> list[_Branch]:
    """The opening whose tree seems smallest, of as many as are worth sizing."""
    best, least = [], math.inf
    for branches in openings:
        keys, ways = states(branches)
        # A branch with fewer ways has symmetries left, which later branchings will leave out.
        size = sizer.states_below(keys, ways) / ways.max(initial=1)
        if size < least:
            best, least = branches, size
        allowance = min(least / _STATES_PER_SIZING_STEP, _MOST_SIZING_STEPS)
        if sizer.steps > allowance or size > _HOPELESS * least:
            break
    return best


def _states(sweep: Sweep, moves: Moves, branches: list[_Branch]) -> tuple[Words, Ints]:
    """The branches' keys and ways."""
    numbers = np.flatnonzero(sweep.moves != LEAVE_EMPTY)
    move_of = np.zeros(sweep.cover.placements, np.int64)
    move_of[sweep.moves[numbers]] = numbers
    keys = np.tile(sweep.first_key(), (len(branches), 1))
    rows = [row for row, branch in enumerate(branches) for _ in branch.laid]
    laid = [placement for branch in branches for placement in branch.laid]
    np.add.at(keys, rows, moves.additions[move_of[laid]])
    return keys, np.array([branch.ways for branch in branches], np.int64)


def _branchings(cover: Cover, branch: _Branch) -> Iterator[list[_Branch]]:
    """Ways to split a branch, the likeliest first. The last leaves it whole, with no symmetry."""
    rest, numbers = cover.after(branch.laid)
    for is_option, group in _items(rest, branch.group, is_first=not branch.laid):
        options = numbers[is_option].tolist()
        if not options:
            yield []
            return
        own = np.arange(len(options))
        images = images_under(rest.only(is_option), group)
        sizes = np.bincount(np.minimum(images.min(axis=0), own)).tolist()
        leaders = np.flatnonzero(sizes).tolist()
        yield [
            _Branch(
                share=branch.share / len(leaders),
                laid=(*branch.laid, options[leader]),
                ways=branch.ways * sizes[leader],
                group=list(compress(group, images[:, leader] == leader)),
            )
            for leader in leaders
        ]
    yield [branch._replace(group=())]


def _items(
    cover: Cover, group: Sequence[Automorphism], is_first: bool
) -> Iterator[tuple[Flags, list[Automorphism]]]:
    """Cells and single pieces to branch on: the placements and the symmetries of each.

    On an empty board, those that most symmetries keep come first. Later there is less to save, so
    an item with few placements may go ahead. They end at the first that no symmetry keeps.
    """
    cells, pieces = cover.grid.size, len(cover.least)
    images = np.array([np.append(each.cells, cells + each.pieces) for each in group])
    keeps = images == np.arange(cells + pieces)
    keepers = keeps.sum(axis=0)
    options = np.append(
        np.bincount(cover.cells, minlength=cells), np.bincount(cover.piece, minlength=pieces)
    )
    is_primary = np.append(cover.required, (cover.least == 1) & (cover.most == 1))
    order = np.lexsort((options, -keepers) if is_first else (options / (1 + keepers) ** 2,))
    for item in takewhile(keepers.item, order[is_primary[order]].tolist()):
        is_cell = np.arange(cells) == item
        is_option = cover.touching(is_cell) if item < cells else cover.piece == item - cells
        yield is_option, list(compress(group, keeps[:, item]))
