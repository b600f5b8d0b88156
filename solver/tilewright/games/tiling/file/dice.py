"""Dice whose faces are labels, and the cells that a roll leaves open."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ....answers import plural, printable
from ....geometry import Place
from ....input import InputError, quoted
from ....input.families import RANDOM
from ..position import Dice, Position
from .labels import square_labelled

Roll = str | Sequence[str]


def read_dice(dice: Sequence[Roll], position: Position) -> Dice:
    found = tuple(tuple(square_labelled(face, position) for face in _words(die)) for die in dice)
    if not all(found):
        raise InputError("a die has no faces", "List its labels, or leave it out.")
    return found


def write_faces(squares: Sequence[Place], position: Position) -> list[str]:
    labels = dict(position.labels)
    return [labels[square] for square in squares]


def with_roll(position: Position, roll: Roll) -> Position:
    """The dice may be given in any order."""
    check_has_dice(position)
    if isinstance(roll, str) and (drawn := re.fullmatch(rf"(?i)\s*{RANDOM}(?::(.+))?\s*", roll)):
        squares = tuple(map(Random(drawn[1]).choice, position.dice))
        faces = ",".join(write_faces(squares, position))
        logging.getLogger("tilewright").info(printable(f"Rolled {faces}."))
        return rolled(position, squares)
    if len(words := _words(roll)) != len(position.dice):
        dice = plural(len(position.dice), "die", "dice")
        cause = f"the roll has {plural(len(words), 'label')}, but the puzzle has {dice}"
        raise InputError(cause, "Give one for each die, or `random`.")
    squares = tuple(square_labelled(word, position) for word in words)
    for square, times in Counter(squares).items():
        if times > max(1, sum(square in die for die in position.dice)):
            cause = f"the roll has {quoted(words[squares.index(square)])} more than once"
            raise InputError(cause, "Give one label for each die.")
    if (spare := _without_a_die(squares, position.dice)) is not None:
        is_on_a_die = any(squares[spare] in die for die in position.dice)
        others = " together with the rest of the roll" if is_on_a_die else ""
        cause = f"the dice cannot show {quoted(words[spare])}{others}"
        raise InputError(cause, "Give one label from each die, or take cells off with --without.")
    return rolled(position, squares)


def _without_a_die(squares: Sequence[Place], dice: Dice) -> int | None:
    """The index of the first square left with no die: bipartite matching, by augmenting paths."""
    shown: dict[int, Place] = {}

    def find_die(square: Place, tried: set[int]) -> bool:
        for number, die in enumerate(dice):
            if square in die and number not in tried:
                tried.add(number)
                if number not in shown or find_die(shown[number], tried):
                    shown[number] = square
                    return True
        return False

    return next((at for at, square in enumerate(squares) if not find_die(square, set())), None)


def rolled(position: Position, squares: tuple[Place, ...]) -> Position:
    return replace(position.less(squares), roll=squares)


def check_has_dice(position: Position) -> None:
    if not position.dice:
        raise InputError("the puzzle has no dice to roll", "List each die's labels in `dice`.")


def check_has_roll(position: Position) -> None:
    """Refuse a puzzle that is impossible only for want of a roll."""
    if position.dice and not position.roll and position.has_too_many_cells:
        cause = "this puzzle has dice but no roll, and too many cells without one"
        cure = "Add --roll with a label for each die, or --roll random."
        raise InputError(cause, cure, kind="no-roll")


def _words(faces: Roll) -> list[str]:
    return re.findall(r"[^\s,]+", faces) if isinstance(faces, str) else list(faces)
