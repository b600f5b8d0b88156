"""The encoding of layouts in one frame as piles of bit planes, and their decoding."""

from collections.abc import Iterable, Iterator
from typing import get_args

import numpy as np

from ....compiled.bits import Word, Words
from ....geometry import Square
from ..position import (
    AREA_POINTS,
    COLOURS,
    MONUMENT,
    MONUMENT_POINTS,
    NATURES,
    TALLEST,
    TERRAINS,
    WILD,
    Achievement,
    Card,
    Counted,
    Feature,
    LaidTile,
    Layout,
    Placement,
    Stack,
    kind_of,
)
from .kernels import planes
from .kernels.planes import Board
from .kernels.scoring import NONE, CardRow, Scoring, evaluate
from .problem import Frame, Problem, spaces_at

_KINDS = (*TERRAINS, "city")
_FIRST_SPACE_AFTER_TURNS = (0, 1, 3, 2)


class Encoding:
    def __init__(self, problem: Problem, frame: Frame) -> None:
        self._problem, self._frame = problem, frame
        self._spaces = sorted(space for place in frame.places for space in spaces_at(place))
        self._index = {space: index for index, space in enumerate(self._spaces)}
        self._tiles = list(problem.position.tiles)
        named = [name for name in problem.feature_supply if kind_of(name) in NATURES]
        self._features = [WILD, MONUMENT, *sorted(named)]
        self.board, self.scoring = self._board(), self._scoring()

    def _board(self) -> Board:
        problem, frame = self._problem, self._frame
        left, right = self._spaces[0][1], self._spaces[-1][1]
        corners = [spaces_at(place)[0] for place in frame.places]
        heights = [problem.stacks[s].height if s in problem.stacks else 0 for s in self._spaces]
        supply = np.zeros(planes.WILD + len(self._features), np.int64)
        supply[planes.STACK : planes.STOREY] = [problem.piece_supply[each] for each in COLOURS]
        supply[planes.WILD :] = [problem.feature_supply[name] for name in self._features]
        return Board(
            width=Word(2 * frame.columns),
            all_but_left=self._mask(space for space in self._spaces if space[1] != left),
            all_but_right=self._mask(space for space in self._spaces if space[1] != right),
            free_places=self._mask(space for space in corners if space not in problem.ground),
            fixed_features=self._mask(problem.features),
            fixed_stacks=self._mask(problem.stacks),
            fixed_heights=np.array(heights, np.int64),
            supply=supply,
            first_water_feature=planes.NAMED + sum(kind_of(f) == "park" for f in self._features),
        )

    def _scoring(self) -> Scoring:
        problem = self._problem
        cards = [card_row(card) for card in problem.position.cards]
        cards += [
            card_row(each, at_least=0 if each.claimed else each.at_least)
            for each in problem.position.achievements
        ]
        return Scoring(
            cards=np.array(cards, np.int64).reshape(-1, len(CardRow._fields)),
            area_points=np.array(AREA_POINTS, np.int64) * problem.scores_features,
            monument_points=MONUMENT_POINTS * problem.scores_features,
            scale=problem.scale,
            areas=np.zeros((len(_KINDS), len(self._spaces) + 2), np.uint64),
        )

    def encode(self, layout: Layout) -> Words:
        pile = np.zeros(planes.WILD + len(self._features), np.uint64)
        for item in layout:
            for plane, space in self._bits_of(item):
                pile[plane] |= self._mask([space])
        return pile

    def plane_of(self, name: str) -> int:
        """The plane of a feature, or of the stacks of a colour."""
        if name in COLOURS:
            return planes.STACK + COLOURS.index(name)
        return planes.WILD + self._features.index(name)

    def rank(self, pile: Words) -> int:
        return evaluate(self.board, self.scoring, pile)[0]

    def decode(self, pile: Words) -> Layout:
        words = [int(word) for word in pile]

        def digits(space: Square, first: int, number: int = 4) -> list[int]:
            return [word >> self._index[space] & 1 for word in words[first : first + number]]

        tiles: list[Placement] = []
        for place in self._frame.places:
            spaces = spaces_at(place)
            is_first = [digits(spaces[i], planes.FIRST_SPACE)[0] for i in _FIRST_SPACE_AFTER_TURNS]
            if any(is_first):
                number = sum(d << i for i, d in enumerate(digits(spaces[0], planes.TILE_NUMBER)))
                tiles.append(LaidTile(self._tiles[number], place, is_first.index(1)))
        features = [
            Feature(self._features[present.index(1)], space)
            for space in self._spaces
            if any(present := digits(space, planes.WILD, len(self._features)))
        ]
        stacks = [
            Stack(COLOURS[colours.index(1)], space, sum(digits(space, planes.STOREY)))
            for space in self._spaces
            if any(colours := digits(space, planes.STACK))
        ]
        return (*tiles, *features, *stacks)

    def _bits_of(self, item: Placement) -> Iterator[tuple[int, Square]]:
        match item:
            case LaidTile(name, place, turns):
                spaces, number = spaces_at(place), self._tiles.index(name)
                for space, terrain in self._problem.shown_by(item):
                    yield TERRAINS.index(terrain), space
                yield planes.FIRST_SPACE, spaces[_FIRST_SPACE_AFTER_TURNS[turns]]
                for digit in range(4):
                    if number >> digit & 1:
                        yield from ((planes.TILE_NUMBER + digit, space) for space in spaces)
            case Stack(colour, space, height):
                yield self.plane_of(colour), space
                yield from ((planes.STOREY + storey, space) for storey in range(height))
            case Feature(name, space):
                yield self.plane_of(name), space

    def _mask(self, spaces: Iterable[Square]) -> Word:
        return Word(sum(1 << self._index[space] for space in spaces))


def rank_of(problem: Problem, layout: Layout) -> int:
    """The rank of a completion, as the kernels score it."""
    places = {item.at for item in layout if isinstance(item, LaidTile)}
    frame = next(frame for frame in problem.frames if places.issubset(frame.places))
    encoding = Encoding(problem, frame)
    return encoding.rank(encoding.encode(layout))


def card_row(card: Card | Achievement, at_least: int = NONE) -> CardRow:
    count = card.count
    kind = count.of if count.is_of_areas else count.beside
    return CardRow(
        what=get_args(Counted).index(count.what),
        colours=sum(1 << COLOURS.index(colour) for colour in count.colours),
        lowest=max(count.min_height, count.height or 1),
        highest=count.height or TALLEST,
        kind=NONE if kind is None else _KINDS.index(kind),
        min_size=count.min_size,
        points=card.points,
        at_least=at_least,
    )
