"""The planner, which sees only the cards in a position's order: flat Monte Carlo search.

It first finds the best ending that it can guarantee. The order of the cards does not matter to
that, so it keeps to moves after which the exact search still finds that ending. Those are compared
by playouts on shuffles of the hidden cards, and the worse half is dropped at each stage. This is
sequential halving: see Karnin, Koren and Somekh, "Almost optimal exploration in multi-armed
bandits", ICML 2013. Once nothing is hidden, `optimum` takes over.

Its work is fixed, and it proves nothing. Playouts play worse than it does, so estimates run low.
"""

from typing import NamedTuple

from ....answers import Budget
from ....compiled.bits import Ints
from ..dealing import steps_laying
from ..position import Position, Step
from .chains import ENDINGS, Ending
from .kernels.board import FOUNTAIN_KIND
from .kernels.frames import FOUND
from .kernels.playout import HIDDEN_KIND, SCORE_ONLY
from .optimum import ChainOptimiser
from .players import Move, PlayerView
from .problem import Problem
from .rectangles import rectangles_by_size
from .searcher import Searcher, probe_work

_CANDIDATES = 48
_FINALISTS = 4
_STAGE_STEPS = 15_000
"""The steps played out in each stage of the comparison."""
_SURE_MOVES = 13
_PROBES_FOR_AN_ENDING, _PROBES_FOR_A_MOVE, _PROBES_FOR_ALL_MOVES = 30, 2, 30
"""The work allowed to the exact search, in probes."""
_ENDGAME_WORK = 1_000_000
_REMEMBERED_STATES = 1 << 13


class Advice(NamedTuple):
    step: Step
    estimate: float
    """The points that are expected from the rounds ahead, with the bonuses."""


def advise(position: Position, budget: Budget) -> list[Advice]:
    """The best few moves, the best first. The next card must be in the order."""
    return _Planner(position, budget).advice()


class _Planner(PlayerView):
    def __init__(self, position: Position, budget: Budget) -> None:
        super().__init__(position, budget.seed)
        self.budget, self.probe = budget, probe_work(self.problem)
        self.searcher = Searcher(self.problem, budget, _REMEMBERED_STATES)

    def advice(self) -> list[Advice]:
        ending, proof = self._surest_ending()
        candidates = self._candidates()
        moves = self._sure_of(ending, candidates, self._first_move(proof))
        if self.budget.expired and not ending.is_full:
            # Time ran out with only a weak ending, whose plan may give up every piece. Lay one.
            laying = [move for move in candidates if move.placement >= 0]
            ending, moves = ENDINGS[-1], laying[:_FINALISTS] or candidates
        while len(moves) > _FINALISTS:
            moves = self._compared(moves)[: max(_FINALISTS, len(moves) // 2)]
        moves = self._compared(moves)
        advice = [Advice(self.step(move), self._estimate(move, ending)) for move in moves]
        if HIDDEN_KIND not in self.ahead and not self.budget.expired:
            advice = self._with_hindsight([each.step for each in advice])
        return sorted(advice, key=lambda each: -each.estimate)[:_FINALISTS]

    def _surest_ending(self) -> tuple[Ending, Ints]:
        """The best ending that is found to be possible, and the moves that reach it."""
        work = _PROBES_FOR_AN_ENDING * self.probe
        for ending in ENDINGS:
            deadline = ending.deadline(self.problem)
            verdict, moves, _ = self.searcher.attempt(deadline, ending.tolerance, work)
            if verdict == FOUND:
                break
        return ending, moves

    def _candidates(self) -> list[Move]:
        """The moves to consider: giving up each playable card, then the placements by appeal."""
        kinds = self.ahead[:-1] if self.is_last_round and len(self.ahead) > 1 else self.ahead[:1]
        marks = {
            (kind, placement): each
            for kind in kinds
            for placement, each in self.appraised(kind).items()
        }
        appealing = sorted(marks, key=marks.__getitem__, reverse=True)[:_CANDIDATES]
        return [self.move(kind, -1) for kind in kinds] + [self.move(*move) for move in appealing]

    def _first_move(self, moves: Ints) -> Move:
        """What a plan does at the next step."""
        kind = self.ahead[0]
        own = [move for move in moves.tolist() if self.table.kind[move[0]] == kind]
        return self.move(kind, *own[0][:2]) if own else self.move(kind, -1)

    def _sure_of(self, ending: Ending, moves: list[Move], proven: Move) -> list[Move]:
        """The first moves after which the ending is still found, and `proven`, which keeps it."""
        sure: list[Move] = []
        deadline, work = ending.deadline(self.problem), _PROBES_FOR_A_MOVE * self.probe
        last_work = self.searcher.work + _PROBES_FOR_ALL_MOVES * self.probe
        for move in moves:
            if len(sure) == _SURE_MOVES or self.searcher.work >= last_work:
                break
            for paint in self.paints(move.kind, move.placement):
                painted = self.move(move.kind, move.placement, paint)
                attempt = self.searcher.attempt(deadline, ending.tolerance, work, painted.state)
                if attempt.verdict == FOUND:
                    sure.append(painted)
                    break
        is_new = all(
            (move.kind, move.placement) != (proven.kind, proven.placement) for move in sure
        )
        return [*sure, proven] if is_new else sure

    def _compared(self, moves: list[Move]) -> list[Move]:
        """Play out more games after each move, and rank the moves by all their games so far."""
        games = 1
        if HIDDEN_KIND in self.ahead and not self.budget.expired:
            games = max(1, _STAGE_STEPS // (len(moves) * len(self.ahead)))
        for kind in sorted({move.kind for move in moves}):
            group, ahead = [move for move in moves if move.kind == kind], self.ahead.copy()
            ahead.remove(kind)
            if kind == FOUNTAIN_KIND:
                ahead.insert(0, SCORE_ONLY)
            totals = self.played([move.state for move in group], ahead, games)
            for move, (early, last) in zip(group, totals.tolist(), strict=True):
                move.games += games
                move.early_points += early
                move.last_points += last
        return sorted(moves, key=lambda move: -move.merit)

    def _estimate(self, move: Move, ending: Ending) -> float:
        last = move.last_points / move.games
        if ending.is_full:
            last = max(rectangles_by_size(self.problem.kit), default=0)
        return move.early_points / move.games + last + ending.bonus

    def _with_hindsight(self, steps: list[Step]) -> list[Advice]:
        """Advice when nothing is hidden: the best plan's step, and the value after each other."""
        first, value = self._best_plan(self.position)
        advice = [Advice(first[0], value)]
        for step in steps[:_FINALISTS]:
            if step != first[0]:
                advice.append(Advice(step, self._best_plan(self.position.after(step))[1]))
        return advice

    def _best_plan(self, position: Position) -> tuple[list[Step], int]:
        problem = Problem.of(position)
        rounds = self.position.rounds_left
        optimiser = ChainOptimiser(problem, self.budget.quiet(), rounds, states=_REMEMBERED_STATES)
        optimiser.run(_ENDGAME_WORK)
        return steps_laying(position, problem.laid(optimiser.moves)), optimiser.value
