"""New positions, no two alike, as files and as a sheet to print."""

from collections.abc import Generator, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ..answers import Budget, Json, Status, off_the_clock
from ..disk import write_atomically
from ..files import Puzzle, Source
from ..files.saving import to_toml
from ..input import InputError
from ..input.settings import read_positive
from ..input.words import choose
from ..jobs import run_jobs
from ..protocol import AnyGame, Position
from ..protocol.analysis import GRADES, Grade, Made
from ..verbs import prepare, verified
from .support import check_folder, numbered, own_options, part_for, taken_from

MOST_POSITIONS = 10_000
SHEET = "sheet.pdf"

_FRUITLESS_ATTEMPTS = 5_000
_FRUITLESS_SECONDS = 120
"""With no new position for so many attempts or so long, there may be no more to find."""
_ATTEMPTS_AT_ONCE = 256


class NewPuzzle(NamedTuple):
    file: str
    name: str
    difficulty: float
    grade: Grade


@dataclass(frozen=True)
class Generated:
    status: Status
    """`solved`, or `unknown` if there are fewer than were asked for."""
    puzzles: Sequence[NewPuzzle]
    """The easiest first."""
    sheet: str | None

    def to_json(self) -> Json:
        puzzles = [puzzle._asdict() for puzzle in self.puzzles]
        return {"status": self.status.value, "puzzles": puzzles, "sheet": self.sheet}


def generate(
    puzzle: Puzzle | Source, number: int, out: Source, *, grade: str | None = None, **options: Any
) -> Generated:
    """Make `number` positions like this one, and write them and `sheet.pdf` to the folder `out`."""
    given = taken_from(options, lambda game: game.generate_options)
    number = read_positive(number, "number") or 1
    if number > MOST_POSITIONS:
        raise InputError(f"{number:,} is past the limit of {MOST_POSITIONS:,}", "Make fewer.")
    wanted = None if grade is None else choose(grade, GRADES, "grade")
    check_folder(Path(out))
    puzzle, budget = prepare(puzzle, options)
    game = puzzle.definition
    maker = part_for(puzzle, "generate", lambda analysis: analysis.generator)
    files = [
        Path(out, f"{maker.NOUN}-{n:0{len(str(max(number, 10)))}}.toml")
        for n in range(1, number + 1)
    ]
    with puzzle.document.blamed():
        if Path(puzzle.document.name).resolve() in (file.resolve() for file in files):
            raise InputError("a new position would replace this file", "Choose another folder.")
        given = own_options(given, game.generate_options, f"generate for {game.name}")
        found = _found(game, maker.prepare(puzzle.position, given), wanted, number, budget)
    found.sort(key=lambda made: made.difficulty)
    puzzles = [_saved(puzzle, made, file) for made, file in zip(found, files, strict=False)]
    status = Status.SOLVED if len(found) == number else Status.UNKNOWN
    if not found:
        return Generated(status, puzzles, None)
    budget.report("Drawing the sheet")
    write_atomically(Path(out, SHEET), _sheet(puzzle, found, puzzles))
    return Generated(status, puzzles, str(Path(out, SHEET)))


def _found(
    game: AnyGame, plan: Any, grade: Grade | None, number: int, budget: Budget
) -> list[Made[Position]]:
    kept: dict[Hashable, Made[Position]] = {}
    failures, patience = 0, budget.share(_FRUITLESS_SECONDS)
    with closing(_attempts(partial(_attempt, game, plan, grade), budget)) as attempts:
        for made in attempts:
            failures += 1
            if made is not None and made.identity not in kept:
                kept[made.identity] = made
                failures, patience = 0, budget.share(_FRUITLESS_SECONDS)
                budget.report(f"Made {len(kept):,} of {number:,}", len(kept) / number)
            if len(kept) == number or failures == _FRUITLESS_ATTEMPTS or patience.expired:
                break
    return list(kept.values())


def _attempts(job: Any, budget: Budget) -> Generator[Made[Position] | None, None, None]:
    """In the order of their seeds, so that the number of threads makes no difference."""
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


def _saved(source: Puzzle, made: Made[Position], file: Path) -> NewPuzzle:
    game = source.definition
    grade = game.analysis.scale.grade(made.difficulty)
    about = f"Made by Tilewright from {source.name}. Grade: {grade}."
    position = replace(made.position, name=file.stem, about=about)
    if rename := game.analysis.rename:
        position = rename(position, file.stem)
    write_atomically(file, to_toml(game.file.write(position)))
    return NewPuzzle(str(file), file.stem, made.difficulty, grade)


def _sheet(source: Puzzle, found: Sequence[Made[Position]], puzzles: Sequence[NewPuzzle]) -> bytes:
    with off_the_clock():
        from ..render.sheets import Item, Section, sheet_bytes

    scenes = source.definition.scene
    fronts, answers = [], []
    for made, puzzle in zip(found, puzzles, strict=True):
        front = made.front or scenes.draw(made.position, None)
        fronts.append(Item(f"{puzzle.name} · {puzzle.grade}", front, made.pitch))
        answers.append(Item(puzzle.name, scenes.draw(made.position, made.answer)))
    if found[0].pitch is None:
        fronts.insert(0, Item("The pieces", scenes.draw_pieces(source.position)))
    answer_pages = Section(f"{source.name}: answers", answers, columns=3)
    return sheet_bytes([Section(source.name, fronts), answer_pages])
