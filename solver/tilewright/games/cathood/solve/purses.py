"""What a cat can hold after a move or a purchase."""

from functools import lru_cache

from ....answers import Json
from ..position import MOST_HELD, RESOURCES, Purse

_REMEMBERED = 2**14


@lru_cache(_REMEMBERED)
def after_move(
    purse: Purse, passed: tuple[str, ...], trades: int, reached: tuple[str, ...]
) -> list[tuple[Purse, Json]]:
    """Each purse that coffee trades and the limit of 12 allow, the fewest trades first."""
    traded: dict[Purse, list[tuple[str, str]]] = {_plus(purse, *passed): []}
    for _ in range(trades):
        for held, made in list(traded.items()):
            for given in dict.fromkeys(held):
                for taken in RESOURCES:
                    traded.setdefault(_plus(_minus(held, given), taken), [*made, (given, taken)])
    ends = {_plus(held, *reached): (made, list[str]()) for held, made in traded.items()}
    for _ in range(len(purse) + len(passed) + len(reached) - MOST_HELD):
        fuller, ends = ends, {}
        for held, (made, returns) in fuller.items():
            for returned in sorted(dict.fromkeys(held), key=held.count, reverse=True):
                ends.setdefault(_minus(held, returned), (made, [*returns, returned]))
    return [(held, {"trades": made, "returns": returns}) for held, (made, returns) in ends.items()]


@lru_cache(_REMEMBERED)
def after_paying(purse: Purse, cost: Purse) -> Purse | None:
    for resource in cost:
        if resource not in purse:
            return None
        purse = _minus(purse, resource)
    return purse


def _plus(purse: Purse, *resources: str) -> Purse:
    return tuple(sorted(purse + resources))


def _minus(purse: Purse, resource: str) -> Purse:
    index = purse.index(resource)
    return purse[:index] + purse[index + 1 :]
