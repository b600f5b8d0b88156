"""The verbs that answer a question: each finds the game, runs it, and checks the result."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, get_args

from ..answers import Answer, Budget, Foul, Status, listed, off_the_clock
from ..catalog import GAMES
from ..checking import blaming_the_solver, is_played_out, verified
from ..families import PuzzleFamily, ask_each, puzzle_or_family
from ..files import Outputs, Puzzle, PuzzleLike, Source, as_puzzle, load_answer
from ..input import InputError, quoted
from ..input.errors import in_file
from ..input.families import names_a_family
from ..input.settings import read_positive
from ..input.stopping import ReadingStoppedError, reading_within
from ..input.words import choose
from ..protocol import Engine, Position, Question
from ..protocol.review import GAME_OVER
from .options import Request, SearchOptions, WorkOptions, documents, sort_options

if TYPE_CHECKING:
    from ..scene import Scene

_OPTIONAL_SETTINGS = ("distinct", "by_pieces", "at_most", "checkpoint", "cluster")
REVIEW_SECONDS = 20

_Named = TypeVar("_Named", bound=Puzzle | PuzzleFamily)


@documents(SearchOptions)
def solve(
    puzzle: PuzzleLike, *, cluster: str | None = None, **options: Unpack[SearchOptions]
) -> Answer:
    """Find a way to complete the puzzle, or a reason why there is none.

    The answer is `solved` with `placements`, `infeasible` with a `reason`, or `unknown` if the time
    ran out. `puzzle` is a `Puzzle` or anything that `load` takes. It may also name a family, as
    "4x1..20" or `date="all"` does; the answer is then a `FamilyAnswer`, with `members`.
    `cluster` shares the members out over Dask: it is "local", or a scheduler's address.
    """
    return _ask(puzzle, Question("solve", cluster=cluster), sort_options(options, SearchOptions))


@documents(SearchOptions)
def count(
    puzzle: PuzzleLike,
    *,
    distinct: bool = False,
    by_pieces: bool = False,
    at_most: int | None = None,
    checkpoint: Source | None = None,
    cluster: str | None = None,
    **options: Unpack[SearchOptions],
) -> Answer:
    """Count the ways to complete `puzzle`, which is as for `solve`.

    The answer has the exact `count`, or else `at_least` if it stopped early. `distinct` also counts
    up to symmetry, and `by_pieces` for each choice of pieces. `at_most` stops at that number.
    `checkpoint` names a file in which progress is saved, and from which a later count resumes.
    `cluster` shares the work out over Dask: it is "local", or a scheduler's address.
    """
    question = Question(
        "count",
        distinct=distinct,
        by_pieces=by_pieces,
        at_most=read_positive(at_most, "at_most"),
        checkpoint=None if checkpoint is None else Path(checkpoint),
        cluster=cluster,
    )
    return _ask(puzzle, question, sort_options(options, SearchOptions))


@documents(SearchOptions)
def best(
    puzzle: PuzzleLike,
    *,
    goal: str | None = None,
    cluster: str | None = None,
    **options: Unpack[SearchOptions],
) -> Answer:
    """Find the best completion. `puzzle` and `cluster` are as for `solve`.

    `goal` says what is best, such as "most-cells"; each game has a default. The answer has the
    layout's `value` and a proven `bound`. It is `optimal` if the two are equal, and else `solved`.
    """
    return _ask(
        puzzle, Question("best", goal, cluster=cluster), sort_options(options, SearchOptions)
    )


@documents(SearchOptions)
def hint(puzzle: PuzzleLike, **options: Unpack[SearchOptions]) -> Answer:
    """Advise what to do next in `puzzle`. The answer has a `move`, or else pieces to `remove`."""
    return _ask(puzzle, Question("hint"), sort_options(options, SearchOptions))


@documents(SearchOptions)
def score(
    puzzle: PuzzleLike,
    *,
    answer: Answer | Mapping[str, Any] | Source | None = None,
    **options: Unpack[SearchOptions],
) -> Answer:
    """Judge `puzzle` by the rules: it is `legal` with a `value`, or `illegal` with a `reason`.

    With `answer`, that is judged instead. It may be an `Answer`, its JSON, or a file of its JSON.
    """
    request = sort_options(options, SearchOptions)
    try:
        puzzle, budget = read_in_time(_one_puzzle, puzzle, request)
    except ReadingStoppedError as stopped:
        return stopped.answer()
    file = ""
    if isinstance(answer, Answer):
        answer = answer.to_json()
    elif isinstance(answer, str | os.PathLike):
        answer, file = load_answer(answer), str(answer)
    elif not isinstance(answer, Mapping | None):
        raise InputError(f"{quoted(answer)} is not an answer", "Give one that a verb gave.")
    stored = None if answer is None else dict(answer)
    try:
        with in_file(file):
            verdict = puzzle.definition.rules.score(puzzle.position, stored)
    except Foul as foul:
        verdict = Answer(Status.ILLEGAL, reason=foul.reason)
    return _finished(verdict, puzzle, budget)


@documents(WorkOptions)
def review(puzzle: PuzzleLike, **options: Unpack[WorkOptions]) -> Answer:
    """Go through the moves that `puzzle` lists, and find those that cost something.

    The answer's `steps` has an entry for each `move`, with a `better` one where there was one.
    It is `illegal` if a move breaks a rule, and its `reason` then has the `step`. The time limit
    is 20 seconds by default. If that is too short, `proved` is false and the steps have bounds.
    """
    request = sort_options(options, WorkOptions)
    try:
        puzzle, budget = read_in_time(_one_puzzle, puzzle, request, time_limit=REVIEW_SECONDS)
    except ReadingStoppedError as stopped:
        return stopped.answer()
    game = puzzle.definition

    def ask(position: Position, question: Question, share: Budget) -> Answer:
        game.rules.check_start(position, question)
        answer = game.solvers.by_verb[question.verb](position, question, share)
        return verified(game, position, question, answer)

    with puzzle.document.blamed():
        if game.load_reviewer is None:
            games = listed(name for name, each in GAMES.items() if each.load_reviewer)
            raise InputError(f"{game.name} has no verb 'review'", f"It is for {games}.")
        with off_the_clock():
            reviewer = game.load_reviewer()
        try:
            reviewer.check_moves(puzzle.position)
        except Foul as foul:
            return _finished(Answer(Status.ILLEGAL, reason=foul.reason), puzzle, budget)
        with blaming_the_solver(Foul):
            answer = reviewer.review(puzzle.position, ask, budget)
    return _finished(answer, puzzle, budget)


@documents(SearchOptions)
def solutions(
    puzzle: PuzzleLike,
    *,
    distinct: bool = False,
    at_most: int | None = None,
    **options: Unpack[SearchOptions],
) -> Iterator[Answer]:
    """Yield every completion of `puzzle` as a `solved` answer, lazily and in constant memory.

    `distinct` leaves out turned and mirrored copies, and `at_most` stops at that number. If the
    time runs out first, the last answer is `unknown`.
    """
    request = sort_options(options, SearchOptions)
    try:
        puzzle, budget = read_in_time(_one_puzzle, puzzle, request)
    except ReadingStoppedError as stopped:
        return iter([stopped.answer()])
    with puzzle.document.blamed():
        question = _completed(puzzle, Question("count", distinct=distinct), request)
    question = replace(question, verb="solve")
    return islice(_listed(puzzle, question, budget), read_positive(at_most, "at_most"))


def scene_of(puzzle: Puzzle, answer: Answer | None = None) -> Scene:
    return puzzle.view.scene(answer)


def read_in_time(
    read: Callable[[PuzzleLike | PuzzleFamily, dict[str, Any]], _Named],
    source: PuzzleLike | PuzzleFamily,
    request: Request,
    **defaults: Any,
) -> tuple[_Named, Budget]:
    """What `source` names, and the budget for the work on it. Raises `ReadingStoppedError`.

    The time that a picture takes to read counts against the limit. Other files take next to none.
    """
    with reading_within(budget := request.budget(**defaults)):
        named = read(source, request.reading)
    is_picture = isinstance(named, Puzzle) and named.seen
    return named, budget if is_picture else budget.restarted(budget.time_limit)


def _one_puzzle(source: PuzzleLike | PuzzleFamily, options: Mapping[str, Any]) -> Puzzle:
    if isinstance(source, PuzzleFamily):
        raise names_a_family(source.name)
    return as_puzzle(source, options)


def _ask(source: PuzzleLike | PuzzleFamily, question: Question, request: Request) -> Answer:
    """Put the question to one puzzle, or to each member of a family."""
    try:
        named, budget = read_in_time(puzzle_or_family, source, request)
    except ReadingStoppedError as stopped:
        return stopped.answer()
    if isinstance(named, Puzzle):
        with named.document.blamed():
            question = _completed(named, question, request)
        if question.checkpoint:
            Outputs(others=[question.checkpoint], inputs=named.files)
        return _answered(question, named, budget)
    if question.verb == "hint":
        raise names_a_family(named.name)
    if question.checkpoint:
        raise InputError("a checkpoint holds one count, not a family's", "Leave it out.")
    each = _completed(named.make(named.members[0]), replace(question, cluster=None), request)
    return ask_each(named, partial(_answered, each), budget, question.cluster)


def _answered(question: Question, puzzle: Puzzle, budget: Budget) -> Answer:
    game = puzzle.definition
    with puzzle.document.blamed():
        try:
            game.rules.check_start(puzzle.position, question)
        except Foul as foul:
            answer = Answer(Status.INFEASIBLE, question.goal, reason=foul.reason)
            return _finished(answer, puzzle, budget)
        answer = game.solvers.by_verb[question.verb](puzzle.position, question, budget)
    answer = replace(answer, goal=question.goal)
    answer = verified(game, puzzle.position, question, answer)
    if question.verb == "best" and is_played_out(game, puzzle.position, answer):
        answer = answer.with_details(complete=True, summary=GAME_OVER)
    return _finished(answer, puzzle, budget)


def _listed(puzzle: Puzzle, question: Question, budget: Budget) -> Iterator[Answer]:
    try:
        puzzle.definition.rules.check_start(puzzle.position, question)
    except Foul:
        return
    list_solutions = puzzle.definition.solvers.solutions
    assert list_solutions  # every game that can count can list
    with puzzle.document.blamed():
        for answer in list_solutions(puzzle.position, question, budget):
            answer = verified(puzzle.definition, puzzle.position, question, answer)
            yield _finished(answer, puzzle, budget)


def _completed(puzzle: Puzzle, question: Question, request: Request) -> Question:
    """The question with its goal and engine filled in, if the game can answer it."""
    game, asked = puzzle.definition, f"{question.verb} for {puzzle.game}"
    if (verb := game.verbs.get(question.verb)) is None:
        cure = f"Its verbs are {listed([*game.verbs, 'score'])}."
        raise InputError(f"{game.name} has no verb {question.verb!r}", cure)
    for setting in _OPTIONAL_SETTINGS:
        if getattr(question, setting) and setting not in verb.settings:
            raise InputError(f"{asked} has no option {setting!r}", "Leave it out.")
    chosen = choose(request.settings.get("engine") or "auto", get_args(Engine), "engine")
    if chosen not in (engines := ("auto", *verb.engines)):
        cure = f"Use {listed(engines, 'or')}."
        raise InputError(f"the {chosen} engine cannot answer {asked}", cure)
    goal = choose(question.goal or verb.goals[0], verb.goals, "goal") if verb.goals else None
    return replace(question, goal=goal or question.goal, engine=chosen)


def _finished(answer: Answer, puzzle: Puzzle, budget: Budget) -> Answer:
    if how_read := puzzle.definition.rulebook.how_read:
        answer = answer.with_details(**how_read(puzzle.position))
    return replace(answer, seconds=round(budget.elapsed, 6), _view=puzzle.view)
