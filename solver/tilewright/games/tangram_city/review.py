"""Where a game lost its points: the best total with hindsight, after each step.

Late positions are proved at once and early ones may take minutes. So the steps are searched from
the last back, in passes of growing work, and each has only to beat the plan of the step after it.
What is still open when the work or the time ends is given as bounds.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...answers import Answer, Budget, Json, Status, off_the_clock, plural
from ...gamekit.review import Ledger, costliest, loss_in_words, require_moves, side_by_side, span
from ...protocol import Question
from ...protocol.review import REVIEW, Ask
from ...scene import Scene, Table
from . import rules, scene
from .dealing import in_view, known_order, require_whole_order
from .file import read_step
from .position import Position
from .rules import City

_FIRST_WORK, _GROWTH = 4_000_000, 4
"""The work for each step in the first pass, and the factor for each later pass."""
_SHARE_TO_SEARCH = 0.98
"""Of the time. The rest is for winding up, so that the answer comes within the limit."""


def check_moves(position: Position) -> None:
    City.of(position)


def review(position: Position, ask: Ask[Position], budget: Budget) -> Answer:
    require_moves(position.steps)
    require_whole_order(position, "review")
    budget = budget.share(_SHARE_TO_SEARCH * budget.remaining)
    analysis = _Analysis(replace(position, order=tuple(known_order(position))), ask, budget)
    analysis.run()
    ledger, city, moves = analysis.ledger, City.of(position), len(position.steps)
    details = {
        "complete": city.is_over,
        "start": _outlook(ledger, 0),
        "steps": [analysis.entry(step) for step in range(1, moves + 1)],
        **ledger.loss(0, moves),
        "proved": not ledger.unsettled,
    }
    return Answer(Status.LEGAL, value=city.total, method=REVIEW, details=details)


class _Analysis:
    def __init__(self, game: Position, ask: Ask[Position], budget: Budget) -> None:
        with off_the_clock():
            from .solve.hindsight import Hindsight

        self._game, self._ask, self._budget = game, ask, budget
        self._new_search = Hindsight
        self._searches: dict[Position, Hindsight] = {}
        self.ledger = Ledger([step.to_json() for step in game.steps])
        self._hints: dict[int, Json] = {}
        self._foreseeable: dict[int, bool] = {}

    def run(self) -> None:
        ledger, moves = self.ledger, len(self._game.steps)
        # No work at all gives every step a plan and a bound, however short the time.
        for made in (0, moves):
            self._settle(made, 0)
        work = _FIRST_WORK
        while (ledger.unsettled or self._unjudged()) and not self._budget.expired:
            for made in reversed(range(moves + 1)):
                if not (ledger.is_settled(made) or self._budget.expired):
                    self._budget.report(f"Searching after step {made}")
                    self._settle(made, work)
            for step in self._unjudged():
                if not self._budget.expired:
                    self._judge_hint(step, work)
            work *= _GROWTH

    def entry(self, step: int) -> Json:
        ledger = self.ledger
        loss = ledger.loss(step - 1, step)
        foreseeable = False if loss == {"lost": 0} else self._foreseeable.get(step)
        entry = ledger.entry(step) | _outlook(ledger, step) | loss | {"foreseeable": foreseeable}
        return entry | {"hint": self._hints[step]} if foreseeable else entry

    def _after(self, made: int) -> Position:
        return replace(self._game, steps=self._game.steps[:made])

    def _search(
        self, position: Position, floor: float, ceiling: float, work: int
    ) -> tuple[Answer, int]:
        """A plan that has passed the rule checker, and a bound."""
        if position not in self._searches:
            self._searches[position] = self._new_search(position, self._budget)
        plan = self._searches[position].search(floor, ceiling, work)
        rules.verify(position, Question("best", "score"), plan)
        return plan, self._searches[position].bound

    def _settle(self, made: int, work: int) -> None:
        ledger, position = self.ledger, self._after(made)
        if not position.turns_left:
            ledger.note_plan(made, total := City.of(position).total, None)
            ledger.note_limit(made, total)
            return
        plan, bound = self._search(position, ledger.floors[made], ledger.ceilings[made], work)
        ledger.note_plan(made, plan.value or 0, dict(plan.placements[made]))
        ledger.note_limit(made, bound)
        if ledger.is_settled(made):
            del self._searches[position]

    def _unjudged(self) -> list[int]:
        """The proved mistakes of which it is not yet known whether `hint` does better."""
        steps = range(len(self._game.steps), 0, -1)
        return [it for it in steps if self.ledger.is_mistake(it) and it not in self._foreseeable]

    def _judge_hint(self, step: int, work: int) -> None:
        """Does the hinted move leave a higher total within reach than the one that was played?"""
        ledger, before = self.ledger, self._after(step - 1)
        if step not in self._hints:
            hint = self._ask(in_view(before), Question("hint"), self._budget.quiet())
            if self._budget.expired:  # a hint that was cut short is not the planner's own
                return
            self._hints[step] = dict(hint.move)
        hinted = before.after(read_step(before, self._hints[step]))
        if hinted == self._after(step):
            self._foreseeable[step] = False
            return
        floor, ceiling = ledger.floors[step], ledger.ceilings[step]
        if hinted.turns_left:
            plan, bound = self._search(hinted, floor, ledger.ceilings[step - 1], work)
            total = plan.value or -math.inf
        else:
            total = bound = City.of(hinted).total
        ledger.note_plan(step - 1, total, self._hints[step])
        if total > ceiling or bound <= floor:
            self._foreseeable[step] = total > ceiling
            self._searches.pop(hinted, None)


def _outlook(ledger: Ledger, made: int) -> Json:
    outlook = {"reachable": int(ledger.floors[made])}
    return outlook if ledger.is_settled(made) else outlook | {"bound": int(ledger.ceilings[made])}


def draw(position: Position, answer: Answer) -> Scene:
    def draw_move(step: int, move: Json) -> Scene:
        before = replace(position, steps=position.steps[: step - 1])
        return scene.draw_step(before.after(read_step(position, move)))

    notes = tuple(_notes(answer))
    if not (mistakes := costliest(answer)):
        return replace(scene.draw(position, None), notes=notes)
    rows = tuple(
        (
            str(step["step"]),
            str(position.turns[step["step"] - 1].round + 1),
            step["move"]["piece"],
            loss_in_words(step, "point"),
            span(step["reachable"], step.get("bound")),
            {True: "yes", False: "no", None: "not known"}[step["foreseeable"]],
        )
        for step in mistakes
    )
    table = Table(("step", "round", "piece", "lost", "best total left", "foreseeable"), rows)
    pairs = side_by_side(mistakes, draw_move, lambda step: f"lost {loss_in_words(step, 'point')}")
    return replace(pairs, table=table, notes=notes)


def _notes(answer: Answer) -> Iterator[str]:
    start, end = answer.start, answer.steps[-1]
    allowed = f"With hindsight, the deal allowed {span(start['reachable'], start.get('bound'))}"
    if answer.complete:
        yield f"The game scored {plural(answer.value or 0, 'point')}. {allowed}."
    else:
        left = span(end["reachable"], end.get("bound"))
        yield f"{allowed} points. After step {end['step']}, it still allows {left}."
    mistakes = [step for step in answer.steps if "better" in step]
    if mistakes:
        seen = [step for step in mistakes if step["foreseeable"]]
        yield (
            f"{plural(len(mistakes), 'step')} lost points. At {len(seen)} of them the loss was "
            "foreseeable: hint, which sees only what a lone player saw, would have done better."
        )
    elif answer.proved:
        yield "No step lost a point."
    if not answer.proved:
        unproved = sum("lost_at_most" in step for step in answer.steps)
        yield (
            f"The search was stopped with the loss of {plural(unproved, 'step')} not settled. "
            "A longer time limit narrows the ranges."
        )
