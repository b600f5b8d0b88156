"""A measure's value as plain data, and in words."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from ..answers import Json
from ..estimates import Estimate
from ..protocol.analysis import Measure, Unfinished, Value

_MOST_DIGITS = 15
_SHARP_INTERVAL = 0.05


def measures_to_json(measures: Iterable[Measure]) -> Json:
    return {measure.key: to_json(measure.value) for measure in measures}


def to_json(value: Value) -> Any:
    match value:
        case Estimate(mean, low, high, samples):
            return to_json({"mean": mean, "low": low, "high": high, "samples": samples})
        case Unfinished(at_least, at_most):
            known = {"at_least": at_least, "at_most": at_most}
            return {"timed_out": True} | {k: v for k, v in known.items() if v is not None}
        case Mapping():
            return {str(key): to_json(item) for key, item in value.items()}
        case Sequence() if not isinstance(value, str):
            return [to_json(item) for item in value]
        case float():
            return round(value, 4)
    return value


def to_text(value: Value, *, brief: bool = False) -> str:
    """`brief` leaves out intervals and remarks, for a narrow column."""
    match value:
        case None:
            return "–"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return _number(value)
        case str():
            return value
        case Estimate():
            return _estimate(value, brief)
        case Unfinished():
            return _unfinished(value, brief)
        case Mapping():
            parts = [f"{key}: {_inner(item, brief)}" for key, item in value.items()]
            return "; ".join(parts) or "none"
    return ", ".join(_inner(item, brief) for item in value) or "none"


def in_tenths(difficulty: float, cuts: Iterable[float] = ()) -> str:
    """A difficulty in tenths, or in hundredths if rounding would suggest the next grade."""
    tenths = _rounded(difficulty)
    is_misleading = any(difficulty < cut <= tenths for cut in cuts)
    return f"{difficulty:.2f}" if is_misleading else f"{tenths:.1f}"


def sort_key(value: Value) -> float | None:
    """None comes last. A bound such as "≥ 100,000" has no place among exact numbers."""
    match value:
        case int() | float():
            return float(min(value, 10**300))
        case Estimate():
            return value.mean
    return None


def _inner(value: Value, brief: bool) -> str:
    text = to_text(value, brief=brief)
    return f"({text})" if isinstance(value, Mapping) else text


def _number(number: float) -> str:
    if abs(number) >= 10**_MOST_DIGITS:
        return f"{Decimal(number):.2e}"
    if isinstance(number, int) or abs(number) >= 100:
        return f"{round(number):,}"
    return f"{(round(number, 2) if abs(number) < 1 else _rounded(number)) + 0.0:g}"


def _rounded(number: float) -> float:
    """Round to hundredths first, as a difficulty is, so that the two show the same tenths."""
    return round(round(number, 2), 1)


def _estimate(estimate: Estimate, brief: bool) -> str:
    def show(number: float) -> str:
        if estimate.is_share:
            is_sharp = (estimate.high or 0) - (estimate.low or 0) < _SHARP_INTERVAL
            return f"{number:.1%}" if is_sharp else f"{number:.0%}"
        return _number(number)

    if brief or estimate.low is None or estimate.high is None:
        return show(estimate.mean)
    return f"{show(estimate.mean)} ({show(estimate.low)} to {show(estimate.high)})"


def _unfinished(value: Unfinished, brief: bool) -> str:
    match value.at_least, value.at_most:
        case None, None:
            return "?" if brief else "ran out of time"
        case int() | float() as low, None:
            known = f"≥ {_number(low)}"
        case None, int() | float() as high:
            known = f"≤ {_number(high)}"
        case low, high:
            known = f"{to_text(low)} to {to_text(high)}"
    return known if brief else f"{known} (ran out of time)"
