"""Cards, items and placements, in words."""

from ...answers import listed, place_in_words, plural
from .position import COLOURS, Achievement, Count, Feature, Items, LaidTile, Offer, Placement, Stack

_FACE_DOWN = {
    "tile": "a face-down tile",
    "buildings": "pieces from the bag",
    "feature": "a face-down feature",
    "card": "a face-down card",
}


def count_in_words(count: Count) -> str:
    """Such as "red buildings beside water"."""
    colours = "" if count.colours == COLOURS else f"{listed(count.colours)} "
    match count.what:
        case "largest-area":
            return f"spaces in the largest {count.of} area"
        case "areas":
            size = f" of {count.min_size} or more spaces" if count.min_size > 1 else ""
            return f"{count.of} areas{size}"
        case "colour-sets":
            words = [f"sets of {colours or 'all four colours '}".strip()]
        case "heights":
            words = [f"different heights of {colours}buildings"]
        case "buildings":
            words = [f"{colours}buildings"]
    if count.height is not None:
        words.append(f"{count.height} high")
    if count.min_height > 1:
        words.append(f"{count.min_height} or more high")
    if count.beside:
        words.append(f"beside {count.beside}")
    return " ".join(words)


def achievement_in_words(achievement: Achievement) -> str:
    return f"at least {achievement.at_least} {count_in_words(achievement.count)}"


def feature_in_words(feature: str, *, with_kind: bool = False) -> str:
    """Such as "the heron", or "the heron (water)" where nothing else says where it goes."""
    kind, _, name = feature.partition(":")
    if not name:
        return f"a {kind}"
    return f"the {name} ({kind})" if with_kind else f"the {name}"


def items_in_words(items: Items, *, as_typed: bool = False) -> str:
    """Such as "tile canal and 2 red pieces". Features may be left `as_typed` in a file."""
    if isinstance(items, Offer) and items.hidden:
        return _FACE_DOWN[items.hidden]
    words = [name if name.startswith("tile") else f"tile {name}" for name in items.tiles]
    words += [plural(number, f"{colour} piece") for colour, number in items.buildings.items()]
    words += [it if as_typed else feature_in_words(it, with_kind=True) for it in items.features]
    words += [f"a card ({card.points} × {count_in_words(card.count)})" for card in items.cards]
    return listed(words) if words else "nothing"


def move_in_words(move: Placement, *, is_made: bool = False) -> str:
    lay, build = ("Laid", "Built") if is_made else ("Lay", "Build")
    match move:
        case LaidTile(piece, at, turns):
            way = ("unturned", "turned right", "turned half round", "turned left")[turns]
            return f"{lay} {piece} at tile {place_in_words(at)}, {way}."
        case Stack(colour, space, height):
            return f"{build} the {colour} stack at {place_in_words(space)} to height {height}."
        case Feature(name, space):
            return f"Put {feature_in_words(name)} at {place_in_words(space)}."
