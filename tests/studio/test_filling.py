"""Values, prices and mosaics, in a real browser."""

import pytest

import tilewright

SHELF = 'board = "1x3"\nuse = "some"\npieces.gem.shape = "#"\npieces.rod.shape = "##"\n'


def test_values_prices_and_a_budget_decide_the_best_load(user):
    user.open(SHELF)
    user.press("Values")
    user.field("Value to paint").fill("2,5")
    user.click((0, 2))
    user.press("Pieces", "rod")
    user.enter("Value", 4)
    user.enter("Cost", "0.07")
    user.enter("Budget", "0.5")
    user.enter("Columns", 4)
    assert user.tables()["values"].split() == [".", ".", "2.5", "."]
    user.press("Find the best")
    user.reads("Most value: proved best")
    user.reads("6.5")
    assert "rod,1,0.07,0.07" in user.download("Save the parts list").decode()


@pytest.mark.parametrize(
    ("grid", "board", "values"),
    [("hexagons", " # #\n# # #", "1 2\n3 4 5"), ("cubes", "##\n\n#.", "1 2\n\n3 .")],
)
def test_values_stay_on_their_cells_when_the_board_grows(user, grid, board, values):
    text = f'grid = "{grid}"\nboard = """{board}"""\nvalues = """{values}"""\npieces.a.shape = "#"'
    user.open(text)
    user.press("Rows: more")
    assert tilewright.loads(user.saved()).position.values == tilewright.loads(text).position.values


def test_a_mosaic_is_repainted_and_priced_by_colour(user):
    user.open(tilewright.dumps(tilewright.load("toadstool")))
    user.press("Board", "green")
    user.click((0, 0))
    user.press("Add a colour")
    user.enter("Name of the colour", "plum")
    user.page.get_by_label("Paint of the colour").fill("#663366")
    user.click((0, 1))
    user.press("Pieces", "2x4")
    user.enter("Cost in red (r)", "0.01")
    user.press("Rows: more", "Find the best")
    user.reads("Least cost: proved best")
    tables = user.tables()
    assert tables["colours"].startswith("gass")
    assert tables["palette"]["a"] == {"name": "plum", "paint": "#663366"}
    assert tables["pieces"]["2x4"]["cost"]["r"] == 0.01
