"""Hand-made scenes that no square grid could hold."""

import math

from tilewright.scene import Panel, Patch, Rulers

HEIGHT = math.sqrt(3) / 2


def regular(corners, radius, down, across, tilt=0):
    angles = (tilt + 2 * math.pi * corner / corners for corner in range(corners))
    return tuple((down - radius * math.cos(a), across + radius * math.sin(a)) for a in angles)


def hexagon(row, column):
    return regular(6, 1 / math.sqrt(3), row * HEIGHT, column / 2)


def triangle(row, column):
    tip, base = (row, row + 1) if (row + column) % 2 == 0 else (row + 1, row)
    across = column / 2
    return (tip * HEIGHT, across), (base * HEIGHT, across + 0.5), (base * HEIGHT, across - 0.5)


def sphere(row, column):
    return regular(24, 0.5, row, column)


def drawn(cell, *lines):
    def cells(wanted):
        places = ((r, c) for r, line in enumerate(lines) for c, m in enumerate(line) if m in wanted)
        return tuple(cell(*place) for place in places)

    return (
        Patch(cells(".AB"), "ground"),
        Patch(cells("A"), colour="#aa0000", label="A", letter="A"),
        Patch(cells("B"), colour="#0000aa", label="B", letter="B"),
    )


RULERS = Rulers(tuple((r, r * HEIGHT) for r in range(3)), tuple((c, c / 2) for c in range(7)))
HEXAGONS = Panel(drawn(hexagon, " A A B", "A . B B", " . . B"), rulers=RULERS)
TRIANGLES = Panel(drawn(triangle, "AAABB..", "AABBB.."))
SPHERES = Panel(drawn(sphere, "AAB", ".BB"))
FREE = Panel(
    (
        Patch((regular(5, 2.6, 0, 0),), "ground", holes=(regular(4, 0.7, -1.2, 0),)),
        Patch((regular(3, 1, 0.7, -1, tilt=0.3),), colour="#aa0000", label="A", letter="A"),
        Patch((regular(4, 1, 0.6, 1, tilt=1)[::-1],), colour="#0000aa", label="B", letter="B"),
    )
)
