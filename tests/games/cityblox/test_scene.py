"""How stacked builds are shown."""

import re
from dataclasses import replace

import pytest

import tilewright
from tilewright.analysis.page.thumbnails import thumbnail_of
from tilewright.answers import Answer, Status
from tilewright.games.cityblox.arrays import grid
from tilewright.games.cityblox.scene import draw
from tilewright.render.rows import in_columns

TOWN = """
game = "cityblox"
cards.hut = { cutout = "1x2", built = ["aa"] }
cards.cross.cutout = [".#.", "###", ".#."]
cards.cross.built = ["...\\naa.\\n...", "...\\n.bb\\n...", ".c.\\n.c.\\n...", "...\\n.d.\\n.d."]
cards.bar = { cutout = "1x3", built = ["aa.", ".bb"] }
"""


@pytest.fixture(scope="module")
def town():
    return tilewright.loads(TOWN)


def test_each_card_has_a_panel_for_each_of_its_own_levels(town):
    panels = draw(town.position, None).panels
    titles = ["hut", *(f"cross, level {n}" for n in (1, 2, 3, 4)), "bar, level 1", "bar, level 2"]
    assert [panel.title for panel in panels] == titles
    solid = [[it.parts for it in panel.patches if it.style == "piece"] for panel in panels]
    assert solid == [[block.shape.parts] for block in town.position.built]
    assert not any(panel.marks for panel in panels)  # no rule counts the notches here


@pytest.mark.parametrize(
    ("columns", "rows"),
    [
        (3, [[0], [1, 2, 3], [4], [5, 6]]),
        (4, [[0], [1, 2, 3, 4], [5, 6]]),
        (6, [[0, 1, 2, 3, 4], [5, 6]]),
    ],
)
def test_the_levels_of_a_card_stay_side_by_side(town, columns, rows):
    assert in_columns(draw(town.position, None).panels, columns) == rows


def test_the_terminal_keeps_them_so(town):
    headings = [line for line in str(town).splitlines() if "level" in line]
    assert [re.findall(r"(\w+), level", line) for line in headings] == [["cross"] * 4, ["bar"] * 2]


def test_a_thumbnail_and_a_grid_see_the_stack_from_above(town):
    cross = town.position.only(town.position.card_named["cross"])
    assert len(thumbnail_of(draw(cross, None)).shapes) == 2 + 4
    top_first = [block.to_json() for block in reversed(cross.built)]
    assert grid(cross, top_first)[:3, :3].tolist() == [[-1, 1, -1], [3, 0, 2], [-1, 0, -1]]


def test_a_plan_in_turn_is_shown_in_its_order(town):
    hut, *others = town.position.built
    position = replace(town.position, level="1B", built=(hut,))
    plan = [block.to_json() for block in (hut, *others[4:], *others[:4])]
    scene = draw(
        position, Answer(Status.SOLVED, value=6, placements=plan, details={"in_turn": True})
    )
    firsts = [panel.title for panel in scene.panels if not panel.continues]
    assert firsts == ["hut", "bar, level 1", "cross, level 1"]
    assert scene.notes[0] == "Solved: 6 more blocks (six 1x2), one card after another."
    assert scene.notes[-1].endswith("blocks: bar, then cross.")


def test_the_words_say_what_is_flat():
    square = tilewright.loads('game = "cityblox"\ncards.hall.cutout = "3x3"')
    assert "A flat build takes 3." in str(tilewright.best(square, threads=1))
    counted = str(tilewright.count(square, threads=1))
    assert re.search(r"\d flat builds", counted) and counted.count("height") == 1
