"""Reports, booklets, simulation and generation. The work itself is done in `analysis`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack, cast, overload

from ..analysis import generation, printing, reporting, simulation
from ..analysis.generation import Generated
from ..analysis.printing import Booklet, Design, Sources
from ..analysis.quotas import read_quotas
from ..analysis.reporting import SECONDS_FOR_A_ROW
from ..analysis.rows import Report
from ..analysis.simulation import Comparison, Simulation
from ..answers import Answer
from ..disk import write_atomically
from ..families import puzzle_or_family, puzzles_in
from ..files import Puzzle, PuzzleLike, Source, as_puzzle
from ..input import InputError
from ..input.settings import read_positive
from .building import bind_instructions, goal_for_building, left_out
from .options import (
    GameOptions,
    GenerateOptions,
    SimulateOptions,
    WorkOptions,
    documents,
    sort_options,
)


@documents(WorkOptions)
def report(
    paths: Sources,
    out: Source | None = None,
    *,
    mend: Source | None = None,
    force: bool = False,
    cluster: str | None = None,
    **options: Unpack[WorkOptions],
) -> Report:
    """Grade every puzzle, and flag those that are broken, alike or unfair.

    `paths` holds files, folders, shipped names, families or puzzles. A bad one costs only its own
    row. If the folder `out` is given, `index.html`, `report.json` and `report.csv` are written
    there, unless the work is stopped. The time limit is for each row, and is 60 s by default.
    `cluster` shares the work out over Dask: it is "local", or a scheduler's address.

    `mend` names a file for the one deck in `paths`, with every cure applied. It replaces an
    existing file only with `force`.
    """
    request = sort_options(options, WorkOptions)
    budget = request.budget(time_limit=SECONDS_FOR_A_ROW)
    loaded = puzzles_in(paths, request.reading)
    return reporting.full_report(loaded, out, budget, cluster, mend=mend, force=force)


@documents(WorkOptions)
def difficulty(puzzle: PuzzleLike, **options: Unpack[WorkOptions]) -> Report:
    """Grade one `puzzle` or family as `report` does, but write no files.

    Bad input raises `InputError`. The time limit is for each row, and is 60 s by default.
    """
    request = sort_options(options, WorkOptions)
    budget = request.budget(time_limit=SECONDS_FOR_A_ROW)
    named = puzzle_or_family(puzzle, request.reading)
    loaded = [named] if isinstance(named, Puzzle) else list(map(named.make, named.members))
    return reporting.full_report(loaded, None, budget, None)


@documents(WorkOptions)
def booklet(
    paths: Sources,
    out: Source,
    *,
    title: str | None = None,
    paper: str = "a4",
    pitch: float | None = None,
    hints: int | None = None,
    as_played: bool = False,
    cluster: str | None = None,
    **options: Unpack[WorkOptions],
) -> Booklet:
    """Print puzzles as the PDF `out`, from easy to hard, with the answers at the back.

    `paths` is as for `report`. `title` goes on the cover, and `paper` is "a4" or "letter". `pitch`
    prints at true size: it is the side of a cell in millimetres. The time limit is for grading
    each puzzle, and is 60 s by default. `cluster` is as for `report`. A mosaic is printed as its
    list of parts and pages to build from, and the time limit is for finding its best layout.

    `hints` adds a section that shows so many pieces of each answer. Puzzles are printed as they
    were set, with only their `given` pieces laid; `as_played` prints each position instead.
    """
    design, file = Design.read(title, paper, pitch, hints), Path(out)
    if file.suffix.lower() != ".pdf" or file.is_dir():
        cure = "Name a file that ends in .pdf."
        raise InputError(f"{str(file)!r} is not the name of a PDF", cure)
    bound, errors = graded_and_bound(
        paths, design, file, as_played=as_played, cluster=cluster, **options
    )
    if bound is None:
        return Booklet(None, errors=errors)
    write_atomically(file, bound.pdf)
    return Booklet(str(file), bound.pages, bound.puzzles, errors, bound.is_instructions)


def graded_and_bound(
    paths: Sources,
    design: Design,
    out: Path | None = None,
    *,
    as_played: bool = False,
    cluster: str | None = None,
    **options: Unpack[WorkOptions],
) -> tuple[printing.Bound | None, list[str]]:
    """A booklet in memory, unless it is stopped or empty, and the errors of what was left out.

    `out` is where the caller will save it. If that is not allowed, it is refused before the work.
    """
    request = sort_options(options, WorkOptions)
    budget = request.budget(time_limit=SECONDS_FOR_A_ROW)
    loaded = [printing.painted(it, request.reading) for it in puzzles_in(paths, request.reading)]
    reporting.outputs_for(loaded, [out])
    loaded = loaded if as_played else printing.unplayed(loaded)
    to_build = [item for item in loaded if isinstance(item, Puzzle) and goal_for_building(item)]
    others = [item for item in loaded if not goal_for_building(item)]
    if to_build and not any(isinstance(item, Puzzle) for item in others):
        bound, errors = bind_instructions(to_build, design, request.settings, budget)
        return bound, [str(item.error) for item in others if not isinstance(item, Puzzle)] + errors
    grades = reporting.graded(others, budget, cluster)
    bound, errors = printing.bind_report(grades, paths, design, budget)
    return bound, [*errors, *map(left_out, to_build)]


@overload
def simulate(  # type: ignore[overload-overlap]
    puzzle: PuzzleLike,
    games: int = ...,
    *,
    log: Source | None = ...,
    picture: Source | None = ...,
    cluster: str | None = ...,
    **options: Unpack[SimulateOptions],
) -> Simulation: ...
@overload
def simulate(
    puzzle: Sequence[PuzzleLike],
    games: int = ...,
    *,
    picture: Source | None = ...,
    cluster: str | None = ...,
    **options: Unpack[SimulateOptions],
) -> Comparison: ...
@documents(SimulateOptions, lambda game: (*game.options, *game.simulate_options))
def simulate(
    puzzle: PuzzleLike | Sequence[PuzzleLike],
    games: int = 100,
    *,
    log: Source | None = None,
    picture: Source | None = None,
    cluster: str | None = None,
    **options: Unpack[SimulateOptions],
) -> Simulation | Comparison:
    """Have computer players play so many `games` from the position `puzzle`, and sum them up.

    Given a list of positions, it plays each on the same seeds, and returns a `Comparison`.
    `log` names a file for every step, which `replay` checks, and `picture` one for the charts.
    `cluster` shares the work out over Dask: it is "local", or a scheduler's address.
    """
    request = sort_options(options, SimulateOptions, lambda game: game.simulate_options)
    if isinstance(puzzle, Sequence) and not isinstance(puzzle, str):
        if log is not None:
            raise InputError("a log holds the games of one file", "Give each file its own run.")
        puzzles = [as_puzzle(cast(PuzzleLike, each), request.reading) for each in puzzle]
        names = (str(each) if isinstance(each, str | Path) else "" for each in puzzle)
        named = list(zip(names, puzzles, strict=True))
        return simulation.compare_games(
            named, games, request.for_verb, request.budget(), cluster, picture=picture
        )
    loaded = as_puzzle(puzzle, request.reading)
    return simulation.play_games(
        loaded, games, request.for_verb, request.budget(), cluster, log=log, picture=picture
    )


def replay(log: Source) -> Answer:
    """Check every step in a `log` from `simulate`. The answer's `games` says how many are legal."""
    return simulation.check_log(log)


