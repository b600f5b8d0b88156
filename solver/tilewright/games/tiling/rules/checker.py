"""The rule checker for tilings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from operator import sub

from ....answers import Answer, Foul, Json, Status, in_words, place_in_words, plural
from ....geometry import HALF_SQUARES, SQUARES, Place, Shape
from ....input import InputError
from ....protocol import Question
from ..amounts import Amount, as_number, exact, in_digits
from ..file import check_has_date, check_has_roll, read_layout
from ..position import PARTIAL_GOALS, Placement, Position
from .geometry import Way, largest_rectangle_area, ways_to_lie
from .placements import clash, joints, readings
from .worth import cost_of, parts_of, value_of

_WITHOUT_CERTIFICATE = ("search", "budget")


def check_start(position: Position, question: Question) -> None:
    if question.goal == "largest-rectangle":
        _check_has_rectangles(position)
    if question.goal == "most-value":
        _check_has_values(position)
    check_pieces(position, position.laid)
    position.check_placement_limit()
    if question.goal not in PARTIAL_GOALS and not (position.date or position.roll):
        check_has_date(position)
        check_has_roll(position)


def _check_has_rectangles(position: Position) -> None:
    if position.wrap or position.lattice not in (SQUARES, HALF_SQUARES):
        board = "a board that wraps" if position.wrap else position.lattice.name
        raise InputError(f"the goal largest-rectangle does not apply to {board}", "Try most-cells.")


def _check_has_values(position: Position) -> None:
    if not position.values and not any(piece.value for piece in position.pieces):
        cause = "the goal is most-value, but no piece or cell has a value"
        cure = "Give the pieces a `value`, or the board `values`. Or try most-cells."
        raise InputError(cause, cure, key=("pieces",))


def _under_goal(position: Position, goal: object) -> Position:
    """The position as `best` reads it: counts are supplies, and some goals let cells stay empty."""
    position = position.by_colour
    if goal is None:
        return position
    pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in position.pieces)
    supply = replace(position, pieces=tuple(pieces))
    return replace(supply, optional=supply.board) if goal in PARTIAL_GOALS else supply


def score(position: Position, answer: Json | None) -> Answer:
    if answer is None:
        layout = position.laid
        covered = check_pieces(position, layout)
    else:
        if "placements" not in answer:
            raise InputError("the answer has no placements", "Give one from solve or best.")
        layout = read_layout(position, answer["placements"])
        covered = _check_completion(position, layout, answer.get("goal"))
    verdict = Answer(
        Status.LEGAL,
        value=covered.area,
        placements=[placement.to_json() for placement in layout],
        details={"complete": answer is not None or not _shortfall(position, layout, covered)},
    )
    return _with_parts(position, verdict, layout, answer and answer.get("goal"))


def _with_parts(
    position: Position, answer: Answer, layout: Sequence[Placement], goal: object
) -> Answer:
    """The answer with its list of parts, and in a mosaic with the colour of each placement."""
    if position.is_mosaic:
        pairs = zip(answer.placements, layout, strict=True)
        coloured = [entry | {"colour": position.kind_of(each)[1]} for entry, each in pairs]
        answer = replace(answer, placements=coloured)
        if answer.details.get("move"):  # it is the last of the placements
            answer = answer.with_details(move=coloured[-1])
    return answer.with_details(parts=parts_of(position, layout, goal))


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    """Raise `Foul` unless a solver's layout, value and certificate all hold."""
    if answer.reason and answer.reason.kind not in _WITHOUT_CERTIFICATE:
        from .certificates import check_certificate  # it needs NumPy, which `score` does without

        check_certificate(_under_goal(position, question.goal), answer.reason)
    if "remove" in answer.details:
        mended = check_removal(position, read_layout(position, answer.remove))
        _check_completion(mended, read_layout(position, answer._witness), None)
    if not answer.status.has_layout:
        return answer
    shown = layout = read_layout(position, answer.placements)
    if question.verb == "hint":
        layout = read_layout(position, answer._witness)
        move = read_layout(position, [answer.move] if answer.move else [])
        if not {*shown, *move} <= set(layout) or set(move) & set(position.laid):
            raise Foul("hint", "the move is not a new piece of the completion")
        if not move and _shortfall(position, position.laid, check_pieces(position, position.laid)):
            raise Foul("hint", "there is no move, but the tiling is not complete")
    covered = _check_completion(position, layout, question.goal)
    if question.goal:
        value = as_number(worth(position, layout, covered, question.goal))
        if value != answer.value:
            raise Foul("value", f"the layout is worth {value}, not {answer.value}")
    if question.goal == "largest-rectangle":
        top, left, rows, columns = answer.details["rectangle"]
        rectangle = Shape.rectangle(rows, columns).moved(top, left)
        if rectangle.area != answer.value or not rectangle.within(covered):
            raise Foul("rectangle", "the rectangle is not the largest that is covered")
    return _with_parts(position, answer, shown, question.goal)


def worth(position: Position, layout: Sequence[Placement], covered: Shape, goal: str) -> Amount:
    match goal:
        case "most-cells":
            return exact(covered.area)
        case "largest-rectangle":
            return largest_rectangle_area(covered)
        case "least-cost":
            return cost_of(position, layout)
        case "most-value":
            return value_of(position, layout, covered)
        case _:
            return len(layout)


