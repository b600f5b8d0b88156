"""The choice of engine, and the area bound that is tried before either."""

from types import ModuleType

from ....answers import Budget, off_the_clock
from ....input import InputError
from ....protocol import Engine
from ..position import Position
from .completion import Completion, OnBlocks
from .lots import available, lots_of
from .search import fewest

_MOST_STUDS_FOR_BITBOARD = 100
"""On larger cut-outs, CP-SAT's bounds are worth more than the bitboard engine's speed."""


def cp_sat() -> ModuleType:
    """The CP-SAT model's module, imported late since OR-Tools is slow to load."""
    with off_the_clock():
        from . import model
    return model


def choose_engine(position: Position, asked: Engine, is_any_enough: bool = False) -> Engine:
    if asked == "cp-sat":
        return asked
    if fewest.can_search(position):
        is_large = any(len(card.cutout.parts) > _MOST_STUDS_FOR_BITBOARD for card in position.cards)
        return "cp-sat" if asked == "auto" and is_large and not is_any_enough else "bitboard"
    if asked == "auto":
        return "cp-sat"
    if not fewest.knows_rules(position):
        cause = "the bitboard engine cannot answer with a height over 2, or with extra_notches"
    else:
        cause = "these cut-outs or kinds of block are past the limit of the bitboard engine"
    raise InputError(cause, "Use auto or cp-sat.")


def find_completion(
    position: Position,
    asked: Engine,
    budget: Budget,
    is_any_enough: bool,
    on_blocks: OnBlocks = None,
) -> Completion:
    """Complete a position whose built blocks break no rule. Raises `OutOfTimeError`."""
    engine = choose_engine(position, asked, is_any_enough)
    if studs_needed(position) > studs_in_reserve(position):
        return Completion(None, 0, engine, "area")
    find = fewest.find_completion if engine == "bitboard" else cp_sat().find_completion
    completion: Completion = find(position, budget, is_any_enough, on_blocks)
    return completion


def can_complete(position: Position, budget: Budget) -> bool:
    """Whether all the cards can stand at once."""
    return find_completion(position, "auto", budget, is_any_enough=True).added is not None


def studs_needed(position: Position) -> int:
    return sum(len(lot.bare.parts) for lot in lots_of(position))


def most_blocks_needed(position: Position) -> int:
    """An upper bound on the blocks of any one size that a completion can use."""
    return studs_needed(position) * (1 if position.stacks_freely else position.levels)


def studs_in_reserve(position: Position) -> int:
    return sum(block.studs * position.stock[block.name] for block in available(position))
