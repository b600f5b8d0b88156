"""A step at the table: lay a piece or give it up, and note the cards that come into view."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...answers import Foul, Json, listed, place_in_words, plural
from ...input import InputError, at_key
from ...input.words import choose
from ...protocol import AfterMove
from .dealing import known_order, played_cards
from .file import read_card_names, read_step, read_steps
from .position import FOUNTAIN, HIDDEN, Position, Step
from .rules import City


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if move in ({"pass": True}, {"skip": True}):
        move = {"piece": _piece_due(position), "skip": True}
    return _take(position, read_step(position, move), options)


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if City.of(position).is_over:
        raise Foul("finished", "the game is over")
    if answer.get("move"):
        return _take(position, read_step(position, answer["move"]), options)
    if "placements" not in answer:
        raise InputError("it has no move", "Give an answer from hint, solve or best.")
    steps, done = read_steps(position, answer["placements"]), len(position.steps)
    if steps[:done] != position.steps:
        raise Foul("moved", "the answer is for another position: its first steps differ")
    if len(steps) == done:
        raise Foul("finished", "every step of the answer has been taken")
    return _take(position, steps[done], options)


def undo(position: Position) -> AfterMove[Position]:
    """Take back the last step. The cards that have been seen stay in the order."""
    if not position.steps:
        raise Foul("nothing-laid", "no step has been taken, so none can be taken back")
    *earlier, last = position.steps
    said = f"Took back step {len(position.steps)}, {last.piece}."
    return AfterMove(replace(position, steps=tuple(earlier)), said)


def catch_up(position: Position, options: Mapping[str, Any]) -> Position | None:
    due = City.of(position).next
    return _revealed(position, options["draw"]) if options and due and due["hidden"] else None


def _piece_due(position: Position) -> str:
    if (due := City.of(position).next) is None:
        raise Foul("finished", "the game is over")
    if len(due["cards"]) > 1:
        raise InputError("which card is given up?", 'Write { piece = "NAME", skip = true }.')
    return due["cards"][0]


def _take(position: Position, step: Step, options: Mapping[str, Any]) -> AfterMove[Position]:
    position = position.after(step)
    City.of(position)
    if step.piece not in (FOUNTAIN, *position.order):
        position = _with_order(position, known_order(position), len(position.order))
    if "draw" in options:
        position = _revealed(position, options["draw"])
    return AfterMove(position, f"{_deed(step)} {_outlook(City.of(position), step)}")


def _revealed(position: Position, draw: object) -> Position:
    """The cards take the places that are not yet known, in turn. A `?` leaves one hidden."""
    order, length = known_order(position), len(position.order)
    unknown = [place for place, card in enumerate(order) if card == HIDDEN]
    with at_key("draw"):
        if len(cards := read_card_names(draw)) > len(unknown):
            cause = f"the order has room for {plural(len(unknown), 'more card')}, not {len(cards)}"
            raise InputError(cause, "Give only those that have just come into view.")
        for place, card in zip(unknown, cards, strict=False):
            name = HIDDEN if card == HIDDEN else choose(card, position.tile_named, "card")
            if name != HIDDEN and name in order:
                state = "has been played" if name in played_cards(position) else "is in view"
                raise InputError(f"the card {name!r} {state} already", "Each card comes up once.")
            order[place], length = name, max(length, place + 1)
    return _with_order(position, order, length)


def _with_order(position: Position, order: list[str], least: int) -> Position:
    """Without the hidden places at the end, but for the first `least` places."""
    known = max((place + 1 for place, card in enumerate(order) if card != HIDDEN), default=0)
    return replace(position, order=tuple(order[: max(known, least)]))


def _deed(step: Step) -> str:
    piece = "the fountain" if step.piece == FOUNTAIN else step.piece
    if not step.shape:
        return f"Gave up {piece}."
    side = f", {step.side} side up," if step.side else ""
    return f"Laid {piece}{side} at {place_in_words(step.shape.parts[0][:2])}."


def _outlook(city: City, last: Step) -> str:
    rounds = city.parts["rounds"]
    scored = f"Round {len(rounds)} scores {rounds[-1]}. " if last.piece == FOUNTAIN else ""
    if (due := city.next) is None:
        return f"{scored}The game is over, with {plural(city.total, 'point')}."
    return f"{scored}Next: {'a hidden card' if due['hidden'] else listed(due['cards'], 'or')}."
