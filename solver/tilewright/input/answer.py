"""A stored answer's JSON."""

import json

from ..answers import Json
from . import limits
from .errors import InputError
from .toml import check_depth

_CURE = "Save one answer from --json."
_LONGEST_NUMBER = 4000


def parse_answer(text: str) -> Json:
    limits.check_items(sum(map(text.count, ",[{")))
    try:
        answer = json.loads(text, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.lower().removesuffix(' at')}"
        raise InputError(cause, _CURE, line=error.lineno) from None
    except RecursionError:
        raise limits.too_deep() from None
    check_depth(answer)
    if not isinstance(answer, dict):
        raise InputError("this is not an answer", _CURE)
    return answer


def _whole_number(digits: str) -> int:
    """Reading a number takes time by the square of its length."""
    if len(digits) > _LONGEST_NUMBER:
        raise InputError(f"a number is past the limit of {_LONGEST_NUMBER:,} digits", _CURE)
    return int(digits)
