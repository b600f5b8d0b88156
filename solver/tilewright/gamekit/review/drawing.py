"""Showing a review: its costliest steps, each beside the better move."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ...answers import Answer, Json, Status, describe, plural
from ...scene import Panel, Scene

_MOST_SHOWN = 4

DrawMove = Callable[[int, Json], Scene]
"""Draws a move, pointed out, as if it were made at a step."""


def costliest(answer: Answer) -> list[Json]:
    """The steps that had a better move: any that spoilt the puzzle, and then by their loss."""
    mistakes = [step for step in answer.steps if step.get("better")]
    mistakes.sort(key=lambda step: (step.get("completable", True), -(step.get("lost") or 0)))
    return mistakes[:_MOST_SHOWN]


def span(one: int, other: int | None) -> str:
    """Such as "7", or "7 to 9" where the figure lies between two."""
    return str(one) if other in (None, one) else " to ".join(map(str, sorted((one, other or 0))))


def loss_in_words(entry: Json, unit: str) -> str:
    """Such as "1 block", "at least 2 points" or "2 to 5 points"."""
    most = entry.get("lost_at_most", entry["lost"])
    if most is None:
        return f"at least {plural(entry['lost'], unit)}"
    return plural(most, unit) if most == entry["lost"] else f"{entry['lost']} to {most} {unit}s"


def side_by_side(steps: Sequence[Json], draw: DrawMove, cost: Callable[[Json], str]) -> Scene:
    """A row for each step: the move that was made with its `cost`, and the better one."""
    scenes: list[Scene] = []
    for step in steps:
        number = step["step"]
        played, better = draw(number, step["move"]), draw(number, step["better"])
        scenes += [_titled(played, f"Step {number}: {cost(step)}"), _titled(better, "Better")]
    is_in_pairs = bool(scenes) and all(len(scene.panels) == 1 for scene in scenes)
    return Scene(
        panels=tuple(panel for scene in scenes for panel in scene.panels),
        columns=2 if is_in_pairs else None,
        legend=tuple(dict.fromkeys(entry for scene in scenes for entry in scene.legend)),
    )


def _titled(scene: Scene, title: str) -> Scene:
    """Where a move takes several panels, such as levels, their own titles become captions."""
    first, *others = scene.panels
    if not others:
        return replace(scene, panels=(replace(first, title=title),))
    panels: list[Panel] = [
        replace(panel, title=title, caption=panel.title or panel.caption) for panel in scene.panels
    ]
    return replace(scene, panels=tuple(panels))


def draw_completion(answer: Answer, draw: DrawMove, as_it_stands: Scene) -> Scene:
    """The scene for `review_completion`'s answer."""
    mistakes = costliest(answer)
    scene = side_by_side(mistakes, draw, lambda step: "spoilt it") if mistakes else as_it_stands
    return replace(scene, notes=tuple(_completion_notes(answer)))


def _completion_notes(answer: Answer) -> Iterator[str]:
    steps = answer.steps
    if answer.status is Status.INFEASIBLE:
        yield "No move is to blame: it could not be completed from the start."
        yield describe(answer, "layout")
    elif answer.spoilt_at:
        step = steps[answer.spoilt_at - 1]
        yield (
            f"Step {step['step']} of {len(steps)} spoilt it: it could be completed until "
            f"{step['move']['piece']} was laid there."
        )
        if step.get("better"):
            yield f"Laying {step['better']['piece']} as outlined would have kept it possible."
    elif answer.proved:
        yield f"No move spoilt it: after {plural(len(steps), 'move')}, nothing need be taken back."
    else:
        yield "Unknown: stopped before every move was judged."
        if safe := [step["step"] for step in steps if step["completable"]]:
            yield f"It could still be completed after step {safe[-1]}."
        if dead := [step["step"] for step in steps if step["completable"] is False]:
            yield f"It could not be completed after step {dead[0]}."
