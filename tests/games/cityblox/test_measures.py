from dataclasses import replace
from statistics import fmean

import pytest

import tilewright
from tests.games.cityblox import brute_force
from tilewright.answers import Budget
from tilewright.bitboard.count.counting import count_covers
from tilewright.games.cityblox.analysis import generation as generate
from tilewright.games.cityblox.analysis import measures, survey
from tilewright.games.cityblox.analysis.players.solo import turns_to_finish
from tilewright.games.cityblox.solve import builds
from tilewright.geometry import ROTATIONS


def position_of(cutout, settings="", kind="residence"):
    card = f'[cards.a]\nkind = "{kind}"\ncutout = """{cutout}"""'.replace("/", "\n")
    return tilewright.loads(f'game = "cityblox"\n{settings}\n{card}').position


def values(position):
    return {each.key: each.value for each in measures.measure(position, Budget()).measures}


@pytest.mark.parametrize(
    "position",
    [
        position_of("###/###/#.#", "height = 1\nreserve = { 1x1 = 1, 1x2 = 2, corner = 1 }"),
        position_of("###/##.", "level = 2\nreserve = { 1x1 = 0, 1x2 = 2, corner = 1 }"),
        position_of("###/##.", "level = 2\nreserve = { 1x1 = 1, 1x2 = 1, corner = 0 }"),
        position_of("###/##.", 'level = "2B"\nreserve = { 1x1 = 1, 1x2 = 2 }', "school"),
    ],
)
def test_builds_and_moves_match_brute_force(position):
    found, moves = values(position), list(brute_force.legal_moves(position))
    assert found["solutions"] == brute_force.sizes(position).total()
    assert found["moves"] == len(moves)
    assert found["safe_moves"] == sum(bool(brute_force.sizes(position.after(m))) for m in moves)


@pytest.mark.parametrize("reserve", ["", "1x1 = 3, 1x2 = 4, corner = 1, 2x2 = 1"])
@pytest.mark.parametrize("kind", ["residence", "supermarket"])
def test_a_count_by_layers_agrees_with_one_by_covers(kind, reserve):
    position = position_of(".##./####/#.##", f'level = "2B"\nreserve = {{ {reserve} }}', kind)
    covers = builds.Boards(position).covers(Budget())
    by_covers = sum(count_covers(cover, Budget()).found for cover, _ in covers)
    assert builds._layers_of(position)
    assert builds.count_builds(position, Budget()).found == by_covers > 0


@pytest.mark.parametrize("cutout", ["3x3", "1x3"])
def test_without_a_height_the_counts_are_of_flat_builds(cutout):
    position = position_of(cutout, f"reserve = {{ 1x1 = {int(cutout == '3x3')} }}")
    found, flat = values(position), values(replace(position, height=1))
    assert (found["blocks"], found["flat_only"]) == (2, True)
    assert all(found[key] == flat[key] for key in ("solutions", "moves", "safe_moves"))
    assert found["turns"].mean >= 2


def test_turns_follow_from_the_chance_of_a_pile():
    """A lone stud needs the 1x1, which four piles in six have."""
    assert fmean(turns_to_finish(position_of("#"), 5000, Budget())) == pytest.approx(
        6 / 4, abs=0.04
    )
    assert values(position_of("#"))["essential_blocks"] == ["1x1"]


def test_a_ragged_card_is_harder_however_it_is_turned():
    plain, ragged = position_of("4x4"), position_of("#..#./#####/.#.#./#####")
    card = ragged.cards[0]
    turned = ragged.only(replace(card, cutout=ROTATIONS[1](card.cutout).at_origin()))
    easy, hard, same = (measures.measure(each, Budget()) for each in (plain, ragged, turned))
    assert easy.difficulty + 1 < hard.difficulty == pytest.approx(same.difficulty, abs=0.25)
    assert hard.identity == same.identity != easy.identity


@pytest.mark.parametrize(
    ("cutout", "kind", "flags"),
    [
        ("4x4", "residence", []),
        ("4x4", "school", ["mislabelled"]),
        ("6x4", "residence", ["note"]),
        ("8x4", "residence", ["costly"]),
        ("#.#", "residence", ["broken"]),
        ("####/#.##/####", "supermarket", ["island", "note"]),
    ],
)
def test_faulty_cards_are_flagged(cutout, kind, flags):
    row = measures.measure(position_of(cutout, kind=kind), Budget())
    assert [flag.kind for flag in row.flags] == flags


def test_a_file_has_a_row_for_all_its_cards_unless_it_is_a_deck():
    trio, town = tilewright.load("trio").position, tilewright.load("town").position
    assert (len(measures.subjects(trio)), len(measures.subjects(town))) == (4, 36)


def test_a_survey_names_the_block_that_runs_out():
    deck = position_of("2x4", "deck = true")
    found = {each.key: each.value for each in survey.of_reserve(deck, Budget()).measures}
    assert (found["trios_exhausting"].mean, found["tables_exhausting"].mean) == (0, 1)
    assert [name for name, share in found["tables_by_block"].items() if share.mean] == ["2x4"]


@pytest.mark.parametrize(("options", "blocks"), [({"kind": "school"}, 3), ({"blocks": 5}, 5)])
def test_generated_cards_need_their_number_of_blocks(options, blocks):
    brief = generate.prepare(position_of("2x4", "level = '2B'"), options)
    attempts = (generate.make(brief, None, Budget(seed=seed)) for seed in range(200))
    made = next(filter(None, attempts))
    plain = brute_force.puzzle_of(made.position.with_stock({"corner": 0}))
    assert tilewright.best(plain, level=1, engine="cp-sat", threads=1).value == blocks
    assert tilewright.score(brute_force.puzzle_of(made.position), answer=made.answer).complete
    assert made.difficulty == measures.measure(made.position, Budget()).difficulty


def test_a_generated_card_has_the_difficulty_that_a_report_gives_it():
    brief = generate.prepare(position_of("2x4"), {"kind": "school"})
    made = next(filter(None, (generate.make(brief, None, Budget(seed=n)) for n in range(1, 200))))
    assert made.difficulty == measures.measure(made.position, Budget()).difficulty
