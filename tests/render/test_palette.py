from itertools import combinations

import pytest

from tilewright.geometry import Shape
from tilewright.render.composite import Composite
from tilewright.render.palette import HUES, NUMBERED, Palette, ink_on
from tilewright.scene import Panel, Patch


def contrast(*colours):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(colour):
        shares = [channel / 255 for channel in bytes.fromhex(colour[1:])]
        red, green, blue = (
            s / 12.92 if s < 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    "hues", [("red", "green", "brown"), ("blue", "purple", "sky"), ("red", "orange", "yellow")]
)
def test_hues_that_are_often_confused_differ_in_lightness(hues):
    assert min(contrast(HUES[one], HUES[other]) for one, other in combinations(hues, 2)) > 1.6


def test_a_label_can_be_read_on_every_colour():
    assert min(contrast(fill, ink_on(fill)) for fill in (*HUES.values(), *NUMBERED)) > 4.4


def test_touching_numbers_get_different_colours():
    count = len(NUMBERED)
    square = Shape.rectangle(1, 1)
    patches = (
        Patch.of(square.moved(*divmod(number, count)), colour=number) for number in range(60)
    )
    composite = Composite(Panel(tuple(patches)))
    fills = Palette([composite]).fills(composite)
    assert all(
        fills[number] not in (fills[number - 1], fills[number - count])
        for number in range(count, 60)
        if number % count
    )
