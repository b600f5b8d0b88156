import threading
from dataclasses import replace

import pytest

import tilewright
from tests.games.cityblox import brute_force
from tests.games.cityblox.brute_force import puzzle_of, random_position
from tilewright import InputError, Status
from tilewright.games.cityblox.solve.lots import Lot

SEEDS = range(42)


def card(cutout, settings="", kind="school"):
    text = f'game = "cityblox"\n{settings}\n[cards.a]\nkind = "{kind}"\ncutout = """{cutout}"""'
    return tilewright.loads(text)


def only(**counts):
    stock = dict.fromkeys(["1x1", "1x2", "corner", "2x2", "2x3", "2x4"], 0)
    stock |= {name.removeprefix("_"): count for name, count in counts.items()}
    return "reserve = {" + ", ".join(f"{name} = {count}" for name, count in stock.items()) + "}"


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
@pytest.mark.parametrize("seed", SEEDS)
def test_fewest_blocks_and_counts_match_brute_force(seed, engine):
    position = replace(random_position(seed), at_once=True)
    puzzle, sizes = puzzle_of(position), brute_force.sizes(position)
    best = tilewright.best(puzzle, engine=engine, threads=1)
    assert best.value == best.bound == min(sizes, default=None)
    assert best.status is (Status.OPTIMAL if sizes else Status.INFEASIBLE)
    if engine == "auto" or sizes.total() < 500:
        assert (tilewright.count(puzzle, engine=engine, threads=1).count or 0) == sizes.total()


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_said_of_an_impossible_position_is_true(seed):
    position = random_position(seed)
    answer = tilewright.solve(puzzle_of(position), threads=1)
    if brute_force.can_finish(position):
        assert answer.status is Status.SOLVED
        assert answer.details.get("in_turn", False) == (not brute_force.sizes(position))
        return
    removed = answer.details.get("remove")
    assert (removed and len(removed)) == brute_force.fewest_removed(position)
    if answer.reason.kind == "shortage":
        piece, needed = answer.reason.data["piece"], answer.reason.data["needed"]
        assert not brute_force.sizes(position.with_stock({piece: needed - 1}))


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_hint_leaves_the_fewest_blocks_of_any_move_or_a_pass(seed, engine):
    position = random_position(seed)
    moves = [move for move in brute_force.legal_moves(position) if move.piece in position.pile]
    values = [brute_force.fewest(after) for after in (position, *map(position.after, moves))]
    expected = min((value for value in values if value is not None), default=None)
    answer = tilewright.hint(puzzle_of(position), engine=engine, threads=1)
    if expected is None and brute_force.fits_in_turn(position):
        assert (answer.status, answer.in_turn) == (Status.SOLVED, True)
    else:
        assert answer.value == expected


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
def test_every_build_is_listed_once(engine):
    answers = tilewright.solutions(card("2x2", 'level = "2"'), engine=engine, threads=1)
    layouts = [frozenset(map(str, answer.placements)) for answer in answers]
    assert len(layouts) == len(set(layouts)) == 272


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
def test_a_count_stops_at_most(engine):
    answer = tilewright.count(card("3x3"), at_most=2, engine=engine, threads=1)
    assert (answer.status, answer.at_least, answer.count) == (Status.COUNTED, 2, None)
    assert tilewright.count(card("3x3"), at_most=418, engine=engine, threads=1).count == 417


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_a_hidden_stud_is_no_notch(engine):
    """A ring of blocks and a lid would take five blocks, but nobody could see the notch."""
    ring = """built = ["AAB\\nD.B\\nDCC"]"""
    text = f'game = "cityblox"\nlevel = 2\n[cards.a]\ncutout = "3x3"\n{ring}'
    answer = tilewright.solve(tilewright.loads(text), engine=engine, threads=1)
    assert (answer.reason.kind, len(answer.remove)) == ("notches", 1)


def test_a_block_outside_the_cut_outs_comes_off_with_what_lies_on_it():
    text = 'game = "cityblox"\nheight = 2\n[cards.a]\ncutout = "1x3"\nbuilt = ["B.AA", ".CC."]'
    answer = tilewright.solve(tilewright.loads(text), threads=1)
    assert answer.reason.kind == "outside"
    assert sorted(block["level"] for block in answer.remove) == [1, 2]


