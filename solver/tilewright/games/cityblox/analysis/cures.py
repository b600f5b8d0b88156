"""Cures for the flags of a file's rows, all of which can be applied together.

Each flagged card is changed as `changes` finds. A deck is then played again with all its changes,
and any card that is unfair in it is changed further, for a few rounds.
"""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ....answers import Budget, Json, listed, place_in_words, plural
from ....bitboard import OutOfTimeError
from ....estimates import Estimate
from ....geometry import Shape
from ....input import InputError
from ....input.drawings import write_drawing
from ....protocol import Question
from ....protocol.analysis import Cure, Flag, Flagged, Likenesses, Mended
from ..asking import ask
from ..file import read_layout
from ..position import Card, Position
from ..rules import foul_in
from ..solve.engines import most_blocks_needed
from ..solve.in_turn import can_finish
from .changes import Changes, Standing, can_be_built, marks_of
from .fairness import LEEWAY, Tally
from .simulation.games import tally_of
from .soundness import faults_of
from .survey import FAIR_SHARE, WIN_SHARE

_MOST_ROUNDS = 6
_MOST_NAMED = 6
_BY_OTHERS = "Leave it as it is: it is fair once the other cards are mended."
_KNOCK_ON = "It would be unfair once the other cards are mended."


@dataclass
class _Patient:
    """A row of one card."""

    row: Flagged[Position]
    card: Card
    """As it stands, with its cure so far."""
    faults: Sequence[Flag] = ()
    """The flags that a change to the card would clear."""
    is_left_unfair: bool | None = None
    """In the mended deck. None if that was not played."""

    @property
    def is_changed(self) -> bool:
        return self.card != self.row.position.cards[0]


def mend(
    whole: Position, rows: Sequence[Flagged[Position]], taken: Likenesses, budget: Budget
) -> Mended[Position]:
    patients = {
        row.position.cards[0].name: _Patient(row, row.position.cards[0])
        for row in rows
        if len(row.position.cards) == 1
    }
    flagged = [patient for patient in patients.values() if patient.row.flags]
    for done, patient in enumerate(flagged):
        budget.report(f"Mended {done:,} of {len(flagged):,}", done / len(flagged))
        with suppress(OutOfTimeError, InputError):
            patient.faults = _faults(patient.row, _afresh(budget))
            if patient.faults:
                _change(patient, _standing_in_report(patient), taken, _afresh(budget))
    if any(_standing_in_report(patient) for patient in patients.values()):
        _balance(whole, list(patients.values()), taken, budget)

    mended, flags = _with_cards(whole, list(patients.values())), []
    for row in rows:
        cures: dict[Flag, Cure | None] = {}
        own = patients[row.position.cards[0].name] if len(row.position.cards) == 1 else None
        if own:
            cures = _card_cures(own)
        for flag in row.flags:
            if flag.kind == "broken" and flag not in cures:
                with suppress(OutOfTimeError, InputError):
                    cures[flag] = cure = _table_cure(row.position, _afresh(budget))
                    mended = _with_table_cure(mended, cure) if cure else mended
        flags.append(
            [replace(it, cure=cures.get(it)) for it in dict.fromkeys([*row.flags, *cures])]
        )
    return Mended(flags, mended)


def _afresh(budget: Budget) -> Budget:
    return budget.quiet().restarted(budget.time_limit)


def _faults(row: Flagged[Position], budget: Budget) -> list[Flag]:
    own = faults_of(row.position, budget)
    kinds = {"alike", "unfair"} | {flag.kind for flag in own if flag.kind == "broken"}
    return [flag for flag in row.flags if flag in own or flag.kind in kinds]


def _standing_in_report(patient: _Patient) -> Standing | None:
    values = {measure.key: measure.value for measure in patient.row.measures}
    share, fair = values.get(WIN_SHARE), values.get(FAIR_SHARE)
    if isinstance(share, Estimate) and isinstance(fair, float):
        return Standing(patient.card, share.mean - fair)
    return None


def _change(
    patient: _Patient, standing: Standing | None, taken: Likenesses, budget: Budget
) -> bool:
    """Find the patient another card, and say whether there is one. Raises `OutOfTimeError`."""
    position = patient.row.position
    own: set[Hashable] = marks_of(position)
    changes = Changes(position, patient.faults, lambda mark: taken[mark] > (mark in own), budget)
    card = changes.nearest(standing)
    if card is None:
        return False
    patient.card = card
    taken.update(marks_of(position.only(card)))
    return True


def _balance(
    whole: Position, patients: Sequence[_Patient], taken: Likenesses, budget: Budget
) -> None:
    """Play the mended deck as its own report would, and change the cards that are unfair in it."""
    if not any(patient.is_changed for patient in patients):
        return
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        budget.report("Playing the mended deck")
        tally = tally_of(_with_cards(whole, patients), _afresh(budget))
        if tally is None:
            break
        has_changed = False
        for patient in patients:
            patient.is_left_unfair = patient.card in tally.cards and tally.is_unfair(patient.card)
            if rounds_left and _needs_change(patient, tally):
                standing = Standing(patient.card, tally.edge(patient.card))
                with suppress(OutOfTimeError, InputError):
                    has_changed |= _change(patient, standing, taken, _afresh(budget))
        if not has_changed:
            break
    for patient in patients:
        if patient.is_left_unfair and all(flag.kind == "unfair" for flag in patient.faults):
            patient.card = patient.row.position.cards[0]


def _needs_change(patient: _Patient, tally: Tally) -> bool:
    """A card that is changed anyway is held to more, so that it is fair on other seeds too."""
    if patient.card not in tally.cards:
        return False
    is_off = patient.is_changed and abs(tally.edge(patient.card)) > LEEWAY
    return is_off or tally.is_unfair(patient.card)


def _with_cards(whole: Position, patients: Sequence[_Patient]) -> Position:
    return replace(whole, cards=tuple(patient.card for patient in patients))


def _with_table_cure(whole: Position, cure: Cure) -> Position:
    if taken_off := cure.changes.get("take_off"):
        return whole.without(set(read_layout(whole, taken_off)) & set(whole.built))
    more = cure.changes["reserve"].items()
    return whole.with_stock({name: max(left, whole.stock[name]) for name, left in more})


def _card_cures(patient: _Patient) -> dict[Flag, Cure | None]:
    if not patient.is_changed:
        by_others = Cure(_BY_OTHERS, {"card": patient.card.name})
        is_cured = patient.is_left_unfair is False
        return {flag: by_others for flag in patient.faults if flag.kind == "unfair" and is_cured}
    cure = _card_cure(patient.row.position, patient.card)
    return {
        flag: None if flag.kind == "unfair" and patient.is_left_unfair else cure
        for flag in patient.faults or [Flag("note", _KNOCK_ON)]
    }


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
    if taken and can_be_built(position.without(layout := read_layout(position, taken)), budget):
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
