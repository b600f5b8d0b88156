"""Which blocks made a build longer than it had to be, or impossible.

A file does not say what the earlier piles held, so any block of the reserve counts as a choice.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...answers import Answer, Budget, Json, Status, describe, plural
from ...gamekit.review import (
    Ledger,
    blame_first_foul,
    costliest,
    loss_in_words,
    require_moves,
    side_by_side,
    span,
)
from ...input import InputError
from ...protocol import Question
from ...protocol.review import REVIEW, Ask
from ...scene import Scene, Table
from . import scene
from .file import read_block, read_layout
from .position import Card, Placement, Position
from .rules import check_so_far

_FEWEST = Question("best", "fewest-blocks")


def check_moves(position: Position) -> None:
    if position.each:
        begun = dict.fromkeys(block.card for block in position.built)
        if len(begun) > 1:
            cause = "each card is answered alone, and blocks are built on several"
            raise InputError(cause, "Pick a card with --card, or add --no-each.")
    game = _as_played(position)
    blame_first_foul(len(game.built), lambda made: check_so_far(game.without(game.built[made:])))


def review(position: Position, ask: Ask[Position], budget: Budget) -> Answer:
    """The ledger holds numbers of blocks as negative results, so that higher is better."""
    require_moves(position.built)
    game = _as_played(position)
    moves = len(game.built)
    ledger, first = Ledger([block.to_json() for block in game.built]), None
    for made in range(moves + 1):
        ledger.note_limit(made, -made)
    for made in (moves, *range(moves)):
        if ledger.is_settled(made) or budget.expired:
            continue
        budget.report(f"Finding the fewest blocks after step {made}")
        share = budget.share(budget.remaining / min(3, len(ledger.unsettled))).quiet()
        answer = _note_fewest(ledger, game, made, ask, share)
        first = answer if made == 0 else first
    steps = [
        ledger.entry(step) | _outlook(ledger, step) | _loss(ledger, step - 1, step)
        for step in range(1, moves + 1)
    ]
    details = {"start": _outlook(ledger, 0), "steps": steps, "spoilt_at": ledger.spoilt_at}
    details |= _loss(ledger, 0, moves) | {"proved": not ledger.unsettled}
    if first is not None and ledger.is_dead(0):
        return Answer(Status.INFEASIBLE, reason=first.reason, method=REVIEW, details=details)
    is_judged = all(ledger.completable(made) is not None for made in range(moves + 1))
    return Answer(Status.LEGAL if is_judged else Status.UNKNOWN, method=REVIEW, details=details)


def _as_played(position: Position) -> Position:
    """With the blocks in the order listed, except that none comes before one beneath it."""
    if position.each and position.built:
        position = position.only(position.card_named[position.built[0].card])
    waiting, played = list(position.built), []
    while waiting:
        ready = next(it for it in waiting if not any(low.is_beneath(it) for low in waiting))
        waiting.remove(ready)
        played.append(ready)
    return replace(position, built=tuple(played), pile=None, last_in_pile=())


def _after(game: Position, made: int) -> Position:
    """Others may since have taken blocks that a finished lot returned, but none was ever owed."""
    earlier = game.without(game.built[made:])
    return earlier.with_stock({name: max(left, 0) for name, left in earlier.stock.items()})


def _note_fewest(
    ledger: Ledger, game: Position, made: int, ask: Ask[Position], budget: Budget
) -> Answer:
    earlier, played = _after(game, made), game.built[min(made, len(game.built) - 1)]
    answer = ask(earlier, _FEWEST, budget)
    if answer.status is Status.INFEASIBLE:
        ledger.note_limit(made, -math.inf)
    elif answer.status.has_layout and answer.value is not None:
        least = answer.bound or 0
        if earlier.allows_turns and len(earlier.cards) > 1:
            # `best` stands the cards together if it can, but reusing blocks may take fewer.
            bounds = _bounds_alone(earlier, ask, budget)
            least = sum(bounds.values())
            if answer.value > least and (turns := _in_turn(earlier, bounds, played, ask, budget)):
                first = next(filter(None, (_instead(earlier, it, played) for it in turns)), None)
                ledger.note_plan(made, -(made + sum(it.value or 0 for it in turns)), first)
        ledger.note_plan(made, -(made + answer.value), _instead(earlier, answer, played))
        ledger.note_limit(made, -(made + least))
    return answer


def _bounds_alone(position: Position, ask: Ask[Position], budget: Budget) -> dict[Card, float]:
    """Bounds that hold in any order of building, since each card is given the others' blocks."""
    bounds = {}
    for card in position.cards:
        others = (other for other in position.cards if other != card)
        bounds[card] = ask(position.returning(others).only(card), _FEWEST, budget).bound or 0
    return bounds