def _check_completion(position: Position, layout: Sequence[Placement], goal: object) -> Shape:
    """The rules of a finished layout. Returns what it covers."""
    covered = check_pieces(position, layout)
    check_keeps_laid(position, layout)
    if foul := _shortfall(_under_goal(position, goal), layout, covered):
        raise foul
    return covered


def check_keeps_laid(position: Position, layout: Sequence[Placement]) -> None:
    if moved := set(position.laid).difference(layout):
        name = min(moved).piece
        raise Foul("moved", f"{name} is no longer where it was laid", piece=name)


def check_removal(position: Position, removed: Sequence[Placement]) -> Position:
    """The position once these are taken back."""
    laid = list(position.laid)
    for placement in removed:
        name = placement.piece
        if placement not in laid:
            raise Foul("not-laid", f"{name} is not laid there", piece=name)
        if placement in position.given:
            raise Foul("given", f"{name} is part of the challenge, and stays", piece=name)
        del laid[len(laid) - 1 - laid[::-1].index(placement)]
    return replace(position, laid=tuple(laid))


def check_pieces(position: Position, layout: Sequence[Placement]) -> Shape:
    """The rules that hold at every stage. Returns what the layout covers."""
    taken: dict[Place, int] = {}
    board, colours = position.board.masks, position.colour_at
    names = {name for name, _ in layout}
    outlines = {name: _outlines(ways_to_lie(position.piece_named[name])) for name in names}
    for name, shape in layout:
        if (colours and not position.is_mosaic) or _outline(shape) not in outlines[name]:
            _check_lie(position, colours, Placement(name, shape))
        for part in shape.parts:
            place, mask = part[:-1], part[-1]
            if mask & ~board.get(place, 0):
                text = f"{name} is off the board at {place_in_words(place)}"
                raise Foul("off-board", text, piece=name, cell=place)
            if mask & (beneath := taken.get(place, 0)):
                text = f"{name} overlaps another piece at {place_in_words(place)}"
                raise Foul("overlap", text, piece=name, cell=place)
            taken[place] = beneath | mask
    if position.apart:
        _check_apart(position, layout)
    if position.is_mosaic:
        _check_on_one_colour(position, layout)
    _check_supply(position, layout)
    if taken == board:
        return position.board
    return Shape.of((*place, mask) for place, mask in taken.items())


def _check_on_one_colour(position: Position, layout: Sequence[Placement]) -> None:
    for name, shape in layout:
        first, *others = (part[:-1] for part in shape.parts)
        for place in others:
            if position.colour_at[place] != position.colour_at[first]:
                text = f"{name} lies on a second colour at {place_in_words(place)}"
                raise Foul("colour", text, piece=name, cell=place)


def _check_supply(position: Position, layout: Sequence[Placement]) -> None:
    copies = Counter(map(position.kind_of, layout))
    for piece in position.by_colour.pieces:
        if (most := piece.most) is not None and (used := copies[piece.kind]) > most:
            name = position.in_words(piece.kind)
            text = f"{name} is laid {plural(used, 'time')}; the puzzle has {in_words(most)} of it"
            raise Foul("too-many", text, piece=piece.name, used=used, most=most)
    if (budget := position.budget) is not None and (cost := cost_of(position, layout)) > budget:
        text = f"the pieces laid cost {in_digits(cost)}, and the budget is {in_digits(budget)}"
        raise Foul("budget", text, cost=as_number(cost), budget=as_number(budget))


@lru_cache(maxsize=1024)
def _outlines(ways: frozenset[Way]) -> frozenset[tuple[int, ...]]:
    return frozenset(_outline(way.shape) for way in ways)


def _outline(shape: Shape) -> tuple[int, ...]:
    """A shape's parts relative to its first, flattened: a key that translation does not change."""
    parts = shape.parts
    origin = (*parts[0][:-1], 0) * len(parts) if parts else ()
    return tuple(map(sub, chain.from_iterable(parts), origin))


def _check_lie(position: Position, colours: Mapping[Place, str], placement: Placement) -> None:
    name, shape = placement
    ways = readings(position, position.piece_named[name], shape)
    clashes = [clash(position, colours, way, offset) for way, offset in ways]
    if not clashes:
        raise Foul("shape", f"{name} cannot lie as it is laid", piece=name)
    if all(clashes):
        place = min(filter(None, clashes))
        text = f"{name} does not match the board's colour at {place_in_words(place)}"
        raise Foul("colour", text, piece=name, cell=place)


def _check_apart(position: Position, layout: Sequence[Placement]) -> None:
    holder: dict[Place, str] = {}
    for name, shape in layout:
        for part in shape.parts:
            if shared := holder.keys() & joints(position, Shape((part,))):
                text = f"{name} touches {holder[min(shared)]} at {place_in_words(part[:-1])}"
                raise Foul("touching", text, piece=name, cell=part[:-1])
        holder |= dict.fromkeys(joints(position, shape), name)


def _shortfall(position: Position, layout: Sequence[Placement], covered: Shape) -> Foul | None:
    """What keeps a legal layout from being complete."""
    used = Counter(map(position.kind_of, layout))
    for piece in position.by_colour.pieces:
        if (times := used[piece.kind]) < piece.least:
            name = position.in_words(piece.kind)
            text = f"{name} is laid {plural(times, 'time')}; the puzzle asks for {piece.least}"
            return Foul("too-few", text, piece=piece.name, used=times, least=piece.least)
    if covered != position.board and (gaps := position.board - position.optional - covered):
        square = gaps.parts[0][:-1]
        return Foul("gap", f"the cell at {place_in_words(square)} is empty", cell=square)
    return None
