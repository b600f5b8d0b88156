import json
from dataclasses import replace

import pytest

import tilewright
from tests.games.tangram_city.examples import SAMPLE
from tilewright import InputError
from tilewright.answers import Budget
from tilewright.games.tangram_city.analysis.measures import (
    SCALE,
    difficulty_of,
    measure,
    share_missed,
)
from tilewright.geometry import ROTATIONS

SMALL = f'{SAMPLE}board = "4x4"\nrounds = [3, 2, 2]\n'


def test_simulated_games_replay_and_a_changed_log_does_not(tmp_path):
    log = tmp_path / "games.jsonl"
    games = tilewright.simulate(tilewright.loads(SMALL), 4, players=2, log=log, threads=1)
    header, *lines = log.read_text().splitlines()
    records = [json.loads(line) for line in lines]
    assert games.score["mean"] == pytest.approx(sum(record["value"] for record in records) / 4)
    assert tilewright.replay(log).status == "legal"
    log.write_text(f"{header}\n{json.dumps(records[0] | {'value': 1})}\n")
    assert tilewright.replay(log).status == "illegal"


@pytest.mark.parametrize(
    "options", [{"players": 6}, {"policy": "random"}, {"policy": "greedy,planner"}]
)
def test_bad_simulation_options_are_refused(options):
    with pytest.raises(InputError, match=r"players|polic"):
        tilewright.simulate(tilewright.loads(SMALL), 1, **options)


def test_the_measures_stand_in_their_natural_order():
    puzzle = tilewright.loads(SMALL, deal=2)
    found = {each.key: each.value for each in measure(puzzle.position, Budget()).measures}
    assert found["ceiling"] >= found["optimum"] == tilewright.best(puzzle).value
    assert found["optimum"] >= max(found["hint"].mean, found["greedy"])


def test_difficulty_does_not_depend_on_how_the_board_is_turned():
    deal = tilewright.load("deal-classic").position
    turned = replace(deal, green_start=ROTATIONS[1](deal.green_start).moved(0, 6))
    first, second = (difficulty_of(share_missed(each, Budget())) for each in (deal, turned))
    assert first == pytest.approx(second, abs=0.25)


def test_generated_deals_have_their_grade_and_differ(tmp_path):
    made = tilewright.generate(tilewright.loads(SMALL), 2, tmp_path, grade="starter", threads=1)
    deals = [tilewright.load(each.file).position for each in made.puzzles]
    assert len({deal.order for deal in deals}) == 2
    for deal in deals:
        assert SCALE.grade(measure(deal, Budget()).difficulty) == "starter"
