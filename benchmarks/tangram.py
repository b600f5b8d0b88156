"""Tangrams, from a file's bytes to a checked answer: the shipped figures and seeded random ones.

Any arguments are folders of outlines and pictures, to be measured in place of those.
"""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import shapely

import tilewright
from tests.games.tangram.figures import outline_of, random_figure, tangram
from tilewright.files import shipped_puzzles
from tilewright.games.tangram.regions import region_of

from .harness import duration, print_table

RANDOM_FIGURES = 100
KINDS = {".toml": "outlines", ".svg": "SVGs", ".png": "pictures", ".jpg": "pictures"}

File = tuple[str, bytes]


def own_files() -> Iterator[tuple[str, File]]:
    for path in shipped_puzzles().values():
        if path.parent.name == "tangram":
            yield "shipped outlines", (path.name, path.read_bytes())
    for seed in range(RANDOM_FIGURES):
        figure = random_figure(random.Random(seed))
        yield "random outlines", ("a.toml", tilewright.dumps(tangram(outline_of(figure))).encode())


def files_in(folders: list[str]) -> Iterator[tuple[str, File]]:
    for folder in map(Path, folders):
        for path in sorted(folder.iterdir()):
            if path.suffix in KINDS:
                yield f"{folder.name}: {KINDS[path.suffix]}", (path.name, path.read_bytes())


def silhouettes() -> Iterator[File]:
    """None of them is a tangram."""
    lobes = shapely.MultiPoint([(-1, -1), (1, -1)]).buffer(2**0.5)
    heart = lobes.union(shapely.Polygon([(-2, 0), (0, -2), (2, 0), (0, 2)]))
    letter = shapely.LineString([(0, 4), (0, 0), (2, 3), (4, 0), (4, 4)]).buffer(0.5)
    worn_cat = region_of(tilewright.load("cat").position.figure).buffer(-0.15).buffer(0.15)
    for figure in (heart, letter, shapely.Point(0, 0).buffer(1), worn_cat):
        yield "a.toml", tilewright.dumps(tangram(outline_of(figure))).encode()


def _row(title: str, verb: Callable[..., tilewright.Answer], files: list[File]) -> list[object]:
    seconds, answers = [], []
    for name, content in [files[0], *files]:  # the first run imports, and is not counted
        started = time.process_time()
        answers.append(verb(tilewright.loads(content, name=name), threads=1))
        seconds.append(time.process_time() - started)
    del seconds[0], answers[0]
    covered = [answer.value for answer in answers if answer.value is not None]
    return [
        title,
        verb.__name__,
        f"{sum(answer.status.has_layout for answer in answers)} of {len(answers)}",
        duration(statistics.median(seconds)),
        duration(max(seconds)),
        f"{statistics.fmean(covered):.1%}" if covered else "",
    ]


def main(arguments: list[str]) -> None:
    groups = defaultdict(list)
    for title, file in files_in(arguments) if arguments else own_files():
        groups[title].append(file)
    jobs = [(title, tilewright.solve, files) for title, files in groups.items()]
    jobs.insert(0, ("heart, letter, disc, worn cat", tilewright.best, list(silhouettes())))
    print_table(
        "Tangrams: CPU time to read and answer, one thread",
        ["figures", "verb", "with a layout", "median", "slowest", "mean share covered"],
        (_row(*job) for job in jobs),
    )
