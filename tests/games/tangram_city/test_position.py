import pytest

import tilewright
from tests.games.tangram_city.brute_force import played_at_random, small_game
from tests.games.tangram_city.examples import SAMPLE, game, puzzle_of
from tilewright import InputError
from tilewright.games.tangram_city.dealing import in_view


@pytest.mark.parametrize("seed", range(10))
def test_a_position_reads_back_as_it_was_written(seed):
    position = played_at_random(small_game(seed), 3, seed)
    assert puzzle_of(position).position == position


def test_a_file_as_people_type_it():
    steps = '[{Piece = "RAMP", cells = [[0, 1]], halves = [[0, 0, "se"]], color = "Red"}]'
    typed = game(f'Rounds = ["1"]\nORDER = "Ramp"\nPlacements = {steps}', ramp="d#")
    clean = '[{piece = "ramp", cells = [[0, 1]], halves = [[0, 0, "SE"]]}]'
    keys = f'rounds = [1]\norder = ["ramp"]\nplacements = {clean}'
    assert typed.position == game(keys, ramp="◢#").position


def test_tiles_from_a_file_beside_it(tmp_path):
    (tmp_path / "box.toml").write_text('[tiles]\nplot = "#"\n')
    (tmp_path / "game.toml").write_text(text := 'game = "tangram-city"\ntiles = "box.toml"\n')
    assert list(tilewright.load(tmp_path / "game.toml").position.tile_named) == ["plot"]
    with pytest.raises(InputError, match="not allowed"):
        tilewright.loads(text)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('order = ["hok"]', "unknown card 'hok'. Did you mean 'hook'"),
        ('order = ["hook", "?", "?", "hook"]', "'hook' is repeated"),
        ('rounds = [1]\norder = ["hook", "hut"]', "'hut' comes after"),
        ('placements = [{piece = "castle", skip = true}]', "unknown tile 'castle'"),
        ('placements = [{piece = "plot", cells = [[0, 0]]}]', "either side up"),
        ('placements = [{piece = "plot"}]', "neither laid nor given up"),
        ('start = {red = "#", green = "◤"}', "overlap at row 0, column 0"),
        ('start.red = ".......#"', "column 7 is off the board"),
        ('board = "13x12"', "limit"),
        ("rounds = [1000000000]", "limit"),
    ],
)
def test_bad_files_are_refused_by_name(keys, words):
    with pytest.raises(InputError, match=words):
        tilewright.loads(SAMPLE + keys)


def test_a_deal_keeps_the_known_cards_and_shuffles_the_rest():
    text = f'{SAMPLE}order = ["hut", "?", "gem"]'
    first, again, other = (tilewright.loads(text, deal=seed).position for seed in (1, 1, 2))
    assert first == again != other
    assert (first.order[0], first.order[2]) == ("hut", "gem")
    assert sorted(first.order) == sorted(first.tile_named)
    assert puzzle_of(first).with_options({"deal": 5}).position.order != first.order


@pytest.mark.parametrize(
    ("players", "steps", "seen"),
    [(1, 0, "##??"), (1, 2, "###?"), (1, 5, "######??"), (2, 0, "#?#?"), (2, 5, "#####??#")],
)
def test_what_is_in_view(players, steps, seen):
    deal = played_at_random(tilewright.loads(SAMPLE, deal=0).position, steps, 0)
    assert "".join("?" if card == "?" else "#" for card in in_view(deal, players).order) == seen


@pytest.mark.parametrize(
    "held", [(3, 4), (2, 3, 4), (2, 3, 4, 4), (2, 3, 3, 4, 4)], ids=lambda held: str(len(held))
)
def test_each_seat_knows_the_open_card_and_the_one_it_holds_or_shares(held):
    deal = tilewright.loads(SAMPLE, deal=0).position
    for round_ in range(5):
        view = in_view(played_at_random(deal, 5 * round_, 0), len(held)).order[4 * round_ :]
        known = [place for place, card in enumerate(view, 1) if card != "?"]
        assert known == [1, held[-round_ % len(held)]]
