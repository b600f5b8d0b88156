"""Whole games by seeded players, their logs, and replaying a log through the rule checker."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from ..answers import Answer, Budget, Foul, Json, Status
from ..catalog import find_game
from ..checking import SolverError
from ..disk import Content
from ..files import Outputs, Puzzle, Source
from ..input import Document, InputError
from ..input.errors import in_file
from ..input.settings import read_positive
from ..jobs import run_jobs
from ..protocol import AnyGame, Position
from ..protocol.analysis import Chart, Findings, Simulator
from ..render.formats import picture_format
from .support import numbered, own_options, part_for
from .values import measures_to_json

MOST_GAMES = 1_000_000

_LOG_VERSION = 1
_BATCHES = 200


class Interval(TypedDict):
    """A mean over games, with its 95% confidence interval where there are enough for one."""

    mean: float
    low: float | None
    high: float | None
    samples: int


class _Measures:
    """The games' own measures, declared for editors and type checkers."""

    flags: list[dict[str, str]]
    # City Blox
    policies: list[str]
    turns: Interval
    turns_in_all: Interval
    wins: list[Interval]
    undecided: Interval
    runs_out: dict[str, Interval]
    cards: dict[str, Interval]
    verdict: dict[str, str]
    # Tangram City
    policy: str
    players: int
    score: Interval
    rounds: list[Interval]
    planning: Interval
    balance: dict[str, Interval]


@dataclass(frozen=True)
class Simulation(_Measures):
    """The result of `simulate`. Every key of its JSON is an attribute."""

    status: Status
    """`solved`, or `unknown` if it was stopped before all the games were played."""
    games: int
    seconds: float
    findings: Findings = field(repr=False)

    if not TYPE_CHECKING:  # hidden, so that a misspelt key is a type error

        def __getattr__(self, key: str) -> Any:
            if "findings" in vars(self) and key in (plain := self.to_json()):
                return plain[key]
            raise AttributeError(f"this simulation has no {key!r}")

    def to_json(self) -> Json:
        return {
            "status": self.status.value,
            "games": self.games,
            **measures_to_json(self.findings.measures),
            "flags": [{"kind": flag.kind, "text": flag.text} for flag in self.findings.flags],
            "seconds": self.seconds,
        }


@dataclass(frozen=True)
class Comparison:
    """The result of `simulate` on several files, which are played on the same seeds."""

    members: Mapping[str, Simulation]
    """By each file's name as it was given, in order."""

    @property
    def status(self) -> Status:
        is_whole = all(each.status is Status.SOLVED for each in self.members.values())
        return Status.SOLVED if is_whole else Status.UNKNOWN

    def to_json(self) -> Json:
        members = [{"member": name, **each.to_json()} for name, each in self.members.items()]
        return {"status": self.status.value, "members": members}


class _Record(NamedTuple):
    outcome: Any
    line: str
    """The game's line in the log, if a log is kept."""


def play_games(
    puzzle: Puzzle,
    games: int,
    given: Json,
    budget: Budget,
    cluster: str | None,
    *,
    log: Source | None,
    picture: Source | None,
) -> Simulation:
    """Play the games, and write the log and the charts. `given` holds the game's own options."""
    games = read_positive(games, "games") or 1
    if games > MOST_GAMES:
        raise InputError(f"{games:,} games are past the limit of {MOST_GAMES:,}", "Play fewer.")
    if picture is not None:
        picture_format(Path(picture))
    outputs = Outputs(others=[log, picture], inputs=puzzle.files)
    game, play = puzzle.definition, _simulator(puzzle)
    given, setup = _prepared(puzzle, given)
    with puzzle.document.blamed():
        records = _played(partial(_play, game, setup, log is not None), games, budget, cluster)
    contents: dict[Path, Content] = {}
    if log is not None and records:
        header = {"log": _LOG_VERSION, "game": game.name, "options": given, "seed": budget.seed}
        header["position"] = game.file.write(puzzle.position)
        contents[Path(log)] = [_line(header), *(record.line for record in records)]
    outcomes = [record.outcome for record in records]
    findings = play.summarise(setup, outcomes) if outcomes else Findings(())
    status = Status.SOLVED if len(records) == games else Status.UNKNOWN
    result = Simulation(status, len(records), round(budget.elapsed, 6), findings)
    if picture is not None and findings.charts:
        contents[Path(picture)] = _charts(findings.charts, picture_format(Path(picture)))
    outputs.write(contents)
    return result


