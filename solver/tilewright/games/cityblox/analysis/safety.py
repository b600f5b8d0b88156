"""Which moves of a stacked position lie in some build."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ..position import Placement, Position
from ..solve.engines import find_completion
from ..solve.in_turn import can_finish, may_take_turns
from ..solve.lots import Lot
from ..solve.search.notched import NotchedStrip
from ..solve.search.roofs import Roofing

_NOTCH_SETS_TRIED = 20


def safety_of(
    position: Position, moves: Sequence[Placement], budget: Budget
) -> dict[Placement, bool]:
    """Whether each move is safe. Those that the time left unsettled are missing."""
    safe = dict.fromkeys(_plainly_safe(position, moves, budget), True)
    with suppress(OutOfTimeError):
        for move in moves:
            if move not in safe:
                safe |= _settled_by(position, move, budget)
    return {move: safe[move] for move in moves if move in safe}


def _settled_by(position: Position, move: Placement, budget: Budget) -> dict[Placement, bool]:
    """Whether a move is safe. A build that shows so clears the rest of its level 1 as well."""
    after = position.after(move)
    if may_take_turns(after):
        return {move: can_finish(after, budget)}
    build = find_completion(after, "auto", budget, is_any_enough=True).added
    return {move: build is not None} | {block: True for block in build or () if block.level == 1}


def _plainly_safe(
    position: Position, moves: Sequence[Placement], budget: Budget
) -> Iterator[Placement]:
    """The moves on level 1 after which a greedy build succeeds. It spares most of the searches."""
    lot = Lot.of(position, position.cards[0])
    has_exact_notches = position.has_notch_rule and not position.extra_notches
    if len(position.cards) > 1 or not has_exact_notches or not NotchedStrip.suits(lot):
        return
    studs, names = lot.bare.squares, [block.name for block in lot.blocks]
    bit = {stud: 1 << number for number, stud in enumerate(studs)}
    masks = {move: sum(map(bit.__getitem__, move.shape.squares)) for move in lot.placements(1)}
    largest_first: dict[int, list[tuple[int, str]]] = {each: [] for each in bit.values()}
    for move, mask in sorted(masks.items(), key=lambda pair: -pair[1].bit_count()):
        largest_first[mask & -mask].append((mask, move.piece))

    def can_fill(bare: int, left: dict[str, int]) -> bool:
        while bare:
            for mask, piece in largest_first[bare & -bare]:
                if left[piece] > 0 and not mask & ~bare:
                    bare, left[piece] = bare ^ mask, left[piece] - 1
                    break
            else:
                return False
        return min(left.values()) >= 0

    roofing = Roofing(lot, studs)
    has_roof = roofing.menus.any(axis=1)
    roofs = roofing.usages[roofing.menus[has_roof].argmax(axis=1)].tolist()
    plans = list(zip(roofing.notch_sets[has_roof].tolist(), roofs, strict=True))
    for move in moves:
        if move not in masks or budget.expired:
            continue
        clear = (plan for plan in plans if not plan[0] & masks[move])
        for notches, roof in islice(clear, _NOTCH_SETS_TRIED):
            left = {name: position.stock[name] - n for name, n in zip(names, roof, strict=True)}
            left[move.piece] -= 1
            if can_fill((1 << len(studs)) - 1 - notches - masks[move], left):
                yield move
                break
