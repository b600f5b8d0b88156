"""The rule checker for City Blox."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from ...answers import Answer, Foul, Json, Reason, Status, counted, place_in_words
from ...geometry import ROTATIONS, Shape, Square
from ...input import InputError, at_key
from ...protocol import Question
from .file import read_layout
from .position import Card, Layout, Placement, Position, for_each_card

SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}


def check_start(position: Position, question: Question) -> None:
    """Check nothing: taking blocks off may cure any foul, so `asking` looks for one by card."""


def foul_in(position: Position) -> Reason | None:
    try:
        check_so_far(position)
    except Foul as foul:
        return foul.reason
    return None


def score(position: Position, answer: Json | None) -> Answer:
    if position.each and (answer is None or "cards" in answer):
        return for_each_card(position, lambda alone: _score_card(alone, answer))
    if answer is None:
        layout, complete = position.built, check_so_far(position)
    else:
        if "placements" not in answer:
            raise InputError("the answer has no placements", "Give one from solve or best.")
        layout, complete = read_layout(position, answer["placements"]), True
        _check_plan(position, layout, answer.get("in_turn") is True)
    return Answer(
        Status.LEGAL,
        value=len(layout) - len(position.built) if complete else None,
        placements=[block.to_json() for block in layout],
        details={"complete": complete, "reserve": dict(position.stock)},
    )


def _score_card(position: Position, answer: Json | None) -> Answer:
    name, stored = position.cards[0].name, None
    if answer is not None:
        stored = answer["cards"].get(name) if isinstance(answer["cards"], Mapping) else None
        if not isinstance(stored, Mapping) or "placements" not in stored:
            raise InputError(f"the answer has no build for {name!r}", "Pick cards with --card.")
    try:
        with at_key("cards", name):
            return score(position, stored and dict(stored))
    except Foul as foul:
        return Answer(Status.ILLEGAL, reason=foul.reason)


def verify(position: Position, question: Question, answer: Answer) -> None:
    if "cards" in answer.details:
        for card in position.cards:
            verify(position.only(card), question, answer.cards[card.name])
    elif "remove" in answer.details:
        removed = read_layout(position, answer.remove)
        check_removal(position, removed)
        witness = read_layout(position, answer._witness)
        _check_plan(position.without(removed), witness, position.allows_turns)
    elif answer.status.has_layout:
        layout = read_layout(position, answer.placements)
        if question.verb == "hint":
            position = _after_hint(position, answer)
            if Counter(layout) != Counter(position.built):
                raise Foul("hint", "the layout is not the position after the move")
            layout = read_layout(position, answer._witness)
        _check_plan(position, layout, answer.details.get("in_turn") is True)
        if (added := len(layout) - len(position.built)) != answer.value:
            raise Foul("value", f"the build adds {counted(added, 'block')}, not {answer.value}")
        if answer.bound is not None and answer.bound > added:
            raise Foul("value", f"the build beats its own bound of {answer.bound}")


def _after_hint(position: Position, answer: Answer) -> Position:
    if answer.move is None:
        return position
    (move,) = read_layout(position, [answer.move])
    if position.pile is not None and move.piece not in position.pile:
        raise Foul("hint", f"the pile has no {move.piece}")
    position = position.returning(due_to_return(position))
    check_move(position, move)
    return position.after(move)


def _check_plan(position: Position, layout: Layout, is_in_turn: bool) -> None:
    """Where the rules do not allow turns, a plan that claims them must stand at once."""
    if is_in_turn and position.allows_turns:
        _check_in_turn(position, layout)
    else:
        check_build(position, layout)


def _check_in_turn(position: Position, layout: Layout) -> None:
    """The layout completes the cards in the order in which it adds to them."""
    added = [block.card for block in (Counter(layout) - Counter(position.built)).elements()]
    untouched = [name for name in position.card_named if name not in added]
    for name in dict.fromkeys((*untouched, *added)):
        card = position.card_named[name]
        check_build(position.only(card), [block for block in layout if block.card == name])
        position = position.returning([card])


def finished_cards(position: Position) -> list[Card]:
    begun = dict.fromkeys(position.card_named[block.card] for block in position.built)
    return [card for card in begun if is_complete(position.only(card))]


def due_to_return(position: Position) -> list[Card]:
    """Finished lots give their blocks to those still to be built: at 1B, once a size runs out."""
    if position.level == "1" or len(finished := finished_cards(position)) == len(position.cards):
        return []
    return [
        card
        for card in finished
        if card.name not in position.returned
        and (
            position.has_notch_rule
            or any(position.stock[block.piece] < 1 for block in position.built_on(card))
        )
    ]


def check_move(position: Position, move: Placement) -> None:
    """Raise `Foul` unless a block from the reserve may be built so now."""
    _check_added(position, [move])
    check_so_far(position.after(move))


def check_removal(position: Position, removed: Layout) -> None:
    """Raise `Foul` unless these blocks are built, and none is left above them."""
    if strays := Counter(removed) - Counter(position.built):
        raise _foul(position, "not-built", next(iter(strays)), "is not built")
    for block in position.without(removed).built:
        if any(gone.is_beneath(block) for gone in removed):
            raise _foul(position, "left-above", block, "lies on a block that is taken off")


def check_so_far(position: Position) -> bool:
    """Raise `Foul` if what is built breaks a rule. Returns whether it is complete."""
    for name, left in position.stock.items():
        if left < 0:
            has = position.block_named[name].in_box
            text = f"{counted(has - left, f'{name} block')} built; the box has {has}"
            raise Foul("reserve", f"there are {text}", piece=name, used=has - left, reserve=has)
    covered = [_check_lot(position, card, position.built_on(card)) for card in position.cards]
    return all(covered)


def is_complete(position: Position) -> bool:
    return not foul_in(position) and check_so_far(position)


def check_build(position: Position, layout: Sequence[Placement]) -> None:
    """Raise `Foul` unless the layout completes the position."""
    if moved := Counter(position.built) - Counter(layout):
        raise _foul(position, "moved", next(iter(moved)), "is no longer where it was built")
    check_so_far(position)
    for card in position.cards:
        blocks = [block for block in layout if block.card == card.name]
        if not _check_lot(position, card, blocks):
            stud = min(set(card.cutout.squares) - _studs(blocks))
            text = f"the stud at {place_in_words(stud)}{position.on_card(card.name)} is bare"
            raise Foul("gap", text, card=card.name, cell=stud)
    _check_added(position, list((Counter(layout) - Counter(position.built)).elements()))


def sides_seen_from(position: Position, notch: Square, ground: Collection[Square]) -> list[str]:
    """The sides of the lot with none of `ground`, the studs of level 1, in the way."""
    rows, columns = position.lot
    sides = []
    for side, (down, right) in SIDES.items():
        row, column = notch
        while 0 <= row < rows and 0 <= column < columns and (row, column) not in ground:
            row, column = row + down, column + right
        if (row, column) not in ground:
            sides.append(side)
    return sides


def notches_of(position: Position, blocks: Sequence[Placement]) -> dict[Square, list[str]]:
    """One card's covered notches, each with the sides from which it is seen."""
    ground = _studs([block for block in blocks if block.level == 1])
    notches = sorted(_studs(blocks) - ground)
    return {notch: sides_seen_from(position, notch, ground) for notch in notches}


