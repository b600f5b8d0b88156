"""The verbs for Blue Moon City."""

from functools import partial

from ....answers import Answer, Budget, Reason, Status, listed, plural
from ....protocol import Question
from ....protocol.turns import TURNS_SHOWN, answer_from
from ..file import target_of
from ..position import Position
from ..rules.checker import goal_of, replay
from .prospects import Site
from .search import rank_turns

_ENGINE = "cp-sat"


def best(position: Position, question: Question, budget: Budget) -> Answer:
    goal = goal_of(question)
    if question.verb == "solve":
        ranking = rank_turns(position, goal, budget, 1, may_win=False)
    else:
        ranking = rank_turns(position, goal, budget, TURNS_SHOWN)
    if ranking.is_proved and not ranking.plans:
        return Answer(Status.INFEASIBLE, reason=_why_not(position), engine=_ENGINE)
    return answer_from(ranking, question, partial(replay, position, goal), _ENGINE)


solve = hint = best


def _why_not(position: Position) -> Reason:
    target = target_of(position)
    site = Site(position, target)
    if not site.is_in_reach:
        if (route := site.route_from(position.at)) is None:
            text = f"no tiles lead to {target.name}, and the hand has no grey 1"
            return Reason("out-of-reach", text)
        away = plural(len(route), "step")
        text = f"{target.name} is {away} away, and the hand allows {site.longest_walk}"
        return Reason("out-of-reach", text, {"steps": len(route), "allowed": site.longest_walk})
    numbers = [target.spaces[space] for space in target.free_spaces]
    needs = f"{target.name} needs {listed(map(str, numbers))} in {target.colour}"
    needs += " colour" if target.colour == "any" else ""
    if (most := site.most_payable) < sum(numbers):
        text = f"{needs}, and the hand can pay at most {most}"
        return Reason("too-few-cards", text, {"spaces": numbers, "at_most": most})
    text = f"{needs}, and no way to share out the hand both gets there and pays that"
    return Reason("search", text, {"spaces": numbers})
