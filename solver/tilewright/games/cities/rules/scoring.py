"""The score sheet of a neighbourhood: a line for each area, card and achievement."""

from collections import Counter
from collections.abc import Iterator

from ....answers import Json, place_in_words
from ..position import AREA_POINTS, MONUMENT, MONUMENT_POINTS, NATURES, Count
from ..words import achievement_in_words, count_in_words
from .neighbourhood import Neighbourhood


def score_sheet(built: Neighbourhood) -> list[Json]:
    """Each line has `kind`, `text`, `count` and `points`."""
    return [*_areas(built), *_monuments(built), *_cards(built), *_achievements(built)]


def totals(sheet: list[Json]) -> tuple[int, int]:
    """All points, and those of achievements, by which equal totals are ranked."""
    achieved = sum(line["points"] for line in sheet if line["kind"] == "achievement")
    return sum(line["points"] for line in sheet), achieved


def count_in(built: Neighbourhood, count: Count) -> int:
    if count.is_of_areas:
        sizes = [len(area) for area in built.areas(count.of)]
        if count.what == "largest-area":
            return max(sizes, default=0)
        return sum(size >= count.min_size for size in sizes)
    stacks = [
        stack
        for stack in built.stacks.values()
        if stack.colour in count.colours
        and count.height in (None, stack.height)
        and stack.height >= count.min_height
        and (count.beside is None or count.beside in built.beside(stack.space))
    ]
    if count.what == "colour-sets":
        by_colour = Counter(stack.colour for stack in stacks)
        return min(by_colour[colour] for colour in count.colours)
    if count.what == "heights":
        return len({stack.height for stack in stacks})
    return len(stacks)


def _areas(built: Neighbourhood) -> Iterator[Json]:
    for kind in NATURES:
        for area in built.areas(kind):
            different = len({built.features[space] for space in area if space in built.features})
            points = AREA_POINTS[min(different, len(AREA_POINTS) - 1)]
            text = f"different features in the {kind} at {place_in_words(area[0])}"
            yield _line("area", text, different, points) | {"spaces": [list(s) for s in area]}


def _monuments(built: Neighbourhood) -> Iterator[Json]:
    if monuments := list(built.features.values()).count(MONUMENT):
        yield _line("monuments", "monuments", monuments, monuments * MONUMENT_POINTS)


def _cards(built: Neighbourhood) -> Iterator[Json]:
    for card in built.position.cards:
        count = count_in(built, card.count)
        yield _line("card", count_in_words(card.count), count, count * card.points)


def _achievements(built: Neighbourhood) -> Iterator[Json]:
    for achievement in built.position.achievements:
        count = count_in(built, achievement.count)
        is_met = achievement.claimed or count >= achievement.at_least
        text = achievement_in_words(achievement) + (" (claimed)" if achievement.claimed else "")
        yield _line("achievement", text, count, achievement.points * is_met) | {"met": is_met}


def _line(kind: str, text: str, count: int, points: int) -> Json:
    return {"kind": kind, "text": text, "count": count, "points": points}
