"""One question, asked of every member of a family."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from time import thread_time
from typing import Any

from ..answers import Answer, Budget, Json, Reason, Status, listed
from ..files import Puzzle
from ..protocol.family import Member
from .drawing import FamilyView, MemberView
from .naming import PuzzleFamily
from .records import member_records

Ask = Callable[[Puzzle, Budget], Answer]

_WORST_FIRST = (Status.INFEASIBLE, Status.UNKNOWN, Status.SOLVED, Status.OPTIMAL, Status.COUNTED)
_BATCHES_PER_THREAD = 16
_LARGEST_BATCH, _LARGEST_BATCH_FOR_A_CLUSTER = 32, 512
_MOST_NAMED = 5
_FREE_SECONDS = 0.2
"""Writing the answers out may run this far past the time limit."""


class FamilyAnswer(Answer):
    """The answer for a family. Its `members` are answers, each with its name in `member`."""

    @property
    def records(self) -> list[Json]:
        """A flat row for each member, all with the same keys. Layouts are left out."""
        return member_records(self.members)

    def to_json(self) -> Json:
        members = [
            member.to_json() if member._view else {"status": "unknown", **member.details}
            for member in self.members  # one that was never reached has no more to say
        ]
        return Answer.to_json(self.with_details(members=[])) | {"members": members}

    def _repr_png_(self) -> None:
        """No picture, so that a notebook shows the table of members."""

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


@dataclass
class _Writing:
    """An estimate of how long the answers so far will take to write out."""

    seconds: float = 0.0

    def add(self, batch: Sequence[Answer]) -> None:
        """Time how long the batch's last answer takes to write, and assume the same of the rest."""
        if batch:
            began = thread_time()
            with suppress(ValueError):  # a count too long for `str`
                json.dumps(batch[-1].to_json())
            self.seconds += (thread_time() - began) * len(batch)

    def time_left(self, budget: Budget) -> float:
        return budget.remaining - max(0.0, self.seconds - _FREE_SECONDS)


def ask_each(family: PuzzleFamily, ask: Ask, budget: Budget, cluster: str | None) -> FamilyAnswer:
    """Ask each member. One budget covers them all, and any that it misses are `unknown`."""
    from ..jobs import run_jobs  # a question about one puzzle need not load it

    members = family.members
    answers = [Answer(Status.UNKNOWN, details={"member": member.name}) for member in members]
    largest = _LARGEST_BATCH_FOR_A_CLUSTER if cluster else _LARGEST_BATCH
    size = max(1, min(largest, len(members) // (_BATCHES_PER_THREAD * budget.threads)))
    batches = [members[first : first + size] for first in range(0, len(members), size)]
    if cluster is None:
        budget = replace(budget, memory=budget.memory // min(budget.threads, len(batches)))
    writing, done = _Writing(), 0
    job = partial(_ask_batch, family.make, ask, writing)
    to_come = set(range(len(batches)))
    with closing(run_jobs(job, batches, budget, cluster)) as results:
        for batch, found in results:
            answers[batch * size : batch * size + len(found)] = found
            done += len(found)
            writing.add(found)
            budget.report(f"Answered {done:,} of {len(members):,}", done / len(members))
            if not found:  # time is up, so only the batches that began earlier can bring more
                to_come = {earlier for earlier in to_come if earlier < batch}
            to_come.discard(batch)
            if not to_come:
                break
    return replace(_summary(answers), seconds=round(budget.elapsed, 6), _view=FamilyView(family))


def _ask_batch(
    make: Callable[[Member], Puzzle],
    ask: Ask,
    writing: _Writing,
    members: Sequence[Member],
    budget: Budget,
) -> list[Answer]:
    answers = []
    for member in members:
        seconds = writing.time_left(budget)
        if seconds <= 0 or budget.is_stopped:
            break
        answer = ask(make(member), budget.share(seconds))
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
