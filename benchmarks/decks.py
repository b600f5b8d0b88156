"""City Blox decks: reports, games and generation, on one thread and warm, in CPU time.

| argument | does |
| --- | --- |
| none | reports on `town` at each level, and how well difficulty follows wins |
| a path to a `tilewright` command | sets that command's reports beside this one's |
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
from pathlib import Path
from statistics import correlation
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import tilewright

from .harness import duration, print_table

_LEVELS = ("1", "2", "2B")
_KINDS = ("residence", "school", "supermarket")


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
        elif arguments:
            headings = ("level", "this", "the other", "ratio")
            print_table("`report town`, as a command", headings, _beside(arguments[0], out))
        else:
            headings = ("level", "CPU time", *(f"Spearman, {kind}s" for kind in _KINDS))
            print_table("Reports on `town`", headings, _reports(out))


def _cpu(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def _reports(out: Path) -> Iterator[list[object]]:
    for level in _LEVELS:
        seconds, report = _cpu(partial(tilewright.report, "town", out, level=level, threads=1))
        kinds = ([row for row in report.puzzles if row.measured.group == it] for it in _KINDS)
        yield [level, duration(seconds), *(f"{_spearman(rows):.2f}" for rows in kinds)]


def _spearman(rows: list[tilewright.ReportRow]) -> float:
    pairs = np.array([(row.difficulty, row.measures["win_share"]["mean"]) for row in rows])
    ranks = (pairs[:, None] > pairs).sum(axis=1) + (pairs[:, None] == pairs).sum(axis=1) / 2
    return correlation(*ranks.T.tolist())


def _beside(other: str, out: Path) -> Iterator[list[object]]:
    def cpu_time(*command: str) -> float:
        before = os.times()
        subprocess.run([*command, "--out", out, "--threads", "1"], check=True, capture_output=True)
        after = os.times()
        return sum(after[2:4]) - sum(before[2:4])

    for level in ("1", "2B"):
        report = ("report", "town", "--level", level)
        cpu_time(other, *report, "--card", "hut", "--card", "mall")
        ours, theirs = (
            cpu_time(sys.executable, "-m", "tilewright", *report),
            cpu_time(other, *report),
        )
        yield [level, duration(ours), duration(theirs), f"{theirs / ours:.1f}×"]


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
