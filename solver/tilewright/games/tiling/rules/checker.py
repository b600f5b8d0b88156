"""The rule checker for tilings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ....answers import Answer, Foul, Json, Status, in_words, place_in_words, plural
from ....geometry import Place, Shape
from ....input import InputError
from ....protocol import Question
from ..file import check_has_date, read_layout
from ..position import Placement, Position
from .geometry import largest_rectangle_area, ways_to_lie

_PARTIAL_GOALS = ("most-cells", "largest-rectangle")
"""The goals under which any cell may stay empty."""


def check_start(position: Position, question: Question) -> None:
    check_pieces(position, position.laid)
    position.check_placement_limit()
    if question.goal not in _PARTIAL_GOALS:
        check_has_date(position)


def _under_goal(position: Position, goal: object) -> Position:
    """The position as `best` reads it: counts are supplies, and some goals let cells stay empty."""
    if goal is None:
        return position
    pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in position.pieces)
    supply = replace(position, pieces=tuple(pieces))
    return replace(supply, optional=supply.board) if goal in _PARTIAL_GOALS else supply


def score(position: Position, answer: Json | None) -> Answer:
    if answer is None:
        layout = position.laid
        covered = check_pieces(position, layout)
    else:
        if "placements" not in answer:
            raise InputError("the answer has no placements", "Give one from solve or best.")
        layout = read_layout(position, answer["placements"])
        covered = _check_completion(position, layout, answer.get("goal"))
    return Answer(
        Status.LEGAL,
        value=covered.area,
        placements=[placement.to_json() for placement in layout],
        details={"complete": answer is not None or not _shortfall(position, layout, covered)},
    )


def verify(position: Position, question: Question, answer: Answer) -> None:
    if answer.reason and answer.reason.kind != "search":
        from .certificates import check_certificate  # it needs NumPy, which `score` does without

        check_certificate(_under_goal(position, question.goal), answer.reason)
    if not answer.status.has_layout:
        return
    layout = read_layout(position, answer.placements)
    if question.verb == "hint":
        shown, layout = layout, read_layout(position, answer._witness)
        move = read_layout(position, [answer.move] if answer.move else [])
        if not {*shown, *move} <= set(layout) or set(move) & set(position.laid):
            raise Foul("hint", "the move is not a new piece of the completion")
        if not move and _shortfall(position, position.laid, check_pieces(position, position.laid)):
            raise Foul("hint", "there is no move, but the tiling is not complete")
    covered = _check_completion(position, layout, question.goal)
    if question.goal and (value := worth(position, layout, covered, question.goal)) != answer.value:
        raise Foul("value", f"the layout is worth {value}, not {answer.value}")
    if question.goal == "largest-rectangle":
        top, left, rows, columns = answer.details["rectangle"]
        rectangle = Shape.rectangle(rows, columns).moved(top, left)
        if rectangle.area != answer.value or not rectangle.within(covered):
            raise Foul("rectangle", "the rectangle is not the largest that is covered")


def worth(position: Position, layout: Sequence[Placement], covered: Shape, goal: str) -> float:
    match goal:
        case "most-cells":
            return covered.area
        case "largest-rectangle":
            return largest_rectangle_area(covered)
        case "least-cost":
            return sum(position.piece_named[name].cost for name, _ in layout)
        case _:
            return len(layout)


def _check_completion(position: Position, layout: Sequence[Placement], goal: object) -> Shape:
    """The rules of a finished layout. Returns what it covers."""
    covered = check_pieces(position, layout)
    if moved := set(position.laid).difference(layout):
        name = min(moved).piece
        raise Foul("moved", f"{name} is no longer where it was laid", piece=name)
    if foul := _shortfall(_under_goal(position, goal), layout, covered):
        raise foul
    return covered


def check_pieces(position: Position, layout: Sequence[Placement]) -> Shape:
    """The rules that hold at every stage. Returns what the layout covers."""
    taken: dict[Place, int] = {}
    for name, shape in layout:
        piece = position.piece_named[name]
        if shape.at_origin() not in ways_to_lie(piece.shape, piece.turn):
            raise Foul("shape", f"{name} cannot lie as it is laid", piece=name)
        for square, quarters in shape.masks.items():
            if quarters & ~position.board.masks.get(square, 0):
                text = f"{name} is off the board at {place_in_words(square)}"
                raise Foul("off-board", text, piece=name, cell=square)
            if quarters & taken.get(square, 0):
                text = f"{name} overlaps another piece at {place_in_words(square)}"
                raise Foul("overlap", text, piece=name, cell=square)
            taken[square] = taken.get(square, 0) | quarters
    for name, used in Counter(name for name, _ in layout).items():
        if (most := position.piece_named[name].most) is not None and used > most:
            text = f"{name} is laid {plural(used, 'time')}; the puzzle has {in_words(most)} of it"
            raise Foul("too-many", text, piece=name, used=used, most=most)
    return Shape.of((*square, quarters) for square, quarters in taken.items())


def _shortfall(position: Position, layout: Sequence[Placement], covered: Shape) -> Foul | None:
    """What keeps a legal layout from being complete."""
    used = Counter(name for name, _ in layout)
    for piece in position.pieces:
        if (times := used[name := piece.name]) < piece.least:
            text = f"{name} is laid {plural(times, 'time')}; the puzzle asks for {piece.least}"
            return Foul("too-few", text, piece=name, used=times, least=piece.least)
    if gaps := position.board - position.optional - covered:
        square = gaps.parts[0][:2]
        return Foul("gap", f"the cell at {place_in_words(square)} is empty", cell=square)
    return None
