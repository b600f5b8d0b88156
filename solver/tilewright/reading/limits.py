"""The stated limits on input. Each is checked before the work that it guards."""

from .errors import InputError

FILE_BYTES = 20 * 1000**2
NESTING = 32
BOX_SQUARES = 40_000
PIECE_KINDS = 5_000
PLACEMENTS = 20_000_000


def check_box(rows: int, columns: int) -> None:
    if rows * columns > BOX_SQUARES:
        raise InputError(
            f"{rows}x{columns} is past the limit of {BOX_SQUARES:,} squares in a bounding box",
            "Make it smaller.",
        )


def check_piece_kinds(kinds: int) -> None:
    if kinds > PIECE_KINDS:
        raise InputError(
            f"{kinds:,} kinds of piece are past the limit of {PIECE_KINDS:,}",
            "Give pieces of one shape as one piece with a count.",
        )


def check_placements(estimate: int) -> None:
    if estimate > PLACEMENTS:
        raise InputError(
            f"about {estimate:,} candidate placements are past the limit of {PLACEMENTS:,}",
            "Use a smaller board or fewer kinds of piece.",
        )
