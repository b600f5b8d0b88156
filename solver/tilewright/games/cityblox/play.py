"""A turn at the table: build a block, pass, or move or take off blocks that are built."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...answers import Foul, Json, listed
from ...input import InputError, at_key
from ...input.words import look_up
from ...protocol import AfterMove
from .file import read_block, read_layout, read_pile
from .position import Layout, Placement, Position
from .rules import check_move, check_removal, due_to_return, is_complete

_A_MOVE = "{ from = PLACEMENT, to = PLACEMENT }"


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if (removed := look_up(move, "remove")) is not None:
        if look_up(move, "cells") is not None:
            cause = "a turn takes blocks off or builds one, not both"
            raise InputError(cause, f"To move a block, give {_A_MOVE}.")
        played = _take_off(position, read_layout(position, removed))
    else:
        # A typed file may have a finished lot that still stands.
        position, before = _with_returns(position)
        if look_up(move, "from") is not None or look_up(move, "to") is not None:
            played = _move(position, *_read_ends(position, move))
        elif look_up(move, "pass") is True:
            played = _pass(position)
        else:
            played = _build(position, read_block(position, move))
        position, after = _with_returns(played.position)
        played = AfterMove(position, " ".join([*before, played.said, *after]))
    return replace(played, position=_with_next_pile(played.position, options.get("pile")))


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    move: object
    if answer.get("remove"):
        move = {"remove": answer["remove"]}
    elif "move" in answer:
        move = answer["move"]
    elif "placements" in answer:
        build = read_layout(position, answer["placements"])
        move = _next_of(position, build, answer.get("in_turn") is True)
    elif "cards" in answer:
        cause = "each card is answered alone, and a move is on one card"
        raise InputError(cause, "Pick a card with --card, or add --no-each.")
    else:
        raise InputError("it has no move", "Give an answer from hint, solve or best.")
    if move is not None and not isinstance(move, dict):
        raise InputError("this is not a placement", "Give an answer from hint.", key=("move",))
    if move is None and _is_answered(position, answer):
        raise Foul("finished", "nothing is left to build")
    return make(position, move or {"pass": True}, options)


def undo(position: Position) -> AfterMove[Position]:
    if not position.built:
        raise Foul("nothing-laid", "no block is built, so none can be taken back")
    return _take_off(position, position.built[-1:])


def _build(position: Position, block: Placement) -> AfterMove[Position]:
    if position.pile is not None and block.piece not in position.pile:
        offered = listed(position.pile) if position.pile else "nothing"
        raise Foul("pile", f"the pile has {offered}, and no {block.piece}", **block.to_json())
    lot = position.only(position.card_named[block.card])
    check_move(lot, block)
    said = f"Built {position.in_words(block)}."
    if block.piece in position.last_in_pile:
        said += " It was the last one, counted because it was in the pile."
    if is_complete(lot.after(block)):
        said += f" That completes {block.card}."
    return AfterMove(position.after(block), said)


def _read_ends(position: Position, move: Json) -> tuple[Layout, Layout]:
    """One placement or a list at each end. A block keeps its card and size unless `to` says."""
    ends = [look_up(move, key) for key in ("from", "to")]
    old, new = ([end] if isinstance(end, Mapping) else end for end in ends)
    if not (isinstance(old, list) and isinstance(new, list) and len(old) == len(new) > 0):
        raise InputError("each block that moves needs its two places", f"Give {_A_MOVE}.")
    lifted, laid = [], []
    for before, after in zip(old, new, strict=True):
        with at_key("from"):
            lifted.append(block := read_block(position, before))
        with at_key("to"):
            same = {"card": block.card, "piece": block.piece}
            laid.append(read_block(position, same | after if isinstance(after, dict) else after))
    return tuple(lifted), tuple(laid)


def _move(position: Position, lifted: Layout, laid: Layout) -> AfterMove[Position]:
    """Instead of taking a block. The pile plays no part, and the reserve ends as it began."""
    check_removal(position, lifted)
    steps = []
    for old, new in zip(lifted, laid, strict=True):
        if new.piece != old.piece:
            text = f"{position.in_words(old)} cannot become a {new.piece} by being moved"
            raise Foul("shape", text, **new.to_json())
        steps.append(f"{position.in_words(old)} to {position.place_of(new)}")
    if Counter(lifted) == Counter(laid):
        raise Foul("unmoved", "the move leaves every block where it is")
    position = position.without(lifted)
    for block in sorted(laid, key=lambda block: block.level):
        check_move(position.only(position.card_named[block.card]), block)
        position = position.after(block)
    said = f"Moved {listed(steps)}."
    for name in dict.fromkeys(block.card for block in laid):
        if is_complete(position.only(position.card_named[name])):
            said += f" That completes {name}."
    return AfterMove(position, said)


def _with_returns(position: Position) -> tuple[Position, list[str]]:
    due = due_to_return(position)
    said = [f"The blocks of {card.name} went back to the reserve." for card in due]
    return position.returning(due), said


def _pass(position: Position) -> AfterMove[Position]:
    if is_complete(position):
        raise Foul("finished", "nothing is left to build")
    return AfterMove(position, "Passed.")


def _take_off(position: Position, chosen: Layout) -> AfterMove[Position]:
    """Whatever lies above a block comes off with it."""
    if not chosen:
        raise InputError("no block is listed", "List those to take off.", key=("remove",))
    removed = list(chosen)
    for block in sorted(position.without(chosen).built, key=lambda block: block.level):
        if any(gone.is_beneath(block) for gone in removed):
            removed.append(block)
    check_removal(position, tuple(removed))
    after = position.without(removed)
    for name, left in after.stock.items():
        if left < min(0, position.stock[name]):
            text = f"that lot has returned its blocks, and no {name} is left to build it again"
            raise Foul("reserve", text, piece=name)
    return AfterMove(after, f"Took off {listed(map(position.in_words, removed))}.")


def _next_of(position: Position, build: Layout, is_in_turn: bool) -> Json | None:
    """The build's first block that is on offer, and waits for none below it."""
    if Counter(position.built) - Counter(build):
        raise Foul("moved", "the answer is for another position: it lacks a block that is built")
    wanted = [block for block in build if block not in position.built]
    if is_in_turn:
        wanted = [block for block in wanted if block.card == wanted[0].card]
    for block in wanted:
        is_offered = position.pile is None or block.piece in position.pile
        if is_offered and not any(lower.is_beneath(block) for lower in wanted):
            return block.to_json()
    return None


def _is_answered(position: Position, answer: Json) -> bool:
    """The cards that were asked about need nothing more, though others may."""
    if "move" in answer:
        return answer.get("value") == 0
    return set(read_layout(position, answer["placements"])) <= set(position.built)


def _with_next_pile(position: Position, raw: object) -> Position:
    pile = read_pile(raw, position.blocks)
    for name in pile or ():
        if position.stock[name] < 1:
            raise Foul("reserve", f"no {name} is left for the next pile", piece=name)
    return replace(position, pile=pile, last_in_pile=())
