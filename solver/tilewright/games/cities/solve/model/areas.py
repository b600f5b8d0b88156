"""Connectivity constraints: the areas that a variable set of squares falls into.

Each area is a tree in which depth grows away from the root, as in the subtour constraints of
Miller, Tucker and Zemlin (1960). The model is quadratic in the number of squares.
"""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpModel, IntVar

from .....geometry import Shape, Square, regions
from ..problem import around
from .score import Number


def join_to_roots(
    model: CpModel, inside: Mapping[Square, IntVar], is_root: Mapping[Square, IntVar]
) -> None:
    """Every square that is inside has a path to a root, through others that are."""
    depth = {square: model.new_int_var(0, len(inside) - 1, "") for square in inside}
    for square in inside:
        parents = {near: model.new_bool_var("") for near in around(square) if near in inside}
        model.add_exactly_one([~inside[square], is_root[square], *parents.values()])
        for near, is_parent in parents.items():
            model.add_implication(is_parent, inside[near])
            model.add(depth[near] < depth[square]).only_enforce_if(is_parent)


class Areas:
    """Each area is known by its root: its first space in reading order."""

    def __init__(self, model: CpModel, inside: Mapping[Square, IntVar]) -> None:
        self._model = model
        self.members: dict[Square, dict[Square, IntVar]] = {}
        """For each root, whether each space is in its area."""
        for root in sorted(inside):
            later = Shape.from_squares(space for space in inside if space >= root)
            reach = next(part.squares for part in regions(later) if root in part.squares)
            self.members[root] = {space: model.new_bool_var("") for space in reach}
        self._is_root = {root: members[root] for root, members in self.members.items()}

        for space, is_inside in inside.items():
            areas = [members[space] for members in self.members.values() if space in members]
            model.add_exactly_one([~is_inside, *areas])
        for root, members in self.members.items():
            for space, is_member in members.items():
                model.add_implication(is_member, members[root])
                for near in filter(inside.__contains__, around(space)):
                    follows = [members[near]] if near in members else []
                    model.add_bool_or([~is_member, ~inside[near], *follows])
        join_to_roots(model, inside, self._is_root)

    def size(self, root: Square) -> Number:
        return sum(self.members[root].values())

    def count(self, min_size: int) -> Number:
        if min_size == 1:
            return sum(self._is_root.values())
        roots = [root for root, members in self.members.items() if len(members) >= min_size]
        counted = {root: self._model.new_bool_var("") for root in roots}
        for root, is_counted in counted.items():
            self._model.add_implication(is_counted, self._is_root[root])
            self._model.add(self.size(root) >= min_size * is_counted)
        return sum(counted.values())

    def largest(self) -> Number:
        model = self._model
        is_chosen = {root: model.new_bool_var("") for root in self.members}
        sizes = {root: model.new_int_var(0, len(self.members[root]), "") for root in self.members}
        model.add_at_most_one(is_chosen.values())
        for root, size in sizes.items():
            model.add_implication(is_chosen[root], self._is_root[root])
            model.add(size <= self.size(root))
            model.add(size <= len(self.members[root]) * is_chosen[root])
        return sum(sizes.values())
