"""Where the loose tiles lie in a frame, and what each space then shows."""

from collections import defaultdict
from collections.abc import Collection

from ortools.sat.python.cp_model import CpModel, IntVar

from .....geometry import Square
from ...position import TERRAINS, LaidTile
from ..problem import Frame, Problem, different_turns
from .areas import join_to_roots


class Tiles:
    def __init__(self, model: CpModel, problem: Problem, frame: Frame) -> None:
        self._model, self._position, self._frame = model, problem.position, frame
        laid = {tile.at for tile in self._position.laid}
        free = [place for place in frame.places if place not in laid]
        self.lays = {
            LaidTile(name, place, turns): model.new_bool_var("")
            for name in self._position.loose
            for turns in self._turns_of(name)
            for place in free
        }
        always = model.new_constant(1)
        self._shows = dict.fromkeys(problem.ground.items(), always)
        self._is_taken = dict.fromkeys(laid, always) | {p: model.new_bool_var("") for p in free}

        self._lay_each_tile_once()
        self._take_each_place_once(free)
        self._show_the_faces(problem)
        if len(self._position.tiles) < len(frame.places):
            self._join_edge_to_edge(min(laid, default=None))
        if not laid and self.lays:
            self._shift_to_the_top_left()

    def shows(self, space: Square, terrains: Collection[str]) -> list[IntVar]:
        """Literals of which exactly one holds if the space shows one of the terrains, else none."""
        keys = ((space, terrain) for terrain in TERRAINS if terrain in terrains)
        return [self._shows[key] for key in keys if key in self._shows]

    def _turns_of(self, name: str) -> list[int]:
        """The distinct rotations. With nothing laid, symmetry fixes that of the first tile."""
        position, turns = self._position, different_turns(self._position.tiles[name])
        if position.laid or name != position.loose[0]:
            return turns
        return turns[: 1 if self._frame.rows == self._frame.columns else 2]

    def _lay_each_tile_once(self) -> None:
        for name in self._position.loose:
            self._model.add_exactly_one(is_so for t, is_so in self.lays.items() if t.piece == name)

    def _take_each_place_once(self, free: list[Square]) -> None:
        for place in free:
            there = [is_so for tile, is_so in self.lays.items() if tile.at == place]
            self._model.add_exactly_one([~self._is_taken[place], *there])
        self._model.add(sum(self._is_taken.values()) == len(self._position.tiles))

    def _show_the_faces(self, problem: Problem) -> None:
        ways = defaultdict(list)
        for tile, is_so in self.lays.items():
            for shown in problem.shown_by(tile):
                ways[shown].append(is_so)
        for key, lays in ways.items():
            self._shows[key] = self._model.new_bool_var("")
            self._model.add_exactly_one([~self._shows[key], *lays])

    def _join_edge_to_edge(self, root: Square | None) -> None:
        is_root = {place: self._model.new_bool_var("") for place in self._is_taken}
        self._model.add(sum(is_root.values()) <= 1)
        if root is not None:
            self._model.add(is_root[root] == 1)
        join_to_roots(self._model, self._is_taken, is_root)

    def _shift_to_the_top_left(self) -> None:
        for axis, edge in enumerate((self._frame.top, self._frame.left)):
            self._model.add_bool_or(
                is_so for at, is_so in self._is_taken.items() if at[axis] == edge
            )
