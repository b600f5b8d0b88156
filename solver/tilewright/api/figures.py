"""A tangram file for each figure in some pictures."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from threading import Event

from ..answers import Budget, Json, Progress, printable
from ..files import Outputs, Puzzle, Source
from ..files.loading import load
from ..files.pages import PageError
from ..files.saving import text_for
from ..input import InputError
from ..input.errors import in_file
from ..input.pictures import PHOTOGRAPHS
from ..input.stopping import ReadingStoppedError, reading_within
from ..render.formats import picture_format
from ..scene import Scene
from .importing import files_named

_PICTURES = (*PHOTOGRAPHS, ".svg")
_MOST_SHOWN = 60
_NO_LAYOUT = "no layout was found"


@dataclass(frozen=True)
class ImportedFigure:
    """A figure, or why a picture gave none. The keys of its JSON are all but `puzzle`."""

    name: str
    """Its file is this with `.toml`."""
    file: str
    """The picture that it was read from."""
    error: str | None = None
    doubts: Sequence[str] = ()
    puzzle: Puzzle | None = field(default=None, repr=False)

    def to_json(self) -> Json:
        outcome = {"error": self.error} if self.error else {"doubts": list(self.doubts)}
        return {"name": self.name, "file": self.file, **outcome}


@dataclass(frozen=True)
class ImportedFigures:
    """The result of `import_figures`. It has no figures if the work was stopped."""

    figures: Sequence[ImportedFigure]

    def to_json(self) -> Json:
        return {"figures": [figure.to_json() for figure in self.figures]}


def import_figures(
    paths: Source | Iterable[Source],
    out: Source | None = None,
    *,
    force: bool = False,
    picture: Source | None = None,
    stop: Event | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> ImportedFigures:
    """Read every tangram figure in the pictures and folders in `paths`, in reading order.

    A picture that cannot be read gives a figure with an `error`, and the others are still read.
    A file for each figure is written to the folder `out`, if that is given; files there are
    replaced only with `force`. `picture` names a sheet that shows what was read over each source.
    `stop` and `progress` are as for `solve`.
    """
    if out is not None and (Path(out).is_file() or Path(out).suffix.lower() == ".toml"):
        with in_file(os.fspath(out)):
            raise InputError("each figure is written to a file of its own", "Name a folder.")
    files = files_named(paths, picture, _PICTURES)
    Outputs(others=[picture], inputs=files)
    figures: list[ImportedFigure] = []
    sources = []
    for done, path in enumerate(files):
        if progress:
            progress(Progress("Reading figures", done / len(files)))
        try:
            with reading_within(Budget(stops=(stop,) if stop else ())):
                puzzles = _puzzles_in(path)
        except ReadingStoppedError:
            return ImportedFigures(())
        except InputError as error:
            figures.append(ImportedFigure(printable(path.stem), str(path), str(error)))
            sources += [error.seen] if isinstance(error, PageError) else []
        else:
            sources.append(puzzles[0].seen)
            for puzzle in puzzles:
                name = _unused(puzzle.name, figures)
                figures.append(ImportedFigure(name, str(path), None, _doubts(puzzle), puzzle))
        if stop and stop.is_set():
            return ImportedFigures(())
    contents: dict[Path, str | bytes] = {
        Path(out, f"{figure.name}.toml"): text_for(figure.puzzle, Path(out))
        for figure in figures
        if figure.puzzle and out is not None
    }
    outputs = Outputs(positions=contents, others=[picture], inputs=files, force=force)
    if picture is not None:
        notes = [it.error or f"Check {it.name}: {it.doubts[0]}." for it in figures if _is_off(it)]
        sheet = Scene("What was read", notes=tuple(notes), sources=tuple(sources[:_MOST_SHOWN]))
        contents[Path(picture)] = _drawn(sheet, Path(picture))
    outputs.write(contents)
    return ImportedFigures(figures)


def _drawn(sheet: Scene, path: Path) -> bytes:
    from ..render.contact_sheet import TITLE
    from ..render.picture import picture_bytes

    return picture_bytes(sheet, picture_format(path), TITLE)


def _puzzles_in(path: Path) -> list[Puzzle]:
    if path.suffix.lower() not in _PICTURES or path.is_dir():
        with in_file(str(path)):
            raise InputError("there is no picture here", "Name a PNG, a JPEG or an SVG.")
    try:
        return [load(path)]
    except PageError as error:
        if not error.puzzles:
            raise
        return list(error.puzzles)


def _unused(name: str, figures: Iterable[ImportedFigure]) -> str:
    taken = {figure.name.casefold() for figure in figures if figure.puzzle}
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def _doubts(puzzle: Puzzle) -> list[str]:
    """Only a figure that has no layout is stored as it was traced, with a tolerance for that."""
    tables = puzzle.document.tables
    if "doubt" in tables:
        return [f"{_NO_LAYOUT}, and {tables['doubt']}"]
    return [_NO_LAYOUT] if "tolerance" in tables else []


def _is_off(figure: ImportedFigure) -> bool:
    return bool(figure.error or figure.doubts)
