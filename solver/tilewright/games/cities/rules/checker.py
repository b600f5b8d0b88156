"""The rule checker for Cities. `neighbourhood` has the rules of each item, `scoring` the score."""

from collections import Counter

from ....answers import Answer, Foul, Json, Status, in_words, place_in_words, plural
from ....protocol import Question
from ..file.reading import read_answer, read_layout
from ..position import COLOURS, Feature, Layout, Position, Stack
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
        | ({"offer": answer["offer"]} if answer and "offer" in answer else {}),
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
        others = [old for old in position.placed if not _grows(old, move)]
        check_so_far(position, (*others, move))
    if any(offer.get("value", 0) > total for offer in answer.details.get("offers", ())):
        raise Foul("ranking", "an offer is said to be worth more than the one that is taken")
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
    _check_fixed_items(position, layout)
    _check_hand(position, layout)
    return built


def _check_fixed_items(position: Position, layout: Layout) -> None:
    for index, old in enumerate(position.placed):
        if old not in layout and not any(_grows(old, new) for new in layout):
            key = f"placements[{index}]"
            raise Foul("moved", f"the position's {key} is no longer as it was placed", key=key)
    built_on = {old.space for old in position.placed if isinstance(old, Stack)}
    for new in layout:
        if isinstance(new, Feature) and new.space in built_on and new not in position.placed:
            where = place_in_words(new.space)
            text = f"the space at {where} already had a stack (a wild goes on an empty space)"
            raise Foul("overlap", text, space=new.space)


def _check_hand(position: Position, layout: Layout) -> None:
    hand = Counter(position.features) + Counter({str(c): n for c, n in position.buildings.items()})
    for name, used in (_used(layout) - _used(position.placed)).items():
        if used > hand[name]:
            items = plural(used, f"{name} piece" if name in COLOURS else f"{name} feature")
            text = f"the layout adds {items}; the hand has {in_words(hand[name])}"
            raise Foul("too-many", text, item=name, used=used, most=hand[name])


def _used(layout: Layout) -> Counter[str]:
    used: Counter[str] = Counter()
    for item in layout:
        if isinstance(item, Stack):
            used[item.colour] += item.height
        elif isinstance(item, Feature):
            used[item.name] += 1
    return used


def _grows(old: object, new: object) -> bool:
    if not isinstance(old, Stack) or not isinstance(new, Stack):
        return False
    return (old.colour, old.space) == (new.colour, new.space) and old.height < new.height