def _check_lot(position: Position, card: Card, blocks: Sequence[Placement]) -> bool:
    """The rules of one lot, finished or not. Returns whether every stud is covered."""
    taken: set[tuple[int, Square]] = set()
    for block in sorted(blocks, key=lambda block: block.level):  # the later of two is blamed
        _check_block(position, card, block)
        studs = block.shape.squares
        if shared := [stud for stud in studs if (block.level, stud) in taken]:
            raise _foul(position, "overlap", block, "overlaps another block", cell=shared[0])
        if block.level > 1 and not any((block.level - 1, stud) in taken for stud in studs):
            raise _foul(position, "unsupported", block, "has no block just below it")
        taken.update((block.level, stud) for stud in studs)
    is_covered = len(_studs(blocks)) == len(card.cutout.squares)
    if position.has_notch_rule:
        _check_notches(position, card, notches_of(position, blocks), is_covered)
    return is_covered


def _check_block(position: Position, card: Card, block: Placement) -> None:
    if block.shape.at_origin() not in _turns_of(position.block_named[block.piece].shape):
        raise _foul(position, "shape", block, "does not have that block's shape")
    if outside := (block.shape - card.cutout).squares:
        raise _foul(position, "outside", block, "is not inside the cut-outs", cell=outside[0])
    if block.level > position.levels:
        most = "flat" if position.levels == 1 else f"at most {position.levels} levels high"
        raise _foul(position, "too-high", block, f"is on level {block.level}; builds are {most}")


@lru_cache(maxsize=256)
def _turns_of(shape: Shape) -> set[Shape]:
    """Not the solvers' `Block.forms`, so that a fault there is caught here."""
    return {turn(shape).at_origin() for turn in ROTATIONS}


def _check_notches(
    position: Position, card: Card, notches: Mapping[Square, list[str]], is_covered: bool
) -> None:
    """Nothing goes beneath a built block, so a covered notch is there to stay."""
    asked, where = position.notches_on(card), position.on_card(card.name)
    visible = [notch for notch, sides in notches.items() if sides]
    if not position.extra_notches and len(notches) <= asked and len(visible) < len(notches):
        notch = min(set(notches) - set(visible))
        text = f"the notch at {place_in_words(notch)}{where} cannot be seen from any side"
        raise Foul("hidden-notch", text, card=card.name, cell=notch)
    has_too_many = not position.extra_notches and len(notches) > asked
    if has_too_many or (is_covered and len(visible) < asked):
        found = list(notches) if has_too_many else visible
        noun = "notch" if has_too_many else "visible notch"
        has = counted(len(found), noun, f"{noun}es")
        text = f"the build{where} has {has}; level {position.level} asks for {counted(asked)}"
        raise Foul("notches", text, card=card.name, cells=found, needed=asked)


def _check_added(position: Position, added: Sequence[Placement]) -> None:
    for block in added:
        if any(block.is_beneath(built) for built in position.built):
            raise _foul(position, "beneath", block, "goes beneath a block that is already built")
    for name, used in Counter(block.piece for block in added).items():
        if used > (left := position.stock[name]):
            text = f"it takes {counted(used, f'{name} block')}; the reserve has {counted(left)}"
            raise Foul("reserve", text, piece=name, used=used, reserve=left)


def _studs(blocks: Sequence[Placement]) -> set[Square]:
    return {stud for block in blocks for stud in block.shape.squares}


def _foul(position: Position, kind: str, block: Placement, fault: str, **data: object) -> Foul:
    where = f" at {place_in_words(block.shape.squares[0])}" if block.shape.squares else ""
    text = f"the {block.piece}{where}{position.on_card(block.card)} {fault}"
    return Foul(kind, text, **block.to_json(), **data)
