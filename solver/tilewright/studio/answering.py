"""The page's questions, put to the library."""

import base64
import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from pydantic_core import to_jsonable_python

from ..analysis.printing import Design, as_title
from ..analysis.reporting import graded, with_cures
from ..answers import Answer, Json, Status, available_cores
from ..api import verbs
from ..api.analysing import graded_and_bound
from ..api.playing import MoveError, make_move
from ..catalog import GAMES, find_game
from ..families.records import flattened, to_csv
from ..files import Puzzle, dumps, loads, shipped_puzzles
from ..files.loading import is_bare_drawing
from ..files.saving import to_toml
from ..geometry.sets import SET_NAMES
from ..input import Document, InputError
from ..input.settings import read_budget
from ..input.text import decode
from ..render.palette import HUES
from ..scene import NUMBERED
from .jobs import Job
from .messages import Ask, Play, TurnSoFar, Work
from .ratings import ratings_of
from .scenes import RecentScenes, scene_json


def catalogue() -> Json:
    games = [
        {
            "name": game.name,
            "title": game.title,
            "goals": {name: verb.goals for name, verb in game.verbs.items()},
            "has_review": game.load_reviewer is not None,
        }
        for game in GAMES.values()
    ]
    puzzles = [{"name": name, "game": path.parent.name} for name, path in shipped_puzzles().items()]
    colours = {"hues": HUES, "numbered": NUMBERED}
    return {"games": games, "puzzles": puzzles, "sets": SET_NAMES, **colours}


def opened(puzzle: Puzzle) -> Json:
    """A position in both of the forms that the page edits."""
    return {
        "game": puzzle.game,
        "name": puzzle.name,
        "tables": _tables(puzzle),
        "text": _text(puzzle),
    }


def uploaded(content: bytes, name: str, game: str, defaults: Json) -> Json:
    """`name` only gives the format. `game`, and `defaults` for its options, are the page's own.

    They are for a bare drawing, which says neither.
    """
    if is_bare_drawing(content, name):
        known = defaults.keys() & {option.name for option in find_game(game).options}
        return opened(loads(content, name=name, game=game, **{it: defaults[it] for it in known}))
    is_toml = name.lower().endswith(".toml")
    try:
        reply = opened(loads(content, name=name))
    except InputError:
        if not is_toml:
            raise
        reply = {"game": game, "text": decode(content)}  # to be mended on the page
    return reply | {"written": _parsed(decode(content)) if is_toml else None}


def _parsed(text: str) -> Json | None:
    """The tables as written. An editor may know more of them, as of a design or a tile box."""
    with suppress(InputError, ValueError):
        tables: Json = to_jsonable_python(Document.parse(text, "", None).tables)
        json.dumps(tables, allow_nan=False)
        return tables
    return None


def preview(puzzle: Puzzle) -> Json:
    scene = scene_json(verbs.scene_of(puzzle))
    return {"name": puzzle.name, "about": puzzle.position.about, "panels": scene["panels"][:1]}


def view(work: Work, recent: RecentScenes) -> Json:
    """All that can be said of a position without searching."""
    puzzle = work.puzzle()
    return {
        "game": puzzle.game,
        "tables": _tables(puzzle),
        "scene": recent.add(puzzle.game, verbs.scene_of(puzzle)),
        "pieces": scene_json(puzzle.definition.scene.draw_pieces(puzzle.position))["panels"],
        "score": verbs.score(puzzle).to_json(),
    }


def written(work: Work) -> Json:
    """The tables as TOML. They are not checked, so that an unfinished drawing can be saved."""
    try:
        return {"text": to_toml({"game": work.game} | work.tables)}
    except (TypeError, ValueError) as error:
        raise InputError(f"this cannot be written as TOML: {error}") from None


def played(play: Play) -> Json:
    """The next position, or else the rule that the move breaks."""
    if play.move is None and not play.undo:
        raise InputError("there is no move to make", "Ask for a hint first.")
    puzzle = play.model_copy(update={"options": {}}).puzzle()
    try:
        moved = make_move(puzzle, play.move, undo=play.undo, **play.options)
    except MoveError as error:
        return {"refusal": error.reason.to_json()}
    return opened(moved.puzzle) | {"said": moved.said}


