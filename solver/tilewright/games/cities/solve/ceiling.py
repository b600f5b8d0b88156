"""A bound by arithmetic alone, as if each card had every piece and space to itself."""

from ..position import NATURES, WILD, Count
from .problem import Problem, terrains_in


def ceiling(problem: Problem) -> int:
    """A rank that no completion exceeds."""
    achieved = sum(
        each.points
        for each in problem.position.achievements
        if each.claimed or most(problem, each.count) >= each.at_least
    )
    cards = sum(card.points * most(problem, card.count) for card in problem.position.cards)
    return (problem.most_feature_points + cards + achieved) * problem.scale + achieved


def most(problem: Problem, count: Count) -> int:
    """A number that the count exceeds in no completion."""
    printed = [terrain for face in problem.position.tiles.values() for terrain in face]
    wilds = problem.feature_supply[WILD]
    if count.is_of_areas:
        spaces = sum(terrain in terrains_in(count.of) for terrain in printed)
        spaces += 0 if count.of in NATURES else wilds
        return spaces // max(count.min_size, 1) if count.what == "areas" else spaces
    if not count.heights:
        return 0
    stacks = [
        min(printed.count(colour) + wilds, problem.piece_supply[colour] // count.heights[0])
        for colour in count.colours
    ]
    if count.what == "heights":
        return min(sum(stacks), len(count.heights))
    return min(stacks) if count.what == "colour-sets" else sum(stacks)
