"""A whole deck that is fair at every level, by successive elimination.

1. Draw several times as many cards as are wanted, and forecast each one's wins from `race_turns`.
2. Of each kind, keep twice the number whose forecasts lie closest together, and play those.
3. Keep the half whose wins lie closest together, and play that deck as a report would. Put another
   in the place of any card that is still well off its share, and play again.

No two cards may be alike, and there are only so many outlines of two blocks. So a deck cannot have
more than a few dozen residences.
"""

import math
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ....answers import Budget, listed, plural
from ....bitboard import OutOfTimeError
from ....input import InputError, at_key
from ....input.words import choose
from ....jobs import run_jobs
from ....protocol.analysis import MadeDeck
from ..file import MOST_CARDS
from ..position import BLOCKS_OF_KIND, Card, Kind, Position
from .changes import marks_of
from .fairness import Tally
from .generation import Brief, graded, is_sound, new_card, prepare
from .race import race_turns, share_for_a_turn
from .simulation.games import tally_of
from .soundness import identity_of

_CARDS_OF_A_KIND = 12
_DRAWN_FOR_EACH, _PLAYED_FOR_EACH = 8, 2
_FRUITLESS_ATTEMPTS = 300
_TRIES = 100
_HOLDINGS_IN_HEATS = 1_200
_MOST_EDGE = 0.04
"""Less than a report allows, so that the deck is fair on other seeds too."""
_MOST_ROUNDS = 5
_MOST_CENTRES = 200
_SECONDS_TO_GRADE = 60
_EXAMPLE = "Write --kind residence=12,school=12,supermarket=12."


class _Entrant(NamedTuple):
    card: Card
    marks: set[Hashable]
    edges: Sequence[float]
    """At each level: its share of wins, forecast or played, give or take a constant."""


_Field = dict[Kind, list[_Entrant]]


def make_deck(
    position: Position, number: int | None, options: Mapping[str, Any], budget: Budget
) -> MadeDeck[Position]:
    if "blocks" in options:
        raise InputError("a deck's cards need their kinds' numbers of blocks", "Leave blocks out.")
    quotas = _read_quotas(options.get("kind"), number)
    # The source's own outlines may come again: too few residences would be left without them.
    brief = replace(prepare(position, {}), known=frozenset())
    levels = dict.fromkeys((position.level, "1", "2", "2B"))
    boxes = [replace(brief.box, level=level) for level in levels]
    # A report plays on seed 0 unless it is told otherwise, and so do the games here.
    random, budget = Random(budget.seed), replace(budget, seed=0)

    drawn = {kind: list(_draw(brief, boxes, kind, n, random, budget)) for kind, n in quotas.items()}
    field = {kind: _closest(drawn[kind], _PLAYED_FOR_EACH * n) for kind, n in quotas.items()}
    tallies = _play(boxes, field, budget, "Playing the candidates", _HOLDINGS_IN_HEATS)
    field = _with_results(field, tallies)
    deck, unfair = _final(boxes, field, quotas, budget)

    shortfalls = [
        f"Made only {len(deck[kind]):,} of {plural(wanted, kind)}: the time ran out, or no more "
        "could be found."
        for kind, wanted in quotas.items()
        if len(deck[kind]) < wanted
    ]
    names = {
        entrant.card: f"{kind}-{n:02}" for kind in deck for n, entrant in enumerate(deck[kind], 1)
    }
    if unfair is None and names:
        shortfalls.append("The deck may be unfair: the time ran out before it was played.")
    elif unfair:
        culprits = listed(sorted(names[card] for card in unfair))
        shortfalls.append(f"The deck could not be made fair at every level: see {culprits}.")
    cards = tuple(replace(card, name=name) for card, name in names.items())
    whole = replace(brief.box, cards=cards, deck=True, each=True)
    unhurried = replace(budget, stops=())
    made = {it.name: graded(whole.only(it), unhurried.restarted(_SECONDS_TO_GRADE)) for it in cards}
    return MadeDeck(whole if cards else None, {k: v for k, v in made.items() if v}, shortfalls)


def _read_quotas(given: object, number: int | None) -> dict[Kind, int]:
    """Kinds that are named without a number share what is left of `number`, or have twelve each."""
    words = re.sub(r"\s*[=:]\s*", "=", str(given or ",".join(BLOCKS_OF_KIND)))
    asked: dict[Kind, str] = {}
    with at_key("kind"):
        for word in re.split(r"[\s,;]+", words.strip(" ,;")):
            name, _, wanted = word.partition("=")
            if (kind := choose(name, tuple(BLOCKS_OF_KIND), "kind of card")) in asked:
                raise InputError(f"the kind {kind} is given twice", "Give it once.")
            if not re.fullmatch("[0-9]{0,18}", wanted):
                raise InputError(f"{wanted!r:.60} is no number of {kind}s", _EXAMPLE)
            asked[kind] = wanted
    quotas = {kind: int(asked[kind] or 0) for kind in BLOCKS_OF_KIND if kind in asked}
    bare, spoken_for = [kind for kind in quotas if not asked[kind]], sum(quotas.values())
    total = spoken_for + _CARDS_OF_A_KIND * len(bare) if number is None else number
    if total < spoken_for or (total > spoken_for and not bare):
        cause = f"the number is {total:,}, but the kinds add up to {spoken_for:,}"
        raise InputError(cause, "Leave the number out.")
    if not 0 < total <= MOST_CARDS:
        raise InputError(f"a deck has from 1 to {MOST_CARDS:,} cards, not {total:,}", _EXAMPLE)
    for turn, kind in enumerate(bare):
        quotas[kind] = len(range(turn, total - spoken_for, len(bare)))
    return {kind: wanted for kind, wanted in quotas.items() if wanted}


