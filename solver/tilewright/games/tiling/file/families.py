"""The dates of a calendar, and the rolls of the dice."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from math import prod
from typing import Any

from ....geometry import Place
from ....input import InputError, limits, quoted
from ....input.families import RANGE, names_several
from ....protocol.family import Family, Member
from ..position import Position
from .dates import dates_named, with_date
from .dice import check_has_dice, rolled, write_faces
from .reading import settled


def family(position: Position, options: Mapping[str, Any]) -> Family[Position]:
    """The family of a position that was read without its option for several dates or rolls."""
    date, roll = options.get("date"), options.get("roll")
    if names_several(date) and names_several(roll):
        raise InputError("--date and --roll both name several", "Give one date, or one roll.")
    if names_several(roll):
        return _rolls(position, str(roll))
    dates = dates_named(str(date), options.get("year"), position)
    members = [Member(name, {"date": name, "year": None}, day) for name, day in dates]
    return Family(members, partial(_on_date, position))


def _on_date(position: Position, member: Member) -> Position:
    return settled(with_date(position, member.name), position)


def _rolls(position: Position, text: str) -> Family[Position]:
    """Every roll, with the last die changing fastest."""
    check_has_dice(position)
    if RANGE in text:
        raise InputError(f"{quoted(text)} is not a roll", "Rolls have no ranges: use `all`.")
    dice = [write_faces(list(dict.fromkeys(die)), position) for die in position.dice]
    limits.check_members(prod(map(len, dice)))
    squares = {
        face: square
        for die in position.dice
        for face, square in zip(write_faces(die, position), die, strict=True)
    }
    members = [Member(",".join(faces), {"roll": faces}) for faces in product(*dice)]
    return Family(members, partial(_on_roll, position, squares))


def _on_roll(position: Position, squares: Mapping[str, Place], member: Member) -> Position:
    roll = tuple(squares[face] for face in member.options["roll"])
    return settled(rolled(position, roll), position)
