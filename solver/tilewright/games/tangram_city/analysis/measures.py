"""How hard a deal is: what it allows with hindsight, and how much of that a player misses."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ....answers import Answer, Budget, Status, listed
from ....estimates import Estimate
from ....geometry import canonical, orientations
from ....grading import Scale
from ....protocol import Question
from ....protocol.analysis import Chart, Flag, Measure, Row, Unfinished
from ..dealing import dealt, known_order, require_whole_deck
from ..position import HIDDEN, Position
from ..rules import City
from ..scene import draw_deal
from ..solve.optimum import ChainOptimiser
from ..solve.players import by_rule_of_thumb
from ..solve.problem import Problem
from ..solve.rectangles import AreaBound
from ..solve.verbs import planned
from .simulation import Policy, played_out

SCALE = Scale(
    "How much of the rectangles that a deal's area allows is missed by rule-of-thumb play, which "
    "lays each tile snugly towards a rectangle: one point for each 5% missed.",
    cuts=(5.5, 6.1, 6.5, 6.9),
)
QUESTION = Question("best", "score")

_PERCENT_FOR_A_POINT = 5
_BATCHES = 10
_GAMES_TO_GRADE = 200
_GAMES_FOR_A_TILE = 100
"""In each batch."""
_PLANNER_GAMES = 3
_OPTIMUM_WORK = 300_000_000
_TILES_NAMED = 3


def measure(position: Position, budget: Budget) -> Row:
    require_whole_deck(position)
    if not position.turns_left:
        return _finished_game(position)
    flags = []
    if HIDDEN in known_order(position):
        position = dealt(position, budget.seed)
        flags.append(Flag("note", "The order is not whole, so the unseen cards were shuffled."))
    missed = share_missed(position, budget)
    optimiser, answer = best_plan(position, budget.share(budget.remaining / 2))
    if answer.value == answer.bound and not answer.planning:
        flags.append(Flag("note", "The best plan does not fill the board."))
    greedy, planner = (
        _games(position, "greedy", 1, budget),
        _games(position, "planner", _PLANNER_GAMES, budget),
    )

    past = City.of(position).parts["rounds"]
    series = {"Area allows": [*past, *optimiser.area_limits], "Best plan": answer.rounds}
    worst_round = None
    if planner:
        by_round = zip(*(game.parts["rounds"] for game in planner), strict=True)
        series["Planner"] = [Estimate.of(sizes) for sizes in by_round]
        worst_round = _worst_round(answer.rounds, series["Planner"])
    costs = _costs_when_late(position, budget)
    measures = (
        Measure("optimum", "Optimum", _optimum(answer), True),
        Measure("ceiling", "Area ceiling", sum(past) + optimiser.ceiling),
        Measure("hint", "Planner", _mean_total(planner), True),
        Measure("greedy", "Greedy", greedy[0].total if greedy else Unfinished(), True),
        Measure("missed", "Rectangles missed by rule of thumb", missed),
        Measure("worst_round", "Round in which the planner loses most", worst_round),
        Measure("costly_when_late", "Points lost if a tile came last", costs),
    )
    labels = [f"Round {number}" for number, _ in enumerate(position.rounds, 1)]
    return Row(
        answer,
        QUESTION,
        difficulty_of(missed),
        _why(missed, worst_round, costs),
        measures,
        flags,
        charts=(Chart("Rectangle in each round", labels, series),),
        identity=identity(position),
        front=draw_deal(position),
    )


def _finished_game(position: Position) -> Row:
    """It has no difficulty, since nothing is left to decide."""
    answer = replace(planned(position, [], 0), status=Status.SOLVED, bound=None, goal=QUESTION.goal)
    measures = [Measure("score", "Score", answer.value, True)]
    return Row(answer, QUESTION, measures=measures)


def share_missed(position: Position, budget: Budget) -> Estimate:
    """Of the squares that area allows in the rounds ahead."""
    allowed = sum(map(AreaBound.of(Problem.of(position)).limit, position.rounds_left))
    means = by_rule_of_thumb(position, budget.seed, _BATCHES, _GAMES_TO_GRADE)
    shares = [1 - mean / allowed if allowed else 0.0 for mean in means]
    return replace(Estimate.of(shares), is_share=True)


def difficulty_of(missed: Estimate) -> float:
    return round(100 * missed.mean / _PERCENT_FOR_A_POINT, 2)


def best_plan(position: Position, budget: Budget) -> tuple[ChainOptimiser, Answer]:
    """With a fixed amount of work, which proves most deals."""
    problem = Problem.of(position)
    optimiser = ChainOptimiser(problem, budget.quiet(), position.rounds_left)
    optimiser.run(_OPTIMUM_WORK)
    answer = planned(position, problem.laid(optimiser.moves), optimiser.bound)
    return optimiser, replace(answer, goal=QUESTION.goal)


def identity(position: Position) -> Hashable:
    """Two deals are alike if their rounds bring the same shapes in the same order."""
    drawn = [position.board, *position.start.values(), *(step.shape for step in position.steps)]
    cards = tuple(orientations(position.tile_named[card].shape) for card in known_order(position))
    return canonical(drawn, "rotate"), position.rounds, cards


def _optimum(answer: Answer) -> float | Unfinished | None:
    return answer.value if answer.value == answer.bound else Unfinished(answer.value, answer.bound)


def _games(position: Position, policy: Policy, games: int, budget: Budget) -> list[City]:
    budgets = (replace(budget, seed=budget.seed + number) for number in range(games))
    return [City.of(end) for each in budgets if (end := played_out(position, policy, each))]


def _mean_total(games: Sequence[City]) -> Estimate | Unfinished:
    return Estimate.of([game.total for game in games]) if games else Unfinished()


def _worst_round(best: Sequence[int], played: Sequence[Estimate]) -> int | None:
    losses = [size - estimate.mean for size, estimate in zip(best, played, strict=True)]
    return losses.index(max(losses)) + 1 if max(losses) > 0 else None


def _costs_when_late(position: Position, budget: Budget) -> dict[str, Estimate] | Unfinished:
    """The tiles that rule-of-thumb play would miss most, if their card moved to the very end."""

    def means(order: Sequence[str]) -> list[float]:
        deal = replace(position, order=tuple(order))
        return by_rule_of_thumb(deal, budget.seed, _BATCHES, _GAMES_FOR_A_TILE)

    order, costs = known_order(position), {}
    as_dealt = means(order)
    for _, place in position.turns_left:
        if budget.expired:
            return Unfinished()
        if place is not None:
            delayed = means([*order[:place], *order[place + 1 :], order[place]])
            costs[order[place]] = Estimate.of(
                [a - b for a, b in zip(as_dealt, delayed, strict=True)]
            )
    costly = sorted(
        (card for card in costs if (costs[card].low or 0) > 0), key=lambda card: -costs[card].mean
    )
    return {card: costs[card] for card in costly[:_TILES_NAMED]}


def _why(missed: Estimate, worst_round: int | None, costs: object) -> str:
    why = f"Rule-of-thumb play misses {missed.mean:.0%} of the rectangles that area allows"
    if worst_round:
        why += f", and the planner falls furthest behind the best plan in round {worst_round}"
    if isinstance(costs, dict) and costs:
        why += f". It would cost most to wait for {listed(costs, 'or')}"
    return f"{why}."
