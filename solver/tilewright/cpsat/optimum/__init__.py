"""The cheapest cover, where each placement has a cost of its own.

`whole` splits the problem into independent parts, and `part` works on each. A part's bound comes
from its linear relaxation, which `simplex` solves if it is small and `first_order` if it is large.
`duals` turns either's floating point into an exact proof. CP-SAT closes any gap that is left, and
`knapsack` competes with it on small boards.
"""

from .costed import Costed
from .whole import Optimum, minimise

__all__ = ["Costed", "Optimum", "minimise"]
