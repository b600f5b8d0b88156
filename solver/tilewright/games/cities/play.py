"""From one position to the next: take an offer, place it, claim achievements, see the market."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...answers import Foul, Json, listed, plural
from ...input import InputError
from ...input.words import look_up
from ...protocol import AfterMove
from .file.drawn import EXAMPLES, read_draw
from .file.reading import read_answer, read_layout, read_offer_index, read_offers
from .order import in_order, touches
from .position import (
    Items,
    LaidTile,
    Layout,
    Placement,
    Position,
    Stack,
    adding,
    tile_under,
    unplaced,
    used_in,
)
from .rounds import ROW_IN_WORDS, is_over, open_rows, rounds_left, takes_to_come, why_closed
from .rules.checker import check_growth, check_so_far
from .rules.neighbourhood import Neighbourhood
from .rules.scoring import count_in, score_sheet, totals
from .words import achievement_in_words, items_in_words, move_in_words


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    """A placement, or a list of them; any may name an `offer` to take first, or only do that.

    A pass ends the turn, and loses what is in hand.
    """
    if look_up(move, "pass") is True:
        if position.loose:
            name = position.loose[0]
            raise Foul("too-few", f"tile {name} must be laid before the turn ends", piece=name)
        return _turn(position, None, (), options, is_whole=True)
    steps = move.get("steps", [move])
    if (
        not isinstance(steps, list)
        or not steps
        or not all(isinstance(s, dict) and s for s in steps)
    ):
        raise InputError("this is no placement, nor a list of them", "Give one, or {offer = 0}.")
    offers = {read_offer_index(position, step["offer"]) for step in steps if "offer" in step}
    if len(offers) > 1:
        raise Foul("offer", "a turn takes one offer")
    entries = [{key: value for key, value in step.items() if key != "offer"} for step in steps]
    entries = [entry for entry in entries if entry]
    position, offer = _after_draw(position, next(iter(offers), None), options)
    if offer is None:
        offer = _offer_needed(position, entries)
    return _turn(position, offer, read_layout(position.taking(offer), entries), options)


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    """A hint is a whole turn, unless it could not see its offer. Others give one placement."""
    taken, layout = read_answer(position, answer)
    _check_is_current(position, answer)
    check_growth(taken, layout)
    offer, moves = answer.get("offer"), tuple(in_order(taken, layout, Items()))
    is_face_down = offer is not None and position.offers[offer].hidden
    if "draw" in options and not is_face_down:
        cause = "the answer takes no face-down offer"
        raise InputError(cause, "Leave out the draw, or the answer.", key=("draw",))
    position, offer = _after_draw(position, offer, options)
    is_whole = "move" in answer
    if offer is None and not moves and not (is_whole and taken.hand) and "offers" not in options:
        raise Foul("finished", _why_nothing_to_do(position))
    moves = moves if is_whole else moves[:1]
    return _turn(position, offer, moves, options, layout, is_whole=is_whole and not is_face_down)


def catch_up(position: Position, options: Mapping[str, Any]) -> Position | None:
    """A draw settles which offer is taken, and the hint then says where its items go."""
    return _after_draw(position, None, options)[0] if "draw" in options else None


def undo(position: Position) -> AfterMove[Position]:
    """The item returns to the hand, and a claim that rested on it is withdrawn."""
    if not position.placed:
        raise Foul("nothing-laid", "nothing is placed, so there is nothing to take back")
    last = position.placed[-1]
    while on_top := [item for item in position.placed if _rests_on(item, last)]:
        last = on_top[-1]
    placed = tuple(item for item in position.placed if item is not last)
    after = replace(position.holding(position.hand + used_in((last,))), placed=placed)
    try:
        lost = _met(position) - _met(after)
    except Foul:  # taking back is how an illegal placement is mended
        lost = set()
    lost = {index for index in lost if position.achievements[index].claimed}
    back = (
        Items({last.piece: ()}) if isinstance(last, LaidTile) else Items().holding(used_in((last,)))
    )
    said = [f"Took {items_in_words(back)} back into the hand."]
    said += [
        f"Withdrew the claim to {achievement_in_words(after.achievements[i])}."
        for i in sorted(lost)
    ]
    return AfterMove(_with_claims(after, lost, claimed=False), " ".join(said))


def _after_draw(
    position: Position, offer: int | None, options: Mapping[str, Any]
) -> tuple[Position, int | None]:
    """The position with the draw in place of its face-down offer, and the offer to take."""
    if "draw" not in options:
        if offer is not None and (chosen := position.offers[offer]).hidden:
            _check_may_take(position, offer)
            cure = f"Say what it turned out to be, as --draw {EXAMPLES[chosen.rows[0]]}."
            raise InputError(f"it takes offer {offer}, {items_in_words(chosen)}", cure)
        return position, offer
    items = read_draw(position, options["draw"])
    for index, each in enumerate(position.offers):
        if each.hidden and each.rows == items.rows and offer in (None, index):
            return position.revealing(index, items), index
    kind = ROW_IN_WORDS[items.rows[0]]
    if offer is None:
        cause = f"no face-down offer holds {kind}"
        cure = 'List it among the offers first, such as { hidden = "tile" }.'
    else:
        cause = f"offer {offer} is {items_in_words(position.offers[offer])}"
        cure = f"To draw {kind}, take a face-down offer of that kind."
    raise InputError(cause, cure, key=("draw",))


def _offer_needed(position: Position, entries: list[Json]) -> int | None:
    """The offer that holds all that these placements need. None if the hand holds it."""
    offered = {name: face for offer in position.offers for name, face in offer.tiles.items()}
    moves = read_layout(replace(position, tiles={**offered, **position.tiles}), entries)
    tiles = {move.piece for move in moves if isinstance(move, LaidTile)} - position.tiles.keys()
    needed = used_in(adding(position.placed, *moves)) - used_in(position.placed)
    if not tiles and needed <= position.hand:
        return None
    fitting = [
        index
        for index, offer in enumerate(position.offers)
        if tiles <= offer.tiles.keys() and needed <= offer.hand
    ]
    if len({repr(position.offers[index]) for index in fitting}) > 1:
        cause = f"it could come from offer {listed([str(index) for index in fitting], 'or')}"
        raise InputError(cause, f"Say which, by adding offer = {fitting[0]}.")
    if tiles and not fitting:
        raise Foul("offer", "no one offer holds all that this places, and a turn takes one offer")
    return next(iter(fitting), None)


def _check_is_current(position: Position, answer: Json) -> None:
    """An offer's number means another offer once the market has changed."""
    match answer:
        case {"offer": int(offer), "offers": [{"text": str(text)}, *_]}:
            now = items_in_words(position.offers[offer])
            # The first release's answers name features as a file does.
            as_typed = items_in_words(position.offers[offer], as_typed=True)
            if text.casefold() not in (now.casefold(), as_typed.casefold()):
                raise Foul("offer", f"the hint is for another market: offer {offer} is now {now}")


