"""What the template shows, worked out."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...answers import Budget, listed, plural, printable
from ...estimates import Estimate
from ...grading import GRADES, Scale
from ...protocol import AnyGame
from ...protocol.analysis import Chart, Flag, Measure
from ...render.palette import ink_on
from ..rows import Deck, Report, ReportRow
from ..values import in_tenths, sort_key, to_text
from .colours import GRADE_COLOURS, HEAT
from .pictures import Image, Picture, heat_image, picture_of
from .plots import Bars, Dot, Spread, bars_of, spread_of
from .thumbnails import Thumbnail, thumbnail_of
from .years import Day, years_of

TROUBLES = {
    "broken": "Broken",
    "island": "Island",
    "mislabelled": "Mislabelled",
    "costly": "Costly",
    "alike": "Too alike",
    "unfair": "Unfair",
}
_ONLY_IF_FOUND = ("island", "costly")
_MOST_MEMBERS_IN_FULL = 31
"""Past a month, a family's rows are only sketched, since drawing takes longer than grading."""


@dataclass
class Entry:
    """A row, drawn."""

    anchor: str
    row: ReportRow
    flags: Sequence[Flag]
    group: str = ""
    whence: str = ""
    """What tells it from other rows of its name."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    picture: Picture | None = None
    thumbnail: Thumbnail | None = None
    heat: Image | None = None
    cured: Thumbnail | None = None
    sketched_solution: Thumbnail | None = None
    solution: Picture | None = None
    charts: Sequence[Bars] = ()

    @property
    def troubles(self) -> list[str]:
        return [kind for kind in TROUBLES if any(flag.kind == kind for flag in self.flags)]


class DeckEntry(NamedTuple):
    anchor: str
    deck: Deck
    charts: Sequence[Bars]


class Trouble(NamedTuple):
    anchor: str
    name: str
    text: str
    entry: Entry | None
    cure: str = ""


class Chapter(NamedTuple):
    """One game's rows, the hardest first. Only within a game can difficulties be compared."""

    game: AnyGame
    scale: Scale
    entries: Sequence[Entry]
    decks: Sequence[DeckEntry]
    headlines: Mapping[str, str]
    """The label of each measure that has a column, by its key."""
    spread: Spread | None

    @property
    def grades(self) -> Chart:
        counts = Counter(entry.row.grade for entry in self.entries)
        return Chart("Grades", GRADES, {"Puzzles": [counts[grade] for grade in GRADES]})

    @property
    def summary(self) -> str:
        """How the grades fall, in words."""
        counts = Counter(entry.row.grade for entry in self.entries)
        parts = [f"{counts[grade]:,} {grade}" for grade in GRADES if counts[grade]]
        return listed([*parts, f"{counts[None]:,} without a grade"] if counts[None] else parts)

    @property
    def has_groups(self) -> bool:
        return any(entry.group for entry in self.entries)

    @property
    def has_estimates(self) -> bool:
        measures = (measure for entry in self.entries for measure in entry.measures.values())
        return any(isinstance(measure.value, Estimate) for measure in measures)

    @property
    def hardest(self) -> float:
        return max(self.scale.cuts[-1], self.entries[0].row.difficulty or 0)


def page_of(report: Report, budget: Budget) -> str | None:
    """None if the work was stopped."""
    entries = []
    members = Counter(row.file for row in report.puzzles if row.member)
    for number, row in enumerate(report.puzzles, 1):
        if budget.expired:
            return None
        entries.append(_entry(f"row-{number}", row, members[row.file] > _MOST_MEMBERS_IN_FULL))
        budget.report(f"Drew {number:,} of {len(report.puzzles):,}", number / len(report.puzzles))
    _tell_apart(entries)
    decks = [
        DeckEntry(f"deck-{number}", deck, list(map(bars_of, deck.findings.charts)))
        for number, deck in enumerate(report.decks, 1)
    ]
    measured = [entry for entry in entries if entry.row.measured]
    games = {entry.row.game: entry.row.definition for entry in measured}
    page = (
        _templates()
        .get_template("page.html")
        .render(
            title=_title(report),
            size=plural(len(entries), "puzzle"),
            troubles=_troubles(entries, decks),
            chapters=[_chapter(game, measured, decks) for game in games.values() if game],
            years=years_of([Day(entry.anchor, entry.row) for entry in measured]),
            seed=budget.seed,
        )
    )
    return None if budget.expired else page


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: (
            "\n".join(map(printable, value.split("\n")))
            if isinstance(value, str) and not isinstance(value, Markup)
            else value
        ),
    )
    templates.filters |= {"text": to_text, "sort_key": sort_key, "tenths": in_tenths, "ink": ink_on}
    templates.tests["table"] = lambda value: isinstance(value, Mapping) and bool(value)
    templates.globals |= {"TROUBLES": TROUBLES, "HEAT": HEAT, "bars_of": bars_of}
    templates.globals["GRADES"] = dict(zip(GRADES, GRADE_COLOURS, strict=True))
    return templates


