import pytest

from tests.analysis.small_tilings import shape
from tilewright.estimates import Estimate
from tilewright.geometry import canonical
from tilewright.grading import Scale


@pytest.mark.parametrize(
    ("samples", "quantile"), [(2, 12.706), (6, 2.571), (10, 2.262), (30, 2.045)]
)
def test_a_mean_has_students_interval(samples, quantile):
    estimate = Estimate.of([0, 2] * (samples // 2))
    standard_error = (samples - 1) ** -0.5
    assert estimate.mean == 1
    assert estimate.high - 1 == pytest.approx(quantile * standard_error, rel=0.002)
    assert 1 - estimate.low == pytest.approx(estimate.high - 1)


def test_one_sample_has_no_interval():
    assert Estimate.of([7]) == Estimate(7, None, None, 1)


@pytest.mark.parametrize(
    ("hits", "trials", "interval"), [(5, 10, (0.2366, 0.7634)), (0, 20, (0, 0.1611))]
)
def test_a_share_has_wilsons_interval(hits, trials, interval):
    estimate = Estimate.of_share(hits, trials)
    assert (estimate.low, estimate.high) == pytest.approx(interval, abs=1e-4)


def test_a_grade_begins_at_its_cut():
    grades = [Scale("").grade(difficulty) for difficulty in (0, 1.99, 2, 7.99, 8, 30)]
    assert grades == ["starter", "starter", "easy", "hard", "expert", "expert"]


def test_canonical_turns_shapes_together():
    bar, end, middle = shape("###"), shape("#.."), shape(".#.")
    assert canonical([bar, end]) == canonical([shape(".#/.#/.#"), shape("../../.#")])
    assert canonical([bar, end]) != canonical([bar, middle])
