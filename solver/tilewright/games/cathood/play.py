"""A whole turn at the table, and the rows of cards as they are refilled after it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...answers import Json, plural
from ...gamekit.turns import play_steps, steps_of
from ...protocol import AfterMove
from .file import read_refilled_row
from .position import MOST_DISCS, Card, Kind, Position
from .rules.checker import flags_of
from .rules.steps import STEPS
from .rules.turn import Turn


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    turn = Turn(position)
    said = [step["text"] for step in play_steps(steps_of(move), STEPS, turn.play)] or ["Pass."]

    def row(kind: Kind, before: tuple[Card, ...]) -> tuple[Card, ...]:
        if f"{kind}s" in options:
            return read_refilled_row(options[f"{kind}s"], kind)
        left = tuple(turn.open_cards[kind].values())
        if gone := len(before) - len(left):
            said.append(f"Refill the row of {kind}s: it is {plural(gone, 'card')} short.")
        return left

    rows, columns = position.size
    after = replace(
        position,
        tiles=tuple(tuple(tuple(turn.tiles[i, j]) for j in range(columns)) for i in range(rows)),
        cat=turn.cat,
        resources=tuple(sorted(turn.held.elements())),
        toys=row("toy", position.toys),
        buildings=row("building", position.buildings),
        reserved=turn.reserved,
        houses=turn.pieces["house"],
        statues=turn.pieces["statue"],
        houses_placed=turn.houses_placed,
    )
    if turn.unlocks_repeat:
        after = replace(after, repeat=True, discs=min(position.discs + 1, MOST_DISCS))
    said += [flag["text"] for flag in flags_of(turn)]
    return AfterMove(after, " ".join(said))


follow = make
"""An answer's `steps` are a move as it stands."""
