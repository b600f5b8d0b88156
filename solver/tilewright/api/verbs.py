"""The verbs: find the game, run it, and check the result before anyone sees it.

Each takes a `Puzzle`, or anything that `load` takes, and these keywords:

- `time_limit`: seconds, after which it answers with what it has;
- `threads`: by default, the cores that this process may use;
- `seed`, and `engine` (`"auto"`, `"bitboard"` or `"cp-sat"`);
- `memory`: bytes for tables, or text such as `"500 MB"`;
- `stop`: a `threading.Event` that ends the work as the time limit would;
- `progress`: a function that is given a `Progress` now and then, perhaps from another thread;
- the game's own options, such as `level="2B"`.

`solve`, `count` and `best` also take a family, such as `"4x1..20"` or `date="all"`, and a `cluster`
for its members. The answer then has `members` and `records`.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, get_args

from ..answers import Answer, Budget, Foul, Status, listed, plural
from ..families import PuzzleFamily, ask_each, puzzle_or_family, seeded
from ..files import Outputs, Puzzle, PuzzleLike, Source, as_puzzle, load_answer
from ..input import InputError, quoted
from ..input.errors import in_file
from ..input.families import names_a_family
from ..input.settings import read_budget, read_positive
from ..input.words import choose
from ..protocol import AnyGame, Engine, Position, Question

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..scene import Scene

_OPTIONAL_SETTINGS = ("distinct", "by_pieces", "at_most", "checkpoint", "cluster")


class SolverError(RuntimeError):
    """A solver's answer failed the rule checker: a fault in Tilewright, not in the input."""


def solve(puzzle: PuzzleLike, **options: Any) -> Answer:
    """Can it be completed? Shows how, or says why not."""
    return _ask(puzzle, Question("solve"), options)


