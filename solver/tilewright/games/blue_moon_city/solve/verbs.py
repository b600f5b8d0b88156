"""The verbs for Blue Moon City."""

from ....answers import Answer, Budget, Reason, Status, listed, plural
from ....gamekit.turns import TURNS_SHOWN, answer_from
from ....protocol import Question
from ..file import target_of
from ..position import GOALS, Position
from .prospects import Destination
from .search import rank_turns

_ENGINE = "cp-sat"


def find_turn(position: Position, question: Question, budget: Budget) -> Answer:
    if question.verb == "solve":
        ranking = rank_turns(position, "fewest-cards", budget, 1, may_win=False)
    else:
        ranking = rank_turns(position, question.goal or GOALS[0], budget, TURNS_SHOWN)
    if ranking.is_proved and not ranking.plans:
        return Answer(Status.INFEASIBLE, reason=_why_not(position), engine=_ENGINE)
    answer = answer_from(ranking, question, _ENGINE)
    if question.verb == "hint" and ranking.plans and not ranking.plans[0].wins:
        return _with_offering(answer, position, budget)
    return answer


def _with_offering(answer: Answer, position: Position, budget: Budget) -> Answer:
    """An offering earns no crystals, so it ranks low, but only offerings win the game."""
    if not position.prices or position.prices[0] > position.crystals:
        return answer
    plans = rank_turns(position, "offerings", budget.quiet(), 1).plans
    is_advised = any(step["action"] == "offer" for step in answer.steps)
    if is_advised or not plans or not plans[0].value:
        return answer
    return answer.with_details(offering={"value": plans[0].value, "steps": plans[0].steps})


def _why_not(position: Position) -> Reason:
    target = target_of(position)
    destination = Destination(position, target)
    if not destination.is_in_reach:
        if (route := destination.route_from(position.at)) is None:
            text = f"no tiles lead to {target.name}, and the hand has no grey 1"
            return Reason("out-of-reach", text)
        steps, allowed = len(route), destination.longest_walk
        text = f"{target.name} is {plural(steps, 'step')} away, and the hand allows {allowed}"
        return Reason("out-of-reach", text, {"steps": steps, "allowed": allowed})
    numbers = [target.spaces[space] for space in target.free_spaces]
    needs = f"{target.name} needs {listed(map(str, numbers))} in {target.colour}"
    needs += " colour" if target.colour == "any" else ""
    if (most := destination.most_payable) < sum(numbers):
        text = f"{needs}, and the hand can pay at most {most}"
        return Reason("too-few-cards", text, {"spaces": numbers, "at_most": most})
    text = f"{needs}, and no way to share out the hand both gets there and pays that"
    return Reason("search", text, {"spaces": numbers})