def next_steps(turn: TurnSoFar) -> Json:
    """The table after the steps so far and what may follow, or else the rule that they break."""
    puzzle = turn.puzzle()
    if (list_them := puzzle.definition.rulebook.next_steps) is None:
        raise InputError(f"a {puzzle.game} turn is not made of steps")
    try:
        after = make_move(puzzle, turn.steps).puzzle
    except MoveError as error:
        return {"refusal": error.reason.to_json()}
    return asdict(list_them(puzzle.position, turn.steps, turn.picked)) | {"tables": _tables(after)}


def amended(work: Work) -> Json:
    """The position, with its text changed no more than it takes to give its tables."""
    wanted = work.model_copy(update={"text": None}).puzzle()
    return opened(work.puzzle().moved_to(wanted.position))


def reply(ask: Ask, job: Job, recent: RecentScenes) -> Json:
    puzzle = ask.puzzle()
    settings: dict[str, Any] = {
        "time_limit": ask.seconds,
        "threads": max(1, available_cores() - 1),  # one is left for the page
        "memory": "1 GB",
        "stop": job.stop,
        "progress": job.note,
    }
    if ask.verb == "difficulty":
        return _graded(puzzle, settings)
    if ask.verb == "print":
        return {"booklet": _booklet(puzzle, ask, settings)}
    if (answer := _answer(puzzle, ask, settings)) is None:
        return {}
    has_parts = answer.details.get("parts") and "move" not in answer.details
    return {
        "answer": answer.to_json(),
        "parts": to_csv(flattened(answer.parts)) if has_parts else None,
        "scene": recent.add(puzzle.game, verbs.scene_of(puzzle, answer)),
    }


def _graded(puzzle: Puzzle, settings: dict[str, Any]) -> Json:
    """The `ratings`, and the position with every cure applied if that changes it."""
    budget = read_budget(**settings)
    report, [mended] = with_cures(graded([puzzle], budget, with_surveys=True), budget)
    is_mended = not report.was_stopped and mended.position != puzzle.position
    return {"ratings": ratings_of(report), "mended": opened(mended) if is_mended else None}


def _booklet(puzzle: Puzzle, ask: Ask, settings: dict[str, Any]) -> str | None:
    """The PDF in base 64, or None if the work was stopped."""
    design = Design.read(as_title(ask.title), ask.paper, ask.pitch, ask.hints or None)
    bound, errors = graded_and_bound(puzzle, design, as_played=ask.as_played, **settings)
    if errors:
        raise InputError(errors[0].removesuffix("."))
    return bound and base64.b64encode(bound.pdf).decode()


def _answer(puzzle: Puzzle, ask: Ask, settings: dict[str, Any]) -> Answer | None:
    match ask.verb:
        case "solution":
            return _solution(puzzle, ask.number, settings)
        case "count":
            return verbs.count(puzzle, distinct=ask.distinct, **settings)
        case "best":
            return verbs.best(puzzle, goal=ask.goal, **settings)
        case "hint":
            return verbs.hint(puzzle, **settings)
        case "review":
            settings["time_limit"] = min(ask.seconds, verbs.REVIEW_SECONDS)
            return verbs.review(puzzle, **settings)
        case _:
            return verbs.solve(puzzle, **settings)


def _solution(puzzle: Puzzle, wanted: int, settings: dict[str, Any]) -> Answer | None:
    """Solution number `wanted`, or None if there are fewer. One thread keeps their order fixed."""
    alone: dict[str, Any] = settings | {"threads": 1}
    listed = verbs.solutions(puzzle, at_most=wanted, **alone)
    for number, answer in enumerate(listed, 1):
        if number == wanted or answer.status is Status.UNKNOWN:
            return answer
    return None


def _tables(puzzle: Puzzle) -> Json:
    """The position's tables. A date typed as "today" stays so, to be right tomorrow too."""
    tables = puzzle.definition.file.write(puzzle.position)
    source = {**puzzle.document.tables, **puzzle.options}
    return tables | {
        key: value
        for key, value in source.items()
        if key in tables and isinstance(value, str) and value.strip().lower() == "today"
    }


def _text(puzzle: Puzzle) -> str:
    """The writer's own text, comments and all, if it gives this position by itself."""
    with suppress(InputError):
        if loads(puzzle.document.text).position == puzzle.position:
            return puzzle.document.text
    return dumps(puzzle)
