"""Reading and solving tangram pictures. An argument gives another number than 6 of each style."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
from PIL import Image

import tilewright
from tests.games.tangram import pictures
from tilewright.games.tangram.regions import region_of

from .harness import duration, peak_memory, print_table, timed

PHONE = (3024, 4032)


def main(arguments: list[str]) -> None:
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        print_table(
            "Pictures, on one thread (targets: 0.5 s; 12 megapixels 2 s; a page 10 s; 500 MB)",
            ("pictures", "right", "median", "median CPU", "most CPU", "added memory"),
            _rows(Path(scratch), int(arguments[0]) if arguments else 6),
        )


def _rows(folder: Path, number: int) -> Iterator[tuple]:
    chance = random.Random(2)

    def drawn(draw, count: int = 1) -> tuple[Path, list]:
        layouts = [pictures.any_layout(chance) for _ in range(count)]
        content, name = pictures.as_file(draw(layouts), chance)
        (file := folder / f"{chance.getrandbits(32)}-{name}").write_bytes(content)
        return file, layouts

    def phone(layouts: list) -> Image.Image:
        return pictures.card(layouts[0], chance).resize(PHONE)

    _solved(drawn(lambda layouts: pictures.gaps(layouts[0], chance))[0])  # loads the libraries
    for style in pictures.STYLES:
        cases = [drawn(lambda it, style=style: style(it[0], chance)) for _ in range(number)]
        yield _row(style.__name__.replace("_", " "), cases)
    yield _row("a card, at 12 megapixels", [drawn(phone) for _ in range(2)])
    yield _row("a page of twelve", [drawn(pictures.worksheet, 12)])


def _solved(file: Path) -> list:
    """Each figure's puzzle, or None where it has no layout."""
    puzzles = [figure.puzzle for figure in tilewright.import_figures(file).figures]
    return [
        it if it and tilewright.solve(it, threads=1).status == "solved" else None for it in puzzles
    ]


def _row(name: str, cases: list[tuple[Path, list]]) -> tuple:
    def measured(file: Path) -> tuple[float, float, list]:
        started = time.process_time()
        seconds, puzzles = timed(lambda: _solved(file))
        return seconds, time.process_time() - started, puzzles

    memory, results = peak_memory(lambda: [measured(file) for file, _ in cases])
    seconds, cpu, found = zip(*results, strict=True)
    right = sum(
        pictures.likeness(pictures.joined(pieces), region_of(puzzle.position.figure)) > 0.95
        for (_, layouts), puzzles in zip(cases, found, strict=True)
        for pieces, puzzle in zip(layouts, puzzles, strict=False)
        if puzzle
    )
    return (
        name,
        f"{right} of {sum(len(layouts) for _, layouts in cases)}",
        duration(statistics.median(seconds)),
        duration(statistics.median(cpu)),
        duration(max(cpu)),
        memory,
    )
