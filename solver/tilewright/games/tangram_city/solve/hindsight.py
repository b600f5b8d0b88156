"""The best total that a position of a known deal still allows, found a little at a time."""

from ....answers import Answer, Budget
from ..position import Position
from .optimum import ChainOptimiser
from .problem import Problem
from .scoring import rounds_scored
from .verbs import planned

_REMEMBERED_STATES = 1 << 16
"""Few, since a review keeps a search for each step."""


class Hindsight:
    """A search that can be taken up again, and keeps the nogoods that it has learnt."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._position, self._problem = position, Problem.of(position)
        self._past = sum(rounds_scored(position))
        self._optimiser = ChainOptimiser(
            self._problem, budget.quiet(), position.rounds_left, states=_REMEMBERED_STATES
        )

    @property
    def bound(self) -> int:
        return self._past + self._optimiser.bound

    def search(self, floor: float, ceiling: float, work: int) -> Answer:
        """The best plan so far, once `work` is done in all.

        It looks only for totals above `floor`, and takes `ceiling` as proved.
        """
        optimiser = self._optimiser
        optimiser.narrow(floor - self._past, ceiling - self._past)
        optimiser.run(work)
        return planned(self._position, self._problem.laid(optimiser.moves), optimiser.bound)
