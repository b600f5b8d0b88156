"""What a game gives to those who work in NumPy or write rules of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..answers import Json
from .position import P

Numbers = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class Placements:
    """Every way to lay one more piece, as a sparse matrix in CSR form.

    Placement `i` covers `cells[indices[starts[i] : starts[i + 1]]]`.
    """

    piece: NDArray[np.str_]
    """The name of each placement's piece."""
    cells: Numbers
    """A row for each empty cell: its place, and among half-squares which quarter it is."""
    starts: Numbers
    indices: Numbers

    def __len__(self) -> int:
        return len(self.piece)

    @property
    def matrix(self) -> NDArray[np.bool_]:
        """Whether each placement covers each cell."""
        matrix = np.zeros((len(self), len(self.cells)), np.bool_)
        matrix[np.repeat(np.arange(len(self)), np.diff(self.starts)), self.indices] = True
        return matrix


class Formulation(NamedTuple):
    """A CP-SAT model whose first variables say which placements are chosen."""

    model: Any
    placements: Placements
    layout: Callable[[Iterable[int]], list[Json]]
    """Turns the chosen placements' numbers into an answer's `placements`."""


@dataclass(frozen=True)
class Arrays(Generic[P]):
    grid: Callable[[P, Sequence[Json]], Numbers]
    """Which of these placements covers each cell, or -1."""
    placements: Callable[[P], Placements] | None = None
    formulate: Callable[[P], Formulation] | None = None
