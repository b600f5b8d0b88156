"""The stated limits on input. Each is checked before the work that it guards."""

from math import prod
from typing import Any

from .errors import InputError

FILE_BYTES = 20 * 1000**2
FILE_ITEMS = 1_000_000
NESTING = 32
BOX_SQUARES = 40_000
PIECE_KINDS = 5_000
PIECE_SQUARES = 200_000
PLACEMENTS = 20_000_000
PLACEMENT_CELLS = 400_000_000
MEMBERS = 100_000


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"the file is past the limit of {FILE_BYTES // 1000**2} MB",
            "Check that it is the right file.",
        )


def check_items(items: int) -> None:
    """Limit a file's tokens, since a parser needs many times more memory for each than the file."""
    if items > FILE_ITEMS:
        raise InputError(
            f"the file is past the limit of {FILE_ITEMS:,} words, numbers and punctuation marks",
            "Use fewer pieces or placements.",
        )


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        cause = f"the nesting is past the limit of {NESTING} deep"
        raise InputError(cause, "Look for unclosed brackets.")


def check_depth(value: object) -> None:
    level: list[Any] = [value]
    depth = 0
    while nests := [item for item in level if isinstance(item, dict | list)]:
        check_nesting(depth)
        level = [item for nest in nests for item in (nest.values() if type(nest) is dict else nest)]
        depth += 1


def check_box(*size: int) -> None:
    if prod(size) > BOX_SQUARES:
        raise too_large("x".join(map(str, size)))


def too_large(what: str) -> InputError:
    return InputError(
        f"{what} is past the limit of {BOX_SQUARES:,} squares in a bounding box", "Make it smaller."
    )


def check_piece_kinds(kinds: int) -> None:
    if kinds > PIECE_KINDS:
        raise InputError(
            f"{kinds:,} kinds of piece are past the limit of {PIECE_KINDS:,}",
            "Give pieces of one shape as one piece with a count.",
        )


def check_piece_squares(squares: int) -> None:
    """Call it with a running total, as each kind of piece is read."""
    if squares > PIECE_SQUARES:
        raise InputError(
            f"the kinds of piece together are past the limit of {PIECE_SQUARES:,} squares",
            "Use fewer or smaller pieces.",
        )


def check_placements(estimate: int, cells: int = 0) -> None:
    """`cells` is the sum of the placements' sizes."""
    cure = "Use a smaller board or fewer kinds of piece."
    if estimate > PLACEMENTS:
        raise InputError(f"the candidate placements are past the limit of {PLACEMENTS:,}", cure)
    if cells > PLACEMENT_CELLS:
        raise InputError(
            f"the candidate placements are past the limit of {PLACEMENT_CELLS:,} cells in all", cure
        )


def check_members(members: int) -> None:
    if members > MEMBERS:
        cause = f"a family of {members:,} members is past the limit of {MEMBERS:,}"
        raise InputError(cause, "Ask for fewer at a time.")
