"""A Monte Carlo estimate of the turns that one planner needs, with first pick from every pile."""

from collections import Counter
from random import Random

from .....answers import Budget
from .....bitboard import OutOfTimeError
from ...position import PILE, Position
from .blueprint import Blueprint, blueprint_of
from .lot import PlayerLot
from .player import Player

_TURNS_TO_GIVE_UP = 200


def turns_to_finish(position: Position, tries: int, budget: Budget) -> list[int] | None:
    """The planner's turns in seeded tries under random piles; None if it cannot finish them all.

    Raises `OutOfTimeError`.
    """
    sizes = frozenset(name for name, left in position.stock.items() if left > 0)
    blueprints = [blueprint_of(position.only(card)) for card in position.cards]
    usable = [blueprint for blueprint in blueprints if blueprint and blueprint.notch_plans(sizes)]
    if len(usable) < len(blueprints):
        return None
    random, sample = Random(budget.seed), []
    for _ in range(tries):
        if (turns := _one_try(position, usable, random, budget)) is None:
            return None
        sample.append(turns)
    return sample


def _one_try(
    position: Position, blueprints: list[Blueprint], random: Random, budget: Budget
) -> int | None:
    stock = +Counter(position.stock)
    player = Player(
        "planner", [PlayerLot("", each) for each in blueprints], frozenset(stock), random
    )
    for turn in range(_TURNS_TO_GIVE_UP * len(blueprints)):
        if budget.expired:
            raise OutOfTimeError
        for lot in player.lots:
            if position.allows_turns and not lot.bare_studs:
                stock.update(move.piece for move in lot.built)
                if lot.blueprint.lot.card.name not in position.returned:
                    stock.update(block.piece for block in lot.blueprint.lot.built)
        player.lots = [lot for lot in player.lots if lot.bare_studs]
        if not player.lots:
            return turn
        held = list(+stock)
        pile, sizes = random.sample(held, min(PILE, len(held))), frozenset(held)
        if choice := player.choose(pile, sizes):
            choice.lot.build(choice.move)
            stock[choice.move.piece] -= 1
        elif removal := player.mend(sizes):
            stock.update(move.piece for move in removal.moves)
            player.take_off(removal, frozenset(+stock))
    return None
