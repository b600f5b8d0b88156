"""What a designer should know: is a card sound, and rightly labelled?"""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from ....answers import Answer, Budget, listed, place_in_words, plural
from ....bitboard import OutOfTimeError
from ....geometry import Shape, canonical
from ....protocol.analysis import Flag, Measure, Unfinished, Value
from ..file import read_layout
from ..position import CORNER, Card, Layout, Level, Position
from ..rules import foul_in
from ..solve.engines import find_completion
from ..solve.in_turn import can_finish, may_take_turns, plan_in_turn
from .cutouts import islands_in

_LEVELS: tuple[Level, ...] = ("1", "2", "2B")
_MOST_STUDS_LIKENED = 100
_MOST_NAMED = 3
_FAR_MORE_BLOCKS = 2


def fewest_added(position: Position, budget: Budget) -> Layout | None:
    """A proved best completion at once, or None if there is none. Raises `OutOfTimeError`."""
    if foul_in(position):
        return None
    completion = find_completion(position, "auto", budget, is_any_enough=False)
    if completion.added is not None and completion.bound < len(completion.added):
        raise OutOfTimeError
    return completion.added


def fewest_blocks(position: Position, budget: Budget) -> int | None:
    """The fewest blocks, or those of some plan if the cards can only be built in turn."""
    added = fewest_added(position, budget)
    if added is None and may_take_turns(position) and not foul_in(position):
        added = plan_in_turn(position, "auto", budget, is_any_enough=False)
    return None if added is None else len(added)


def from_the_box(position: Position) -> Position:
    """The cards with nothing built, and every block in the reserve."""
    return replace(position, built=(), reserve=tuple(block.in_box for block in position.blocks))


def plainest(position: Position) -> Position:
    """The position on which a card's kind is judged: from the box, flat and without corners."""
    return replace(from_the_box(position).with_stock({CORNER: 0}), level="1", height=1)


def review(position: Position, answer: Answer, budget: Budget) -> tuple[list[Measure], list[Flag]]:
    values: dict[str, Value] = {}
    flags: list[Flag] = []
    with suppress(OutOfTimeError):
        fewest = _by_level(position, budget)
        values["completable"] = {level: blocks is not None for level, blocks in fewest.items()}
        values["fewest_blocks"] = fewest
        plain = values["fewest_without_corners"] = fewest_blocks(plainest(position), budget)
        if len(position.cards) == 1:
            box = from_the_box(position)
            afresh = fewest if box == position else _by_level(box, budget)
            flags += _faults(position.cards[0], plain, afresh)
        values["essential_blocks"] = _essential_blocks(position, answer, budget)
    dues = [card.blocks_due for card in position.cards if card.blocks_due]
    values["blocks_of_kind"] = sum(dues) if len(dues) == len(position.cards) else None
    labels = {
        "completable": "Can be completed, by level",
        "fewest_blocks": "Fewest blocks, by level",
        "fewest_without_corners": "Fewest blocks, flat without corners",
        "blocks_of_kind": "Blocks that its kind should need",
        "essential_blocks": "Blocks that it cannot do without",
    }
    return [
        Measure(key, text, values.get(key, Unfinished())) for key, text in labels.items()
    ], flags


def identity_of(position: Position) -> Hashable | None:
    if len(position.cards) > 1:
        return None
    built = [
        Shape.union(block.shape for block in position.built if block.level == level)
        for level in sorted({block.level for block in position.built})
    ]
    return canonical([position.cards[0].cutout, *built])


def likenesses_of(position: Position) -> set[Hashable]:
    """Keys that two cards share if adding, moving or dropping one stud makes one the other."""
    cutout = position.cards[0].cutout
    if len(position.cards) > 1 or position.built or len(cutout.parts) > _MOST_STUDS_LIKENED:
        return set()
    lesser = (cutout - Shape.from_squares([stud]) for stud in cutout.squares)
    return {canonical([shape]) for shape in (cutout, *lesser) if shape}


def _by_level(position: Position, budget: Budget) -> dict[str, int | None]:
    has_kinds = all(card.kind for card in position.cards)
    return {
        level: fewest_blocks(replace(position, level=level), budget)
        for level in _LEVELS
        if level != "2B" or has_kinds
    }


def _essential_blocks(position: Position, answer: Answer, budget: Budget) -> list[str] | None:
    if not answer.status.has_layout:
        return None
    used = {block.piece for block in read_layout(position, answer.placements)}
    return [
        name
        for name in position.stock
        if name in used and not can_finish(position.with_stock({name: 0}), budget)
    ]


def faults_of(position: Position, budget: Budget) -> list[Flag]:
    """A lone card's own faults, whatever is built or left. Raises `OutOfTimeError`."""
    plain = fewest_blocks(plainest(position), budget)
    return list(_faults(position.cards[0], plain, _by_level(from_the_box(position), budget)))


def _faults(card: Card, plain: int | None, fewest: Mapping[str, int | None]) -> Iterator[Flag]:
    if barred := [level for level, blocks in fewest.items() if blocks is None]:
        yield Flag("broken", f"The whole box cannot complete it at level {listed(barred, 'or')}.")
    if islands := islands_in(card.cutout):
        places = "; and at ".join(place_in_words(each.squares[0]) for each in islands[:_MOST_NAMED])
        loose = "An island" if len(islands) == 1 else f"{len(islands)} islands"
        yield Flag("island", f"{loose} would fall out when it is cut, at {places}.")
    if (due := card.blocks_due) is None or plain is None:
        return
    should = f"it is meant to need {due}" if card.blocks else f"a {card.kind} should need {due}"
    if plain != due:
        text = f"Flat and without corners it needs {plural(plain, 'block')}, but {should}."
        is_costly = plain >= due + _FAR_MORE_BLOCKS
        yield Flag("mislabelled" if plain < due else "costly" if is_costly else "note", text)
    elif (least := fewest["1"]) is not None and least < due:
        yield Flag("note", f"Corners or stacking build it from {least}, though {should}.")
