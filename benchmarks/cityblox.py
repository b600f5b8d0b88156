"""City Blox: single cards, whole tables on a tight reserve, and games.

With no arguments it uses the shipped deck. Arguments are other files: one with a `reserve` is
timed as a table, and any other card by card.

"Level 1" is stacked to any height, and includes the search for `flat`. Its aims are a median of
10 ms for a card and 1 s for a table of twelve. Most shipped cards are best built flat, so it is
also timed on ragged cards of 20 to 50 studs, where stacking often saves blocks.
"""

import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from .harness import duration, print_table, timed

_TABLES = 8
_SECONDS = 10
_GAMES = 1000
_ENGINES = ("auto", "cp-sat")


def main(arguments: list[str]) -> None:
    import tilewright

    positions = [tilewright.load(path).position for path in arguments or ["town"]]
    tables = [each for each in positions if _has_own_reserve(each)]
    decks = [each for each in positions if not _has_own_reserve(each)]
    cards = [deck.only(card) for deck in decks for card in deck.cards]
    headings = ["rules", "positions", "median", "worst", "CP-SAT median", "CP-SAT worst"]
    if cards:
        rules = [{"level": "1"}, {"height": 1}, {"height": 2}, {"level": "2"}, {"level": "2B"}]
        print_table("City Blox: fewest blocks for one card", headings, _rows(cards, rules))
    if not arguments:
        rows = _rows(list(_ragged_cards(decks[0])), [{"level": "1"}, {"height": 1}])
        print_table("City Blox: fewest blocks for one ragged card", headings, rows)
    if tables := tables if arguments else list(_tight_tables(decks[0])):
        rows = _rows(tables, [{"level": "1"}, {"height": 1}, {"level": "2B", "at_once": True}])
        print_table("City Blox: fewest blocks for a table on one tight reserve", headings, rows)
    if not arguments:
        print_table("City Blox: four planners", ["level", "games", "time"], _games())


def _has_own_reserve(position: Any) -> bool:
    return position.reserve != tuple(block.in_box for block in position.blocks)


def _ragged_cards(deck: Any) -> Iterator[Any]:
    """The outlines of blocks thrown on the lot at random."""
    from tilewright.games.cityblox.position import Card
    from tilewright.geometry import Shape

    forms = [form for block in deck.blocks for form in block.forms]
    for studs in range(20, 51):
        rng, cutout = random.Random(studs), Shape()
        while cutout.area < studs:
            form = rng.choice(forms)
            cutout |= form.moved(*(rng.randint(0, 8 - side) for side in form.size))
        yield deck.only(Card("ragged", None, cutout))


def _tight_tables(deck: Any) -> Iterator[Any]:
    """Twelve lots, and a share of the box that has from 2% to 16% more studs than they do."""
    from tilewright.games.cityblox.analysis.dealing import deal

    in_box = sum(block.in_box * block.studs for block in deck.blocks)
    for seed in range(_TABLES):
        cards = [card for trio in deal(deck, 4, random.Random(seed)) for card in trio]
        share = sum(card.cutout.area for card in cards) * (1.02 + seed / 50) / in_box
        reserve = tuple(round(block.in_box * share) for block in deck.blocks)
        yield replace(deck.only(*cards), reserve=reserve)


def _rows(positions: Sequence[Any], rules: Sequence[dict[str, Any]]) -> Iterator[list[object]]:
    for options in rules:
        row: list[object] = ["{} {}".format(*next(iter(options.items()))), len(positions)]
        verdicts = []
        for engine in _ENGINES:
            _best(positions[0], engine, options)
            runs = [_best(position, engine, options) for position in positions]
            times = [seconds for seconds, _ in runs]
            verdicts.append([verdict for _, verdict in runs])
            undecided = verdicts[-1].count(None)
            worst = f"{undecided} undecided in {_SECONDS} s" if undecided else duration(max(times))
            row += [duration(statistics.median(times)), worst]
        if any(None not in pair and pair[0] != pair[1] for pair in zip(*verdicts, strict=True)):
            raise AssertionError(f"the engines disagree at {options}")
        yield row


def _best(position: Any, engine: str, options: dict[str, Any]) -> tuple[float, object]:
    """The whole call, reasons and rule check included, with nothing kept from an earlier one."""
    import tilewright
    from tilewright.files.saving import to_toml
    from tilewright.games.cityblox.file import write
    from tilewright.games.cityblox.solve.lots import table_of
    from tilewright.games.cityblox.solve.search.fewest import strip_of

    puzzle = tilewright.loads(to_toml(write(position)), **options)
    table_of.cache_clear()
    strip_of.cache_clear()
    ask = partial(tilewright.best, puzzle, engine=engine, threads=1, time_limit=_SECONDS)
    seconds, answer = timed(ask)
    is_decided = answer.status in (tilewright.Status.OPTIMAL, tilewright.Status.INFEASIBLE)
    return seconds, (answer.status, answer.value) if is_decided else None


def _games() -> Iterator[list[object]]:
    from tilewright import simulate

    for level in ("1", "2B"):
        simulate("town", 1, level=level, threads=1)
        seconds, _ = timed(partial(simulate, "town", _GAMES, level=level, threads=1))
        yield [level, f"{_GAMES:,}", duration(seconds)]