def _title(report: Report) -> str:
    """The files' folder, if they share one and are many; otherwise their names."""
    files = [PurePath(file) for file in dict.fromkeys(row.file for row in report.puzzles)]
    folders = {file.parent.name for file in files}
    if len(files) > 1 and len(folders) == 1 and all(folders):
        return folders.pop()
    return listed(file.stem for file in files) if len(files) <= 3 else plural(len(files), "file")


def _entry(anchor: str, row: ReportRow, is_sketched: bool) -> Entry:
    if row.measured is None or row.definition is None or row.position is None:
        return Entry(anchor, row, [Flag("broken", row.error or "")])
    measured, draw = row.measured, row.definition.scene.draw
    scene = measured.front or draw(row.position, None)
    entry = Entry(anchor, row, row.flags, measured.group)
    entry.thumbnail = thumbnail_of(scene)
    entry.measures = {measure.key: measure for measure in measured.measures if measure.label}
    if mended := [flag.cure.position for flag in row.flags if flag.cure and flag.cure.position]:
        entry.cured = thumbnail_of(draw(mended[0], None))
    if is_sketched:
        if measured.answer.status.has_layout:
            entry.sketched_solution = thumbnail_of(draw(row.position, measured.answer))
        return entry
    entry.picture = picture_of(scene)
    entry.charts = list(map(bars_of, measured.charts))
    if measured.heat_map and any(measured.heat_map.heat.values()) and scene.panels:
        entry.heat = heat_image(scene, measured.heat_map)
    if measured.answer.status.has_layout:
        entry.solution = picture_of(draw(row.position, measured.answer))
    elif measured.answer.reason:
        entry.picture = picture_of(draw(row.position, measured.answer))
    return entry


def _tell_apart(entries: Sequence[Entry]) -> None:
    """Namesakes show their files, less the folders that they share; or else a number."""
    by_name = defaultdict(list)
    for entry in entries:
        by_name[entry.row.name].append(entry)
    for namesakes in (each for each in by_name.values() if len(each) > 1):
        files = [PurePath(entry.row.file).parts for entry in namesakes]
        levels = zip(*files, strict=False)
        shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
        are_distinct = all(files) and len(set(files)) == len(files)
        for number, (entry, parts) in enumerate(zip(namesakes, files, strict=True), 1):
            entry.whence = "/".join(parts[shared:]) if are_distinct else f"number {number}"


def _troubles(entries: Sequence[Entry], decks: Sequence[DeckEntry]) -> dict[str, list[Trouble]]:
    found: dict[str, list[Trouble]] = {kind: [] for kind in TROUBLES}
    for anchor, deck, _ in decks:
        for flag in deck.findings.flags:
            if flag.kind in found:
                found[flag.kind].append(Trouble(anchor, deck.name, flag.text, None))
    for entry in entries:
        for kind in entry.troubles:
            text = " ".join(flag.text for flag in entry.flags if flag.kind == kind)
            anchor = entry.anchor if entry.row.measured else ""
            cures = {flag.cure.text: 0 for flag in entry.flags if flag.kind == kind and flag.cure}
            found[kind].append(Trouble(anchor, entry.row.name, text, entry, " ".join(cures)))
    return {kind: each for kind, each in found.items() if each or kind not in _ONLY_IF_FOUND}


def _chapter(game: AnyGame, entries: Sequence[Entry], decks: Sequence[DeckEntry]) -> Chapter:
    entries = sorted(
        (entry for entry in entries if entry.row.game == game.name),
        key=lambda entry: (entry.row.difficulty is None, -(entry.row.difficulty or 0)),
    )
    headlines = {
        key: measure.label
        for entry in entries
        for key, measure in entry.measures.items()
        if measure.is_headline
    }
    scale = game.analysis.scale
    own_decks = [each for each in decks if each.deck.game == game.name]
    return Chapter(game, scale, entries, own_decks, headlines, _spread(entries, scale))


def _spread(entries: Sequence[Entry], scale: Scale) -> Spread | None:
    dots: dict[str, list[Dot]] = defaultdict(list)
    for entry in reversed(entries):
        if (difficulty := entry.row.difficulty) is not None:
            dot = Dot(difficulty, entry.row.name, entry.anchor, bool(entry.troubles))
            dots[entry.group].append(dot)
    if sum(map(len, dots.values())) < 2:
        return None
    if "" in dots and len(dots) > 1:
        dots["other"] += dots.pop("")
    return spread_of(dots, scale)
