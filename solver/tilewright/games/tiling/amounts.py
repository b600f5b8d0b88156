"""Costs and values, which are kept exact: three at 0.1 make 0.3."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from math import lcm

Amount = int | Fraction


def exact(number: float | str) -> Amount:
    """The number as it was typed, and not the binary fraction nearest to it."""
    amount = Fraction(str(number))
    return amount.numerator if amount.denominator == 1 else amount


def as_number(amount: Amount) -> float:
    """For JSON and TOML. Within the limits on amounts, it prints with exactly the same digits."""
    return amount.numerator if amount.denominator == 1 else float(amount)


def in_digits(amount: Amount, places: int = 0) -> str:
    """Such as "1,204.5", with at least so many decimal places."""
    digits = Decimal(str(as_number(amount)))
    return f"{digits:,.{max(places, -int(digits.as_tuple().exponent))}f}"


def denominator(amounts: Iterable[Amount]) -> int:
    """The least factor that makes all the amounts whole."""
    return lcm(*{amount.denominator for amount in amounts})
