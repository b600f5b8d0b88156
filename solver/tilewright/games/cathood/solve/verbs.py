"""The verbs for Cathood."""

from ....answers import Answer, Budget, Reason, Status, plural
from ....gamekit.turns import TURNS_SHOWN, answer_from
from ....protocol import Question
from ..position import GOALS, RESOURCES, Position
from .search import rank_turns

_ENGINE = "search"


def find_turn(position: Position, question: Question, budget: Budget) -> Answer:
    if question.verb == "solve":
        ranking = rank_turns(position, "purchase", budget, 1)
    else:
        ranking = rank_turns(position, question.goal or GOALS[0], budget, TURNS_SHOWN)
    if ranking.is_proved and not ranking.plans:
        return Answer(Status.INFEASIBLE, reason=_why_not(position), engine=_ENGINE)
    return answer_from(ranking, question, _ENGINE)


def _why_not(position: Position) -> Reason:
    sides = {side for row in position.tiles for tile in row for side in tile}
    kinds = {card.kind for card in (*position.toys, *position.buildings, position.reserved) if card}
    sells_toys = "petshop" in sides and "toy" in kinds and position.houses != 0
    sells_buildings = "building" in sides and "building" in kinds
    has_park = position.statues != 0 and any(f"park:{it}" in sides for it in RESOURCES)
    if not (sells_toys or sells_buildings or has_park):
        text = "no pet shop, building or park is open with a card to sell and a piece to place"
        return Reason("nothing-for-sale", text)
    actions = plural(position.discs, "action")
    text = f"no turn of {actions} brings the cat to a pet shop, building or park with enough to pay"
    return Reason("search", text, {"discs": position.discs})