def _draw(
    brief: Brief, boxes: Sequence[Position], kind: Kind, wanted: int, random: Random, budget: Budget
) -> Iterator[_Entrant]:
    """Sound cards, no two the same, with their forecasts."""
    seen: set[Hashable] = set()
    enough, found, failures = _DRAWN_FOR_EACH * max(wanted, 3), 0, 0
    budget = budget.share(budget.remaining / 4)  # the other kinds and the games need time too
    with suppress(OutOfTimeError):
        while found < enough and failures < _FRUITLESS_ATTEMPTS and not budget.expired:
            failures += 1
            card = new_card(brief, kind, random, budget)
            if card is None or (identity := identity_of(alone := brief.box.only(card))) in seen:
                continue
            seen.add(identity)
            card = replace(card, name=f"{kind} {found}")
            turns = {box: race_turns(box.only(card), budget, _TRIES) for box in boxes}
            edges = [-share_for_a_turn(box) * it for box, it in turns.items() if it is not None]
            if len(edges) == len(boxes) and is_sound(alone, budget):
                found, failures = found + 1, 0
                budget.report(f"Drew {plural(found, kind)}", found / enough)
                yield _Entrant(card, marks_of(alone), edges)


def _closest(entrants: Sequence[_Entrant], wanted: int) -> list[_Entrant]:
    """So many, no two alike, whose edges lie close together. Each is tried as their centre."""
    edges = np.array([entrant.edges for entrant in entrants])
    best: list[int] = []
    least = 0, math.inf
    for centre in edges[:_MOST_CENTRES]:
        chosen: list[int] = []
        taken: set[Hashable] = set()
        for number in np.argsort(abs(edges - centre).max(axis=1), kind="stable").tolist():
            if len(chosen) < wanted and taken.isdisjoint(entrants[number].marks):
                chosen.append(number)
                taken |= entrants[number].marks
        spread = abs(edges[chosen] - edges[chosen].mean(axis=0)).max()
        if (-len(chosen), spread) < least:
            best, least = chosen, (-len(chosen), spread)
    return [entrants[number] for number in sorted(best)]


def _play(
    boxes: Sequence[Position], field: _Field, budget: Budget, doing: str, *holdings: int
) -> list[Tally]:
    """A tally for each level, or none if the time ran out."""
    cards = tuple(entrant.card for entrants in field.values() for entrant in entrants)

    def job(box: Position, share: Budget) -> Tally | None:
        return tally_of(replace(box, cards=cards), share, *holdings)

    tallies = {}
    budget.report(doing)
    for number, tally in run_jobs(job, boxes, budget, patience=0):
        tallies[number] = tally
        budget.report(doing, len(tallies) / len(boxes))
    played = [tally for number in sorted(tallies) if (tally := tallies[number])]
    return [] if budget.expired or len(played) < len(boxes) else played


def _with_results(field: _Field, tallies: Sequence[Tally]) -> _Field:
    def played(entrant: _Entrant) -> _Entrant:
        return entrant._replace(edges=[tally.edge(entrant.card) for tally in tallies])

    return {kind: list(map(played, own)) for kind, own in field.items()} if tallies else field


def _final(
    boxes: Sequence[Position], field: _Field, quotas: Mapping[Kind, int], budget: Budget
) -> tuple[_Field, list[Card] | None]:
    """The fairest deck that was played, and its unfair cards. Those are None if none was played."""
    deck = {kind: _closest(field[kind], wanted) for kind, wanted in quotas.items()}
    best: tuple[_Field, list[Card] | None] = deck, None
    least = math.inf
    for _ in range(_MOST_ROUNDS):
        if not (tallies := _play(boxes, deck, budget, "Playing the deck")):
            break
        offs = {card: max(abs(it.edge(card)) for it in tallies) for card in tallies[0].cards}
        if max(offs.values()) < least:
            least = max(offs.values())
            best = deck, [card for card in offs if any(it.is_unfair(card) for it in tallies)]
        if least <= _MOST_EDGE:
            break
        for kind, wanted in quotas.items():
            rest = [it for it in field[kind] if offs.get(it.card, 0) <= _MOST_EDGE]
            if wanted <= len(rest) < len(field[kind]):
                field = field | {kind: rest}
        played, deck = deck, {kind: _closest(field[kind], n) for kind, n in quotas.items()}
        if deck == played:
            break
    return best
