"""The rule checker and scorer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...answers import Answer, Foul, Json, Status, listed, place_in_words, plural
from ...geometry import MIRROR, ROTATIONS, Place, Shape, largest_rectangle
from ...input import InputError
from ...protocol import Question
from .file import NextStep, read_steps
from .position import BALANCE_BONUSES, FOUNTAIN, HIDDEN, PLANNING_BONUS, SIDES, Position, Step


@dataclass
class City:
    """A player's board, on which steps are taken one by one under the rules."""

    position: Position
    steps: list[Step] = field(default_factory=list)
    built: Shape = field(default_factory=Shape)
    paint: dict[Place, set[str]] = field(default_factory=dict)
    rectangles: list[Shape] = field(default_factory=list)
    """The one that each finished round scored."""

    @classmethod
    def of(cls, position: Position, steps: Sequence[Step] | None = None) -> "City":
        """After the position's own steps, or after `steps` instead. Raises `Foul`."""
        city = cls(position)
        for side, shape in position.start.items():
            city._build(shape, side)
        for step in position.steps if steps is None else steps:
            city.take(step)
        return city

    @property
    def is_over(self) -> bool:
        return len(self.steps) == len(self.position.turns)

    @property
    def is_full(self) -> bool:
        return self.built == self.position.board

    @property
    def counts(self) -> Counter[str]:
        """The fully built squares that count for each colour."""
        paints = (self.paint[square] - {FOUNTAIN} for square in self.built.squares)
        return Counter(min(paint) for paint in paints if len(paint) == 1)

    @property
    def parts(self) -> Json:
        """The score, part by part."""
        counts = self.counts
        gap = abs(counts["red"] - counts["green"])
        balance = max((bonus for most, bonus in BALANCE_BONUSES.items() if gap <= most), default=0)
        return {
            "rounds": [len(rectangle.parts) for rectangle in self.rectangles],
            "red": counts["red"],
            "green": counts["green"],
            "planning": PLANNING_BONUS if self.is_over and self.is_full else 0,
            "balance": balance if self.is_over else 0,
        }

    @property
    def total(self) -> int:
        parts = self.parts
        return int(sum(parts["rounds"]) + parts["planning"] + parts["balance"])

    @property
    def next(self) -> NextStep | None:
        if self.is_over:
            return None
        position, number = self.position, len(self.steps)
        round_, place = position.turns[number]
        cards, hidden = ([FOUNTAIN], False) if place is None else self._cards_for(round_, place)
        return {"step": number + 1, "round": round_ + 1, "cards": cards, "hidden": hidden}

    def take(self, step: Step) -> None:
        self._check_turn(step)
        if step.shape:
            self._check_shape(step)
            self._check_room(step)
            self._build(step.shape, step.side or FOUNTAIN)
        self.steps.append(step)
        if step.piece == FOUNTAIN:
            self.rectangles.append(largest_rectangle(set(self.built.squares)))

    def _cards_for(self, round_: int, place: int) -> tuple[list[str], bool]:
        """The cards that may be played at a place in the order, and whether any is a guess."""
        position, played = self.position, {step.piece for step in self.steps}
        is_last_round = round_ == len(position.rounds) - 1
        places = position.places_in(round_) if is_last_round else range(place, place + 1)
        named = position.order[places.start : places.stop]
        cards = [card for card in named if card != HIDDEN and card not in played]
        if len(cards) == places.stop - place:
            return cards, False
        seen = played.union(position.order)
        return cards + [name for name in position.tile_named if name not in seen], True

    def _check_turn(self, step: Step) -> None:
        if (due := self.next) is None:
            raise self._foul("game-over", step, "comes after the end of the game")
        if step.piece in due["cards"]:
            return
        if step.piece != FOUNTAIN and any(step.piece == past.piece for past in self.steps):
            raise self._foul("repeated", step, "has been played already")
        expected = "a hidden card" if due["hidden"] else listed(due["cards"], "or")
        raise self._foul("order", step, f"is out of order: this step is for {expected}")

    def _check_shape(self, step: Step) -> None:
        if step.piece == FOUNTAIN:
            if not len(step.shape.parts) == len(step.shape.halves) == 1:
                raise self._foul("shape", step, "must be one half-square")
            return
        tile, laid = self.position.tile_named[step.piece].shape, step.shape.at_origin()
        if not (sides := [side for side in SIDES if laid in _turns_of(tile, side == "green")]):
            raise self._foul("shape", step, "does not have the shape that is laid")
        if step.side not in sides:
            raise self._foul("colour", step, f"is {sides[0]} that way up, not {step.side}")

    def _check_room(self, step: Step) -> None:
        for kind, fault, trouble in (
            ("off-board", "is off the board", step.shape - self.position.board),
            ("overlap", "overlaps what is built", step.shape & self.built),
        ):
            if trouble:
                square = trouble.parts[0][:2]
                raise self._foul(kind, step, f"{fault} at {place_in_words(square)}", cell=square)

    def _build(self, shape: Shape, paint: str) -> None:
        self.built |= shape
        for square in shape.masks:
            self.paint.setdefault(square, set()).add(paint)

    def _foul(self, kind: str, step: Step, fault: str, **data: object) -> Foul:
        number = len(self.steps) + 1
        text = f"at step {number}, {step.piece} {fault}"
        return Foul(kind, text, step=number, piece=step.piece, **data)


