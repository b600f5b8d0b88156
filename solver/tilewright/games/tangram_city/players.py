"""Two players that see only the cards in a position's order: the greedy one and the planner.

The planner first finds the best ending that can be made sure of. The order of the cards does not
matter to that, so it keeps to moves after which the exact search still finds that ending. Among
those it compares quick games on shuffles of the hidden cards, dropping the worse moves as it goes.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...bitboard.bits import Ints
from .builder import Builder
from .chains import ENDINGS, Ending
from .dealing import known_order, steps_laying, unseen_cards
from .kernels.board import EITHER, FOUNTAIN_KIND, GREEN, RED, WATER, after_move
from .kernels.frames import FOUND
from .kernels.playout import HIDDEN_KIND, SCORE_ONLY, UNFIT, Dice, appraise, play_out
from .optimum import Optimiser
from .pieces import Position, Step
from .rectangles import rectangles_by_size, targets_of
from .site import Site, lead_of

_WHIM = 12
_CANDIDATES = 48
_FINALISTS = 4
_STAGE_STEPS = 6000
"""The steps played out in each stage of the comparison."""
_SURE_MOVES = 10
_ENDING_WORK = 3_000_000
_MOVE_WORK = 200_000
_ALL_MOVES_WORK = 3_000_000
_ENDGAME_WORK = 1_000_000
_REMEMBERED_STATES = 1 << 13


class Advice(NamedTuple):
    step: Step
    estimate: float
    """The points that are expected from the rounds ahead, with the bonuses."""


@dataclass
class _Move:
    kind: int
    placement: int
    """Negative to give the piece up."""
    paint: int
    state: Ints
    games: int = 0
    early_points: int = 0
    last_points: int = 0

    @property
    def merit(self) -> float:
        return (self.early_points + self.last_points) / max(self.games, 1)


def greedy_step(position: Position) -> Step:
    """The largest rectangle now, then the most compact, with the colour that is behind."""
    view = _View(position)
    kind = view.ahead[0]
    fitting = view.appraised(kind)
    placement = max(fitting, key=lambda each: fitting[each][:0:-1], default=-1)
    return view.step(view.move(kind, placement))


def advise(position: Position, budget: Budget) -> list[Advice]:
    """The best few moves, the best first. The next card must be in the order."""
    return _Planner(position, budget).advice()


def by_rule_of_thumb(position: Position, seed: int, batches: int, games: int) -> list[float]:
    """For each batch of quick games, the mean sum of the rectangles in the rounds ahead."""
    view = _View(position, seed, _WHIM)
    return [view.played([view.site.state], view.ahead, games).sum() / games for _ in range(batches)]


class _View:
    """The rest of the game as the player knows it."""

    def __init__(self, position: Position, seed: int = 0, whim: int = 1) -> None:
        self.dice = Dice(np.array([seed], np.uint64), whim)
        self.position, self.order = position, known_order(position)
        self.site = Site.of(position)
        self.table, self.targets = self.site.stock.placements, targets_of(self.site.stock)
        kinds = {name: kind for kind, name in enumerate(self.site.stock.names)}
        self.unseen = np.array([kinds[card] for card in unseen_cards(position)], np.int64)
        self.ahead = [
            FOUNTAIN_KIND if place is None else kinds.get(self.order[place], HIDDEN_KIND)
            for _, place in position.turns_left
        ]
        self.is_last_round = self.ahead.count(FOUNTAIN_KIND) == 1

    def appraised(self, kind: int) -> dict[int, list[int]]:
        """Each placement that fits, with its appeal, snugness and largest rectangle."""
        areas = self.table.area
        this_round = self.ahead[: self.ahead.index(FOUNTAIN_KIND) + 1]
        area = sum(areas[self.unseen].mean() if k == HIDDEN_KIND else areas[k] for k in this_round)
        marks = appraise(
            self.table, self.targets, self.site.state, kind, int(area), self.dice
        ).tolist()
        numbered = enumerate(marks, int(self.table.starts[kind]))
        return {placement: mark for placement, mark in numbered if mark[0] != UNFIT}

    def played(self, states: list[Ints], ahead: list[int], games: int) -> Ints:
        arrays = np.array(states), np.array(ahead, np.int64), self.unseen
        return play_out(self.table, self.targets, *arrays, games, self.dice)

    def move(self, kind: int, placement: int, paint: int | None = None) -> _Move:
        if paint is None:
            paint = self.paints(kind, placement)[0]
        state = after_move(self.table, self.site.state, kind, placement, paint)
        return _Move(kind, placement, paint, state)

    def paints(self, kind: int, placement: int) -> list[int]:
        """The sides that may be up, the colour that is behind first."""
        if kind == FOUNTAIN_KIND or placement < 0:
            return [WATER]
        if (sides := int(self.table.sides[placement])) != EITHER:
            return [sides]
        return [GREEN, RED] if lead_of(self.site.state) > 0 else [RED, GREEN]

    def step(self, move: _Move) -> Step:
        if move.placement < 0:
            return Step(self.site.stock.names[move.kind])
        return self.site.stock.step(move.placement, move.paint)


class _Planner(_View):
    def __init__(self, position: Position, budget: Budget) -> None:
        super().__init__(position, budget.seed)
        self.budget = budget
        self.builder = Builder(self.site, budget, _REMEMBERED_STATES)

    def advice(self) -> list[Advice]:
        ending, proof = self._surest_ending()
        moves = self._compared(self._candidates())
        moves = self._sure_of(ending, moves, self._first_move(proof))
        while len(moves) > _FINALISTS:
            moves = self._compared(moves)[: max(_FINALISTS, len(moves) // 2)]
        moves = self._compared(moves)
        advice = [Advice(self.step(move), self._estimate(move, ending)) for move in moves]
        if HIDDEN_KIND not in self.ahead:
            advice = self._with_hindsight([each.step for each in advice])
        return sorted(advice, key=lambda each: -each.estimate)[:_FINALISTS]

    def _surest_ending(self) -> tuple[Ending, Ints]:
        """The best ending that is found to be possible, and the moves that reach it."""
        for ending in ENDINGS:
            deadline = ending.deadline(self.site)
            verdict, moves = self.builder.attempt(deadline, ending.tolerance, _ENDING_WORK)
            if verdict == FOUND:
                break
        return ending, moves

    def _candidates(self) -> list[_Move]:
        """The most appealing moves with each card that may be played, and giving it up."""
        kinds = self.ahead[:-1] if self.is_last_round and len(self.ahead) > 1 else self.ahead[:1]
        moves = []
        for kind in (kind for kind in kinds if kind != HIDDEN_KIND):
            fitting = self.appraised(kind)
            appealing = sorted(fitting, key=fitting.__getitem__, reverse=True)[:_CANDIDATES]
            moves += [self.move(kind, placement) for placement in (*appealing, -1)]
        return moves

    def _first_move(self, moves: Ints) -> _Move:
        """What a plan does at the next step."""
        kind = next(kind for kind in self.ahead if kind != HIDDEN_KIND)
        own = [move for move in moves.tolist() if self.table.kind[move[0]] == kind]
        return self.move(kind, *own[0][:2]) if own else self.move(kind, -1)

    def _sure_of(self, ending: Ending, moves: list[_Move], proven: _Move) -> list[_Move]:
        """The first moves after which the ending is still found, with one known to keep it."""
        sure: list[_Move] = []
        deadline, last_work = ending.deadline(self.site), self.builder.work + _ALL_MOVES_WORK
        for move in moves:
            if len(sure) == _SURE_MOVES or self.builder.work >= last_work:
                break
            for paint in self.paints(move.kind, move.placement):
                trial = self.move(move.kind, move.placement, paint)
                attempt = self.builder.attempt(deadline, ending.tolerance, _MOVE_WORK, trial.state)
                if attempt.verdict == FOUND:
                    sure.append(trial)
                    break
        is_new = all(
            (move.kind, move.placement) != (proven.kind, proven.placement) for move in sure
        )
        return [*sure, proven] if is_new else sure

    def _compared(self, moves: list[_Move]) -> list[_Move]:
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

    def _estimate(self, move: _Move, ending: Ending) -> float:
        last = move.last_points / move.games
        if ending.is_full:
            last = max(rectangles_by_size(self.site.stock), default=0)
        return move.early_points / move.games + last + ending.bonus

    def _with_hindsight(self, steps: list[Step]) -> list[Advice]:
        """Nothing is hidden any more: the best plan's step, and the best plan after the others."""
        first, value = self._best_plan(self.position)
        advice = [Advice(first[0], value)]
        for step in steps[:_FINALISTS]:
            if step != first[0]:
                advice.append(Advice(step, self._best_plan(self.position.after(step))[1]))
        return advice

    def _best_plan(self, position: Position) -> tuple[list[Step], int]:
        site = Site.of(position)
        rounds = self.position.rounds_left
        optimiser = Optimiser(site, self.budget.quiet(), rounds, states=_REMEMBERED_STATES)
        optimiser.run(_ENDGAME_WORK)
        return steps_laying(position, site.laid(optimiser.moves)), optimiser.value
