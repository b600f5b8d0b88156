"""A player who takes the items in any order, and puts each where it scores most at once."""

from collections.abc import Iterator
from random import Random

from ....geometry import Square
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
from ..rules.scoring import Sheet
from ..solve.encoding import Encoding
from ..solve.kernels.scoring import evaluate
from ..solve.problem import Frame, Problem, different_turns, spaces_at, turned


def greedy_score(problem: Problem, frame: Frame, random: Random) -> int:
    """Of one game, by the rule checker."""
    layout = GreedyPlayer(problem, frame, random).play()
    return Sheet.of(check_completion(problem.position, layout)).total


class GreedyPlayer:
    """Tiles come first, into the frame's footprint. An item that could only lose points is lost."""

    def __init__(self, problem: Problem, frame: Frame, random: Random) -> None:
        self._position, self._random = problem.position, random
        self._encoding = Encoding(problem, frame)
        self._board, self._scoring = self._encoding.board(), self._encoding.scoring()
        self._pile = self._encoding.encode(self._position.placed)
        self._free_places = list(frame.footprint)
        self._ground = dict(problem.ground)
        self._stacks = dict(problem.stacks)
        self._features = dict(problem.features)

    def play(self) -> Layout:
        position = self._position
        for name in self._random.sample(position.loose, len(position.loose)):
            turns = different_turns(position.tiles[name])
            self._make([LaidTile(name, place, t) for place in self._free_places for t in turns])
        room = TALLEST * len(self._ground)
        pieces = [c for c, number in position.buildings.items() for _ in range(min(number, room))]
        hand = [*position.features, *pieces]
        for item in self._random.sample(hand, len(hand)):
            colour = next((colour for colour in COLOURS if colour == item), None)
            moves = self._stackings(colour) if colour else self._settings(item)
            self._make([move for move in moves if self._rank(move) >= self._rank()])
        return self._encoding.decode(self._pile)

    def _stackings(self, colour: Colour) -> Iterator[Placement]:
        for space, terrain in self._ground.items():
            stack = self._stacks.get(space, Stack(colour, space, 0))
            feature = self._features.get(space)
            suits = feature == WILD or (feature is None and terrain == colour)
            if suits and stack.colour == colour and stack.height < TALLEST:
                yield stack._replace(height=stack.height + 1)

    def _settings(self, name: str) -> Iterator[Placement]:
        suitable = {WILD: TERRAINS, MONUMENT: COLOURS}.get(name, [kind_of(name)])
        for space, terrain in self._ground.items():
            if terrain in suitable and self._is_empty(space):
                yield Feature(name, space)

    def _is_empty(self, space: Square) -> bool:
        return space not in self._features and space not in self._stacks

    def _rank(self, *moves: Placement) -> int:
        return evaluate(self._board, self._scoring, self._pile | self._encoding.encode(moves))[0]

    def _make(self, moves: list[Placement]) -> None:
        """The best of these, if there are any; ties fall at random."""
        if not moves:
            return
        move = max(self._random.sample(moves, len(moves)), key=self._rank)
        self._pile |= self._encoding.encode((move,))
        match move:
            case LaidTile(name, place, turns):
                self._free_places.remove(place)
                face = turned(self._position.tiles[name], turns)
                self._ground.update(zip(spaces_at(place), face, strict=True))
            case Stack():
                self._stacks[move.space] = move
            case Feature():
                self._features[move.space] = move.name
