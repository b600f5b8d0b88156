"""A relaxation that counts spaces, pieces and areas, and forgets where the loose tiles go.

Every completion satisfies it, so its optimum bounds the score. It keeps what makes the game hard
to score well in: cards compete for the same pieces, stacks and monuments for the same spaces,
and many areas rule out large ones. It assumes that any open edge meets whatever suits it best.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from .....geometry import Shape, Square, regions
from ...position import (
    AREA_POINTS,
    COLOURS,
    HEIGHTS,
    MONUMENT,
    MONUMENT_POINTS,
    NATURES,
    WILD,
    AreaKind,
    Colour,
    Nature,
)
from ..problem import Problem, around, spaces_at, terrains_in
from .score import Number


class Space(NamedTuple):
    """All that the relaxation knows of a space. Spaces that are alike are counted together."""

    terrain: str
    may_touch: frozenset[str]
    is_empty: bool = True
    feature: str | None = None
    colour: Colour | None = None
    height: int = 0


class Relaxation:
    def __init__(self, model: CpModel, problem: Problem) -> None:
        self._model, self._problem = model, problem
        laid = dict(problem.ground) | {s: WILD for s, f in problem.features.items() if f == WILD}
        loose = (problem.position.tiles[name] for name in problem.position.loose)
        self._laid: Mapping[Square, str] = laid
        self._loose = [dict(zip(spaces_at((0, 0)), face, strict=True)) for face in loose]
        self._open = {space for place in problem.free_places for space in spaces_at(place)}
        self._stacks: dict[tuple[Colour, int, str | None], list[IntVar]] = defaultdict(list)
        self._wilds: dict[str, list[IntVar]] = defaultdict(list)
        self._monuments: list[IntVar] = []
        self._sizes: dict[AreaKind, list[IntVar]] = {}

        for space, number in Counter(self._spaces()).items():
            self._add_choices_for(space, number)
        self._stay_within_hand()

    def stacks(self, colour: Colour, height: int, beside: Nature | None) -> Number:
        return sum(self._stacks[colour, height, beside])

    def areas(self, kind: AreaKind, min_size: int) -> Number:
        at_least = self._areas_by_size(kind)
        return at_least[min_size - 1] if min_size <= len(at_least) else 0

    def largest_area(self, kind: AreaKind) -> Number:
        reaches = [self._model.new_bool_var("") for _ in self._areas_by_size(kind)]
        for is_reached, areas in zip(reaches, self._areas_by_size(kind), strict=True):
            self._model.add(is_reached <= areas)
        for smaller, larger in pairwise(reaches):
            self._model.add_implication(larger, smaller)
        return sum(reaches)

    def feature_points(self) -> Number:
        placed = list(self._problem.features.values()).count(MONUMENT)
        monuments = placed + sum(self._monuments)
        return MONUMENT_POINTS * monuments + sum(map(self._area_points, NATURES))

    def _spaces(self) -> Iterator[Space]:
        problem = self._problem
        loose = {terrain for tile in self._loose for terrain in tile.values()}
        for at, terrain in self._laid.items():
            near = {self._laid[each] for each in around(at) if each in self._laid}
            if self._open.intersection(around(at)):
                near |= loose
            space = Space(terrain, frozenset(near.intersection(NATURES)))
            if stack := problem.stacks.get(at):
                space = space._replace(is_empty=False, colour=stack.colour, height=stack.height)
            if feature := problem.features.get(at):
                space = space._replace(is_empty=False, feature=feature)
            yield space
        anything = frozenset(loose.union(self._laid.values()).intersection(NATURES))
        yield from (Space(terrain, anything) for tile in self._loose for terrain in tile.values())

    def _add_choices_for(self, space: Space, number: int) -> None:
        """Add variables for how many of these like spaces get a wild, a monument or each stack."""
        if space.feature not in (None, WILD):
            return
        model = self._model
        wilds = self._up_to(number * space.is_empty)
        monuments = self._up_to(number * (space.is_empty and space.terrain in COLOURS))
        stacks = {
            (colour, height): self._up_to(number)
            for colour in ([space.colour] if space.colour else COLOURS)
            for height in HEIGHTS
            if height >= space.height
        }
        foreign = [n for (colour, _), n in stacks.items() if space.terrain not in (colour, WILD)]
        model.add(sum(foreign) <= wilds)
        model.add(wilds + monuments <= number)
        model.add_linear_constraint(
            sum(stacks.values()) + monuments, number * bool(space.colour), number
        )
        self._wilds[space.terrain].append(wilds)
        self._monuments.append(monuments)
        for (colour, height), built in stacks.items():
            for beside in (None, *sorted(space.may_touch)):
                self._stacks[colour, height, beside].append(built)

    def _stay_within_hand(self) -> None:
        model, hand = self._model, self._problem.position.features
        model.add(self._wilds_on(*self._wilds) <= hand.count(WILD))
        model.add(sum(self._monuments) <= hand.count(MONUMENT))

    def _areas_by_size(self, kind: AreaKind) -> list[IntVar]:
        """How many areas have at least 1 space, at least 2, and so on."""
        if kind in self._sizes:
            return self._sizes[kind]
        model, terrains = self._model, terrains_in(kind)
        closed, joinable = self._fragments(terrains)
        fragments = closed + joinable
        lost = self._wilds_on(kind) if kind in NATURES else 0
        gained = 0 if kind in NATURES else self._wilds_on(*set(self._wilds) - terrains)
        most = sum(fragments) + self._problem.position.features.count(WILD) * (kind not in NATURES)
        at_least = [self._up_to(most // size) for size in range(1, most + 1)]
        model.add(sum(at_least) == sum(fragments) - lost + gained)
        for smaller, larger in pairwise(at_least):
            model.add(smaller >= larger)
        # Count the spaces past each area's first `size`. They are fewest if no fragments join, and
        # most if all that can do. A wild parts or joins at most four areas.
        for size in range(1, most):
            past, by_a_wild = sum(at_least[size:]), 3 * size + 1
            cut_off = min(by_a_wild, _past(size, [max(fragments, default=0)]))
            model.add(past >= _past(size, fragments) - cut_off * lost)
            model.add(past <= _past(size, [*closed, sum(joinable)]) + by_a_wild * gained)
        self._sizes[kind] = at_least
        return at_least

    def _fragments(self, terrains: set[str]) -> tuple[list[int], list[int]]:
        """The sizes of the areas so far: those that no loose tile can touch, and the others."""
        closed: list[int] = []
        joinable: list[int] = []
        for part in (self._laid, *self._loose):
            for region in regions(Shape.from_squares(s for s in part if part[s] in terrains)):
                edge = (near for space in region.squares for near in around(space))
                is_closed = part is self._laid and self._open.isdisjoint(edge)
                (closed if is_closed else joinable).append(len(region.squares))
        return closed, joinable

    def _area_points(self, kind: Nature) -> Number:
        model, variety = self._model, range(1, len(AREA_POINTS))
        supply = [n for name, n in self._problem.feature_supply.items() if name.startswith(kind)]
        areas_with = {different: self._up_to(sum(supply)) for different in variety}
        copies = [{different: self._up_to(n) for different in variety} for n in supply]
        for number, spread in zip(supply, copies, strict=True):
            model.add(sum(spread.values()) <= number)
        for different, areas in areas_with.items():
            model.add(sum(spread[different] for spread in copies) == different * areas)
            for spread in copies:
                model.add(spread[different] <= areas)
            as_varied = sum(areas_with[more] for more in variety if more >= different)
            model.add(as_varied <= self.areas(kind, different))
        return sum(AREA_POINTS[different] * areas for different, areas in areas_with.items())

    def _wilds_on(self, *terrains: str) -> Number:
        return sum(wilds for terrain in sorted(terrains) for wilds in self._wilds.get(terrain, ()))

    def _up_to(self, most: int) -> IntVar:
        return self._model.new_int_var(0, most, "")


def _past(size: int, areas: list[int]) -> int:
    return sum(max(area - size, 0) for area in areas)
