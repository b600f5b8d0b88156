"""The cut-outs near a given one, and the islands in a cut-out.

Neighbours are listed by iterative deepening on the Hamming distance: the number of studs to add or
take away. The work is capped, so a distant neighbour may be missed.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, product

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....geometry import Shape, Square, regions

_MARGIN = 3
"""How far beyond a cut-out's box studs may be added."""
_MOST_STEPS = 3_000_000
_STEPS_FOR_A_SHAPE = 100
_MOST_SQUARES = 400


def islands_in(cutout: Shape) -> list[Shape]:
    """The parts of the card that no whole side joins to its rim."""
    top, left, bottom, right = cutout.bounds
    card = Shape.rectangle(bottom - top + 2, right - left + 2).moved(top - 1, left - 1) - cutout
    return [part for part in regions(card) if (top - 1, left - 1) not in part.masks]


class Variants:
    """The neighbours of a cut-out that have no island, and no more parts than it has.

    A set of studs is an integer here, with a bit for each square of a window round the cut-out.
    """

    def __init__(self, cutout: Shape, lot: tuple[int, int], budget: Budget) -> None:
        top, left, bottom, right = cutout.bounds
        self._rows = range(max(top - _MARGIN, 0), min(bottom + _MARGIN, lot[0]))
        self._columns = range(max(left - _MARGIN, 0), min(right + _MARGIN, lot[1]))
        self._squares = list(product(self._rows, self._columns))
        self._cutout, self._budget = cutout, budget
        self._parts = len(regions(cutout))
        self._steps = 0 if len(self._squares) <= _MOST_SQUARES else _MOST_STEPS

    def of_any_shape(self) -> Iterator[Shape]:
        own = self._bits(self._cutout.squares)
        bits = [1 << number for number in range(len(self._squares))]
        for distance in range(1, len(bits) + 1):
            for changed in combinations(bits, distance):
                if not self._spend(1):
                    return
                yield from self._if_sound(own ^ sum(changed))

    def of_blocks(self, forms: Sequence[Shape], blocks: int) -> Iterator[Shape]:
        """The neighbours that so many blocks tile, by branch and bound, which reaches much further.

        A block gains 1 for each stud of the cut-out that it covers, and loses 1 for any other.
        The distance is then the cut-out's studs less the blocks' gains.
        """
        if not self._spend(1):
            return
        own = self._bits(self._cutout.squares)
        laid = (self._bits(form.moved(*at).squares) for form in forms for at in self._corners(form))
        gains = [(2 * (bits & own).bit_count() - bits.bit_count(), bits) for bits in laid]
        gains.sort(reverse=True)
        for distance in count(1):
            covered = set(self._unions(gains, blocks, own.bit_count() - distance))
            for bits in sorted(covered):
                yield from self._if_sound(bits)
            if not self._spend(1) or distance >= len(self._squares):
                return

    def _unions(self, gains: list[tuple[int, int]], blocks: int, wanted: int) -> Iterator[int]:
        """The unions of so many disjoint blocks whose gains sum to `wanted`. `gains` is sorted."""
        if not self._spend(len(gains)):
            return
        for index, (gain, bits) in enumerate(gains):
            if gain * blocks < wanted:
                return
            if blocks > 1:
                least = wanted - gain * (blocks - 1)
                rest = [it for it in gains[index + 1 :] if it[0] >= least and not it[1] & bits]
                yield from (bits | more for more in self._unions(rest, blocks - 1, wanted - gain))
            elif gain == wanted:
                yield bits

    def _if_sound(self, bits: int) -> Iterator[Shape]:
        if bits and self._spend(_STEPS_FOR_A_SHAPE):
            shape = Shape.from_squares(at for n, at in enumerate(self._squares) if bits >> n & 1)
            if len(regions(shape)) <= self._parts and not islands_in(shape):
                yield shape

    def _spend(self, steps: int) -> bool:
        """Count some steps of work, and say whether the cap still holds."""
        if self._budget.expired:
            raise OutOfTimeError
        self._steps += steps
        return self._steps <= _MOST_STEPS

    def _corners(self, form: Shape) -> Iterator[tuple[int, int]]:
        rows, columns = self._rows, self._columns
        return product(
            range(rows.start, rows.stop - form.size[0] + 1),
            range(columns.start, columns.stop - form.size[1] + 1),
        )

    def _bits(self, studs: Sequence[Square]) -> int:
        top, left, width = self._rows.start, self._columns.start, len(self._columns)
        return sum(1 << (row - top) * width + column - left for row, column in studs)
