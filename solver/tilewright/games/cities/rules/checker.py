"""The rule checker for Cities. `neighbourhood` has the rules of each item, `scoring` the score."""

from itertools import pairwise

from ....answers import Answer, Foul, Json, Status, place_in_words, plural
from ....protocol import Question
from ..file.reading import read_answer, read_layout
from ..position import COLOURS, Feature, Layout, Position, Stack, adding, grows, used_in
from ..rounds import is_over
from .neighbourhood import Neighbourhood, groups
from .scoring import score_sheet, totals


def check_start(position: Position, question: Question) -> None:
    # An offered tile may yet join what lies apart, so `hint` looks at each offer by itself.
    if question.verb == "hint" and position.offers:
        Neighbourhood(position, position.placed)
    else:
        check_so_far(position, position.placed)


def score(position: Position, answer: Json | None) -> Answer:
    if answer is None:
        layout = position.placed
        built = check_so_far(position, layout)
    else:
        position, layout = read_answer(position, answer)
        built = check_completion(position, layout)
    sheet = score_sheet(built)
    total, achieved = totals(sheet)
    return Answer(
        Status.LEGAL,
        value=total,
        placements=[item.to_json() for item in layout],
        details={"complete": built.is_complete, "achievement_points": achieved, "lines": sheet}
        | ({"offer": answer["offer"]} if answer and "offer" in answer else {})
        | ({"over": True} if answer is None and is_over(position) else {}),
    )


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    """The answer with its score lines."""
    if not answer.status.has_layout:
        return answer
    position, layout = read_answer(position, answer)
    sheet = score_sheet(check_completion(position, layout))
    total, _ = rank = totals(sheet)
    if rank != (claimed := (answer.value, answer.achievement_points)):
        raise Foul("value", f"the total and achievement points are {rank}, not {claimed}")
    if answer.bound is not None and total > answer.bound:
        raise Foul("bound", f"the layout is worth {total}, past the bound of {answer.bound}")
    if question.verb == "solve" and not all(line.get("met", True) for line in sheet):
        raise Foul("achievement", "an achievement is not met")
    if question.verb == "hint" and answer.move is not None:
        (move,) = read_layout(position, [answer.move])
        if move not in layout or move in position.placed:
            raise Foul("hint", "the move is not a new item of the layout")
        check_so_far(position, adding(position.placed, move))
    if "placing" in answer.details:
        placing = read_layout(position, answer.placing)
        if sorted(map(str, adding(position.placed, *placing))) != sorted(map(str, layout)):
            raise Foul("hint", "what is to be placed does not make the layout")
    offers = answer.details.get("offers", ())
    worths = [offer.get("expected", offer.get("value", -1)) for offer in offers]
    if any(earlier < later for earlier, later in pairwise(worths)):
        raise Foul("ranking", "an offer is ranked above one that is worth more")
    return answer.with_details(lines=sheet)


def check_so_far(position: Position, layout: Layout) -> Neighbourhood:
    """The rules that hold at every stage. Tiles may lie apart only while more are to come."""
    built = Neighbourhood(position, layout)
    if built.is_complete and len(parts := groups(built.tiles)) > 1:
        first, second = (built.tiles[part[0]] for part in parts[:2])
        key = f"placements[{layout.index(second)}]"
        text = f"{key}: tile {second.piece} is not joined edge to edge with tile {first.piece}"
        raise Foul("apart", text, key=key, piece=second.piece)
    return built


def check_completion(position: Position, layout: Layout) -> Neighbourhood:
    """The rules of a finished layout that grew from the position."""
    built = check_so_far(position, layout)
    laid = {tile.piece for tile in built.tiles.values()}
    for name in position.tiles:
        if name not in laid:
            raise Foul("too-few", f"tile {name} is not laid; all tiles must be", piece=name)
    check_growth(position, layout)
    return built


def check_growth(position: Position, layout: Layout) -> None:
    """The layout keeps all that was placed, and adds only what is in hand."""
    _check_fixed_items(position, layout)
    _check_hand(position, layout)


def _check_fixed_items(position: Position, layout: Layout) -> None:
    for index, old in enumerate(position.placed):
        if old not in layout and not any(grows(old, new) for new in layout):
            key = f"placements[{index}]"
            raise Foul("moved", f"the position's {key} is no longer as it was placed", key=key)
    built_on = {old.space for old in position.placed if isinstance(old, Stack)}
    for new in layout:
        if isinstance(new, Feature) and new.space in built_on and new not in position.placed:
            where = place_in_words(new.space)
            text = f"the space at {where} already had a stack (a wild goes on an empty space)"
            raise Foul("overlap", text, space=new.space)


def _check_hand(position: Position, layout: Layout) -> None:
    hand = position.hand
    for name, used in (used_in(layout) - used_in(position.placed)).items():
        if used > hand[name]:
            items = plural(used, f"{name} piece" if name in COLOURS else name.rpartition(":")[2])
            text = f"the layout adds {items}; the hand has {hand[name] or 'none'}"
            raise Foul("too-many", text, item=name, used=used, most=hand[name])
