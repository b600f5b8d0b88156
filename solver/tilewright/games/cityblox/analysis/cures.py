"""The least change that clears a card's flags, by generate and test.

Changed cards are tried nearest first, and each is solved. Only a fixed number are tried, so a flag
may get no cure.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ....answers import Budget, Json, listed, place_in_words, plural
from ....geometry import Shape
from ....input.drawings import write_drawing
from ....protocol import Question
from ....protocol.analysis import Cure, Flag, Mended, Peers
from ..asking import ask
from ..file import read_layout
from ..position import BLOCKS_OF_KIND, Card, Position
from ..rules import foul_in
from ..solve.engines import can_complete, most_blocks_needed
from ..solve.in_turn import can_finish
from ..solve.lots import available
from .cutouts import Variants
from .measures import FEWEST_BLOCKS, effort_of
from .soundness import faults_of, fewest_blocks, identity_of, likenesses_of, plainest

_MOST_SOLVED = 3_000
_MOST_GRADED = 40
_MOST_NAMED = 6


def mend(position: Position, flags: Sequence[Flag], peers: Peers, budget: Budget) -> Mended:
    """Raises `OutOfTimeError`."""
    faults = faults_of(position, budget) if len(position.cards) == 1 else []
    cured: dict[Flag, Cure | None] = {}
    of_card = [flag for flag in flags if flag in faults or flag.kind in ("alike", "unfair")]
    if any(flag.kind == "broken" for flag in faults):
        of_card += [flag for flag in flags if flag.kind == "broken"]
    if of_card and (card := _sound_card(position, of_card, peers, budget)):
        cured = dict.fromkeys(of_card, _card_cure(position, card))
        likenesses = {identity_of(position.only(card)), *likenesses_of(position.only(card))}
    else:
        likenesses = set()
    for flag in flags:
        if flag.kind == "broken" and flag not in of_card:
            cured[flag] = _table_cure(position, budget)
    return Mended([replace(flag, cure=cured.get(flag)) for flag in flags], likenesses)


def _sound_card(
    position: Position, flags: Sequence[Flag], peers: Peers, budget: Budget
) -> Card | None:
    """The nearest sound and fair card. One that is only sound will do if fairness was no fault."""
    changed = islice(map(position.only, _changed(position, budget)), _MOST_SOLVED)
    sound = (each for each in changed if _is_sound(each, position, flags, peers, budget))
    nearest = None
    for each in islice(sound, _MOST_GRADED):
        nearest = nearest or each.cards[0]
        if _is_fair(each, peers, budget):
            return each.cards[0]
    return None if any(flag.kind == "unfair" for flag in flags) else nearest


def _changed(position: Position, budget: Budget) -> Iterator[Card]:
    """Changed cards: first the other kinds, and then other cut-outs, nearest first."""
    card = position.cards[0]
    variants = Variants(card.cutout, position.lot, budget)
    if card.kind is None:
        cutouts = variants.of_any_shape()
    else:
        yield from (replace(card, kind=kind) for kind in BLOCKS_OF_KIND if kind != card.kind)
        forms = [form for block in available(plainest(position)) for form in block.forms]
        cutouts = variants.of_blocks(forms, BLOCKS_OF_KIND[card.kind])
    yield from (replace(card, cutout=cutout) for cutout in cutouts)


def _is_sound(
    changed: Position, position: Position, flags: Sequence[Flag], peers: Peers, budget: Budget
) -> bool:
    """Whether a changed card is rid of the flags. It may gain a note only if it had none."""
    kind = changed.cards[0].kind
    if kind and fewest_blocks(plainest(changed), budget) != BLOCKS_OF_KIND[kind]:
        return False
    if foul_in(changed) or peers.are_alike({identity_of(changed), *likenesses_of(changed)}):
        return False
    had_note = any(flag.kind == "note" for flag in flags)
    if any(had_note or flag.kind != "note" for flag in faults_of(changed, budget)):
        return False
    return can_complete(changed, budget) or not (
        any(flag.kind == "broken" for flag in flags) or _can_be_built(position, budget)
    )


def _is_fair(position: Position, peers: Peers, budget: Budget) -> bool:
    kind = position.cards[0].kind
    if kind is None or not peers.can_judge(kind):
        return True
    answer = ask(position, FEWEST_BLOCKS, budget)
    if not answer.status.has_layout:
        return True
    difficulty = effort_of(position, answer, budget).difficulty
    return difficulty is None or peers.is_fair(kind, difficulty)


def _can_be_built(position: Position, budget: Budget) -> bool:
    return not foul_in(position) and can_finish(position, budget)


def _card_cure(position: Position, new: Card) -> Cure:
    old = position.cards[0]
    if new.kind != old.kind:
        return Cure(f"Make it a {new.kind}.", {"card": old.name, "kind": new.kind})
    added, removed = new.cutout - old.cutout, old.cutout - new.cutout
    steps = [f"add {_studs(added)}"] if added else []
    steps += [f"take away {_studs(removed)}"] if removed else []
    changes: Json = {
        "card": old.name,
        "add": list(map(list, added.squares)),
        "remove": list(map(list, removed.squares)),
        "cutout": write_drawing(new.cutout),
    }
    return Cure(f"{', and '.join(steps).capitalize()}.", changes, position.only(new))


def _studs(studs: Shape) -> str:
    squares = studs.squares
    if len(squares) == 1:
        return f"the stud at {place_in_words(squares[0])}"
    if len(squares) > _MOST_NAMED:
        return f"{len(squares)} studs"
    places = listed(f"({row}, {column})" for row, column in squares)
    return f"the {len(squares)} studs at (row, column) {places}"


def _table_cure(position: Position, budget: Budget) -> Cure | None:
    """A cure for sound cards that cannot be completed: take blocks off, or add to the reserve."""
    taken = ask(position, Question("solve"), budget).details.get("remove")
    if taken and _can_be_built(position.without(layout := read_layout(position, taken)), budget):
        return Cure(f"Take off {listed(map(position.in_words, layout))}.", {"take_off": taken})
    if foul_in(position):
        return None
    enough = range(most_blocks_needed(position) + 1)

    def fewest_more(name: str) -> int:
        def suffices(more: int) -> bool:
            return can_finish(position.given([name] * more), budget)

        return bisect_left(enough, True, key=suffices) if suffices(enough[-1]) else len(enough)

    more, name = min((fewest_more(name), name) for name in position.stock)
    if more not in enough:
        return None
    text = f"Put {plural(more, f'more {name} block')} in the reserve."
    return Cure(text, {"reserve": {name: position.stock[name] + more}})