@pytest.mark.parametrize(
    ("puzzle", "kind", "words"),
    [
        (card("#.#.#", only(_1x1=2, _1x2=5)), "shortage", "three 1x1 blocks; the reserve has two"),
        (card("##.#", only(_1x2=5)), "unreachable", "the stud at row 0, column 3"),
        (card("4x4", only(_2x4=1, _2x2=1)), "area", "16 studs covered"),
        (card("1x3", 'level = "2B"', "supermarket"), "notches", "three visible notches"),
        (card("1x3", 'height = 1\n[blocks.1x1]\nshape = "1x2"'), "cutout", "no number of blocks"),
        (
            card("3x3", f"height = 1\n{only(_1x2=9)}"),
            "shortage",
            "one 1x1 block; the reserve has none",
        ),
    ],
)
def test_reasons_are_specific(puzzle, kind, words):
    reason = tilewright.solve(puzzle, threads=1).reason
    assert reason.kind == kind
    assert words in reason.text


def test_a_flat_failure_says_whether_stacking_would_do():
    assert tilewright.solve(card("1x3", only(_1x2=2)), height=1).stacked is True
    assert tilewright.solve(card("1x5", only(_1x2=2)), height=1).stacked is False


def test_lots_in_turn_may_use_the_blocks_that_others_return():
    cards = '[cards.a]\ncutout = "2x2"\n[cards.b]\ncutout = "1x3"\nbuilt = "AA."'
    puzzle = tilewright.loads(f'game = "cityblox"\nlevel = "1B"\n{only(_1x1=2)}\n{cards}')
    assert tilewright.solve(puzzle, threads=1).in_turn is True
    poorer = puzzle_of(puzzle.position.with_stock({"1x1": 1}))
    assert tilewright.solve(poorer, threads=1).in_turn is False


def test_each_card_is_answered_under_the_worst_status():
    cards = '[cards.a]\ncutout = "2x4"\n[cards.b]\ncutout = "#"'
    deck = tilewright.loads(f'game = "cityblox"\nlevel = 2\ndeck = true\n{cards}')
    answer = tilewright.best(deck, threads=1)
    assert answer.status is Status.INFEASIBLE
    assert [own.value for own in answer.cards.values()] == [3, None]
    assert tilewright.best(deck, card="a").value == 3
    assert "cards" not in tilewright.best(deck, each=False).details


def test_a_hint_passes_when_the_pile_only_does_harm():
    answer = tilewright.hint(card("2x4"), pile="1x1,corner", height=1)
    assert (answer.move, answer.value) == (None, 1)
    assert tilewright.hint(card("2x4"), pile="2x2,1x1").move["piece"] == "2x2"


def test_a_long_lot_stays_on_the_bitboard_engine():
    puzzle = card("3x40", 'lot = "3x40"\nreserve = { 1x2 = 30, 2x3 = 30 }')
    assert tilewright.best(puzzle, engine="bitboard", threads=1).value == 20


def test_the_bitboard_engine_refuses_three_levels():
    with pytest.raises(InputError, match="Use auto or cp-sat"):
        tilewright.best(card("3x3"), height=3, engine="bitboard")


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.best, tilewright.count])
@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
def test_no_time_is_unknown(verb, engine):
    assert verb(card("8x8"), time_limit=0, engine=engine).status is Status.UNKNOWN


@pytest.mark.parametrize("verb", [tilewright.best, tilewright.count])
def test_a_stop_is_heeded_while_the_model_of_one_card_is_built(verb, monkeypatch):
    stop, made = threading.Event(), []

    def placement(*arguments, honest=Lot.placement):
        stop.set()
        made.append(honest(*arguments))
        return made[-1]

    monkeypatch.setattr(Lot, "placement", placement)
    assert verb(card("8x8"), engine="cp-sat", stop=stop).status is Status.UNKNOWN
    assert len(made) == 1


def test_a_finished_card_needs_nothing():
    position = card("1x2").position
    done = replace(
        position.after(next(m for m in brute_force.legal_moves(position) if m.piece == "1x2")),
        reserve=(0,) * 6,
    )
    assert tilewright.best(puzzle_of(done)).value == 0
    assert tilewright.count(puzzle_of(done)).count == 1
    assert tilewright.hint(puzzle_of(done)).move is None


@pytest.mark.parametrize(
    ("built", "would_do"),
    [(["A", "BB"], True), (["A", ".BB"], False), (["...A"], False), (["A", "BB", "C"], False)],
)
def test_a_foul_says_whether_two_levels_would_cure_it(built, would_do):
    text = f'game = "cityblox"\nheight = 1\n[cards.a]\ncutout = "1x3"\nbuilt = {built}'
    assert tilewright.solve(tilewright.loads(text), threads=1).stacked is would_do
