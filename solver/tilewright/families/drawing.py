"""A family's answer as a table, and as a gallery."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from time import perf_counter
from typing import Any, NamedTuple

from ..answers import Answer, Json, Status, listed, off_the_clock, plural
from ..files import Puzzle
from ..files.showing import png_of, text_of
from ..protocol.family import Member
from ..scene import Scene, Table
from .naming import PuzzleFamily
from .records import member_records

_MOST_ROWS = 400
"""Enough for every day of a year."""
_MOST_IN_A_GALLERY = 100
_SHARE_FOR_A_GALLERY = 0.4
"""The part of a time limit that drawing the gallery may take."""
_FEWEST_IN_A_GALLERY = 4
_LEFT_OUT = ("goal", "seconds")


class FamilyView(NamedTuple):
    family: PuzzleFamily

    def scene(self, answer: Answer) -> Scene:
        return gallery_of(self.family, answer)

    def text(self, answer: Answer) -> str:
        return text_of(table_of(self.family, answer))

    def png(self, answer: Answer) -> tuple[bytes, dict[str, int]]:
        return png_of(self.scene(answer))

    def grid(self, answer: Answer) -> None:
        return None


class MemberView(NamedTuple):
    """Shows a member's answer. It remakes the position, as keeping them all would fill memory."""

    make: Callable[[Member], Puzzle]
    member: Member

    def scene(self, answer: Answer) -> Scene:
        return self.make(self.member).view.scene(answer)

    def text(self, answer: Answer) -> str:
        return text_of(self.scene(answer))

    def png(self, answer: Answer) -> tuple[bytes, dict[str, int]]:
        return png_of(self.scene(answer))

    def grid(self, answer: Answer) -> Any:
        return self.make(self.member).view.grid(answer)


def table_of(family: PuzzleFamily, answer: Answer) -> Scene:
    """A row for each member. If there are too many to show, the infeasible ones come first."""
    members, notes = answer.members, [_tally(answer)]
    if len(members) > _MOST_ROWS:
        members = sorted(members, key=lambda member: member.status != "infeasible")[:_MOST_ROWS]
        notes.append(f"The table shows {_MOST_ROWS} of them. --csv and --json give all.")
    records = member_records(members)
    keys = [
        key
        for key in records[0]
        if key not in _LEFT_OUT and any(record[key] is not None for record in records)
    ]
    rows = tuple(tuple(_text(record, key) for key in keys) for record in records)
    headings = tuple(key.replace("_", " ") for key in keys)
    return Scene(family.name, table=Table(headings, rows), notes=tuple(notes))


def plan_gallery(family: PuzzleFamily, time_limit: float) -> tuple[int, float]:
    """How many members a picture can show within the limit, and the seconds to keep back for it."""
    most = min(len(family.members), _MOST_IN_A_GALLERY)
    if not time_limit > 0 or most <= _FEWEST_IN_A_GALLERY:
        return most, 0.0
    ends = replace(family, members=[family.members[0], family.members[most - 1]])
    trial = gallery_of(
        ends, Answer(Status.UNKNOWN, details={"members": [Answer(Status.UNKNOWN)] * 2})
    )
    with off_the_clock():
        png_of(Scene(family.name))  # loads matplotlib and its fonts
    began = perf_counter()
    png_of(trial)
    each, allowed = (perf_counter() - began) / 2, _SHARE_FOR_A_GALLERY * time_limit
    shown = max(_FEWEST_IN_A_GALLERY, int(min(most, allowed / each)))
    return shown, min((shown + 2) * each, allowed)


def gallery_of(family: PuzzleFamily, answer: Answer, most: int = _MOST_IN_A_GALLERY) -> Scene:
    """The first few members side by side, each with its answer."""
    shown = zip(family.members[:most], answer.members, strict=False)
    puzzles = [(family.make(member), found) for member, found in shown]
    scenes = [puzzle.definition.scene.draw(puzzle.position, found) for puzzle, found in puzzles]
    panels = tuple(
        replace(panel, title=f"{puzzle.name} {panel.title}".rstrip(), caption=caption, rulers=None)
        for (puzzle, found), scene in zip(puzzles, scenes, strict=True)
        for caption in ["" if found.status.has_layout else _verdict(found)]
        for panel in scene.panels
    )
    notes = [_tally(answer)]
    if len(puzzles) < len(family.members):
        notes.append(f"The first {len(puzzles)} are shown.")
    legend = tuple(dict.fromkeys(entry for scene in scenes for entry in scene.legend))
    return Scene(family.name, panels, legend=legend, notes=tuple(notes))


def _verdict(answer: Answer) -> str:
    return answer.status.value if answer.count is None else plural(answer.count, "solution")


def _tally(answer: Answer) -> str:
    statuses = Counter(member.status for member in answer.members)
    parts = listed(f"{number:,} {status}" for status, number in statuses.items())
    return f"{plural(len(answer.members), 'member')}: {parts}."


def _text(record: Json, key: str) -> str:
    match record[key]:
        case None:
            return ""
        case int() as number:
            return f"{Decimal(number):,}"
        case float() as number:
            return f"{number:,g}"
        case text:
            return str(text)
