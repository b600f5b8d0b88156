"""New positions, no two alike, as files and as a booklet."""

import math
from collections.abc import Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, cycle
from pathlib import Path
from typing import Any, NamedTuple

from ..answers import Budget, Json, Status, listed, plural
from ..checking import verified
from ..files import Outputs, Puzzle
from ..files.saving import to_toml
from ..grading import Grade
from ..input import InputError
from ..jobs import Job, run_jobs
from ..protocol import AnyGame, Position
from ..protocol.analysis import Made
from .printing import Design, Sheet, as_title, bind, chapter_of
from .support import numbered, own_options, part_for

SHEET, DECK = "sheet.pdf", "deck.toml"

_FRUITLESS_ATTEMPTS = 5_000
_FRUITLESS_SECONDS = 120
"""With no new position for so many attempts or so long, there may be no more to find."""
_ATTEMPTS_AT_ONCE = 256
_SEEDS_FOR_A_GRADE = 10**9
_MOST_NAMED = 3


class NewPuzzle(NamedTuple):
    """A position that `generate` wrote."""

    file: str
    name: str
    difficulty: float
    grade: Grade


@dataclass(frozen=True)
class Generated:
    """The result of `generate`."""

    status: Status
    """`solved`, or `unknown` if there are fewer than were asked for."""
    puzzles: Sequence[NewPuzzle]
    """The easiest first."""
    sheet: str | None
    notices: Sequence[str] = ()
    """What fell short, what was replaced, and what else the folder holds."""

    def to_json(self) -> Json:
        puzzles = [puzzle._asdict() for puzzle in self.puzzles]
        return {"status": self.status.value, "puzzles": puzzles, "sheet": self.sheet}


def make_set(
    puzzle: Puzzle,
    quotas: Mapping[Grade | None, int],
    given: Json,
    budget: Budget,
    folder: Path,
    design: Design,
    *,
    force: bool,
) -> Generated:
    """Make positions like `puzzle`, and write them. `given` holds the game's own options."""
    game, total = puzzle.definition, sum(quotas.values())
    maker = part_for(puzzle, "generate", lambda analysis: analysis.generator)
    files = [
        folder / f"{maker.NOUN}-{n:0{len(str(max(total, 10)))}}.toml" for n in range(1, total + 1)
    ]
    outputs = Outputs(positions=files, others=[folder / SHEET], inputs=puzzle.files, force=force)
    found: list[Made[Position]] = []
    with puzzle.document.blamed():
        given = own_options(given, game.generate_options, f"generate for {game.name}")
        for made in _new(game, maker.prepare(puzzle.position, given), quotas, budget):
            if not found and design.pitch:  # refuse one that is too large now, not at the end
                chapter_of([_sheet(puzzle, made, files[0])], design, budget)
            found.append(made)
            budget.report(f"Made {len(found):,} of {total:,}", len(found) / total)
    found.sort(key=lambda made: made.difficulty)
    sheets = list(map(partial(_sheet, puzzle), found, files))
    notices = list(_shortfalls(sheets, quotas))
    status = Status.SOLVED if len(sheets) == total else Status.UNKNOWN
    if not sheets:
        return Generated(status, [], None, notices)
    if budget.is_stopped and any(path.exists() for path in (*files, folder / SHEET)):
        kept = f"Stopped. Nothing was written, so that the earlier set in {folder} stays whole."
        return Generated(Status.UNKNOWN, [], None, [kept])
    design = design._replace(title=design.title or as_title(puzzle.name))
    unhurried = replace(budget, stops=(), time_limit=math.inf)
    notices += _save(outputs, folder, sheets, design, unhurried)
    return Generated(status, _listed(sheets), str(folder / SHEET), notices)


def make_deck(
    puzzle: Puzzle,
    number: int | None,
    given: Json,
    budget: Budget,
    out: Path,
    design: Design,
    *,
    force: bool,
) -> Generated:
    """Make a deck like `puzzle`. `out` is its file, beside which the sheet goes, or a folder."""
    game, make = puzzle.definition, puzzle.definition.analysis.make_deck
    if make is None:
        raise InputError(f"{game.name} has no decks to make", "Name a folder to write to.")
    is_file = out.suffix.lower() == ".toml"
    file, sheet = (out, out.with_suffix(".pdf")) if is_file else (out / DECK, out / SHEET)
    outputs = Outputs(positions=[file, sheet], inputs=puzzle.files, force=force)
    with puzzle.document.blamed():
        given = own_options(given, game.generate_options, f"generate for {game.name}")
        deck, cards, shortfalls = make(puzzle.position, number, given, budget)
    if deck is None:
        return Generated(Status.UNKNOWN, [], None, shortfalls)
    if budget.is_stopped and file.exists():
        return Generated(Status.UNKNOWN, [], None, [f"Stopped. {file} is left as it was."])
    sheets = []
    for name, made in sorted(cards.items(), key=lambda card: card[1].difficulty):
        answer = verified(game, made.position, made.question, made.answer)
        sheets.append(Sheet(game, made.position, str(file), name, made.difficulty, answer))
    deck = replace(deck, name=file.stem, about=f"Made by Tilewright from {puzzle.name}.")
    design = design._replace(title=design.title or as_title(file.stem))
    bound = bind(sheets, design, replace(budget, stops=(), time_limit=math.inf))
    assert bound  # nothing can stop it
    outputs.write({file: to_toml(game.file.write(deck)), sheet: bound.pdf})
    status = Status.UNKNOWN if shortfalls else Status.SOLVED
    return Generated(status, _listed(sheets), str(sheet), shortfalls)


