"""An answer, with the same keys in the library and in JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Protocol

Json = dict[str, Any]
"""Plain data, as it stands in a file or in `--json` output."""

PRIVATE_FIELDS = ("details", "_witness", "_view")
"""Those of an answer that are no keys of its JSON."""
_HEADLINES = ("goal", "value", "bound", "count", "distinct", "at_least")


class Status(StrEnum):
    SOLVED = "solved"
    OPTIMAL = "optimal"
    COUNTED = "counted"
    LEGAL = "legal"
    ILLEGAL = "illegal"
    INFEASIBLE = "infeasible"
    UNKNOWN = "unknown"

    @property
    def exit_code(self) -> int:
        return {Status.ILLEGAL: 1, Status.INFEASIBLE: 1, Status.UNKNOWN: 3}.get(self, 0)

    @property
    def has_layout(self) -> bool:
        return self in (Status.SOLVED, Status.OPTIMAL)


@dataclass(frozen=True)
class Reason:
    """Why a position is infeasible or illegal, with `data` that lets a reader check it."""

    kind: str
    text: str
    data: Json = field(default_factory=dict)

    def to_json(self) -> Json:
        return {"kind": self.kind, "text": self.text, **_plain(self.data)}


class Foul(Exception):  # noqa: N818 - the players' word
    """A rule checker found a broken rule."""

    def __init__(self, kind: str, text: str, /, **data: Any) -> None:
        super().__init__(kind, text)
        self.reason = Reason(kind, text, data)

    def __str__(self) -> str:
        return self.reason.text


class Shows(Protocol):
    """The position that an answer is to, which knows how to show it."""

    def scene(self, answer: Answer) -> Any: ...

    def text(self, answer: Answer) -> str: ...

    def png(self, answer: Answer) -> tuple[bytes, dict[str, int]]: ...

    def grid(self, answer: Answer) -> Any: ...


@dataclass(frozen=True)
class Answer:
    """The result of a verb.

    Every JSON key is an attribute. The keys below are `None` where they do not apply. Keys that
    belong to one verb or game (`move`, `rounds`) are kept in `details`, and read as attributes too.
    """

    status: Status
    goal: str | None = None
    value: float | None = None
    bound: float | None = None
    count: int | None = None
    distinct: int | None = None
    at_least: int | None = None
    placements: list[Json] | None = None
    reason: Reason | None = None
    engine: str | None = None
    method: str | None = None
    seconds: float | None = None
    details: Json = field(default_factory=dict)
    _witness: list[Json] | None = field(default=None, repr=False, compare=False)
    """For the rule checker only: the completion that a hinted move lies in."""
    _view: Shows | None = field(default=None, repr=False, compare=False)

    @property
    def grid(self) -> Any:
        """An integer array of the placement that covers each cell, or -1; None without a layout."""
        return self._view.grid(self) if self._view else None

    def __str__(self) -> str:
        return self._view.text(self) if self._view else repr(self)

    def __repr__(self) -> str:
        known = {key: getattr(self, key) for key in _HEADLINES if getattr(self, key) is not None}
        facts = [f"{key}={value!r}" for key, value in known.items()]
        if self.placements is not None:
            facts.append(f"{len(self.placements):,} placements")
        return f"<Answer: {', '.join([self.status, *facts])}>"

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        return self._view.png(self) if self._view else None

    def __getattr__(self, key: str) -> Any:
        try:
            return vars(self)["details"][key]
        except KeyError:
            raise AttributeError(f"this answer has no {key!r}") from None

    def with_details(self, **details: Any) -> Answer:
        return replace(self, details=self.details | details)

    def to_json(self) -> Json:
        """The answer as plain data, exactly as `--json` prints it."""
        keys = (item.name for item in fields(self) if item.name not in PRIVATE_FIELDS)
        common = {key: getattr(self, key) for key in keys if getattr(self, key) is not None}
        plain: Json = _plain(common | self.details)
        return plain


def _plain(value: Any) -> Any:
    if isinstance(value, Answer | Reason):
        return value.to_json()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, StrEnum) else value
