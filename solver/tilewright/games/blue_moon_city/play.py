"""A whole turn at the table, yours or another player's, and the cards drawn after it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from pydantic import Field

from ...answers import Foul, Json, listed, plural
from ...gamekit.turns import steps_of
from ...input import InputError, at_key, quoted
from ...input.fields import FileModel, Natural, validate
from ...input.words import choose, look_up
from ...protocol import AfterMove
from .file import read_hand
from .position import Card, Dragon, Position
from .rules.checker import as_answered, check_not_won, played, summary
from .rules.turn import Turn


class OthersTurn(FileModel):
    """What is seen of another player's turn. Their cards and crystals are not known."""

    player: str
    at: str | None = None
    spaces: list[Natural] = Field(default_factory=list)
    """Those filled, counted from 0 at the left."""
    offerings: Natural = 0


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if look_up(move, "player") is not None:
        return _make_for_another(position, validate(OthersTurn, move), options)
    turn, steps = played(position, steps_of(move))
    with at_key("draw"):
        kept = _kept(position.hand, turn.hand)
        hand = read_hand([*map(str, kept), *_cards_in(options.get("draw", ()))])
    said = [summary(turn), *(step["text"] for step in steps), *_gains_in_words(turn)]
    if not turn.wins and (owed := turn.cards_due - (len(hand) - len(kept))) > 0:
        said.append(f"The hand still lacks {plural(owed, 'card')} that you draw.")
    return AfterMove(_after(turn, hand), " ".join(said))


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    return make(as_answered(position, answer), answer, options)


def _make_for_another(
    position: Position, move: OthersTurn, options: Mapping[str, Any]
) -> AfterMove[Position]:
    check_not_won(position)
    with at_key("player"):
        player = _other_player(position, move.player)
    if bool(move.spaces) == bool(move.offerings) or (move.spaces and move.at is None):
        cure = "Give 'at' and 'spaces', or else 'offerings'."
        raise InputError("another player's turn fills spaces of a building, or offers", cure)
    if move.offerings > len(position.prices):
        raise Foul("obelisk", f"the obelisk has {plural(len(position.prices), 'free space')}")
    with at_key("at"):
        at = choose(move.at or position.at, position.building_named, "building")
    turn = Turn(replace(position, you=player, at=at))
    filled = [turn.fill(space) for space in move.spaces]
    turn.pay_out_scales()
    with at_key("draw"):
        hand = read_hand([*map(str, position.hand), *_cards_in(options.get("draw", ()))])
    yours = turn.gains[position.you]
    offered = Counter(dict(position.others_offerings)) + Counter({player: move.offerings})
    after = replace(
        _after(turn, hand),
        you=position.you,
        at=position.at,
        crystals=position.crystals + yours["crystals"],
        prices=position.prices[move.offerings :],
        others_offerings=tuple(offered.items()),
    )
    if filled:
        deed = f"fills {listed(filled)} of {at}" + ", which finishes it" * turn.has_finished
    else:
        deed = f"makes {plural(move.offerings, 'offering')}" + ", and wins" * bool(after.winner)
    said = [f"{player} {deed}.", *_gains_in_words(turn)]
    if (owed := yours["cards"] - (len(hand) - len(position.hand))) > 0:
        said.append(f"The hand still lacks {plural(owed, 'card')} that you draw.")
    return AfterMove(after, " ".join(said))


def _other_player(position: Position, name: str) -> str:
    """A name that the position has, or a new one while a seat is free."""
    holders = (holder for building in position.buildings for holder in building.filled if holder)
    counted = dict((*position.scales, *position.others_offerings))
    known = {it.casefold(): it for it in (position.you, *counted, *holders)}
    name = known.get(name.strip().casefold(), name.strip())
    if name == position.you:
        raise InputError(f"{name} is you", "Give your own turn as a list of steps.")
    if not name or (name not in known.values() and len(known) == position.players):
        raise InputError(
            f"there is no player {quoted(name)}", f"There are {listed(known.values())}."
        )
    return name


def _after(turn: Turn, hand: tuple[Card, ...]) -> Position:
    position, scales = turn.position, Counter(dict(turn.position.scales))
    for player, gain in turn.gains.items():
        if change := gain["scales"] - gain["scales_returned"]:
            scales[player] += change
    return replace(
        position,
        at=turn.here.name,
        hand=hand,
        buildings=tuple(
            replace(building, filled=tuple(turn.holders[building.name]))
            for building in position.buildings
        ),
        crystals=turn.crystals + turn.gains[position.you]["crystals"],
        offerings=position.offerings + turn.offerings,
        prices=position.prices[turn.offerings :],
        scales=tuple(scales.items()),
        dragons=tuple((it, turn.dragons[it].name) for it in get_args(Dragon) if it in turn.dragons),
    )


def _kept(hand: tuple[Card, ...], left: Counter[Card]) -> list[Card]:
    """The cards that are left, in the order in which they were held."""
    return [card for index, card in enumerate(hand) if hand[:index].count(card) < left[card]]


def _cards_in(draw: object) -> list[str]:
    if isinstance(draw, str):
        return [card for card in draw.split(",") if card.strip()]
    if not isinstance(draw, list | tuple):
        raise InputError(f"{draw!r:.60} is not a list of cards", 'Write "red 2,grey 1".')
    return list(map(str, draw))


def _gains_in_words(turn: Turn) -> list[str]:
    sentences = []
    for player, gain in turn.gains.items():
        units = (unit for unit in ("crystal", "card", "scale") if gain[f"{unit}s"])
        if won := [plural(gain[f"{unit}s"], unit) for unit in units]:
            returned = gain["scales_returned"]
            back = f", and hands back {plural(returned, 'scale')}" if returned else ""
            sentences.append(f"{player} gains {listed(won)}{back}.")
    return sentences
