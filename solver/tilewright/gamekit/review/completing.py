"""The review of a puzzle that is either completed or not: which move spoilt it?

Once a move has made the puzzle impossible, it stays so. That move is therefore found by bisection.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...answers import Answer, Budget, Foul, Json, Status
from ...protocol.review import REVIEW
from .ledger import Ledger, require_moves


def blame_first_foul(moves: int, check: Callable[[int], object]) -> None:
    """Raise the first `Foul` with its step. `check` judges the position after so many moves."""

    def foul_after(made: int) -> Foul | None:
        try:
            check(made)
        except Foul as foul:
            return foul
        return None

    if foul_after(moves) is None:
        return
    step = bisect_left(range(moves), True, key=lambda made: foul_after(made) is not None)
    foul = foul_after(step)
    assert foul is not None
    if step == 0:
        raise foul
    reason = foul.reason
    raise Foul(reason.kind, f"at step {step}, {reason.text}", **reason.data | {"step": step})


def review_completion(
    moves: Sequence[Json],
    solve: Callable[[int, Budget], Answer],
    instead: Callable[[int, Answer], Json | None],
    budget: Budget,
) -> Answer:
    """`solve` completes the puzzle after so many moves. From that completion, `instead` picks the
    placement to show in place of the next move.
    """
    require_moves(moves)
    ledger, refusals = Ledger(moves), {}
    ledger.note_limit(0, 0)
    tried: set[int] = set()
    while ledger.unsettled and not budget.expired:
        if not (untried := [made for made in ledger.unsettled if made not in tried]):
            break
        # The end comes first, since one completion there clears every move.
        made = untried[len(untried) // 2] if tried else untried[-1]
        tried.add(made)
        budget.report(f"Trying to complete it after step {made}")
        share = budget.share(budget.remaining / min(2, len(untried)))
        answer = solve(made, share.quiet())
        if answer.status.has_layout:
            ledger.note_plan(made, 0, instead(made, answer) if made < len(moves) else None)
        elif answer.status is Status.INFEASIBLE:
            ledger.note_limit(made, -math.inf)
            refusals[made] = answer.reason
    steps = [
        ledger.entry(step) | {"completable": ledger.completable(step)}
        for step in range(1, len(moves) + 1)
    ]
    details = {"steps": steps, "spoilt_at": ledger.spoilt_at, "proved": not ledger.unsettled}
    review = Answer(Status.LEGAL, method=REVIEW, details=details)
    if ledger.is_dead(0):
        return replace(review, status=Status.INFEASIBLE, reason=refusals[0])
    return replace(review, status=Status.UNKNOWN) if ledger.unsettled else review