def count(
    puzzle: PuzzleLike,
    *,
    distinct: bool = False,
    by_pieces: bool = False,
    at_most: int | None = None,
    checkpoint: Source | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Answer:
    """In how many ways can it be completed?"""
    question = Question(
        "count",
        distinct=distinct,
        by_pieces=by_pieces,
        at_most=read_positive(at_most, "at_most"),
        checkpoint=None if checkpoint is None else Path(checkpoint),
        cluster=cluster,
    )
    return _ask(puzzle, question, options)


def best(puzzle: PuzzleLike, *, goal: str | None = None, **options: Any) -> Answer:
    """What is the best completion, and how sure is that?"""
    return _ask(puzzle, Question("best", goal), options)


def hint(puzzle: PuzzleLike, **options: Any) -> Answer:
    """What should be done next?"""
    return _ask(puzzle, Question("hint"), options)


def score(
    puzzle: PuzzleLike,
    *,
    answer: Answer | Mapping[str, Any] | Source | None = None,
    **options: Any,
) -> Answer:
    """Is the position, or that answer to it, legal, and what is it worth?"""
    options.pop("engine", None)
    puzzle, budget = prepare(puzzle, options)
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


def solutions(
    puzzle: PuzzleLike, *, distinct: bool = False, at_most: int | None = None, **options: Any
) -> Iterator[Answer]:
    """Every completion as a `solved` answer, one at a time and in constant memory.

    With `distinct`, one of each set that symmetry makes alike. If the time runs out first, the last
    answer is `unknown`.
    """
    engine = options.pop("engine", None)
    puzzle, budget = prepare(puzzle, options)
    with puzzle.document.blamed():
        question = _completed(puzzle, Question("count", distinct=distinct), engine)
    question = replace(question, verb="solve")
    return islice(_listed(puzzle, question, budget), read_positive(at_most, "at_most"))


def picture(
    puzzle: PuzzleLike | Answer,
    path: Source | BinaryIO,
    answer: Answer | None = None,
    *,
    format: str | None = None,
    **options: Any,
) -> None:
    """Draw a position or an answer, to a path or to a file that is open for bytes.

    The format is PNG, SVG or PDF: as `format` says, or else the name's extension, or else PNG.
    """
    from ..render.picture import save_picture

    if isinstance(path, str | os.PathLike) and not isinstance(puzzle, Answer):
        puzzle, options = as_puzzle(puzzle, options), {}
        Outputs(others=[path], inputs=puzzle.files)
    save_picture(_scene_for(puzzle, answer, options), path, format)


def plot(shown: PuzzleLike | Answer, ax: Axes | None = None, **options: Any) -> Axes:
    """Draw a position or an answer on matplotlib's axes, or on a new figure's."""
    from ..render.picture import plot_scene

    return plot_scene(_scene_for(shown, None, options), ax)


def _scene_for(shown: PuzzleLike | Answer, answer: object, options: Mapping[str, Any]) -> Scene:
    if isinstance(shown, Answer) and shown._view:
        scene: Scene = shown._view.scene(shown)
        return scene
    if isinstance(shown, Answer) or not isinstance(answer, Answer | None):
        raise InputError("this cannot be drawn", "Give a puzzle, or the answer that a verb gave.")
    return scene_of(as_puzzle(shown, options), answer)


def drawn(scene: Scene, path: Path) -> bytes:
    """The picture, in the format that `path` names."""
    from ..render.formats import picture_format
    from ..render.picture import picture_bytes

    return picture_bytes(scene, picture_format(path))


def gallery_of(puzzle: Puzzle, answers: Sequence[Answer], total: int) -> Scene:
    """The first few of `total` solutions side by side, numbered as they were listed."""
    scenes = [scene_of(puzzle, answer) for answer in answers]
    panels = tuple(
        replace(panel, title=f"{number}. {panel.title}".rstrip(". "), caption="", rulers=None)
        for number, scene in enumerate(scenes, 1)
        for panel in scene.panels
    )
    listed_in_all = plural(total, "solution")
    note = f"The first {len(answers)} of {listed_in_all}" if total > len(answers) else listed_in_all
    legend = tuple(dict.fromkeys(entry for scene in scenes for entry in scene.legend))
    each = len(scenes[0].panels)
    return replace(
        scenes[0],
        panels=panels,
        columns=each if each > 1 else None,
        legend=legend,
        table=None,
        notes=(f"{note}.",),
    )


def scene_of(puzzle: Puzzle, answer: Answer | None = None) -> Scene:
    return puzzle.view.scene(answer)


def prepare(puzzle: PuzzleLike | PuzzleFamily, options: Mapping[str, Any]) -> tuple[Puzzle, Budget]:
    """Sort a verb's keywords into the position's options and a budget that starts now."""
    budget, rest = read_budget(seeded(options))
    if isinstance(puzzle, PuzzleFamily):
        raise names_a_family(puzzle.name)
    return as_puzzle(puzzle, rest), budget.restarted(budget.time_limit)


def _ask(source: PuzzleLike | PuzzleFamily, question: Question, options: dict[str, Any]) -> Answer:
    engine, cluster = options.pop("engine", None), options.pop("cluster", question.cluster)
    budget, rest = read_budget(seeded(options))
    named = puzzle_or_family(source, rest)
    budget = budget.restarted(budget.time_limit)
    if isinstance(named, Puzzle):
        with named.document.blamed():
            question = _completed(named, replace(question, cluster=cluster), engine)
        if question.checkpoint:
            Outputs(others=[question.checkpoint], inputs=named.files)
        return _answered(question, named, budget)
    if question.verb == "hint":
        raise names_a_family(named.name)
    if question.checkpoint:
        raise InputError("a checkpoint holds one count, not a family's", "Leave it out.")
    question = _completed(named.make(named.members[0]), replace(question, cluster=None), engine)
    return ask_each(named, partial(_answered, question), budget, cluster)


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
    return _finished(verified(game, puzzle.position, question, answer), puzzle, budget)


def _listed(puzzle: Puzzle, question: Question, budget: Budget) -> Iterator[Answer]:
    try:
        puzzle.definition.rules.check_start(puzzle.position, question)
    except Foul:
        return
    list_solutions = puzzle.definition.solvers.solutions
    assert list_solutions  # the game can count
    with puzzle.document.blamed():
        for answer in list_solutions(puzzle.position, question, budget):
            answer = verified(puzzle.definition, puzzle.position, question, answer)
            yield _finished(answer, puzzle, budget)


def _completed(puzzle: Puzzle, question: Question, engine: str | None) -> Question:
    """The question with its goal and engine filled in, if the game can answer it."""
    game, asked = puzzle.definition, f"{question.verb} for {puzzle.game}"
    if (verb := game.verbs.get(question.verb)) is None:
        cure = f"Its verbs are {listed([*game.verbs, 'score'])}."
        raise InputError(f"{game.name} has no verb {question.verb!r}", cure)
    for setting in _OPTIONAL_SETTINGS:
        if getattr(question, setting) and setting not in verb.settings:
            raise InputError(f"{asked} has no option {setting!r}", "Leave it out.")
    chosen = choose(engine or "auto", get_args(Engine), "engine")
    if chosen not in (engines := ("auto", *verb.engines)):
        cure = f"Use {listed(engines, 'or')}."
        raise InputError(f"the {chosen} engine cannot answer {asked}", cure)
    goal = choose(question.goal or verb.goals[0], verb.goals, "goal") if verb.goals else None
    return replace(question, goal=goal or question.goal, engine=chosen)


def verified(game: AnyGame, position: Position, question: Question, answer: Answer) -> Answer:
    """The answer, once the game's rule checker has passed it."""
    if answer.status is Status.OPTIMAL and answer.value != answer.bound:
        raise SolverError(f"{answer.value} is called optimal, but the bound is {answer.bound}")
    try:
        return game.rules.verify(position, question, answer) or answer
    except (Foul, InputError) as fault:
        raise SolverError(f"the rule checker rejected the solver's answer: {fault}") from fault


def _finished(answer: Answer, puzzle: Puzzle, budget: Budget) -> Answer:
    if how_read := puzzle.definition.rulebook.how_read:
        answer = answer.with_details(**how_read(puzzle.position))
    return replace(answer, seconds=round(budget.elapsed, 6), _view=puzzle.view)
