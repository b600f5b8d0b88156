"""One question, asked of every member of a family."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..answers import Answer, Budget, Json, Reason, Status, listed
from ..files import Puzzle
from ..jobs import run_jobs
from ..protocol.family import Member
from .drawing import FamilyView, MemberView
from .naming import PuzzleFamily
from .records import flattened

Ask = Callable[[Puzzle, Budget], Answer]

_WORST_FIRST = (Status.INFEASIBLE, Status.UNKNOWN, Status.SOLVED, Status.OPTIMAL, Status.COUNTED)
_BATCHES_PER_THREAD = 16
_LARGEST_BATCH, _LARGEST_BATCH_FOR_A_CLUSTER = 32, 512
_MOST_NAMED = 5
_COLUMNS = ("goal", "value", "bound", "count", "distinct", "at_least")


class FamilyAnswer(Answer):
    """Its `members` are answers, each with its `member` name."""

    @property
    def records(self) -> list[Json]:
        """A flat row for each member, all with the same keys. Layouts are left out."""
        return flattened(map(_record, self.members))

    def _repr_png_(self) -> None:
        """A notebook shows the table."""

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


def ask_each(family: PuzzleFamily, ask: Ask, budget: Budget, cluster: str | None) -> FamilyAnswer:
    """The budget is for them all. A member that it does not reach is `unknown`."""
    members = family.members
    largest = _LARGEST_BATCH_FOR_A_CLUSTER if cluster else _LARGEST_BATCH
    size = max(1, min(largest, len(members) // (_BATCHES_PER_THREAD * budget.threads)))
    batches = [members[first : first + size] for first in range(0, len(members), size)]
    if cluster is None:
        budget = replace(budget, memory=budget.memory // min(budget.threads, len(batches)))
    answers: dict[int, Answer] = {}
    job = partial(_ask_batch, family.make, ask)
    for batch, found in run_jobs(job, batches, budget, cluster):
        answers.update(enumerate(found, batch * size))
        done = len(answers)
        budget.report(f"Answered {done:,} of {len(members):,}", done / len(members))
    summary = _summary(
        [
            answers.get(number) or Answer(Status.UNKNOWN, details={"member": member.name})
            for number, member in enumerate(members)
        ]
    )
    return replace(summary, seconds=round(budget.elapsed, 6), _view=FamilyView(family))


def _ask_batch(
    make: Callable[[Member], Puzzle], ask: Ask, members: Sequence[Member], budget: Budget
) -> list[Answer]:
    answers = []
    for member in members:
        if budget.expired:
            break
        answer = ask(make(member), budget.share())
        details = {"member": member.name} | answer.details
        answers.append(replace(answer, details=details, _view=MemberView(make, member)))
    return answers


def _summary(members: list[Answer]) -> FamilyAnswer:
    status = min({member.status for member in members}, key=_WORST_FIRST.index)
    reason = None
    if impossible := [member.member for member in members if member.status is Status.INFEASIBLE]:
        more = len(impossible) - _MOST_NAMED
        named = listed([*impossible[:_MOST_NAMED], f"{more:,} more"] if more > 0 else impossible)
        reason = Reason("members", f"{named} cannot be completed", {"members": impossible})
    return FamilyAnswer(status, members[0].goal, reason=reason, details={"members": members})


def _record(answer: Answer) -> Json:
    record = {"member": answer.member, "status": answer.status.value}
    record |= {key: value for key in _COLUMNS if (value := getattr(answer, key)) is not None}
    return record | {"reason": answer.reason and answer.reason.text, "seconds": answer.seconds}