def compare_games(
    named: Sequence[tuple[str, Puzzle]],
    games: int,
    given: Json,
    budget: Budget,
    cluster: str | None,
    *,
    picture: Source | None,
) -> Comparison:
    """Play each puzzle's games, with an even share of the time, and chart them side by side."""
    puzzles = [puzzle for _, puzzle in named]
    if len({puzzle.game for puzzle in puzzles}) != 1:
        raise InputError("only files of one game can be set side by side", "Give each game a run.")
    if picture is not None:
        picture_format(Path(picture))
    outputs = Outputs(others=[picture], inputs=[file for it in puzzles for file in it.files])
    for puzzle in puzzles:
        _prepared(puzzle, given)  # a bad file is refused before any game is played
    members: dict[str, Simulation] = {}
    for done, (given_name, puzzle) in enumerate(named):
        name = given_name or puzzle.name
        name = f"{name} ({done + 1})" if name in members or not name else name
        share = budget.share(budget.remaining / (len(puzzles) - done))
        members[name] = play_games(puzzle, games, given, share, cluster, log=None, picture=None)
    if picture is not None:
        from .charts import side_by_side

        if charts := side_by_side({name: it.findings.charts for name, it in members.items()}):
            outputs.write({Path(picture): _charts(charts, picture_format(Path(picture)))})
    return Comparison(members)


def check_log(log: Source) -> Answer:
    """Put every step of every game in a log through the rule checker."""
    with in_file(str(log)):
        lines = _read_log(Path(log))
        games = 0
        try:
            play, setup = _set_up(next(lines, {}))
            for record in lines:
                play.replay(setup, record)
                games += 1
        except Foul as foul:
            reason = replace(foul.reason, text=f"in game {games + 1}, {foul}")
            return Answer(Status.ILLEGAL, reason=reason, details={"games": games})
        except InputError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            raise InputError("this is not a whole log", "Make one with simulate --log.") from None
    return Answer(Status.LEGAL, details={"games": games})


def _prepared(puzzle: Puzzle, given: Json) -> tuple[Json, Any]:
    """The options, checked, and the game's set-up."""
    game, play = puzzle.definition, _simulator(puzzle)
    with puzzle.document.blamed():
        given = own_options(given, game.simulate_options, f"simulate for {game.name}")
        return given, play.prepare(puzzle.position, given)


def _charts(charts: Sequence[Chart], format: str) -> bytes:
    from ..render.charts import bars_bytes
    from .charts import bar_chart

    return bars_bytes(list(map(bar_chart, charts)), format)


def _simulator(puzzle: Puzzle) -> Simulator[Position, Any, Any]:
    return part_for(puzzle, "simulate", lambda analysis: analysis.simulator)


def _played(job: Any, games: int, budget: Budget, cluster: str | None) -> list[_Record]:
    size = -(-games // _BATCHES)
    batches = [range(first, min(first + size, games)) for first in range(0, games, size)]
    results: dict[int, list[_Record]] = {}
    played = 0
    for index, records in run_jobs(job, batches, budget, cluster):
        results[index] = records
        played += len(records)
        budget.report(f"Played {played:,} of {games:,}", played / games)
    return [record for index in sorted(results) for record in results[index]]


def _play(game: AnyGame, setup: Any, logs: bool, numbers: range, budget: Budget) -> list[_Record]:
    play = game.analysis.simulator
    assert play
    records = []
    for number in numbers:
        played = None if budget.expired else play.play(setup, numbered(budget, number))
        if played is None:
            break
        line = _line(played.log() if callable(played.log) else played.log) if logs else ""
        try:
            if logs:
                play.replay(setup, json.loads(line))
        except Foul as foul:
            raise SolverError(f"the rule checker rejected game {number + 1}: {foul}") from foul
        records.append(_Record(played.outcome, line))
    return records


def _line(record: Json) -> str:
    return json.dumps(record, separators=(",", ":")) + "\n"


def _read_log(path: Path) -> Iterator[Json]:
    try:
        with path.open(encoding="utf-8") as lines:
            yield from (json.loads(line) for line in lines if line.strip())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", "Check the path.") from None


def _set_up(header: Json) -> tuple[Simulator[Position, Any, Any], Any]:
    if header["log"] != _LOG_VERSION:
        raise InputError("this log is from a later version", "Upgrade Tilewright.")
    puzzle = Puzzle.read(find_game(header["game"]), Document(header["position"]), {})
    play = _simulator(puzzle)
    return play, play.prepare(puzzle.position, header["options"])
