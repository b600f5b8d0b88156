"""What a question costs and what comes back: budgets, statuses, reasons and answers."""

from .answer import Answer, Foul, Json, Placement, Reason, Status
from .budget import DEFAULT_MEMORY, Budget, Progress, available_cores, off_the_clock
from .wording import counted, describe, in_words, listed, place_in_words, plural, printable

__all__ = [
    "DEFAULT_MEMORY",
    "Answer",
    "Budget",
    "Foul",
    "Json",
    "Placement",
    "Progress",
    "Reason",
    "Status",
    "available_cores",
    "counted",
    "describe",
    "in_words",
    "listed",
    "off_the_clock",
    "place_in_words",
    "plural",
    "printable",
]
