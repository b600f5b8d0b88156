import pickle

import pytest

import tilewright
from tests.games.cityblox.brute_force import puzzle_of, random_position
from tilewright import InputError

CARD = '[cards.a]\ncutout = "2x3"\n'


def read(text, **options):
    return tilewright.loads(f'game = "cityblox"\n{text}', **options).position


@pytest.mark.parametrize("seed", range(14))
def test_a_position_reads_back_equal(seed):
    position = random_position(seed)
    assert puzzle_of(position).position == position == pickle.loads(pickle.dumps(position))


def test_blocks_and_lots_read_back_equal():
    blocks = '[blocks.1x9]\ncount = 2\n[blocks.Corner]\nshape = ["#..", "###"]\n'
    position = read(f'lot = "9x12"\ndeck = true\n{blocks}{CARD}')
    assert (position.stock["1x9"], position.stock["corner"]) == (2, 4)
    assert position.block_named["corner"].studs == 4
    assert puzzle_of(position).position == position


def test_words_may_be_typed_freely():
    typed = read(
        'Level = "2b"\n[Reserve]\n"2 X 1" = "1"\n[cards.a]\nKind = "School"\ncutout = [2, 3]'
    )
    assert typed == read(f'level = "2B"\nreserve = {{ 1x2 = 1 }}\n{CARD}kind = "school"')


def test_built_blocks_come_out_of_the_box_but_not_out_of_a_given_reserve():
    position = read(f'height = 2\nreserve = {{ 1x1 = 5 }}\n{CARD}built = [["AAB", "C.."], "DD"]')
    assert [(block.level, block.piece) for block in position.built] == [
        (1, "1x2"),
        (1, "1x1"),
        (1, "1x1"),
        (2, "1x2"),
    ]
    assert (position.stock["1x1"], position.stock["1x2"]) == (5, 15)


def test_blocks_on_cards_that_are_not_picked_stay_out_of_the_reserve():
    position = read(f'{CARD}built = "AA"\n[cards.b]\ncutout = "#"', card="b")
    assert (position.built, position.stock["1x2"]) == ((), 16)


def test_a_bare_drawing_is_a_card(tmp_path):
    (tmp_path / "shed.txt").write_text("###\n###\n#..\n")
    answer = tilewright.best(tilewright.load(tmp_path / "shed.txt", game="cityblox"))
    assert (answer.value, answer.placements[0]["card"]) == (2, "shed")


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ('[cards.a]\ncutout = "9x2"', {}, "larger than the 8x8 lot"),
        ('[cards.a]\ncutout = "#◤"', {}, "no half studs"),
        ("[cards]", {}, "no cards"),
        (CARD, {"card": "b"}, "unknown card"),
        (CARD, {"pile": "2x5"}, "unknown block"),
        (CARD, {"level": "3"}, "unknown level"),
        (CARD, {"level": "2B"}, "has none"),
        (CARD, {"height": 0}, "1 or more"),
        (CARD, {"height": 10**9}, "limit"),
        (f'lot = "5000x5000"\n{CARD}', {}, "limit"),
        ('lot = "40x40"\n[cards.a]\ncutout = "40x40"', {}, "limit"),
        (f'lot = "big"\n{CARD}', {}, "not a size"),
        (f"reserve = {{ 1x2 = 1, 2x1 = 2 }}\n{CARD}", {}, "given twice"),
        (f"reserve = {{ 1x2 = -1 }}\n{CARD}", {}, "reserve.1x2"),
        (f"[blocks.arch]\ncount = 1\n{CARD}", {}, "needs a shape"),
        (f"[blocks.1x3]\n{CARD}", {}, "needs a count"),
        (f'{CARD}built = "AAA"', {}, "shape of no block"),
        (f'placements = [{{ piece = "1x1" }}]\n{CARD}[cards.b]\ncutout = "#"', {}, "'card'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, options, words):
    with pytest.raises(InputError) as refusal:
        read(text, **options)
    assert words in str(refusal.value)
