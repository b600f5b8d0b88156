"""The objective, over variables for the counts that cards score. Two models limit the counts."""

from itertools import product
from typing import Protocol

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ...position import COLOURS, HEIGHTS, NATURES, AreaKind, Colour, Count, Nature
from ..problem import Problem

Number = LinearExpr | int


class CountLimits(Protocol):
    """The relaxation or the exact model. The score only grows with a count, so bounds suffice."""

    def stacks(self, colour: Colour, height: int, beside: Nature | None) -> Number: ...

    def areas(self, kind: AreaKind, min_size: int) -> Number: ...

    def largest_area(self, kind: AreaKind) -> Number: ...

    def feature_points(self) -> Number: ...


class Score:
    def __init__(self, model: CpModel, problem: Problem) -> None:
        self._model, self._problem = model, problem
        self._spaces = 4 * len(problem.position.tiles)
        self._stacks = {
            key: model.new_int_var(0, self._spaces, "")
            for key in product(COLOURS, HEIGHTS, (None, *NATURES))
        }
        self._stay_within_the_pieces()
        self.counts: dict[Count, IntVar] = {}
        self._feature_points = model.new_int_var(0, problem.most_feature_points, "")
        achieved = self._achievement_points()
        cards = sum(card.points * self._variable(card.count) for card in problem.position.cards)
        self.rank = (self._feature_points + cards + achieved) * problem.scale + achieved

    def limit_by(self, limits: CountLimits) -> None:
        if self._problem.scores_features:
            self._model.add(self._feature_points <= limits.feature_points())
        for (colour, height, beside), number in self._stacks.items():
            stacks = limits.stacks(colour, height, beside)
            self._model.add(number <= stacks if beside else number == stacks)
        for count, number in self.counts.items():
            if count.what == "areas":
                self._model.add(number <= limits.areas(count.of, max(count.min_size, 1)))
            elif count.what == "largest-area":
                self._model.add(number <= limits.largest_area(count.of))

    def _limits_from_stacks(self, count: Count) -> list[Number]:
        def stacks(colours: tuple[Colour, ...], heights: tuple[int, ...]) -> Number:
            return sum(self._stacks[c, h, count.beside] for c in colours for h in heights)

        match count.what:
            case "buildings":
                return [stacks(count.colours, count.heights)]
            case "colour-sets":
                return [stacks((colour,), count.heights) for colour in count.colours]
            case "heights":
                return [sum(self._any(stacks(count.colours, (h,))) for h in count.heights)]
        return []

    def _stay_within_the_pieces(self) -> None:
        for colour, supply in self._problem.piece_supply.items():
            self._model.add(sum(h * self._stacks[colour, h, None] for h in HEIGHTS) <= supply)

    def _achievement_points(self) -> Number:
        points: Number = 0
        for achievement in self._problem.position.achievements:
            is_met = self._model.new_bool_var("")
            if not achievement.claimed:
                self._model.add(self._variable(achievement.count) >= achievement.at_least * is_met)
            points += achievement.points * is_met
        return points

    def _variable(self, count: Count) -> IntVar:
        if count not in self.counts:
            self.counts[count] = self._model.new_int_var(0, self._spaces, "")
            for limit in self._limits_from_stacks(count):
                self._model.add(self.counts[count] <= limit)
        return self.counts[count]

    def _any(self, number: Number) -> IntVar:
        is_any = self._model.new_bool_var("")
        self._model.add(is_any <= number)
        return is_any