def _turn(
    position: Position,
    offer: int | None,
    moves: Layout,
    options: Mapping[str, Any],
    planned: Layout = (),
    *,
    is_whole: bool = False,
) -> AfterMove[Position]:
    """Play a turn. A whole one discards what stays in hand. `planned` is an answer's layout."""
    after, said = _taking(position, offer, planned), []
    if lost := after.discarded.hand - position.discarded.hand:
        said.append(f"Lost {items_in_words(Items().holding(lost))}, which stayed in hand.")
    if offer is not None:
        said.append(f"Took offer {offer}: {items_in_words(position.offers[offer])}.")
    after = _placing(after, moves)
    late = [name for name in position.loose if name in after.loose]
    if offer is not None and position.laid and late:
        raise Foul(
            "too-few", f"tile {late[0]} must be laid before another offer is taken", piece=late[0]
        )
    said += [move_in_words(move, is_made=True) for move in moves]
    if is_whole and after.hand:
        said.append(f"Discarded {items_in_words(Items().holding(after.hand))}.")
        after = after.discarding(after.hand)
    claims = {index for index in _met(after) if not after.achievements[index].claimed}
    for achievement in (after.achievements[index] for index in sorted(claims)):
        points = plural(achievement.points, "point")
        said.append(f"Claimed {points} for {achievement_in_words(achievement)}.")
    after = _with_claims(after, claims, claimed=True)
    if "offers" in options:
        after = replace(after, offers=read_offers(after, options["offers"]))
    return AfterMove(after, " ".join([*said, *_what_is_next(after)]))


