"""Other solvers, each given Tilewright's placements and its symmetry reduction, ready made."""

import multiprocessing
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from tilewright import Puzzle
from tilewright.bitboard.sweep.plan import narrowest_order, positions_in
from tilewright.bitboard.symmetry import confining_weights
from tilewright.games.tiling.solve.problem import Problem
from tilewright.games.tiling.solve.symmetries import symmetries

from .harness import timed


@dataclass(frozen=True)
class ExactCover:
    """A puzzle with no optional cells, whose pieces are used once each or without limit."""

    options: list[list[int]]
    items: list[int]
    weights: list[int]
    """How many tilings each option stands for."""

    @classmethod
    def of(cls, puzzle: Puzzle) -> "ExactCover":
        problem = Problem.of(puzzle.position)
        cover = problem.cover
        position_of = positions_in(narrowest_order(cover)[0], cover.grid.size)
        weights = confining_weights(cover, list(symmetries(problem).values()), position_of)
        kept = np.flatnonzero(weights).tolist()
        options = [cover.cells_of(placement).tolist() for placement in kept]
        for option, piece in zip(options, cover.piece[kept].tolist(), strict=True):
            if cover.least[piece]:
                option.append(cover.grid.size + piece)
        pieces = cover.grid.size + np.flatnonzero(cover.least)
        items = [*np.flatnonzero(cover.on_board).tolist(), *pieces.tolist()]
        return cls(options, items, weights[kept].tolist())

    def tilings(self, solutions: Iterator[list[int]], only_first: bool) -> int:
        if only_first:
            return len(list(islice(solutions, 1)))
        return sum(max(self.weights[option] for option in solution) for solution in solutions)


def with_xcover(problem: ExactCover, only_first: bool) -> int:
    with warnings.catch_warnings(action="ignore"):
        import xcover

    return problem.tilings(xcover.covers(problem.options, primary=problem.items), only_first)


def with_miniexact(problem: ExactCover, only_first: bool) -> int:
    from miniexact import miniexacts_x

    solver = miniexacts_x()
    names = {item: solver.primary(str(item)) for item in problem.items}
    for option in problem.options:
        solver.add([names[item] for item in option])

    def solutions() -> Iterator[list[int]]:
        while solver.solve() == 10:
            yield [option - 1 for option in solver.selected_options()]

    return problem.tilings(solutions(), only_first)


def with_cp_sat(problem: ExactCover, only_first: bool) -> int:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in problem.options]
    holding: dict[int, list[cp_model.IntVar]] = {item: [] for item in problem.items}
    for variable, option in zip(chosen, problem.options, strict=True):
        for item in option:
            holding[item].append(variable)
    for variables in holding.values():
        model.add_exactly_one(variables)
    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append(np.flatnonzero(list(self.response_proto.solution)).tolist())

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = not only_first
    solver.solve(model, Collector())
    return problem.tilings(iter(found), only_first)


PEERS = {"xcover": with_xcover, "miniexact": with_miniexact, "CP-SAT": with_cp_sat}


def timed_within(seconds: float, work: Callable[[], int]) -> tuple[float, int] | None:
    """Peers cannot be interrupted, so each runs in a fork of this warm process."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=lambda: sender.send(timed(work)))
    process.start()
    outcome = receiver.recv() if receiver.poll(seconds) else None
    process.kill()
    process.join()
    return outcome
