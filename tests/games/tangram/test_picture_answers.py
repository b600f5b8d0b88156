import json
from threading import Event

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

import tilewright
from tilewright.cli import solving
from tilewright.games.tangram.formats import judging


def rectangle(folder, width, height):
    image = Image.new("L", (width + 120, height + 120), "white")
    ImageDraw.Draw(image).rectangle((60, 60, 59 + width, 59 + height), "black")
    image.save(path := folder / "rectangle.png")
    return path


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.count, tilewright.score])
def test_a_stop_during_the_reading_ends_it_as_unknown(verb, tmp_path, monkeypatch):
    stop, searches, search = Event(), [], judging.CornerSearch

    def stopping(*arguments):
        searches.append(stop.set())
        return search(*arguments)

    monkeypatch.setattr(judging, "CornerSearch", stopping)
    answer = verb(rectangle(tmp_path, 300, 400), stop=stop)
    assert (answer.status, len(searches)) == ("unknown", 1)
    assert "before the picture was read" in answer.reason.text


def test_the_command_gives_its_time_limit_to_the_reading(tmp_path):
    arguments = [str(rectangle(tmp_path, 300, 400)), "--time-limit", "1e-9", "--json"]
    answer = json.loads(CliRunner().invoke(solving.solve, arguments).stdout)
    assert answer["status"] == "unknown"
    assert "before the picture was read" in json.dumps(answer["reason"])


def test_the_error_is_about_the_picture_and_the_saved_figure_is_exact(tmp_path):
    path = rectangle(tmp_path, 800, 824)
    answer = tilewright.solve(path)
    side = (800 * 824) ** 0.5
    assert (answer.status, answer.exact) == ("solved", False)
    assert answer.error == pytest.approx((side - 800) / 2 / (side / 8**0.5), abs=0.005)
    tilewright.convert(path, tmp_path / "saved.toml")
    assert tilewright.solve(tmp_path / "saved.toml").exact


def test_a_picture_of_a_true_square_is_exact(tmp_path):
    assert tilewright.solve(rectangle(tmp_path, 800, 800)).exact