def _in_turn(
    position: Position,
    bounds: Mapping[Card, float],
    played: Placement,
    ask: Ask[Position],
    budget: Budget,
) -> list[Answer] | None:
    """A build for each card, one after another. The next is always the one nearest to its bound."""
    waiting, turns = sorted(position.cards, key=lambda card: card.name != played.card), []
    while waiting:
        builds = {card: ask(position.only(card), _FEWEST, budget) for card in waiting}
        excess = {
            card: it.value - bounds[card] for card, it in builds.items() if it.value is not None
        }
        if not excess:
            return None
        card = min(excess, key=excess.__getitem__)
        waiting.remove(card)
        turns.append(builds[card])
        position = position.returning([card])
    return turns


def _instead(position: Position, completion: Answer, played: Placement) -> Json | None:
    """Of the blocks that the completion could begin with, the one most like the block played."""
    rest = [it for it in read_layout(position, completion.placements) if it not in position.built]
    if completion.details.get("in_turn"):
        rest = [block for block in rest if block.card == rest[0].card]
    ready = [block for block in rest if not any(lower.is_beneath(block) for lower in rest)]
    ready.sort(key=lambda it: (it.card != played.card, -(it.shape & played.shape).area))
    return ready[0].to_json() if ready else None


def _outlook(ledger: Ledger, made: int) -> Json:
    completable = ledger.completable(made)
    outlook: Json = {
        "completable": completable,
        "reachable": -int(ledger.floors[made]) if completable else None,
    }
    return outlook if ledger.is_settled(made) else outlook | {"bound": -int(ledger.ceilings[made])}


def _loss(ledger: Ledger, before: int, after: int) -> Json:
    return {"lost": None} if ledger.is_dead(after) else ledger.loss(before, after)


def draw(position: Position, answer: Answer) -> Scene:
    game = _as_played(position)

    def draw_move(step: int, move: Json) -> Scene:
        before = _after(game, step - 1).only(game.card_named[move["card"]])
        layout = [*(block.to_json() for block in before.built), move]
        shown = Answer(Status.SOLVED, value=0, placements=layout, details={"move": move})
        return scene.draw(before, shown)

    def in_words(move: Json) -> str:
        return game.in_words(read_block(game, move)).removeprefix("the ")

    notes = tuple(_notes(answer))
    if not (mistakes := costliest(answer)):
        return replace(scene.draw(game, None), notes=notes)
    rows = tuple(
        (str(step["step"]), in_words(step["move"]), _cost(step), in_words(step["better"]))
        for step in mistakes
    )
    table = Table(("step", "built", "cost", "better"), rows)
    return replace(side_by_side(mistakes, draw_move, _cost), table=table, notes=notes)


def _cost(step: Json) -> str:
    return "spoilt it" if step["lost"] is None else f"{loss_in_words(step, 'block')} more"


def _notes(answer: Answer) -> Iterator[str]:
    start, end = answer.start, answer.steps[-1]
    if answer.status is Status.INFEASIBLE:
        yield "No move is to blame: it could not be completed from the start."
        yield describe(answer, "build")
        return
    if answer.spoilt_at:
        yield f"Step {answer.spoilt_at} spoilt it: since then it cannot be completed."
    elif answer.status is Status.UNKNOWN:
        yield "Unknown: stopped before every move was judged."
    elif answer.proved and not answer.lost:
        yield f"No block was wasted: {plural(start['reachable'], 'block')} in all is the fewest."
        return
    else:
        yield f"These moves cost {loss_in_words(answer.details, 'block')} more than the fewest."
    for when, outlook in (("At the start", start), (f"After step {end['step']}", end)):
        if outlook["completable"]:
            fewest = span(outlook["reachable"], outlook.get("bound"))
            yield f"{when}, the fewest blocks in all: {fewest}."
        elif outlook["completable"] is False and not answer.spoilt_at:
            yield f"{when}, it cannot be completed."
    if any(step.get("better") for step in answer.steps):
        yield "A better block may not have been in the pile: the file does not keep earlier piles."
