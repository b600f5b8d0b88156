"""An answer, with the same keys in the library and in JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Protocol, TypedDict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Json = dict[str, Any]
"""Plain data, as it stands in a file or in `--json` output."""

MaybeNone = Any
"""Marks a key that is None unless the status promises it, as typeshed does for `Match.group`.

With `Reason | MaybeNone`, a type checker checks each use as a `Reason`, but demands no None test.
"""

PRIVATE_FIELDS = ("details", "_witness", "_view")
"""The fields of an `Answer` that are not keys of its JSON."""
_HEADLINES = ("goal", "value", "bound", "count", "distinct", "at_least")


class Status(StrEnum):
    """An answer's verdict. `optimal`, `counted` and `infeasible` are proved."""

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


class Placement(TypedDict, total=False):
    """One piece laid, in the form that a file gives it. Each game uses some of these keys."""

    piece: str
    cells: list[list[int]]
    """The `[row, column]` of each whole cell, with the layer first in a solid."""
    halves: list[list[int | str]]
    """The `[row, column, corner]` of each half-square."""
    given: bool
    vertices: list[list[float]]  # tangram
    # City Blox
    card: str
    level: int
    # Mosaics and Tangram City
    colour: str
    skip: bool
    # Cities
    at: list[int]
    turns: int
    building: str
    feature: str
    space: list[int]
    height: int


class AnswerView(Protocol):
    """Shows an answer on the position that it answers."""

    def scene(self, answer: Answer) -> Any: ...

    def text(self, answer: Answer) -> str: ...

    def png(self, answer: Answer) -> tuple[bytes, dict[str, int]]: ...

    def grid(self, answer: Answer) -> Any: ...


class _Details:
    """The keys that only some verbs and games give, declared for editors and type checkers.

    Their values are in `Answer.details`. A test holds this list to each game's own `Details`.
    """

    complete: bool
    move: Placement | MaybeNone
    remove: list[Placement]
    alternatives: list[Json]
    rectangle: list[int]
    games: int  # from `replay`
    # From `review`, which gives `steps` too
    start: Json
    lost: int | None
    lost_at_most: int | None
    spoilt_at: int | None
    proved: bool
    # Families
    member: str
    members: list[Answer]
    # Tilings and tangram
    by_pieces: list[Json]
    letters_from: list[str]
    parts: list[Json]
    rung: str
    why: str
    closest: float
    error: float
    exact: bool
    # City Blox
    cards: dict[str, Answer]
    flat: int | None
    flat_only: bool
    stacked: bool | None
    in_turn: bool | None
    together: None
    reserve: dict[str, int]
    last_in_pile: list[str]
    # Tangram City
    rounds: list[int]
    red: int
    green: int
    planning: int
    balance: int
    next: Json | MaybeNone
    estimate: float
    # Cities
    lines: list[Json]
    achievement_points: int
    offer: int | None
    offers: list[Json]
    placing: list[Placement]
    expected: float
    margin: float
    assumes: Json
    ignored_offers: int
    over: bool
    # Blue Moon City and Cathood, where `move` is the first of the `steps` and no placement
    steps: list[Json]
    summary: str
    wins: bool
    at: str
    crystals: int
    contributions: int
    offerings: int
    cards_spent: int
    finished: bool
    gains: dict[str, int]
    others: dict[str, dict[str, int]]
    offering: Json
    cat: list[int]
    bought: int
    purchases: list[Json]
    resources: dict[str, int]
    flags: list[Json]

    if TYPE_CHECKING:

        @property
        def records(self) -> list[Json]:
            """In a family's answer, a flat row for each member."""


@dataclass(frozen=True)
class Answer(_Details):
    """The result of a verb.

    Every key of its JSON is an attribute. The common keys, which are listed here, are `None` where
    they do not apply. A key that belongs to one verb or game, such as `move`, is there only if the
    answer has it; `details` holds those.
    """

    status: Status
    goal: str | None = None
    value: float | None = None
    bound: float | None = None
    """From `best`: a proven limit on the `value` of any layout."""
    count: int | None = None
    distinct: int | None = None
    at_least: int | None = None
    """In place of `count`, if the count stopped early."""
    placements: list[Placement] | MaybeNone = None
    reason: Reason | MaybeNone = None
    engine: str | None = None
    method: str | None = None
    seconds: float | None = None
    details: Json = field(default_factory=dict)
    _witness: Sequence[Mapping[str, Any]] | None = field(default=None, repr=False, compare=False)
    """For the rule checker only: the completion that a hinted move lies in."""
    _view: AnswerView | None = field(default=None, repr=False, compare=False)

    @property
    def grid(self) -> NDArray[np.integer] | MaybeNone:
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

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.details]

    if not TYPE_CHECKING:  # hidden, so that a misspelt key is a type error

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
