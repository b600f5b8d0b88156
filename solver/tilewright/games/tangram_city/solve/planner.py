"""The planner, which sees only the cards in a position's order: flat Monte Carlo search.

It first finds the best ending that it can guarantee. The order of the cards does not matter to
that, so it keeps to moves after which the exact search still finds that ending. Of those, the ones
that `kernels.policy` likes best are compared by its playouts on shuffles of the hidden cards, and
the worse half is dropped at each stage. This is sequential halving: see Karnin, Koren and Somekh,
"Almost optimal exploration in multi-armed bandits", ICML 2013. Once nothing is hidden, `optimum`
takes over.

Its work is fixed, and it proves nothing. Playouts play worse than it does, so estimates run low.
"""

from dataclasses import replace
from typing import NamedTuple

from ....answers import Budget
from ....compiled.bits import Ints
from ..dealing import steps_laying
from ..position import Position, Step
from .chains import ENDINGS, Ending
from .kernels.frames import FOUND
from .kernels.policy import HIDDEN_KIND, MERIT_UNIT
from .optimum import ChainOptimiser
from .players import Move, PlayerView
from .playouts import EMPTY_HALF, LAST_ROUND, Playouts
from .problem import Problem
from .rectangles import rectangles_by_size
from .searcher import Searcher, probe_work

_CANDIDATES = 48
_FINALISTS = 4
_SURE_MOVES = 12
_STAGE_STEPS, _STAGE_GAMES = 36_000, 400
"""The most steps that a stage of the comparison plays out, and the most games for one move."""
_TRUST = 0.2
"""The points that a unit of the policy's own merit adds to a move's mean, to steady it."""
_PROBES_FOR_AN_ENDING, _PROBES_FOR_A_MOVE, _PROBES_FOR_ALL_MOVES = 30, 8, 100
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
        super().__init__(position)
        self.budget, self.probe = budget, probe_work(self.problem)
        self.searcher = Searcher(self.problem, budget, _REMEMBERED_STATES)
        self.playouts = Playouts(self, budget.seed)

    def advice(self) -> list[Advice]:
        ending, proof = self._surest_ending()
        moves = self._candidates()
        if self.budget.expired and not ending.is_full:
            # Time ran out with only a weak ending, whose plan may give up every piece. Lay one.
            laying = [move for move in moves if move.placement >= 0]
            ending, moves = ENDINGS[-1], (laying or moves)[:_FINALISTS]
        else:
            moves = self._sure_of(ending, moves, self._first_move(proof))
        while len(moves) > _FINALISTS:
            moves = self._compared(moves, ending)[: max(_FINALISTS, len(moves) // 2)]
        moves = self._compared(moves, ending)
        if HIDDEN_KIND not in self.ahead and not self.budget.expired:
            advice = self._with_hindsight([self.step(move) for move in moves])
            return sorted(advice, key=lambda each: -each.estimate)[:_FINALISTS]
        best = moves[0]
        estimate = best.rectangles / best.games + ending.bonus
        return [Advice(self.step(move), estimate + move.merit - best.merit) for move in moves]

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
        """The moves that the playouts' policy likes best, the best first."""
        kinds = self.ahead[:-1] if self.is_last_round and len(self.ahead) > 1 else self.ahead[:1]
        options = [
            (merit, kind, placement)
            for kind in kinds
            for merit, placement in self.playouts.options(self.problem.state, kind)
        ]
        options.sort(reverse=True)
        giving_up = [option for option in options[_CANDIDATES:] if option[2] < 0]
        top = options[0][0]
        return [
            replace(self.move(kind, placement), prior=_TRUST * (merit - top) / MERIT_UNIT)
            for merit, kind, placement in options[:_CANDIDATES] + giving_up
        ]

    def _first_move(self, moves: Ints) -> Move:
        """What a plan does at the next step."""
        kind = self.ahead[0]
        own = [move for move in moves.tolist() if self.table.kind[move[0]] == kind]
        return self.move(kind, *own[0][:2]) if own else self.move(kind, -1)

    def _sure_of(self, ending: Ending, moves: list[Move], proven: Move) -> list[Move]:
        """The first moves after which the ending is still found. `proven` is known to keep it."""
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
                    sure.append(replace(move, paint=paint, state=painted.state))
                    break
        is_new = all(
            (move.kind, move.placement) != (proven.kind, proven.placement) for move in sure
        )
        proven = replace(proven, prior=min((move.prior for move in sure), default=0))
        return [*sure, proven] if is_new and len(sure) < _FINALISTS else sure

    def _compared(self, moves: list[Move], ending: Ending) -> list[Move]:
        """Rank the moves by their playouts, once all have been played on the same shuffles."""
        games = max(move.games for move in moves)
        if HIDDEN_KIND in self.ahead and not self.budget.expired and len(moves) > 1:
            games += min(_STAGE_STEPS // (len(moves) * len(self.ahead)), _STAGE_GAMES)
        games = max(games, 1)
        whole_board = max(rectangles_by_size(self.problem.kit), default=0)
        for move in moves:
            new_games = range(move.games, games)
            early, last, empty = self.playouts.outcome(move.state, move.kind, new_games)
            move.games = games
            move.points += early
            move.points += LAST_ROUND * last + EMPTY_HALF * empty if ending.is_full else last
            move.rectangles += early + (whole_board * len(new_games) if ending.is_full else last)
        return sorted(moves, key=lambda move: -move.merit)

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
