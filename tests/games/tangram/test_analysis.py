import json

import pytest
import shapely.affinity

import tilewright
from tests.games.tangram.figures import outline_of, tangram
from tilewright.answers import Budget
from tilewright.api.verbs import scene_of
from tilewright.games.tangram.analysis.measures import measure
from tilewright.games.tangram.regions import region_of


@pytest.mark.parametrize("name", ["swan", "hen", "teapot"])
def test_turning_a_figure_keeps_its_difficulty(name):
    position = tilewright.load(name).position
    turned = shapely.affinity.rotate(region_of(position.figure), 37)
    one, other = (measure(it, Budget()) for it in (position, tangram(outline_of(turned)).position))
    assert one.difficulty == pytest.approx(other.difficulty, abs=0.3)


def test_a_report_ranks_a_compact_figure_above_a_loose_one(tmp_path):
    tilewright.report(["dancer", "classic-square"], out=tmp_path, threads=1)
    rows = json.loads((tmp_path / "report.json").read_text())["puzzles"]
    by_name = {row["name"]: row for row in rows}
    assert by_name["dancer"]["difficulty"] + 3 < by_name["classic-square"]["difficulty"]
    assert by_name["classic-square"]["measures"]["solutions"] == 8


def test_new_figures_are_connected_and_of_their_grade_and_give_nothing_away(tmp_path):
    made = tilewright.generate("cat", 3, tmp_path, grade="medium", threads=1)
    assert [each.grade for each in made.puzzles] == ["medium"] * 3
    for each in made.puzzles:
        puzzle = tilewright.load(each.file)
        assert measure(puzzle.position, Budget()).difficulty == each.difficulty
        (panel,) = scene_of(puzzle).panels
        assert [len(patch.polygons) for patch in panel.patches] == [1]