@documents(GenerateOptions, lambda game: (*game.options, *game.generate_options))
def generate(
    puzzle: PuzzleLike,
    number: int | None = None,
    out: Source | None = None,
    *,
    grade: str | Mapping[str, int] | None = None,
    title: str | None = None,
    paper: str = "a4",
    pitch: float | None = None,
    force: bool = False,
    **options: Unpack[GenerateOptions],
) -> Generated:
    """Make `number` positions like `puzzle`, and write them and `sheet.pdf` to the folder `out`.

    `grade` is one grade, such as "hard", or the number of each: `{"easy": 12, "hard": 6}`. `title`,
    `paper` and `pitch` are for the sheet, as in `booklet`. Positions that are in the folder
    already are replaced only with `force`.

    If `out` ends in `.toml`, or `kind` gives numbers as in "residence=12,school=12", it makes a
    whole City Blox deck in one file, fair at every level.
    """
    request = sort_options(options, GenerateOptions, lambda game: game.generate_options)
    design = Design.read(title, paper, pitch)
    if out is None:
        raise InputError("there is no folder to write to", "Give out.")
    if Path(out).suffix.lower() == ".toml" or "=" in str(request.for_verb.get("kind")):
        if grade is not None:
            raise InputError("a deck's cards are chosen to be fair, not by grade", "Leave it out.")
        source, size = as_puzzle(puzzle, request.reading), read_positive(number, "number")
        return generation.make_deck(
            source, size, request.for_verb, request.budget(), Path(out), design, force=force
        )
    quotas = read_quotas(number, grade)
    # An option such as `kind` applies to the source as well as to what is made.
    both = {
        name: it for name, it in request.for_verb.items() if name in GameOptions.__annotations__
    }
    source = as_puzzle(puzzle, request.reading | both)
    return generation.make_set(
        source, quotas, request.for_verb, request.budget(), Path(out), design, force=force
    )
