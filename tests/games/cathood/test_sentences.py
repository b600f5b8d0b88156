import re

import tilewright
from tilewright.api.verbs import scene_of


def test_a_step_names_its_tile_as_the_rulers_number_it():
    puzzle = tilewright.load("alley-cat")
    answer = tilewright.solve(puzzle, threads=1)
    panel = scene_of(puzzle, answer).panels[0]
    row, column = re.search(r"tile at row (\d+), column (\d+)", answer.steps[1]["text"]).groups()
    (number,) = (mark for mark in panel.marks if mark.text == "2")
    assert number.at == (dict(panel.rulers.rows)[int(row)], dict(panel.rulers.columns)[int(column)])
