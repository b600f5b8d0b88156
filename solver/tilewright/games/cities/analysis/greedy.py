"""A player who takes the items in any order, and puts each where it scores most at once."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ..position import (
    COLOURS,
    MONUMENT,
    TALLEST,
    TERRAINS,
    WILD,
    Colour,
    Feature,
    LaidTile,
    Layout,
    Placement,
    Stack,
    kind_of,
)
from ..rules.checker import check_completion
from ..rules.scoring import score_sheet, totals
from ..solve.encoding import Encoding
from ..solve.problem import Frame, Problem, different_turns


def greedy_score(problem: Problem, frame: Frame, random: Random) -> int:
    """The score of one greedy game, as the rule checker counts it."""
    layout = GreedyPlayer(problem, frame, random).play()
    return totals(score_sheet(check_completion(problem.position, layout)))[0]


class GreedyPlayer:
    """Tiles come first, into the frame's footprint. An item that could only lose points is lost."""

    def __init__(self, problem: Problem, frame: Frame, random: Random) -> None:
        self._position, self._random = problem.position, random
        self._encoding = Encoding(problem, frame)
        self._pile = self._encoding.encode(self._position.placed)
        self._places = frame.footprint
        self._so_far = problem

    def play(self) -> Layout:
        position = self._position
        for name in self._random.sample(position.loose, len(position.loose)):
            turns = different_turns(position.tiles[name])
            taken = {tile.at for tile in self._so_far.position.laid}
            free = [place for place in self._places if place not in taken]
            self._make([LaidTile(name, place, t) for place in free for t in turns])
        room = TALLEST * len(self._so_far.ground)
        pieces = [c for c, number in position.buildings.items() for _ in range(min(number, room))]
        hand = [*position.features, *pieces]
        for item in self._random.sample(hand, len(hand)):
            colour = next((colour for colour in COLOURS if colour == item), None)
            moves = self._stackings(colour) if colour else self._settings(item)
            self._make([move for move in moves if self._rank(move) >= self._rank()])
        return self._encoding.decode(self._pile)

    def _stackings(self, colour: Colour) -> Iterator[Placement]:
        for space, terrain in self._so_far.ground.items():
            stack = self._so_far.stacks.get(space, Stack(colour, space, 0))
            feature = self._so_far.features.get(space)
            suits = feature == WILD or (feature is None and terrain == colour)
            if suits and stack.colour == colour and stack.height < TALLEST:
                yield stack._replace(height=stack.height + 1)

    def _settings(self, name: str) -> Iterator[Placement]:
        suitable = {WILD: TERRAINS, MONUMENT: COLOURS}.get(name, [kind_of(name)])
        taken = {*self._so_far.features, *self._so_far.stacks}
        for space, terrain in self._so_far.ground.items():
            if terrain in suitable and space not in taken:
                yield Feature(name, space)

    def _rank(self, *moves: Placement) -> int:
        return self._encoding.rank(self._pile | self._encoding.encode(moves))

    def _make(self, moves: list[Placement]) -> None:
        """The best of these, if there are any; ties fall at random."""
        if not moves:
            return
        move = max(self._random.sample(moves, len(moves)), key=self._rank)
        self._pile |= self._encoding.encode((move,))
        placed = (*self._so_far.position.placed, move)
        self._so_far = Problem(replace(self._position, placed=placed))
