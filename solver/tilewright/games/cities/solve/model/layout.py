"""The exact CP-SAT model of the completions within one frame."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ortools.sat.python.cp_model import CpModel, IntVar

from .....cpsat import Outcome
from .....geometry import Square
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
    Feature,
    Layout,
    Nature,
    Stack,
)
from ..problem import Frame, Problem, around, spaces_at, terrains_in
from .areas import Areas
from .score import Number
from .tiles import Tiles


class LayoutModel:
    def __init__(self, model: CpModel, problem: Problem, frame: Frame) -> None:
        self._model, self._problem = model, problem
        self._tiles = Tiles(model, problem, frame)
        self._spaces = sorted(space for place in frame.places for space in spaces_at(place))
        self._wild = self._features(WILD)
        self._monument = self._features(MONUMENT)
        self._stacks = {stack: model.new_bool_var("") for stack in self._possible_stacks()}
        # Each of these adds variables to the model, and must do so only once.
        self._stacks_beside = cache(self._new_stacks_beside)
        self._spaces_in = cache(self._new_spaces_in)
        self._areas_of = cache(lambda kind: Areas(model, self._spaces_in(kind)))
        self._named: list[tuple[str, dict[Square, IntVar], IntVar]] = []
        """A feature from the hand, an area's members, and whether the feature is put in it."""

        self._suit_each_space()

    def stacks(self, colour: Colour, height: int, beside: Nature | None) -> Number:
        stacks = self._stacks if beside is None else self._stacks_beside(beside)
        return sum(stacks.get(Stack(colour, space, height), 0) for space in self._spaces)

    def areas(self, kind: AreaKind, min_size: int) -> Number:
        return self._areas_of(kind).count(min_size)

    def largest_area(self, kind: AreaKind) -> Number:
        return self._areas_of(kind).largest()

    def feature_points(self) -> Number:
        monuments = sum(self._monument.values())
        return MONUMENT_POINTS * monuments + sum(map(self._area_points, NATURES))

    def suggest(self, layout: Layout) -> None:
        for tile, is_laid in self._tiles.lays.items():
            self._model.add_hint(is_laid, tile in layout)

    def layout(self, outcome: Outcome) -> Layout:
        tiles = [tile for tile, is_so in self._tiles.lays.items() if outcome.value(is_so)]
        features = dict(self._problem.features)
        for name, spaces in ((WILD, self._wild), (MONUMENT, self._monument)):
            features |= {space: name for space, is_so in spaces.items() if outcome.value(is_so)}
        for name, members, is_put in self._named:
            if outcome.value(is_put):
                free = (s for s in members if outcome.value(members[s]) and s not in features)
                features[next(free)] = name
        return (
            *sorted([*self._problem.position.laid, *tiles], key=lambda tile: tile.at),
            *(Feature(features[space], space) for space in sorted(features)),
            *(stack for stack, is_so in self._stacks.items() if outcome.value(is_so)),
        )

    def _features(self, name: str) -> dict[Square, IntVar]:
        """Whether each space that might have this feature has it."""
        problem, in_hand = self._problem, self._problem.position.features.count(name)
        empty = [s for s in self._spaces if s not in problem.features and s not in problem.stacks]
        new = {space: self._model.new_bool_var("") for space in empty if in_hand}
        self._model.add(sum(new.values()) <= in_hand)
        fixed = [space for space, feature in problem.features.items() if feature == name]
        return new | dict.fromkeys(fixed, self._model.new_constant(1))

    def _possible_stacks(self) -> Iterator[Stack]:
        problem = self._problem
        for space in self._spaces:
            if fixed := problem.stacks.get(space):
                yield from (fixed._replace(height=h) for h in HEIGHTS if h >= fixed.height)
                continue
            for colour in COLOURS:
                if space in self._wild or self._tiles.shows(space, {colour}):
                    in_hand = problem.position.buildings.get(colour, 0)
                    yield from (Stack(colour, space, h) for h in HEIGHTS if h <= in_hand)

    def _suit_each_space(self) -> None:
        model, shows = self._model, self._tiles.shows
        by_space: dict[Square, dict[Stack, IntVar]] = defaultdict(dict)
        for stack, is_built in self._stacks.items():
            by_space[stack.space][stack] = is_built
        for space in self._spaces:
            stacks = by_space[space]
            wild, monument = self._wild.get(space, 0), self._monument.get(space, 0)
            is_built_on = int(space in self._problem.stacks)
            model.add_linear_constraint(sum(stacks.values()) + monument, is_built_on, 1)
            model.add(wild + monument <= sum(shows(space, {*COLOURS, *NATURES})))
            model.add(monument <= sum(shows(space, {*COLOURS})))
            for colour in COLOURS:
                built = sum(is_so for stack, is_so in stacks.items() if stack.colour == colour)
                model.add(built <= wild + sum(shows(space, {colour})))

    def _new_stacks_beside(self, kind: Nature) -> dict[Stack, IntVar]:
        beside, nature = {}, self._spaces_in(kind)
        for space in self._spaces:
            near = [nature[each] for each in around(space) if each in nature]
            there = {s: self._model.new_bool_var("") for s in self._stacks if s.space == space}
            self._model.add(sum(there.values()) <= sum(near))
            for stack, is_beside in there.items():
                self._model.add_implication(is_beside, self._stacks[stack])
                beside[stack] = is_beside
        return beside

    def _new_spaces_in(self, kind: AreaKind) -> dict[Square, IntVar]:
        """Whether each space that might be of this kind is, once the wilds are down."""
        spaces = {}
        for space in self._spaces:
            printed, wild = self._tiles.shows(space, terrains_in(kind)), self._wild.get(space, 0)
            if not printed and (kind in NATURES or space not in self._wild):
                continue
            spaces[space] = is_so = self._model.new_bool_var("")
            if kind in NATURES:
                self._model.add_min_equality(is_so, [sum(printed), 1 - wild])
            else:
                self._model.add_max_equality(is_so, [sum(printed), wild])
        return spaces

    def _area_points(self, kind: Nature) -> Number:
        """Features from the hand are dealt to areas; any free space in the area will do."""
        problem = self._problem
        names = [name for name in problem.feature_supply if name.startswith(kind)]
        if not names:
            return 0
        points = sum(self._deal(names, area) for area in self._areas_of(kind).members.values())
        for name in names:
            copies = sum(is_put for dealt, _, is_put in self._named if dealt == name)
            self._model.add(copies <= problem.position.features.count(name))
        return points

    def _deal(self, names: list[str], members: dict[Square, IntVar]) -> Number:
        model, fixed = self._model, self._problem.features
        put = {name: model.new_bool_var("") for name in names}
        self._named += [(name, members, is_put) for name, is_put in put.items()]
        model.add(sum(put.values()) <= sum(members[s] for s in members if s not in fixed))
        has = {name: model.new_bool_var("") for name in names}
        for name in names:
            there = [is_member for s, is_member in members.items() if fixed.get(s) == name]
            model.add_bool_or([~has[name], put[name], *there])
        variety = [model.new_bool_var("") for _ in AREA_POINTS[: len(names) + 1]]
        model.add_exactly_one(variety)
        model.add(sum(n * is_so for n, is_so in enumerate(variety)) == sum(has.values()))
        model.add_implication(~variety[0], members[min(members)])
        return sum(points * is_so for points, is_so in zip(AREA_POINTS, variety, strict=False))