def _check_may_take(position: Position, offer: int) -> None:
    if why := why_closed(position, position.offers[offer]):
        raise Foul("taken", f"offer {offer} cannot be taken: {why}", offer=offer)


def _taking(position: Position, offer: int | None, planned: Layout) -> Position:
    """The offers that the player may still take in this round stay open."""
    if offer is None:
        return position
    _check_may_take(position, offer)
    after = position.taking(offer, planned)
    if len(after.tiles) > (room := after.size[0] * after.size[1]):
        raise Foul(
            "size", f"offer {offer} cannot be taken: there is room for only {plural(room, 'tile')}"
        )
    if not open_rows(after):
        return replace(after, taken=())
    others = (each for index, each in enumerate(position.offers) if index != offer)
    still_open = (
        each
        for each in others
        if not why_closed(after, each) and after.tiles.keys().isdisjoint(each.tiles)
    )
    return replace(after, offers=tuple(still_open))


def _placing(position: Position, moves: Layout) -> Position:
    for move in moves:
        layout = adding(position.placed, move)
        try:
            check_so_far(position, layout)
        except Foul as foul:
            if foul.reason.data.get("key") != f"placements[{len(layout) - 1}]":
                raise
            raise Foul(
                foul.reason.kind, foul.reason.text.partition(": ")[2], **foul.reason.data
            ) from None
        places = [tile.at for tile in position.laid]
        if isinstance(move, LaidTile) and places and not touches(move, places):
            text = f"tile {move.piece} is not joined edge to edge with a laid tile"
            raise Foul("apart", text, piece=move.piece)
        check_growth(position, layout)
        position = replace(position.holding(unplaced(position, layout).hand), placed=layout)
    return position


def _met(position: Position) -> set[int]:
    built = Neighbourhood(position, position.placed)
    goals = enumerate(position.achievements)
    return {index for index, goal in goals if count_in(built, goal.count) >= goal.at_least}


def _with_claims(position: Position, indices: set[int], *, claimed: bool) -> Position:
    achievements = (
        replace(each, claimed=claimed) if index in indices else each
        for index, each in enumerate(position.achievements)
    )
    return replace(position, achievements=tuple(achievements))


def _rests_on(item: Placement, base: Placement) -> bool:
    if isinstance(item, LaidTile) or isinstance(base, Stack):
        return False
    if isinstance(base, LaidTile):
        return tile_under(item.space) == base.at
    return isinstance(item, Stack) and item.space == base.space


def _what_is_next(position: Position) -> Iterator[str]:
    if position.hand or position.loose:
        hand = Items(dict.fromkeys(position.loose, ())).holding(position.hand)
        yield f"In hand: {items_in_words(hand)}."
    if position.taken:
        rows = listed([ROW_IN_WORDS[row] for row in open_rows(position)])
        yield f"Still to take in this round: {rows}."
    elif rounds := rounds_left(position):
        yield f"{plural(rounds, 'round')} to go."
    elif is_over(position):
        total, _ = totals(score_sheet(Neighbourhood(position, position.placed)))
        yield f"The game is over, with {plural(total, 'point')}."
    if position.offers:
        yield f"The market has {plural(len(position.offers), 'offer')} open."


def _why_nothing_to_do(position: Position) -> str:
    if position.offers:
        return "the answer takes no offer and places nothing new; a hint ranks the offers"
    if any(takes_to_come(position).values()):
        return "there is nothing to place, and no offer is open; give the market's offers"
    return "the game is over"
