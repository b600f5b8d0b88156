"""Dealing games, having the kernels play them, and reading their results and logs."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from .....answers import Budget, Json
from .....bitboard import OutOfTimeError
from .....compiled.bits import Ints
from .....protocol.analysis import SimulatedGame
from ...position import Position
from ..dealing import LOTS_EACH, deal, seeds_from, stacks_of
from ..fairness import Tally
from ..players import table as steps
from ..players.blueprint import blocks_in_play, book_of, slots_for_a_long_run, work_through
from ..players.needs import Records
from ..players.policies import POLICIES
from .lineup import EVENTS, Lineup, line_up, lot_name
from .match import ALWAYS, NEVER, WHEN_SHORT, Match, Result, Rules, Turn, play_each

HOLDINGS = 3_000
"""Enough to know a card's share of wins to within a point and a half."""

_GAMES_A_BATCH = 1_000
_CAUSES = (*EVENTS, "pile", "mend", "wrong-claim")


class Outcome(NamedTuple):
    places: Sequence[int]
    """The seats that completed their lots, in order. The last player does not play on alone."""
    turns: int | None
    """Until the winner was known."""
    turns_in_all: int
    deal: Ints
    """The number in the lineup's box of the card at each `[seat, lot]`."""
    ran_out: frozenset[str]


def play(lineup: Lineup, budget: Budget) -> SimulatedGame[Outcome] | None:
    dealt = deal(lineup.box, lineup.players, 1, budget.seed)
    with suppress(OutOfTimeError):
        match = _kept_match(lineup, threading.get_ident())
        (result,), (places,) = _played(match, dealt, budget)
        ran_out = frozenset(_names(lineup, result.ran_out))
        placed = places[: result.placed].tolist()
        outcome = Outcome(
            placed, int(result.turns_to_win) or None, int(result.turns), dealt[0], ran_out
        )
        return SimulatedGame(outcome, partial(_log_of, lineup, outcome, budget.seed))
    return None


def tally_of(deck: Position, budget: Budget, holdings: int = HOLDINGS) -> Tally | None:
    """The wins of four planners, in enough games for each card to be held so many times.

    Out of time, it has the games that were finished. None if there are none.
    """
    deals, winners = [], []
    with suppress(OutOfTimeError):
        lineup = line_up(deck, budget)
        if not lineup.blueprints:
            return None
        slots = slots_for_a_long_run(lineup.blueprints, budget)
        stacks, match = stacks_of(lineup.box), _new_match(lineup, slots)
        match.rules.is_winner_enough = True
        games = holdings * max(map(len, stacks)) * len(stacks) // (LOTS_EACH * lineup.players)
        for first in range(0, games, _GAMES_A_BATCH):
            batch = replace(budget, seed=Random(f"{budget.seed}/{first}").getrandbits(62))
            dealt = deal(lineup.box, lineup.players, min(games - first, _GAMES_A_BATCH), batch.seed)
            winners.append(_played(match, dealt, batch)[1][:, 0])
            deals.append(dealt)
    if not deals:
        return None
    return Tally(lineup.box.cards, np.concatenate(deals), np.concatenate(winners))


def _played(match: Match, deals: Ints, budget: Budget) -> tuple[Records, Ints]:
    games, players, _ = deals.shape
    results, places = Result.array(games), np.full((games, players), steps.NONE)
    cards, seeds = np.ascontiguousarray(deals.reshape(games, -1)), seeds_from(budget.seed, games)
    resume = partial(play_each, match, cards, seeds, results, places)
    work_through(games, resume, match.table.book, budget)
    return results, places


def _new_match(lineup: Lineup, slots: int = 0) -> Match:
    names = [block.name for block in blocks_in_play(lineup.box)]
    policies = [POLICIES.index(policy) for policy in lineup.policies]
    stock = [lineup.box.stock[name] for name in names]
    table = steps.new_table(book_of(lineup.blueprints, slots), policies, LOTS_EACH, stock)
    rules = Rules(
        pile=lineup.pile_size,
        takes=len(lineup.takers(0)),
        lots_return={"1": NEVER, "1B": WHEN_SHORT}.get(lineup.box.level, ALWAYS),
        faulty_blocks=1 << names.index("2x2") if "2x2" in names else 0,
    )
    events = np.array([lineup.events.count(name) for name in EVENTS], np.int64)
    return Match(table, rules, Turn(), events, events.copy(), np.zeros(len(table.lots), np.int64))


@lru_cache(maxsize=16)
def _kept_match(lineup: Lineup, _thread: int) -> Match:
    """A thread keeps its memo from game to game. That saves work, and changes no result."""
    return _new_match(lineup)


def _names(lineup: Lineup, blocks: int) -> list[str]:
    in_play = lineup.blueprints[0].lot.blocks
    return [block.name for number, block in enumerate(in_play) if blocks >> number & 1]


def _log_of(lineup: Lineup, outcome: Outcome, seed: int) -> Json:
    """Play the game again: first to count its steps, and then to keep them."""
    match, budget = _kept_match(lineup, threading.get_ident()), Budget(seed=seed)
    _played(match, outcome.deal[None], budget)
    table = match.table._replace(log=steps.Step.array(match.table.counts.steps))
    _played(match._replace(table=table), outcome.deal[None], budget)
    return {
        "deal": [[lineup.box.cards[number].name for number in trio] for trio in outcome.deal],
        "steps": list(_read_steps(lineup, table)),
        "places": outcome.places,
    }


def _read_steps(lineup: Lineup, table: steps.Table) -> Iterator[Json]:
    def placement(lot: int, place: int, level: int) -> Json:
        card: int = table.lots["card"][lot]
        block = lineup.blueprints[card].placement(place - table.book.of_block[card, 0])
        return block._replace(card=lot_name(*divmod(lot, LOTS_EACH)), level=level).to_json()

    removed: list[Any] = []
    for kind, seat, subject, cause, lot, level in table.log.tolist():
        name = lot_name(*divmod(lot, LOTS_EACH))
        match kind:
            case steps.PILE:
                yield {"step": "pile", "seat": seat, "blocks": _names(lineup, subject)}
            case steps.BUILD:
                built = placement(lot, subject, level)
                yield {"step": "build", "seat": seat, "cause": _CAUSES[cause], "placement": built}
            case steps.RETURN:
                yield {"step": "return", "seat": seat, "piece": _names(lineup, 1 << subject)[0]}
            case steps.REMOVE:
                removed, why = [], _CAUSES[cause]
                yield {"step": "remove", "seat": seat, "cause": why, "placements": removed}
            case steps.LIFT:
                removed.append(placement(lot, subject, level))
            case steps.FINISH:
                yield {"step": "finish", "seat": seat, "card": name}
            case steps.CLEAR:
                yield {"step": "clear", "card": name}
            case steps.EVENT:
                seats = [it for it in lineup.takers(seat)[: lineup.players] if subject >> it & 1]
                yield {"step": "event", "seat": seat, "event": _CAUSES[cause], "seats": seats}
