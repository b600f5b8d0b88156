"""Running CP-SAT within a budget, so that it can be stopped at any moment."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from ..answers import Budget, Status
from ..bitboard import OutOfTimeError

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 0.3
_SOLUTIONS_AHEAD = 256
# With several workers CP-SAT loses solutions, and still says that it has finished.
_ENUMERATING = {"num_workers": 1, "enumerate_all_solutions": True}
_EXHAUSTED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome:
    status: Status
    """`OPTIMAL` only where the model has an objective."""
    values: list[int]
    """The value of every variable, by index; empty without a solution."""
    objective: int | None = None
    bound: int | None = None

    def value(self, variable: cp_model.IntVar) -> int:
        return self.values[variable.index]


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, on_solution: Callable[[cp_model.CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._on_solution = on_solution

    def on_solution_callback(self) -> None:
        self._on_solution(self)


def in_time(items: Iterable[Item], budget: Budget, every: int = 1) -> Iterator[Item]:
    """The items, with a look at the budget `every` so many. Raises `OutOfTimeError`.

    It is for building a model, which can take longer than solving it.
    """
    for done, item in enumerate(items, 1):
        if done % every == 0 and budget.expired:
            raise OutOfTimeError
        yield item


def run(
    model: cp_model.CpModel,
    budget: Budget,
    *,
    on_cost: Callable[[int], None] | None = None,
    **parameters: Any,
) -> Outcome:
    """Solve a model whose objective, if any, is a whole number. `parameters` are CP-SAT's own.

    `on_cost` is told the objective of each solution as it is found.
    """
    latest = Outcome(Status.UNKNOWN, [])
    if budget.expired:
        return latest

    def keep(solution: cp_model.CpSolverSolutionCallback) -> None:
        """Keep each solution, in case the solver does not stop in time to return it."""
        nonlocal latest
        latest = _solved(model, solution, is_proved=False)
        if on_cost:
            on_cost(round(solution.objective_value))

    solver = _solver(budget, parameters)
    solve = partial(solver.solve, model, _Listener(keep))
    try:
        status = stoppably(solve, solver.stop_search, budget, _PATIENCE_SECONDS)
    except OutOfTimeError:
        return latest
    return _outcome(model, solver, status)


def stoppably(
    solve: Callable[[], Result],
    stop: Callable[[], object],
    budget: Budget,
    patience: float = math.inf,
) -> Result:
    """Solve on another thread, since this one must stay free to see the budget and Ctrl-C.

    CP-SAT heeds no stop while it loads a large model. After `patience` seconds of that, it is left
    to end by itself, and this raises `OutOfTimeError`.
    """
    pool = ThreadPoolExecutor(1, "tilewright-solver")
    solving = pool.submit(solve)
    try:
        while not wait([solving], _POLL_SECONDS).done and not budget.expired:
            budget.report("Searching")
    finally:
        leave_at = time.monotonic() + patience
        # A stop that comes before the search has begun is lost, so repeat it.
        while not solving.done() and time.monotonic() < leave_at:
            stop()
            wait([solving], _POLL_SECONDS)
        pool.shutdown(wait=solving.done())
    if not solving.done():
        raise OutOfTimeError
    return solving.result()


def count_solutions(
    model: cp_model.CpModel, budget: Budget, at_most: int | None = None
) -> tuple[int, bool]:
    """How many solutions were found, and whether that is all of them."""
    solver, found = _solver(budget, _ENUMERATING), 0

    def tally(solution: cp_model.CpSolverSolutionCallback) -> None:
        nonlocal found
        found += 1
        if found == at_most:
            solution.stop_search()

    solve = partial(solver.solve, model, _Listener(tally))
    try:
        status = stoppably(solve, solver.stop_search, budget, _PATIENCE_SECONDS)
    except OutOfTimeError:
        return found, False
    return found, status in _EXHAUSTED


def each_solution(model: cp_model.CpModel, budget: Budget) -> Iterator[list[int]]:
    """Every solution's values, as they are asked for. Raises `OutOfTimeError`."""
    solver = _solver(budget, _ENUMERATING)
    waiting: queue.Queue[list[int]] = queue.Queue(_SOLUTIONS_AHEAD)
    is_abandoned = is_exhausted = False

    def relay(solution: cp_model.CpSolverSolutionCallback) -> None:
        """Holds the solver back while the caller is busy."""
        values = list(solution.response_proto.solution)
        while not is_abandoned and threading.main_thread().is_alive():
            with suppress(queue.Full):
                return waiting.put(values, timeout=_POLL_SECONDS)
        return solution.stop_search()

    def work() -> None:
        nonlocal is_exhausted
        is_exhausted = solver.solve(model, _Listener(relay)) in _EXHAUSTED

    # A daemon, so that a program which never closes this iterator can still end.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        while thread.is_alive() or not waiting.empty():
            if budget.expired:
                raise OutOfTimeError
            with suppress(queue.Empty):
                yield waiting.get(timeout=_POLL_SECONDS / 10)
    finally:
        is_abandoned = True
        while thread.is_alive():
            solver.stop_search()
            thread.join(_POLL_SECONDS)
    if not is_exhausted:
        raise OutOfTimeError


def _solver(budget: Budget, parameters: dict[str, Any]) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    defaults = {
        "num_workers": budget.threads,
        "random_seed": budget.seed,
        "max_time_in_seconds": budget.remaining,
        "catch_sigint_signal": False,  # its own handler can abort the process
    }
    for name, value in (defaults | parameters).items():
        if isinstance(value, list | tuple):
            getattr(solver.parameters, name).extend(value)
        else:
            setattr(solver.parameters, name, value)
    return solver


def _outcome(model: cp_model.CpModel, solver: cp_model.CpSolver, status: Any) -> Outcome:
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"invalid CP-SAT model: {model.validate() or solver.solution_info()}")
    if status == cp_model.INFEASIBLE:
        return Outcome(Status.INFEASIBLE, [])
    if status == cp_model.UNKNOWN:
        # The bound that CP-SAT reports here may be a default 0, not a proof.
        return Outcome(Status.UNKNOWN, [])
    return _solved(model, solver, is_proved=status == cp_model.OPTIMAL)


def _solved(
    model: cp_model.CpModel,
    source: cp_model.CpSolver | cp_model.CpSolverSolutionCallback,
    is_proved: bool,
) -> Outcome:
    values = list(source.response_proto.solution)
    if not model.has_objective():
        return Outcome(Status.SOLVED, values)
    objective, bound = round(source.objective_value), source.best_objective_bound
    bound = math.floor(bound + 1e-6) if bound > objective else math.ceil(bound - 1e-6)
    if is_proved or bound == objective:
        return Outcome(Status.OPTIMAL, values, objective, objective)
    return Outcome(Status.SOLVED, values, objective, bound)
