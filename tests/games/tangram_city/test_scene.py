import tilewright
from tests.games.tangram_city.examples import SAMPLE, game
from tilewright.games.tangram_city.scene import draw, draw_pieces
from tilewright.geometry import MIRROR, WHOLE, Shape


def test_each_round_has_a_panel_with_its_rectangle_outlined():
    puzzle = tilewright.loads(f'{SAMPLE}board = "4x4"\nrounds = [3, 2, 2]', deal=2)
    best = tilewright.best(puzzle)
    scene = draw(puzzle.position, best)
    outlines = [panel.patches[-1] for panel in scene.panels]
    assert [(each.style, len(each.polygons)) for each in outlines] == [
        ("outline", n) for n in best.rounds
    ]
    assert scene.notes[-1] == "Red 7, green 7, which earns a balance bonus of 20."


def test_an_illegal_step_is_outlined():
    puzzle = game('placements = [{piece = "pair", cells = [[0, 0]]}]', pair="##")
    (panel,) = draw(puzzle.position, tilewright.score(puzzle)).panels
    assert (panel.patches[-1].style, panel.patches[-1].parts) == ("outline", ((0, 0, WHOLE),))


def test_tiles_are_drawn_red_and_mirrored_in_green():
    (panel,) = draw_pieces(game("", ramp="◢#").position).panels
    red, green = panel.patches
    assert (red.colour, green.colour) == ("red", "green")
    assert Shape(green.parts).at_origin() == MIRROR(Shape(red.parts)).at_origin()


def test_a_bonus_that_is_missed_is_said_in_words():
    puzzle = tilewright.loads(
        'game = "tangram-city"\nboard = "1x7"\nrounds = [1]\norder = ["bar"]\ntiles.bar = "#####"'
    )
    end = tilewright.play(
        puzzle, {"piece": "bar", "cells": [[0, n] for n in range(5)], "colour": "red"}
    )
    end = tilewright.play(end, "pass")
    notes = draw(end.position, tilewright.score(end)).notes
    assert notes[-2] == "The board has gaps, which earns no planning bonus."
    assert notes[-1].endswith(", which earns no balance bonus.")
