"""Each playout ends in a neighbourhood that the rule checker accepts, and scores alike."""

from dataclasses import replace

import pytest

from tests.games.cities.towns import random_tables, town
from tilewright.games.cities.position import TERRAINS, LaidTile
from tilewright.games.cities.rounds import takes_to_come
from tilewright.games.cities.rules.checker import check_so_far
from tilewright.games.cities.rules.scoring import score_sheet, totals
from tilewright.games.cities.solve.encoding import card_row
from tilewright.games.cities.solve.playouts import Deals, DrawPool, Playouts
from tilewright.games.cities.solve.problem import Frame, spaces_at
from tilewright.games.cities.solve.turns import TurnGenerator


def ending(turns, playouts, supply):
    """The last playout's position. Its planes do not say which tile is which, so each is new."""
    position, pile = turns.position, playouts._horizon.planes
    frame = Frame(0, 0, min(position.size), max(position.size))

    def terrain(row, column):
        index = row * 2 * frame.columns + column
        (found,) = (name for plane, name in enumerate(TERRAINS) if int(pile[plane]) >> index & 1)
        return found

    faces = {str(at): tuple(terrain(*space) for space in spaces_at(at)) for at in frame.places}
    layout = (*(LaidTile(str(at), at) for at in frame.places), *turns.encoding.decode(pile))
    by_row = {card_row(card): card for card in supply.items.cards}
    drawn = tuple(
        by_row[tuple(row)]
        for row in playouts._scoring.cards[len(turns.encoding.scoring.cards) :].tolist()
    )
    assert len(drawn) == takes_to_come(position)["cards"]
    return replace(position, tiles=faces, cards=position.cards + drawn, placed=layout)


@pytest.mark.parametrize("seed", range(24))
def test_a_playout_is_legal_and_scores_as_the_checker_says(seed):
    tables = random_tables(seed) | {"size": ["3x3", "5x3", "3x4"][seed % 3]}
    if not tables["placements"]:
        tables["placements"] = [{"piece": "t0", "at": [0, 0]}]
    position = town(**tables).position
    supply = DrawPool(position)
    turns = TurnGenerator(position, supply.items)
    playouts, turn = Playouts(turns, supply), turns.listed()[0][-1]
    now = score_sheet(check_so_far(position, turn.layout(position)))
    assert divmod(turn.rank, turns.problem.scale) == totals(now)
    met = [line["met"] for line in now if line["kind"] == "achievement"]
    claims = tuple(replace(a, claimed=m) for a, m in zip(position.achievements, met, strict=True))

    for deal in range(4):
        (total,) = playouts.totals(turn, Deals(deal, 1))
        end = replace(ending(turns, playouts, supply), achievements=claims)
        assert totals(score_sheet(check_so_far(end, end.placed)))[0] == total
