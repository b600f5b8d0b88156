"""The time limit for reading a picture, which is the one kind of input that can take seconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..answers import Answer, Budget, Reason, Status

_BUDGET: ContextVar[Budget | None] = ContextVar("budget", default=None)


class ReadingStoppedError(Exception):
    """The reading was cut short. What it had found may be the wrong figure, so none is kept."""

    text = "the work was stopped, or ran out of time, before the picture was read"

    def answer(self) -> Answer:
        return Answer(Status.UNKNOWN, reason=Reason("reading", self.text))


@contextmanager
def reading_within(budget: Budget) -> Iterator[None]:
    """Any picture that this thread reads meanwhile keeps to the budget."""
    token = _BUDGET.set(budget)
    try:
        yield
    finally:
        _BUDGET.reset(token)


def reading_budget() -> Budget:
    return _BUDGET.get() or Budget()


def stop_if_expired() -> None:
    """A reader calls this between short steps."""
    if reading_budget().expired:
        raise ReadingStoppedError
