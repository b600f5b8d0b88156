"""Every lattice, held against the plain geometry of its polygons, and against published counts."""

import copy
import math
import pickle
from itertools import combinations

import pytest

from tilewright.geometry import (
    CUBES,
    HEXAGONS,
    LATTICES,
    SPHERES,
    SQUARES,
    TRIANGLES,
    Shape,
    orientations,
    regions,
)
from tilewright.geometry.sets import SET_NAMES, named_set, polyforms, set_lattices

every_lattice = pytest.mark.parametrize("lattice", LATTICES.values(), ids=LATTICES)
LAYER_HEIGHT = {CUBES: 1, SPHERES: math.sqrt(0.5)}


def centre(part, lattice):
    corners = lattice.polygon(part)
    flat = [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]
    return [part[0] * LAYER_HEIGHT[lattice], *flat] if lattice.axes == 3 else flat


def distances(shape, lattice):
    centres = [centre(part, lattice) for part in shape.parts]
    return sorted(round(math.dist(*pair), 6) for pair in combinations(centres, 2))


@every_lattice
@pytest.mark.parametrize("odd", [0, 1])
def test_symmetries_keep_distances_and_form_a_group(lattice, odd):
    box = lattice.box((2, 3, 4)[-lattice.axes :])
    shape = Shape(box.parts[1:2] + box.parts[3:]).moved(*[0] * (lattice.axes - 1), odd)
    images = {symmetry(shape).at_origin() for symmetry in lattice.symmetries}
    assert len(images) == {HEXAGONS: 12, TRIANGLES: 12, CUBES: 48, SPHERES: 48}.get(lattice, 8)
    assert lattice.symmetries[0](shape) == shape
    for image in images:
        assert distances(image, lattice) == distances(shape, lattice)
        assert all(lattice.whole(part[:-1], image.parts[0]) == part for part in image.parts)
    rotations = lattice.turns("rotate")
    assert rotations == tuple(each for each in lattice.symmetries if not each.mirrors)
    assert {first.then(second) for first in rotations for second in rotations} == set(rotations)


@pytest.mark.parametrize(
    ("lattice", "touching"),
    [(SQUARES, 4), (HEXAGONS, 6), (TRIANGLES, 3), (CUBES, 6), (SPHERES, 12)],
)
def test_sides_lead_to_the_nearest_cells(lattice, touching):
    box = lattice.box([3] * lattice.axes)
    middle = box.parts[len(box.parts) // 2]
    others = [part for part in box.parts if part != middle]
    others.sort(key=lambda part: math.dist(centre(part, lattice), centre(middle, lattice)))
    joined = [part for part in others if len(regions(Shape.of([middle, part]), lattice)) == 1]
    assert set(joined) == set(others[:touching])


@every_lattice
def test_a_copy_of_a_lattice_is_the_lattice(lattice):
    assert copy.deepcopy(lattice) is pickle.loads(pickle.dumps(lattice)) is lattice


@pytest.mark.parametrize(
    ("lattice", "free", "fixed"),
    [
        (TRIANGLES, [1, 1, 1, 3, 4, 12, 24, 66], [2, 3, 6, 14, 36, 94, 250, 675]),
        (HEXAGONS, [1, 1, 3, 7, 22, 82], [1, 3, 11, 44, 186, 814]),
        (CUBES, [1, 1, 2, 8, 29, 166], [1, 3, 15, 86, 534, 3481]),
    ],
)
def test_polyforms_come_to_their_published_counts(lattice, free, fixed):
    sets = [polyforms(size + 1, lattice) for size in range(len(free))]
    assert list(map(len, sets)) == free
    assert [sum(len(orientations(s, "free", lattice)) for s in each) for each in sets] == fixed


def test_one_sided_sets_come_to_their_published_counts():
    counts = {"tetriamonds": 4, "hexiamonds": 19, "octiamonds": 120, "pentahexes": 33}
    assert {name: len(named_set(f"one-sided {name}")) for name in counts} == counts


def test_soma_is_every_bent_shape_of_up_to_four_cubes():
    bent = {s for s in polyforms(3, CUBES) + polyforms(4, CUBES) if s != Shape.box(*s.size)}
    assert {orientations(m.shape, "free", CUBES)[0] for m in named_set("soma")} == bent


def test_only_mirror_gives_a_solid_its_twin():
    screw, twin = (member.shape for member in named_set("soma") if member.name in "AB")
    assert twin not in orientations(screw, "free", CUBES)
    assert twin in orientations(screw, "mirror", CUBES)


@pytest.mark.parametrize("name", SET_NAMES)
def test_a_set_is_connected_on_each_of_its_lattices(name):
    for lattice in set_lattices(name):
        for member in named_set(name, lattice):
            assert len(member.shape.size) == lattice.axes
            assert len(regions(member.shape, lattice)) == 1