def check_start(position: Position, question: Question) -> None:
    City.of(position)


def score(position: Position, answer: Json | None) -> Answer:
    if answer is None:
        city = City.of(position)
    elif "placements" in answer:
        city = _finished(position, answer["placements"], answer.get("goal"))
    else:
        raise InputError("the answer has no placements", "Give one from solve or best.")
    return Answer(
        Status.LEGAL,
        value=city.total,
        placements=[step.to_json() for step in city.steps],
        details=city.parts | {"complete": city.is_over, "next": city.next},
    )


def verify(position: Position, question: Question, answer: Answer) -> None:
    if not answer.status.has_layout:
        return
    if question.verb == "hint":
        _check_hint(position, answer)
        if answer.move:
            return
    city = _finished(position, answer.placements, question.goal)
    if question.verb == "solve" and not city.is_full:
        raise Foul("gap", "the board is not fully built")
    value, parts = city.total, city.parts
    if question.goal == "largest-rectangle":
        rectangle = largest_rectangle(set(city.built.squares))
        value, parts = len(rectangle.parts), {"rectangle": [*rectangle.corner, *rectangle.size]}
    for key, part in parts.items():
        if (claimed := answer.details.get(key)) != part:
            raise Foul("value", f"the steps give {part} for {key}, not {claimed}")
    if value != answer.value or (answer.bound is not None and answer.bound < value):
        raise Foul("value", f"the steps give {value}, not {answer.value} of {answer.bound}")


def _check_hint(position: Position, answer: Answer) -> None:
    moves = read_steps(position, [answer.move] if answer.move else [])
    if not (moves or City.of(position).is_over):
        raise Foul("hint", "there is no move, though the game is not over")
    if read_steps(position, answer.placements) != (*position.steps, *moves):
        raise Foul("hint", "the layout is not the position after the move")
    others = read_steps(position, [other["move"] for other in answer.alternatives])
    for move in (*moves, *others):
        City.of(position.after(move))


@lru_cache(maxsize=256)
def _turns_of(shape: Shape, is_flipped: bool) -> set[Shape]:
    """Not the solvers' `Tile.forms`, so that a fault there is caught here."""
    return {turn(MIRROR(shape) if is_flipped else shape).at_origin() for turn in ROTATIONS}


def _finished(position: Position, placements: object, goal: object) -> City:
    """The city that an answer builds, which must carry on from the position and reach the end."""
    steps = read_steps(position, placements)
    for number, past in enumerate(position.steps, 1):
        if steps[number - 1 : number] != (past,):
            text = f"step {number}, {past.piece}, is no longer as it was played"
            raise Foul("moved", text, step=number, piece=past.piece)
    city = City.of(position, steps)
    needed = position.steps_in_view if goal == "largest-rectangle" else len(position.turns)
    if len(steps) != needed:
        text = f"the answer has {plural(len(steps), 'step')}, and should have {needed}"
        raise Foul("unfinished", text, step=min(len(steps), needed) + 1)
    return city
