"""Sampled means and shares, with their 95% confidence intervals.

The two formulas are written out because SciPy, which has both, would add over 100 MB to an install
and about two seconds to a report's start.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Collection
from dataclasses import dataclass

_Z_95 = statistics.NormalDist().inv_cdf(0.975)
_T_95 = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True)
class Estimate:
    """A sampled mean and its 95% interval. With one sample, a mean has no interval."""

    mean: float
    low: float | None
    high: float | None
    samples: int
    is_share: bool = False
    """It lies between 0 and 1, and is shown as a percentage."""

    @classmethod
    def of(cls, values: Collection[float]) -> Estimate:
        """The mean of one or more values, with Student's t interval."""
        mean, samples = statistics.fmean(values), len(values)
        if samples == 1:
            return cls(mean, None, None, 1)
        margin = _student(samples - 1) * statistics.stdev(values) / math.sqrt(samples)
        return cls(mean, mean - margin, mean + margin, samples)

    @classmethod
    def of_share(cls, hits: int, trials: int) -> Estimate:
        """The share of hits in one or more trials, with Wilson's score interval."""
        share, slack = hits / trials, _Z_95**2 / trials
        centre = (share + slack / 2) / (1 + slack)
        margin = math.sqrt(slack * share * (1 - share) + slack**2 / 4) / (1 + slack)
        low, high = max(centre - margin, 0.0), min(centre + margin, 1.0)
        return cls(share, min(low, share), max(high, share), trials, is_share=True)


def _student(freedom: int) -> float:
    """The 97.5% quantile of t, within 0.2%: a table, then Abramowitz and Stegun's series 26.7.5."""
    if freedom <= len(_T_95):
        return _T_95[freedom - 1]
    return _Z_95 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
