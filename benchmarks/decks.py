"""City Blox decks: reports, games and generation, on one thread and warm, in CPU time.

| argument | does |
| --- | --- |
| none | reports on `town` at each level |
| a path to a `tilewright` command | sets that command's reports beside this one's, in wall time |
| `wins` | how well difficulty follows wins, on decks that the score was not fitted to |
| `scale` | reports on 12 generated cards and on 120 |
| `generate` | makes a deck, and plays it at each level on another seed |
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from statistics import correlation
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import tilewright
from tilewright.analysis.reporting import graded
from tilewright.answers import Budget, available_cores

from .harness import duration, print_table, timed

_LEVELS = ("1", "2", "2B")
_KINDS = ("residence", "school", "supermarket")
_UNSEEN_SEEDS = (101, 102)


def main(arguments: list[str]) -> None:
    with TemporaryDirectory() as folder:
        out = Path(folder)
        for level in ("1", "2B"):
            tilewright.report("town", out, card=["hut", "mall"], level=level, threads=1)
        if "scale" in arguments:
            print_table("Reports on larger decks", ("cards", "CPU time", "for each"), _scale(out))
        elif "generate" in arguments:
            headings = ("level", "strict", "holders win, of 6,000 games", "CPU time to generate")
            print_table("A generated deck of 36 cards", headings, _generated(out))
        elif "wins" in arguments:
            headings = ("deck's seed", "level", *(f"{kind}s" for kind in _KINDS))
            print_table("Spearman's coefficient of difficulty and wins", headings, _wins(out))
        elif arguments:
            headings = ("level", "threads", "this", "the other", "ratio")
            print_table("`report town`, as a command", headings, _beside(arguments[0], out))
        else:
            print_table("Reports on `town`", ("level", "CPU time"), _reports(out))


def _cpu(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def _reports(out: Path) -> Iterator[list[object]]:
    for level in _LEVELS:
        seconds, _ = _cpu(partial(tilewright.report, "town", out, level=level, threads=1))
        yield [level, duration(seconds)]


def _loose_deck(each: int, seed: int, out: Path) -> tilewright.Puzzle:
    """So many new cards of each kind, which are sound but not chosen to be fair."""
    town, cards = tilewright.load("town"), []
    for kind in _KINDS:
        made = tilewright.generate(town, each, out, kind=kind, seed=seed, threads=1, force=True)
        own = (tilewright.load(new.file).position.cards[0] for new in made.puzzles)
        cards += [replace(card, name=f"{kind} {number}") for number, card in enumerate(own)]
    return replace(town, position=replace(town.position, cards=tuple(cards)))


def _wins(out: Path) -> Iterator[list[object]]:
    """The rows of a report, without its cures, which would take most of the time."""
    for seed in _UNSEEN_SEEDS:
        deck = _loose_deck(12, seed, out)
        for level in _LEVELS:
            at_level = replace(deck, position=replace(deck.position, level=level))
            rows = graded([at_level], Budget(), with_surveys=True).puzzles
            kinds = ([row for row in rows if row.measured.group == it] for it in _KINDS)
            yield [seed, level, *(f"{_spearman(own):.2f}" for own in kinds)]


def _spearman(rows: list[tilewright.ReportRow]) -> float:
    pairs = np.array([(row.difficulty, row.measures["win_share"]["mean"]) for row in rows])
    ranks = (pairs[:, None] > pairs).sum(axis=1) + (pairs[:, None] == pairs).sum(axis=1) / 2
    return correlation(*ranks.T.tolist())


def _beside(other: str, out: Path) -> Iterator[list[object]]:
    """The best of a few runs each, in turn. Both keep their Python bytecode, as installs do."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(out / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def seconds(*command: str) -> float:
        run = partial(subprocess.run, env=environment, check=True, capture_output=True)
        return timed(partial(run, [*command, "--out", str(out)]))[0]

    commands = (sys.executable, "-m", "tilewright"), (other,)
    for (level, runs), threads in product((("1", 5), ("2B", 2)), (available_cores(), 1)):
        report = ("report", "town", "--level", level, "--threads", str(threads))
        times = [[seconds(*command, *report) for command in commands] for _ in range(runs)]
        ours, theirs = np.min(times, axis=0)
        yield [level, threads, duration(ours), duration(theirs), f"{theirs / ours:.1f}×"]


def _scale(out: Path) -> Iterator[list[object]]:
    """Generated cards are not chosen to be fair, so the times include their cures."""
    town = tilewright.load("town")
    made = tilewright.generate(town, 120, out / "cards", threads=1).puzzles
    cards = [tilewright.load(new.file).position.cards[0] for new in made]
    for chosen in (cards[5::10], cards):
        deck = replace(town, position=replace(town.position, cards=tuple(chosen)))
        seconds, _ = _cpu(partial(tilewright.report, deck, out, threads=1))
        yield [len(chosen), duration(seconds), duration(seconds / len(chosen))]


def _generated(out: Path) -> Iterator[list[object]]:
    deck = out / "deck.toml"
    seconds, _ = _cpu(partial(tilewright.generate, "town", 36, deck, threads=1))
    for level in _LEVELS:
        is_sound = tilewright.report(deck, level=level, threads=1).is_sound
        games = tilewright.simulate(deck, 6_000, level=level, seed=1, threads=1)
        shares = [share["mean"] for share in games.cards.values()]
        span = f"{min(shares):.1%} to {max(shares):.1%}"
        yield [level, "passes" if is_sound else "fails", span, duration(seconds)]