def _listed(sheets: Sequence[Sheet]) -> list[NewPuzzle]:
    return [NewPuzzle(s.file, s.name, s.difficulty or 0.0, s.grade) for s in sheets if s.grade]


def _new(
    game: AnyGame, plan: Any, quotas: Mapping[Grade | None, int], budget: Budget
) -> Generator[Made[Position], None, None]:
    """New positions, no two of which a report would call alike.

    The grades take an attempt each in turn, so that one out of reach does not starve the others.
    """
    seen: set[Hashable] = set()
    wanted, grades = dict(quotas), list(quotas)
    failures, fruitless_seconds = dict.fromkeys(grades, 0), dict.fromkeys(grades, 0.0)

    def job(number: int, share: Budget) -> Made[Position] | None:
        tried, turn = divmod(number, len(grades))
        if grades[turn] not in wanted:
            return None
        return _attempt(game, plan, grades[turn], turn * _SEEDS_FOR_A_GRADE + tried, share)

    with closing(_in_order(job, budget)) as attempts:
        began = budget.elapsed
        for grade, made in zip(cycle(grades), attempts):
            if grade not in wanted:
                continue
            failures[grade] += 1
            fruitless_seconds[grade] += budget.elapsed - began
            if made and seen.isdisjoint(marks := _marks(made)):
                seen.update(marks)
                failures[grade], fruitless_seconds[grade] = 0, 0.0
                wanted[grade] -= 1
                yield made
            if (
                not wanted[grade]
                or failures[grade] == _FRUITLESS_ATTEMPTS
                or fruitless_seconds[grade] >= _FRUITLESS_SECONDS
            ):
                del wanted[grade]
            if not wanted or budget.expired:
                return
            began = budget.elapsed


def _marks(made: Made[Position]) -> list[Hashable]:
    return [("is", made.identity), *(("is like", each) for each in made.likenesses)]


def _in_order(
    job: Job[int, Made[Position] | None], budget: Budget
) -> Generator[Made[Position] | None, None, None]:
    """Attempts in the order of their numbers, so that the number of threads changes nothing."""
    for first in count(0, _ATTEMPTS_AT_ONCE):
        early: dict[int, Made[Position] | None] = {}
        due = 0
        for index, made in run_jobs(job, range(first, first + _ATTEMPTS_AT_ONCE), budget):
            early[index] = made
            while due in early:
                yield early.pop(due)
                due += 1


def _attempt(
    game: AnyGame, plan: Any, grade: Grade | None, seed: int, budget: Budget
) -> Made[Position] | None:
    if budget.expired:
        return None
    budget = numbered(budget, seed).share(_FRUITLESS_SECONDS)
    assert game.analysis.generator
    made = game.analysis.generator.make(plan, grade, budget)
    if made is None or grade not in (None, game.analysis.scale.grade(made.difficulty)):
        return None
    verified(game, made.position, made.question, made.answer)
    return made


def _sheet(source: Puzzle, made: Made[Position], file: Path) -> Sheet:
    game = source.definition
    grade = game.analysis.scale.grade(made.difficulty)
    about = f"Made by Tilewright from {source.name}. Grade: {grade}."
    position, answer = replace(made.position, name=file.stem, about=about), made.answer
    if rename := game.analysis.rename:
        position, answer = rename(position, answer, file.stem)
    return Sheet(game, position, str(file), file.stem, made.difficulty, answer, made.front)


def _shortfalls(sheets: Sequence[Sheet], quotas: Mapping[Grade | None, int]) -> Iterator[str]:
    for grade, wanted in quotas.items():
        if (made := sum(grade in (None, sheet.grade) for sheet in sheets)) < wanted:
            shortfall = f"Made only {made:,} of {wanted:,} {grade or ''}".strip()
            yield f"{shortfall}: the time ran out, or no more could be found."


def _save(
    outputs: Outputs, folder: Path, sheets: Sequence[Sheet], design: Design, budget: Budget
) -> list[str]:
    """Write the positions and their sheet. Returns notices about the folder's earlier files."""
    bound = bind(sheets, design, budget)
    assert bound  # nothing can stop it
    contents: dict[str, str | bytes] = {
        Path(sheet.file).name: to_toml(sheet.game.file.write(sheet.position)) for sheet in sheets
    }
    contents[SHEET] = bound.pdf
    before = sorted(path.name for path in folder.glob("[!.]*"))
    outputs.write({folder / name: content for name, content in contents.items()})
    notices = []
    if replaced := [name for name in before if name in contents]:
        notices.append(f"Replaced {_named(replaced)} in {folder}.")
    if others := [name for name in before if name not in contents]:
        notices.append(f"{folder} also holds what this run did not write: {_named(others)}.")
    return notices


def _named(files: Sequence[str]) -> str:
    more = len(files) - _MOST_NAMED
    return listed([*files[:_MOST_NAMED], plural(more, "other file")] if more > 1 else files)
