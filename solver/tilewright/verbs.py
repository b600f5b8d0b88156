"""The verbs: find the game, run it, and check the result before anyone sees it.

Each takes a `Puzzle`, or anything that `load` takes, and these keywords:

- `time_limit`: seconds, after which it answers with what it has;
- `threads`: by default, the cores that this process may use;
- `seed`, and `engine` (`"auto"`, `"bitboard"` or `"cp-sat"`);
- `memory`: bytes for tables, or text such as `"500 MB"`;
- `stop`: a `threading.Event` that ends the work as the time limit would;
- `progress`: a function that is given a `Progress` now and then, perhaps from another thread;
- the game's own options, such as `level="2B"`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from .answers import Answer, Budget, Foul, Status, listed, plural
from .disk import write_atomically
from .files import Puzzle, Source, as_puzzle, load_answer
from .input import InputError
from .input.errors import in_file
from .input.settings import read_budget, read_positive
from .input.words import choose
from .protocol import AnyGame, Engine, Position, Question

if TYPE_CHECKING:
    from .scene import Scene

_OPTIONAL_SETTINGS = ("distinct", "by_pieces", "at_most", "checkpoint", "cluster")


class SolverError(RuntimeError):
    """A solver's answer failed the rule checker: a fault in Tilewright, not in the input."""


def solve(puzzle: Puzzle | Source, **options: Any) -> Answer:
    """Can it be completed? Shows how, or says why not."""
    return _ask(puzzle, Question("solve"), options)


def count(
    puzzle: Puzzle | Source,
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


def best(puzzle: Puzzle | Source, *, goal: str | None = None, **options: Any) -> Answer:
    """What is the best completion, and how sure is that?"""
    return _ask(puzzle, Question("best", goal), options)


def hint(puzzle: Puzzle | Source, **options: Any) -> Answer:
    """What should be done next?"""
    return _ask(puzzle, Question("hint"), options)


def score(
    puzzle: Puzzle | Source,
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
    elif answer is not None and not isinstance(answer, Mapping):
        answer, file = load_answer(answer), str(answer)
    stored = None if answer is None else dict(answer)
    try:
        with in_file(file):
            verdict = puzzle.definition.rules.score(puzzle.position, stored)
    except Foul as foul:
        verdict = Answer(Status.ILLEGAL, reason=foul.reason)
    return _timed(verdict, budget)


def solutions(
    puzzle: Puzzle | Source, *, distinct: bool = False, at_most: int | None = None, **options: Any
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


def picture(puzzle: Puzzle, path: Source, answer: Answer | None = None) -> None:
    """Draw the position, or an answer to it, as PNG, SVG or PDF by the path's extension."""
    draw(scene_of(puzzle, answer), Path(path))


def draw(scene: Scene, path: Path) -> None:
    from .render.formats import picture_format
    from .render.picture import picture_bytes

    write_atomically(path, picture_bytes(scene, picture_format(path)))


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
    scene = puzzle.definition.scene.draw(puzzle.position, answer)
    return replace(scene, title=scene.title or puzzle.name)


def prepare(puzzle: Puzzle | Source, options: Mapping[str, Any]) -> tuple[Puzzle, Budget]:
    """Sort a verb's keywords into the position's options and a budget that starts now."""
    budget, rest = read_budget(options)
    return as_puzzle(puzzle, rest), budget.restarted(budget.time_limit)


def _ask(source: Puzzle | Source, question: Question, options: dict[str, Any]) -> Answer:
    engine = options.pop("engine", None)
    puzzle, budget = prepare(source, options)
    game = puzzle.definition
    with puzzle.document.blamed():
        question = _completed(puzzle, question, engine)
        try:
            game.rules.check_start(puzzle.position, question)
        except Foul as foul:
            return _timed(Answer(Status.INFEASIBLE, question.goal, reason=foul.reason), budget)
        answer = game.solvers.by_verb[question.verb](puzzle.position, question, budget)
    answer = replace(answer, goal=question.goal)
    return _timed(verified(game, puzzle.position, question, answer), budget)


def _listed(puzzle: Puzzle, question: Question, budget: Budget) -> Iterator[Answer]:
    try:
        puzzle.definition.rules.check_start(puzzle.position, question)
    except Foul:
        return
    list_solutions = puzzle.definition.solvers.solutions
    assert list_solutions  # the game can count
    with puzzle.document.blamed():
        for answer in list_solutions(puzzle.position, question, budget):
            yield _timed(verified(puzzle.definition, puzzle.position, question, answer), budget)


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


def _timed(answer: Answer, budget: Budget) -> Answer:
    return replace(answer, seconds=round(budget.elapsed, 6))
