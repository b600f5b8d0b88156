"""Running CP-SAT within a budget, so that it can be stopped at any moment."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from ..answers import Budget, Status
from ..bitboard import OutOfTimeError

_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 0.3
_SOLUTIONS_AHEAD = 256
# With several workers CP-SAT loses solutions, and still says that it has finished.
_ENUMERATING = {"num_workers": 1, "enumerate_all_solutions": True}

Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome:
    status: Status
    """`OPTIMAL` only where the model has an objective."""
    values: list[int]
    """Of every variable, by index; empty without a solution."""
    objective: int | None = None
    bound: int | None = None

    def value(self, variable: cp_model.IntVar) -> int:
        return self.values[variable.index]


def run(model: cp_model.CpModel, budget: Budget, **parameters: Any) -> Outcome:
    """Solve a model whose objective, if any, is a whole number. `parameters` are CP-SAT's own."""
    if budget.expired:
        return Outcome(Status.UNKNOWN, [])
    solver, latest = _solver(budget, parameters), _Latest(model)
    try:
        status = stoppably(
            lambda: solver.solve(model, latest), solver.stop_search, budget, _PATIENCE_SECONDS
        )
    except OutOfTimeError:
        return latest.outcome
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
    solver, counter = _solver(budget, _ENUMERATING), _Counter(at_most)
    status = stoppably(lambda: solver.solve(model, counter), solver.stop_search, budget)
    return counter.found, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)


def each_solution(model: cp_model.CpModel, budget: Budget) -> Iterator[list[int]]:
    """Every solution's values, as they are asked for. Raises `OutOfTimeError`."""
    solver = _solver(budget, _ENUMERATING)
    relay = _Relay()
    solving: Any = None

    def work() -> None:
        nonlocal solving
        solving = solver.solve(model, relay)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        while thread.is_alive() or not relay.solutions.empty():
            if budget.expired:
                raise OutOfTimeError
            try:
                yield relay.solutions.get(timeout=_POLL_SECONDS / 10)
            except queue.Empty:
                continue
    finally:
        relay.is_abandoned = True
        while thread.is_alive():
            solver.stop_search()
            thread.join(_POLL_SECONDS)
    if solving not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise OutOfTimeError


class _Latest(cp_model.CpSolverSolutionCallback):
    """What there is to show for a search that cannot be waited for."""

    def __init__(self, model: cp_model.CpModel) -> None:
        super().__init__()
        self.outcome = Outcome(Status.UNKNOWN, [])
        self._model = model

    def on_solution_callback(self) -> None:
        self.outcome = _solved(self._model, self, is_proved=False)


class _Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, at_most: int | None) -> None:
        super().__init__()
        self.found = 0
        self._at_most = at_most

    def on_solution_callback(self) -> None:
        self.found += 1
        if self.found == self._at_most:
            self.stop_search()


class _Relay(cp_model.CpSolverSolutionCallback):
    """Hands solutions to another thread, and holds the solver back while that one is busy."""

    def __init__(self) -> None:
        super().__init__()
        self.solutions: queue.Queue[list[int]] = queue.Queue(_SOLUTIONS_AHEAD)
        self.is_abandoned = False

    def on_solution_callback(self) -> None:
        values = list(self.response_proto.solution)
        while not self.is_abandoned and threading.main_thread().is_alive():
            try:
                return self.solutions.put(values, timeout=_POLL_SECONDS)
            except queue.Full:
                continue
        return self.stop_search()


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
