import pytest

from tests.games.cathood.towns import card, judged, town, walk

TILES = [["petshop dog - bee", "green - - -", "- - - -"], ["- - - -"] * 3]
BUY = {"action": "pet-shop", "tile": [0, 0], "card": 0}
TURN = {"action": "rotate", "tile": [1, 2], "turn": "clockwise"}
RESERVE = {"reserve": {"kind": "toy", "card": 0}}


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        ("discs", [TURN, BUY, TURN]),
        ("repeat", [TURN, TURN]),
        ("route", [walk("line")]),
        ("route", [walk("line", [0, 3], [0, 5], [0, 1])]),
        ("route", [walk("line", [0, 3], [0, 1])]),
        ("route", [walk("line", [2, 1])]),
        ("route", [walk("diagonal", [1, 2], [2, 1])]),
        ("tile", [TURN | {"tile": [2, 0]}]),
        ("swap", [{"action": "swap", "tiles": [[0, 0], [1, 1]]}]),
        ("dog", [walk("diagonal", [1, 2])]),
        ("dog", [walk("diagonal", [1, 2], dog=[4, 3])]),
        ("dog", [TURN | {"dog": [0, 3]}]),
        ("bee", [walk("diagonal", [1, 0])]),
        ("bee", [TURN | RESERVE]),
        ("coffee", [TURN | {"trades": [["purple", "green"]]}]),
        ("twelve", [walk("line", [0, 3])]),
        ("twelve", [TURN | {"returns": ["purple"]}]),
        ("resources", [walk("line", [0, 3], returns=["orange"])]),
        ("resources", [BUY | {"card": 1}]),
        ("site", [BUY | {"tile": [0, 1]}]),
        ("site", [BUY | {"action": "building"}]),
        ("site", [{"action": "park", "tile": [0, 0]}]),
        ("card", [BUY | {"card": 2}]),
        ("card", [BUY | {"card": "reserved"}]),
    ],
)
def test_each_foul_is_caught_at_its_step(kind, steps):
    toys = [card(2, purple=1), card(3, green=1)]
    verdict = judged(town(TILES, discs=2, toys=toys, resources={"purple": 12}), *steps)
    assert (verdict.status, verdict.reason.kind) == ("illegal", kind)
    assert verdict.reason.data == {"step": len(steps) - 1}


def test_a_purchase_needs_its_piece():
    assert judged(town(TILES, toys=[card(2)], pieces={"houses": 0}), BUY).reason.kind == "pieces"
